"""Effects that are "for N turns". What is still to come of one is a scheduled event, which the GM can see and cancel.

Coin, people, wounds, XP and progress move once in each of the turns. Anything else is taken back after the last.
A condition counts its own turns, on the sheet.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

from bot.services.effects import belongings
from bot.services.games.registry import game
from bot.services.places import findings, geography
from bot.services.spine.action import Action
from bot.services.spine.rehearsal import Rehearsal
from bot.services.spine.seat import Seat, check_room, named
from bot.services.table import current_turn, items
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, Holding
from bot.store.models.effects import Aimed, Applied, Results, Scheduled
from rules.changes import Change
from rules.effects import wording
from rules.effects.values import (
    MAX_TURNS,
    Claim,
    Effect,
    GainHolding,
    GainItem,
    GainTrait,
    LearnSpell,
    LoseHolding,
    LoseItem,
    Numbers,
    Reveal,
    WorkOn,
)
from rules.errors import Refusal, within
from rules.realm.combat import Weapon

MAX_SCHEDULED = 500

# Applies an effect once, to the character at hand.
Applier = Callable[[Action, Effect], Results]


def schedule(
    act: Action, first: int, last: int, effects: tuple[Aimed, ...], concerned: tuple[int, ...], note: str = ""
) -> Scheduled:
    """Effects and a note for each close from the first turn to the last."""
    now = current_turn.need(act).number
    check_room([each for each in act.all(Scheduled) if each.last_turn >= now], MAX_SCHEDULED, "scheduled events")
    return act.add(Scheduled(first_turn=first, last_turn=last, effects=effects, note=note, concerned=concerned))


def start(act: Action, character: Character, effect: Effect, closing: int | None, once: Applier) -> Results:
    """`closing` is the turn whose close this is part of, if any."""
    turn = current_turn.current(act)
    if turn is None:
        raise Refusal("No turn is open yet, so there are none to count. Open the first with /turn open.")
    turns = within("The number of turns", effect.turns, 1, MAX_TURNS)
    next_close = turn.number if closing is None else closing + 1
    plain = replace(effect, turns=0, each_turn=False)
    if effect.each_turn:
        return _repeat(act, character, plain, next_close, turns, closing is not None, once)
    results, endings = _apply_for_now(act, character, plain, once)
    if not endings:
        return results
    last = next_close + turns - 1
    schedule(act, last, last, tuple(endings), (character.id,))
    return [*results, (character.id, Applied("later", f"That lasts until turn {last} closes", None, 0))]


def _repeat(
    act: Action, character: Character, effect: Effect, next_close: int, turns: int, at_a_close: bool, once: Applier
) -> Results:
    """It happens only at closes, so that it is once in each turn."""
    if at_a_close:
        results, closes_left = once(act, effect), turns - 1
    else:
        once(Rehearsal(act), effect)
        results, closes_left = [], turns
    if not closes_left:
        return results
    last = next_close + closes_left - 1
    schedule(act, next_close, last, (Aimed((character.id,), effect),), (character.id,))
    when = f"turn {last}" if closes_left == 1 else f"each turn from {next_close} to {last}"
    return [*results, (character.id, Applied("later", f"{wording.worded(effect)}, at the close of {when}", None, 0))]


def _apply_for_now(act: Action, character: Character, effect: Effect, once: Applier) -> tuple[Results, list[Aimed]]:
    """What the effect changed, and the effects that will take that back."""
    if isinstance(effect, Numbers):
        results, ending = _move_numbers(act, effect, once)
    else:
        ending = _opposite(act, character, effect)
        former = findings.holder_of(act, geography.find(act, effect.name)) if isinstance(effect, Claim) else None
        results = once(act, effect)
        if former:
            return results, [Aimed((former.id,), effect)]
    return results, [Aimed((character.id,), replace(ending, wears_off=True))] if ending else []


def _move_numbers(act: Action, effect: Numbers, once: Applier) -> tuple[Results, Effect | None]:
    """One at a time, to learn how far each really moved, since it may have stopped at a bound."""
    results: Results = []
    back = []
    for name, change in effect.changes:
        moved = once(act, replace(effect, changes=((name, change),)))
        results += moved
        asked = next((each for _, each in moved if each.kind == "number"), None)
        if asked and asked.new != (asked.old or 0):
            back.append((name, Change("add", (asked.old or 0) - asked.new)))
    return results, Numbers(tuple(back)) if back else None


def _holding(seat: Seat, character: Character, name: str) -> Holding | None:
    domain = seat.first(Domain, character_id=character.id)
    return named(seat.all(Holding, domain_id=domain.id), name) if domain else None


def _back_to(old: int, change: Change | None) -> Change | None:
    return Change("add", old - change.apply("That", old)) if change else None


def _opposite(seat: Seat, character: Character, effect: Effect) -> Effect | None:
    """What would take back an effect that is about to apply."""
    match effect:
        case GainItem(name, quantity):
            return LoseItem(name, quantity)
        case LoseItem():
            return _regain(seat, character, effect)
        case LearnSpell(name):
            return None if game(seat).knows_spell(seat, character, name) else LoseItem(f"spell {name}")
        case GainHolding(name, income, upkeep):
            held = _holding(seat, character, name)
            if held is None:
                return LoseHolding(name)
            return GainHolding(name, _back_to(held.income, income), _back_to(held.upkeep, upkeep))
        case LoseHolding(name):
            held = _holding(seat, character, name)
            return GainHolding(held.name, Change("add", held.income), Change("add", held.upkeep)) if held else None
        case Claim():
            return effect
        case Numbers() | GainTrait() | Reveal() | WorkOn():
            raise Refusal("That cannot be taken back after a time.")
        case _:
            assert_never(effect)


def _regain(seat: Seat, character: Character, lost: LoseItem) -> Effect:
    if trait := belongings.trait_meant(seat, character, lost.name):
        turns = trait.turns if trait.ends == "turn" else 0
        stat = trait.stat or None
        return GainTrait(trait.name, trait.modifier, stat, trait.ends, trait.reroll, trait.ease_in_armor, turns=turns)
    if game(seat).knows_spell(seat, character, belongings.spell_in(lost.name)):
        return LearnSpell(belongings.spell_in(lost.name))
    item = items.find(seat, character, belongings.stack_name(seat, character, lost.name))
    if item.runes:
        raise Refusal(f"{item.name} would come back without its runes. Hand it to an NPC with /item give instead.")
    if item.kind == "other":
        return GainItem(item.name, lost.quantity, "other", quality=item.quality)
    value = str(Weapon(item.value, item.strong) if item.kind == "weapon" else item.value)
    return GainItem(item.name, lost.quantity, item.kind, value, item.quality, item.ranged)


def what_is_left(seat: Seat, character: Character, ending: Effect) -> Effect | None:
    """As much of an ending as still applies: arrows may have been shot since, or a holding lost."""
    match ending:
        case LoseItem(name, quantity) if not game(seat).knows_spell(seat, character, belongings.spell_in(name)):
            stack = items.carried(seat, character, belongings.stack_name(seat, character, name))
            return replace(ending, quantity=min(quantity, stack.quantity)) if stack else None
        case LoseHolding(name):
            return ending if _holding(seat, character, name) else None
        case GainHolding(name, income, upkeep) if any(each and each.amount < 0 for each in (income, upkeep)):
            return ending if _holding(seat, character, name) else None
        case Claim(name):
            return ending if findings.holder_of(seat, geography.find(seat, name)) is character else None
        case _:
            return ending
