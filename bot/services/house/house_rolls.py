"""Makes a roll under the house rules, and gives its odds.

A roll that names a secret number shows the table only its total. Its working is for its owner and the GMs.
"""

from dataclasses import replace
from fractions import Fraction

from bot.services.economy.number_reader import NumberReader
from bot.services.house import dice_requests, house_numbers
from bot.services.house.dice_requests import HouseRoll
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PrivateBusiness
from bot.services.spine.view_models import Typed, ViewModel
from bot.services.table import house_rules, roster, sheet_rolls, traits
from bot.services.table.sheet_rolls import SheetRollRequest
from bot.store.models.characters import Character
from bot.store.models.rolls import Modifiers
from bot.store.models.traits import Trait
from rules import names
from rules.dice import total
from rules.effects import normal_form
from rules.errors import Refusal
from rules.house.page import Table
from rules.notation import Target, Throw, odds
from rules.notation.formula_grammar import MAX_FORMULA_DICE
from rules.notation.roller import Lookup, Roller
from rules.notation.terms import Chain, Node, names_in
from rules.notation.throws import throw

# How many totals the odds of a roll with no target list.
_MOST_TOTALS = 12


class HouseRolled(ViewModel, kind="house roll"):
    """The event of a roll under the house rules. Its throw has no working if that would show a secret."""

    is_story = True

    who: str
    what: str
    throw: Throw
    modifiers: Modifiers = ()
    note: Typed = ""
    # For a table: what came up, which is shown and not applied.
    result: str | None = None


class RollWorking(ViewModel, kind="roll working"):
    """The working that a roll's public card leaves out."""

    who: str
    throw: Throw


class HouseOdds(ViewModel, kind="house odds"):
    """The chances of a roll under the house rules, each as what comes up and how likely that is."""

    who: str
    what: str
    modifiers: Modifiers
    chances: tuple[tuple[str, str], ...]
    is_for_a_call: bool = False


def _nobody(typed: str) -> tuple[str, Node]:
    raise Refusal(f"That roll needs someone's {typed[:40]}. Name them in the character option.")


def _lookup(ctx: Context, character: Character | None) -> Lookup:
    return NumberReader(ctx, character).lookup if character else _nobody


def checked(ctx: Context, character: Character | None, typed: str) -> HouseRoll:
    """The roll that was typed, which is refused if it names a number that the character lacks."""
    roll = dice_requests.read(house_rules.page(ctx), typed)
    lookup = _lookup(ctx, character)
    for name in names_in(roll.node):
        lookup(name)
    return roll


def shows_a_secret(ctx: Context, character: Character, roll: HouseRoll) -> bool:
    """Dice that a holding adds are a secret too, since they tell what is held."""
    reader = NumberReader(ctx, character)
    for name in names_in(roll.node):
        rule = reader.page.number(name)
        if names.key(name) != "turn" and (
            house_numbers.is_secret(ctx, character, name) or (rule and reader.has_dice(rule))
        ):
            return True
    return False


def _traits(ctx: Context, character: Character | None, roll: HouseRoll, ask: SheetRollRequest) -> list[Trait]:
    """Talents and conditions bear on a roll that names a number or was called for, unless it is a table's.

    In a game with rolls of its own, they bear on those alone.
    """
    named = set(map(names.key, names_in(roll.node)))
    if character is None or roll.table or ctx.features.sheet_rolls or not (named or ask.call):
        return []
    return [each for each in ctx.all(Trait, character_id=character.id) if names.key(each.stat) in {"", *named}]


def _modifiers(ctx: Context, character: Character | None, roll: HouseRoll, ask: SheetRollRequest) -> Modifiers:
    return (
        *(traits.modifiers(ctx, character, _traits(ctx, character, roll, ask)) if character else ()),
        *ask.modifiers,
    )


def _modified(node: Node, modifiers: Modifiers) -> Node:
    amount = total(modifiers)
    return Chain(node, (("+" if amount > 0 else "−", abs(amount)),)) if amount else node


