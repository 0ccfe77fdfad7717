"""Changes the numbers that the house rules give a character, and tells those who may know."""

from collections.abc import Sequence

from bot.services.economy import domains
from bot.services.economy.number_reader import NumberReader
from bot.services.games.registry import sheets_of
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PrivateBusiness, Secret, SheetChange
from bot.services.table import house_rules, roster
from bot.store.models.characters import Character
from rules import changes, stats
from rules.changes import ChangeResult, Changes, ClampedChange, ClampedResult, NumberChange
from rules.errors import Refusal, within
from rules.house.page import MAX_VALUE, NumberRule


def split(ctx: Context, character: Character, asked: Changes) -> tuple[Changes, Changes]:
    """The changes that are for `set_numbers` here, and those that are left for the game's own sheet."""
    page = house_rules.page(ctx)

    def is_ours(name: str) -> bool:
        if page.number(name) or _is_the_treasury(ctx, name):
            return True
        if page.number_meant(name) is None:
            return False
        return stats.bare(name) not in map(stats.bare, sheets_of(ctx).number_names(ctx, character))

    ours = {name: change for name, change in asked.items() if is_ours(name)}
    return ours, {name: change for name, change in asked.items() if name not in ours}


def _is_the_treasury(ctx: Context, name: str) -> bool:
    """Where every PC has a treasury, it is one of their numbers."""
    return not ctx.features.taxes and (domains.is_coin(name) or house_rules.page(ctx).is_coin(name))


def is_secret(ctx: Context, character: Character, name: str) -> bool:
    """Whether one of these numbers is for its owner and the GMs alone. An NPC's always is."""
    rule = house_rules.page(ctx).number(name)
    return not (rule and rule.public and character.is_pc)


def cannot_be_changed(rule: NumberRule) -> str:
    return f"{rule.name} is worked out as {rule.formula}, so it cannot be changed by itself."


def _new_own_value(reader: NumberReader, rule: NumberRule, change: NumberChange) -> tuple[int, bool]:
    """What the number is to be without its holdings, and whether it met a bound."""
    if rule.formula:
        raise Refusal(cannot_be_changed(rule))
    held = reader.from_holdings(rule)
    total = reader.own(rule) + held
    shown = rule.clamp(total)
    wanted = change.apply(rule.name, shown)
    if change.kind == "add":
        amount = wanted - shown
        new = rule.moved(total, amount)
        return within(rule.name, new - held, -MAX_VALUE, MAX_VALUE), new != total + amount
    new = rule.clamp(wanted) if isinstance(change, ClampedChange) else within(rule.name, wanted, rule.low, rule.high)
    return within(rule.name, new - held, -MAX_VALUE, MAX_VALUE), new != wanted


def change(act: Action, character: Character, asked: Changes) -> list[ChangeResult]:
    """Changes some of the page's numbers, all or none. What is set is the number as the sheet shows it."""
    reader = NumberReader(act, character)
    planned: list[tuple[NumberRule, NumberChange, int, int, bool]] = []
    for name, wanted in asked.items():
        rule = reader.page.number_meant(name)
        assert rule
        if any(rule is earlier for earlier, *_ in planned):
            raise Refusal(f"{rule.name} is given twice. Give it once.")
        planned.append((rule, wanted, reader.value(rule), *_new_own_value(reader, rule, wanted)))
    house_rules.rely_on(act)
    character.numbers = {**character.numbers, **{rule.name: own for rule, _, _, own, _ in planned}}
    results = []
    for rule, wanted, old, _, met_a_bound in planned:
        # Undo knows nothing of the page's bounds, so only a number that has none can move by a difference.
        if wanted.kind != "add":
            act.sets(character, f"numbers.{rule.name}")
        elif not (rule.is_bounded or wanted.percent):
            act.adds(character, f"numbers.{rule.name}", wanted.amount)
        results.append((ClampedResult if met_a_bound else ChangeResult)(rule.name, old, reader.value(rule)))
    return results


def _as_final(name: str, typed: NumberChange) -> NumberChange:
    """On a new sheet, `Diplomacy -1` is the number itself."""
    if typed.kind == "dash":
        raise Refusal(f"That dash could be a minus. Write “{name} {typed.amount}” or “{name} -{typed.amount}”.")
    return NumberChange("set", typed.amount, typed.percent)


def set_numbers(act: Action, character: Character, asked: Changes, final: bool = False) -> list[ChangeResult]:
    """Applies a command's changes, as `split` gave them. With `final`, a sign is part of the number."""
    if final:
        asked = {name: _as_final(name, typed) for name, typed in asked.items()}
    coin = {name: typed for name, typed in asked.items() if _is_the_treasury(act, name)}
    own = {name: typed for name, typed in asked.items() if name not in coin}
    changed = change(act, character, own) if own else []
    if coin:
        changed += domains.change_numbers(act, character, coin, "Set by the GM" if act.is_gm else "At the start")
    return changed


def choose(act: Action, character: Character, asked: Changes) -> list[ChangeResult]:
    """Applies a player's own choice, which only a draft allows. A form holds final values, changed or not."""
    stored = character.numbers
    changed = set_numbers(act, character, asked, final=not act.caller.typed_a_command)
    moved = [each for each in changed if each.old != each.new]
    if moved:
        roster.check_editable(act, character)
    else:
        character.numbers = stored
    return moved


def tell(act: Action, character: Character, changed: Sequence[ChangeResult], lead: str) -> None:
    """Tells of the public numbers as of any change to a sheet, and of the secret ones in private."""
    secret = [each for each in changed if is_secret(act, character, each.name)]
    if public := [each for each in changed if each not in secret]:
        act.tell(f"{lead}: {changes.listed(public)}.", SheetChange([character]))
    if secret:
        act.hide_options()
        is_news = act.member_id != character.member_id
        owner = character.member_id
        act.tell(
            f"{lead}: {changes.listed(secret)}.", Secret(owner, "Your numbers") if is_news else PrivateBusiness(owner)
        )


def pass_on(act: Action, holder: Character, heir: Character) -> tuple[list[str], list[str]]:
    """Gives an heir each number that they have only the starting value of.

    Returns the names of those, and of the ones in which the heir differs and keeps their own.
    """
    starts = {rule.name: rule.start for rule in house_rules.page(act).numbers.values()}
    differing = [name for name, value in holder.numbers.items() if heir.numbers.get(name, starts.get(name)) != value]
    inherited = [name for name in differing if heir.numbers.get(name, starts.get(name)) == starts.get(name)]
    if inherited:
        house_rules.rely_on(act)
        heir.numbers = {**heir.numbers, **{name: holder.numbers[name] for name in inherited}}
    return inherited, [name for name in differing if name not in inherited]
