"""Applies changes to numbers, each through the service that has it: house rules, sheet, domain or payroll."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from bot.services.economy import domains, wage_roles
from bot.services.games.registry import sheets_of
from bot.services.house import house_numbers
from bot.services.play import characters
from bot.services.spine.action import Action
from bot.services.spine.context import Context, named
from bot.services.table import house_rules, roster
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.effects import AppliedChange, Results
from bot.store.models.projects import Project
from rules import names, new_names, stats
from rules.changes import AT_ITS_LIMIT, ChangeResult, ClampedChange, ClampedResult, NumberChange
from rules.effects.values import ChangeNumbers
from rules.errors import Refusal
from rules.house.page import NumberRule

NumberHome = Literal["house", "sheet", "domain", "payroll"]
_MARKED: dict[str, NumberHome] = {"skill": "sheet", "ability": "sheet", "resource": "domain", "staff": "payroll"}
_TROOPS = ("soldier", "soldiers", "troops", "men", "army", "infantry", "cavalry", "warriors", "guards")
# The ledger's label for coin that was given no reason.
NO_REASON = "Set by the GM"
FOUNDED = AppliedChange("thing", "a domain", 0, 1)


class EffectTextError(Refusal):
    """A refusal for a slip in an effect's text, such as an unknown name, which no later month will put right."""


def _in_the_house_rules(rule: NumberRule) -> NumberHome:
    if rule.formula:
        raise EffectTextError(house_numbers.cannot_be_changed(rule))
    return "house"


def place_of(ctx: Context, character: Character, name: str) -> NumberHome:
    """Whether the number of that name is one of the house rules', or on the sheet, the domain or the payroll."""
    page = house_rules.page(ctx)
    if rule := page.number(name):
        return _in_the_house_rules(rule)
    if names.key(name) == "treasury" or page.is_coin(name):
        return "domain"
    known: dict[NumberHome, list[str]] = {
        "sheet": sheets_of(ctx).number_names(ctx, character),
        "domain": domains.number_names(ctx, ctx.first(Domain, character_id=character.id)),
    }
    places = [place for place, there in known.items() if stats.bare(name) in map(stats.bare, there)]
    if wage_roles.find_role(ctx, name):
        places.append("payroll")
    if len(places) == 1:
        return places[0]
    for word, place in _MARKED.items():
        if stats.after(word, name):
            return place
    words = f"“{ctx.features.skill_word}”, “resource” or “staff”"
    if places:
        raise EffectTextError(f"{character.name} has more than one number called {name[:40]}. Put {words} before it.")
    if stats.bare(name) in ("income", "upkeep"):
        raise EffectTextError("Income and upkeep belong to a holding. Write it like “holding Castle: upkeep 50”.")
    if rule := page.number_meant(name):
        return _in_the_house_rules(rule)
    raise _unknown(
        ctx, character, name, [*known["sheet"], *known["domain"], *(rule.name for rule in page.numbers.values())]
    )


def place_if_known(ctx: Context, character: Character, name: str) -> NumberHome | None:
    """None for an unknown number, which an earlier line may yet make, and which is refused when it is applied."""
    try:
        return place_of(ctx, character, name)
    except EffectTextError:
        return None


def _unknown(ctx: Context, character: Character, name: str, known: list[str]) -> EffectTextError:
    """Offers the nearest number, or else each thing that may have been meant, with what it would do."""
    name, roles = name[:40], domains.suggest_roles(ctx)
    problem = f"There is no number called “{name}”."
    if project := named(ctx.all(Project, character_id=character.id), name):
        return EffectTextError(f"{project.name} is a project. Write it like “project {project.name} +2”.")
    holdings = house_rules.page(ctx).holdings.values()
    if kind := next((each for each in holdings if names.is_the_same_noun(name, each.name)), None):
        return EffectTextError(f"{kind.name} is a holding. Write “holding {kind.name}” or “lose holding {kind.name}”.")
    first, _, more = name.partition(" ")
    if more and (wage_roles.find_role(ctx, first) or stats.bare(first) in map(stats.bare, known)):
        return EffectTextError(
            f"I cannot place “{more}”. Write “{first} +5” or “{first} -5”, with any reason in brackets."
        )
    if names.key(name) in ("xp", "points") and ctx.features.sheet_rolls:
        return EffectTextError("This game has no XP. Raise a stat instead, as in “WS +5”.")
    # Short forms are a near miss of almost anything.
    if meant := new_names.near_miss(name, [each for each in (*known, *roles) if len(each) > 3]):
        return EffectTextError(f"{problem} Did you mean {meant}?")
    longer = [each for each in known if names.key(each).startswith(names.key(name))]
    if len(name) > 2 and longer:
        return EffectTextError(f"{problem} Did you mean {longer[0]}?")
    vocabulary = house_rules.vocabulary(ctx)
    if example := vocabulary.suggestion(name):
        return EffectTextError(f"{problem} {example}")
    if not ctx.features.sheet_rolls:
        remedy = f"Add it under Numbers in /campaign rules, or count it as “item {name} x20”."
        return EffectTextError(f"{problem} {house_rules.number_list(ctx)} {remedy}")
    if names.key(name) in _TROOPS:
        return EffectTextError(
            f"{problem} Troops go by their role, as in “{roles[0]} +20”. The roles: {names.listed(roles)}."
        )
    if more:
        return EffectTextError(f"{problem} {vocabulary.general_advice}")
    own = f"For a new skill, write “skill {name} 30”."
    if ctx.features.proposals:
        own = "A new ability starts with /ability propose." if character.is_pc else f"Or write “ability {name} 1”."
    return EffectTextError(
        f"{problem} To keep a count of it, write “item {name} x20”. “resource {name} 200” would instead bring in coin "
        f"every month, and be taxed. {own}"
    )