def _goal(roll: HouseRoll, ask: SheetRollRequest) -> Target | None:
    if ask.against:
        raise Refusal("That is not rolled against anyone. Leave out who opposes it.")
    if ask.difficulty is None:
        return roll.goal
    if roll.goal:
        raise Refusal("That roll already has a target. Leave out “difficulty”.")
    return Target(">=", ask.difficulty)


def _result(table: Table, rolled: int) -> str:
    band = table.band(rolled)
    return normal_form.for_players(band.effects) if band else ""


def make(act: Action, character: Character | None, ask: SheetRollRequest) -> None:
    roll = checked(act, character, ask.what)
    goal = _goal(roll, ask)
    modifiers = _modifiers(act, character, roll, ask)
    # A table is worked out as at a close. Anything else rounds as /roll does.
    roller = Roller(act.dice, MAX_FORMULA_DICE, _lookup(act, character), exact=roll.table is not None)
    thrown = throw(roller, _modified(roll.node, modifiers), goal)
    who = character.name if character else ""
    result = _result(roll.table, thrown.total) if roll.table and roll.table.bands else None
    rolled = HouseRolled(who, roll.name, thrown, modifiers, " · ".join(filter(None, [roll.note, ask.note])), result)
    if character and shows_a_secret(act, character, roll) and not act.may_name(character, None):
        act.record(replace(rolled, throw=replace(thrown, working=())))
        act.record(RollWorking(who, thrown), PrivateBusiness(character.member_id))
    else:
        act.record(rolled)
    if character:
        if names_in(roll.node):
            roster.freeze(act, character)
        traits.use_up(act, _traits(act, character, roll, ask))
    verdict = "" if goal is None else ", a success" if goal.met_by(thrown.total) else ", a failure"
    sheet_rolls.answer(act, ask.call, f"{roll.name}: {thrown.total:,}{verdict}")


def _chance(chances: dict[int, Fraction], goal: Target) -> str:
    return names.percent(sum((chance for each, chance in chances.items() if goal.met_by(each)), Fraction()))


def _outcomes(roll: HouseRoll, goal: Target | None, chances: dict[int, Fraction]) -> list[tuple[str, str]]:
    if goal:
        return [("Success", _chance(chances, goal))]
    if roll.table and roll.table.bands:
        lines = []
        for band in roll.table.bands:
            chance = sum((chance for each, chance in chances.items() if band.covers(each)), Fraction())
            lines.append((str(band), names.percent(chance)))
        return lines
    totals = list(chances)
    step = -(-len(totals) // _MOST_TOTALS)
    return [(f"{each:,} or more".replace("-", "−"), _chance(chances, Target(">=", each))) for each in totals[::step]]


def odds_of(ctx: Context, character: Character | None, ask: SheetRollRequest) -> HouseOdds:
    roll = checked(ctx, character, ask.what)
    modifiers = _modifiers(ctx, character, roll, ask)
    chances = odds.chances(_modified(roll.node, modifiers), _lookup(ctx, character), exact=roll.table is not None)
    outcomes = _outcomes(roll, _goal(roll, ask), chances)
    return HouseOdds(character.name if character else "", roll.name, modifiers, tuple(outcomes))


def call_odds(ctx: Context, character: Character, ask: SheetRollRequest) -> HouseOdds:
    """A call gives the chance of success, if it has a target and that would show no secret."""
    roll = checked(ctx, character, ask.what)
    blank = HouseOdds(character.name, roll.name, _modifiers(ctx, character, roll, ask), (), is_for_a_call=True)
    if _goal(roll, ask) is None or (shows_a_secret(ctx, character, roll) and not ctx.may_name(character, None)):
        return blank
    try:
        return replace(odds_of(ctx, character, ask), is_for_a_call=True)
    except Refusal:
        # A roll with too many dice for its odds can still be made.
        return blank
