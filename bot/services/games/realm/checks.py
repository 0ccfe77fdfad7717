"""Rolling d100 checks from the sheet, alone or opposed."""

from dataclasses import replace
from typing import Self

from bot.services.games.realm import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import Deed, Secret
from bot.services.spine.view_models import Typed, ViewModel
from bot.services.table import roster, sheet_rolls, traits
from bot.services.table.sheet_rolls import RerollOffer, SheetRollRequest
from bot.store.models.characters import Character
from bot.store.models.rolls import Call, Modifiers, Roll
from bot.store.models.traits import Trait
from rules import names, stats
from rules.dice import Modifier
from rules.errors import Refusal
from rules.realm import checks, sheet
from rules.realm.checks import Challenge, Check, Style
from rules.realm.combat import FORTITUDE_PENALTY

DEATH_SAVE = "Death save"


class CheckRolled(ViewModel, kind="check"):
    """The event of a d100 check being rolled. `check` is None when its numbers are hidden."""

    is_story = True

    who: str
    passed: bool
    critical: bool
    check: Check | None
    # What it was for, if it was an attack.
    doing: str = ""
    note: Typed = ""
    hidden: bool = False
    reroll: RerollOffer | None = None

    def masked(self) -> Self:
        return replace(self, check=None) if self.hidden else self


class CheckOdds(ViewModel, kind="check odds"):
    """A check's chance of passing and, with `in_full`, of each degree of success or failure."""

    who: str
    challenge: Challenge
    in_full: bool = False


def plain_verdict(passed: bool, critical: bool) -> str:
    return ("Critical " if critical else "") + ("Success" if passed else "Failure")


def verdict(check: Check) -> str:
    """The result in words, such as `Failure by 2 degrees` or `Critical Success, barely`."""
    result = plain_verdict(check.passed, check.critical)
    if check.challenge.style == "pass/fail":
        return result
    if not check.degrees:
        return f"{result}, barely"
    return f"{result} by {names.count(check.degrees, 'degree')}"


def stat_name(character: Character, typed: str) -> str:
    if proper := sheet.ALIASES.get(stats.bare(typed)):
        return proper
    known = {name: name for name in (*sheet.STATS, *character.skills)}
    return names.pick("stat or skill", typed, known, "/sheet lists them, and dice are written like 2d6+3.")


def trait_stat(character: Character, typed: str) -> str:
    return DEATH_SAVE if names.key(typed) == names.key(DEATH_SAVE) else stat_name(character, typed)


def suggest_trait_stats(character: Character | None) -> list[str]:
    return [*sheet.STATS, *(character.skills if character else ()), DEATH_SAVE]


def _challenge(
    ctx: Context, character: Character, stat: str, borne: list[Trait], modifiers: Modifiers, style: Style
) -> Challenge:
    lasting = list(traits.modifiers(ctx, character, borne))
    if character.is_pc and not sheets.wounds(character):
        lasting.append(Modifier("Heroic Fortitude", FORTITUDE_PENALTY))
    value = {**character.stats, **character.skills}[stat]
    return Challenge(stat, value, (*modifiers, *lasting), style)


def challenge(ctx: Context, character: Character, ask: SheetRollRequest) -> Challenge:
    _refuse_difficulty(ask)
    stat = stat_name(character, ask.what)
    return _challenge(ctx, character, stat, traits.applying_to(ctx, character, stat), ask.modifiers, ask.style)


def _refuse_difficulty(ask: SheetRollRequest) -> None:
    if ask.difficulty is not None:
        raise Refusal("A Realm check has no difficulty. Make it harder or easier with a modifier, such as −20.")


def make(
    act: Action, character: Character, stat: str, modifiers: Modifiers, style: Style = "degrees"
) -> tuple[Check, str]:
    """Roll a check, using up the conditions that end with it. Also gives the talent that may reroll a failure."""
    borne = traits.applying_to(act, character, stat)
    check = checks.roll(_challenge(act, character, stat, borne, modifiers, style), act.dice)
    traits.use_up(act, borne)
    if not check.passed:
        for trait in borne:
            if trait.reroll:
                return check, traits.name_of(act, character, trait)
    return check, ""


def checked(
    character: Character, check: Check, reroll: RerollOffer | None, note: str = "", doing: str = ""
) -> CheckRolled:
    return CheckRolled(character.name, check.passed, check.critical, check, doing, note, character.hidden, reroll)


def _answer(act: Action, call: Call | None, check: Check) -> None:
    """Writes the result on the GM's call, if the check answers one."""
    sheet_rolls.answer(act, call, f"{check.challenge.stat}: {verdict(check)}, {check.face} vs {check.challenge.target}")