def _role_of(ctx: Context, name: str) -> str:
    """The key of the role that a name on the payroll stands for, or the name if the chart lacks it."""
    typed = stats.after("staff", name) or name
    return wage_roles.find_role(ctx, name) or wage_roles.find_role(ctx, typed) or typed


def found_if_landless(act: Action, character: Character) -> list[AppliedChange]:
    """Troops or a holding are the start of a domain, for someone who has none."""
    if act.first(Domain, character_id=character.id):
        return []
    domains.founded(act, character)
    return [FOUNDED]


def as_applied(changed: ChangeResult) -> AppliedChange:
    remark = AT_ITS_LIMIT if isinstance(changed, ClampedResult) else ""
    return AppliedChange("number", changed.name, changed.old, changed.new, remark)


def apply(act: Action, character: Character, effect: ChangeNumbers, turn: int | None) -> Results:
    """Changes each of the effect's numbers.

    The reason names any coin. With no coin, it goes beside each number.
    """
    (first, change), *others = effect.changes
    is_only_coin = not others and names.key(first) == "treasury"
    if domain := act.first(Domain, character_id=character.id) if is_only_coin else None:
        reason = effect.reason or NO_REASON
        moved = domains.change_treasury(act, act.use(domain), change, reason, turn)
        return [(character.id, AppliedChange("coin", reason, moved.old, moved.new))]
    results = list(_apply(act, character, effect, turn))
    if not effect.reason or any(each.kind == "coin" for _, each in results):
        return results
    return [(who, _with_reason(change, effect.reason)) for who, change in results]


def _with_reason(change: AppliedChange, reason: str) -> AppliedChange:
    if change.kind not in ("number", "house"):
        return change
    return replace(change, words="; ".join(filter(None, [reason, change.words])))


def _apply(
    act: Action, character: Character, effect: ChangeNumbers, turn: int | None
) -> Iterator[tuple[int, AppliedChange]]:
    asked: dict[NumberHome, dict[str, NumberChange]] = defaultdict(dict)
    for name, change in effect.changes:
        asked[place_of(act, character, name)][name] = ClampedChange.like(change)
    for each in roster.group_of(act, character, lasting=True) if "house" in asked else ():
        for one in house_numbers.change(act, each, asked["house"]):
            yield each.id, replace(as_applied(one), kind="house", secret=house_numbers.is_secret(act, each, one.name))
    if "sheet" in asked:
        for each, changed in characters.change_numbers(act, character, asked["sheet"]).items():
            yield from ((each.id, as_applied(one)) for one in changed)
    # Only a gain founds a domain, so a plague makes none.
    if any(change.kind == "add" and (change.percent or change.amount < 0) for change in asked["domain"].values()):
        domains.find(act, character.id)
    if asked["domain"] and not act.first(Domain, character_id=character.id):
        yield character.id, FOUNDED
    reason = effect.reason or NO_REASON
    moved = domains.change_numbers(act, character, asked["domain"], reason, turn) if asked["domain"] else []
    for one in moved:
        if one.name == "Treasury":
            yield character.id, AppliedChange("coin", reason, one.old, one.new)
        else:
            yield character.id, as_applied(one)
    for name, change in asked["payroll"].items():
        if change.amount > 0 and not change.percent:
            yield from ((character.id, each) for each in found_if_landless(act, character))
        hired = domains.change_staff(act, domains.find(act, character.id)[1], _role_of(act, name), change)
        yield character.id, as_applied(hired)
    if asked["payroll"] or any(each.name != "Treasury" for each in moved):
        domains.check_books(act, character)