def roll(act: Action, character: Character, ask: SheetRollRequest) -> None:
    _refuse_difficulty(ask)
    stat = stat_name(character, ask.what)
    if ask.against:
        _oppose(act, character, stat, ask, ask.against)
        return
    check, talent = make(act, character, stat, ask.modifiers, ask.style)
    _answer(act, ask.call, check)
    reroll = sheet_rolls.keep(act, character, "check", check, ask.call.id if ask.call else None, talent=talent)
    act.record(checked(character, check, reroll, ask.note))


def for_a_battle(act: Action, hero: Character, stat: str, doing: str) -> tuple[bool, int | None]:
    """Rolls a hero's check. Gives whether it passed, and the id of the roll that fate or a talent may change."""
    check, talent = make(act, hero, stat, ())
    reroll = sheet_rolls.keep(act, hero, "check", check, talent=talent)
    act.record(checked(hero, check, reroll, doing=doing))
    kept = act.first(Roll, character_id=hero.id, entry=act.number)
    return check.passed, kept.id if kept else None


def _oppose(act: Action, character: Character, stat: str, ask: SheetRollRequest, against: str) -> None:
    """Rolls an opposed check. `against` is `Guard`, who rolls the same stat, or `Guard: Willpower`."""
    known = names.key(against) in map(names.key, roster.suggest_known(act))
    name, theirs = against, ""
    if ":" in against and not known:
        name, _, theirs = against.rpartition(":")
    other = roster.find(act, name)
    roster.check_within_reach(act, other)
    if other is character or other.state != "up" or not other.in_play:
        raise Refusal(f"{other.name} cannot oppose that check.")
    if not act.runs(other) and stats.bare(theirs or stat) not in sheet.ALIASES:
        raise Refusal(f"Name the stat that {other.name} resists with, as in “{other.name}: Willpower”.")
    resisting = stat_name(other, theirs or stat)
    if not ask.secret:
        act.about(Deed([character, other]))
    mine, my_talent = make(act, character, stat, ask.modifiers)
    spent = [each.name for each in traits.applying_to(act, other, resisting) if each.ends == "check"]
    other_check, other_talent = make(act, other, resisting, ())
    reroll = sheet_rolls.keep(act, character, "opposed", mine, other.id, other_check, my_talent)
    other_reroll = sheet_rolls.keep(act, other, "opposed", other_check, character.id, mine, other_talent)
    act.relate(_winner(character, mine, other, other_check))
    act.record(checked(character, mine, reroll, ask.note))
    act.record(checked(other, other_check, other_reroll))
    if spent:
        _tell_of_spent_conditions(act, character, other, spent)


def _tell_of_spent_conditions(act: Action, roller: Character, other: Character, spent: list[str]) -> None:
    """Pings the player whose conditions an opposed check used up, or tells the GM if they cannot see it."""
    hearers = act.hearers()
    if hearers is None or other.member_id in hearers:
        act.ping(other.member_id)
        return
    said = f"{other.name} has used up {names.listed(spent)} against {roller.name}'s private roll."
    if other.has_a_player and other.member_id != act.member_id:
        said += " Their player has not been told."
    act.tell(said, Secret(None, f"A private roll used up a condition on {other.name}"))


def _winner(one: Character, first: Check, other: Character, second: Check) -> str:
    result = checks.opposed(first, second)
    if not result:
        return f"{one.name} against {other.name} is a stalemate."
    winner, loser = (one, other) if result > 0 else (other, one)
    return f"{winner.name} wins against {loser.name}."


def amend(act: Action, character: Character, stored: Roll) -> None:
    """Announces a rerolled check, and updates the call or the opposed check that it was for."""
    check = stored.result
    assert isinstance(check, Check)
    if isinstance(stored.against, Check):
        other = act.get(Character, stored.subject)
        twin = act.first(Roll, character_id=other.id, entry=stored.entry)
        theirs = twin.result if twin and isinstance(twin.result, Check) else stored.against
        act.relate(_winner(character, check, other, theirs))
    else:
        _answer(act, act.peek(Call, stored.subject), check)
    act.record(checked(character, check, sheet_rolls.offer(act, character, stored)))


def chances(ctx: Context, character: Character, ask: SheetRollRequest) -> CheckOdds:
    return CheckOdds(character.name, challenge(ctx, character, ask))


def choices(ctx: Context, character: Character, what: str) -> list[str]:
    """The stats and skills that may answer a call for `what`."""
    return [stat_name(character, what)] if what else suggest(ctx, character)


def proper_name(ctx: Context, character: Character, what: str) -> str:
    return stat_name(character, what)


def suggest(ctx: Context, character: Character) -> list[str]:
    return [*sheet.STATS, *character.skills]
