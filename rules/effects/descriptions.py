"""Describes an effect in a plain sentence, so that a GM can check what they have just written."""

from collections.abc import Sequence
from typing import assert_never

from rules import names
from rules.changes import NumberChange
from rules.effects import stand_ins
from rules.effects.numbers import OTHER, is_coin
from rules.effects.values import (
    AdvanceProject,
    ChangeNumbers,
    Claim,
    Effect,
    GainHolding,
    GainItem,
    GainTrait,
    LearnSpell,
    LoseHolding,
    LoseItem,
    PutEvent,
    Remind,
    Reveal,
    RollTable,
    Words,
)

_KINDS = {"weapon": "a weapon", "armor": "armor", "shield": "a shield", "other": "plain gear", None: "plain gear"}
_UNTIL = {"check": "the next roll", "scene": "the scene ends", "turn": "the turn closes", "never": "the GM lifts it"}


def _change(name: str, change: NumberChange, has_a_formula: bool) -> str:
    what = "the treasury" if is_coin(name) else name
    percent = "%" if change.percent else ""
    if change.kind != "add":
        return f"set {what} to {change.amount:,}{percent}"
    if has_a_formula:
        return f"change {what} by {change.amount:+,}{percent}"
    if change.amount < 0:
        return f"take {-change.amount:,}{percent} from {what}"
    return f"add {change.amount:,}{percent} to {what}"


def _bracketed(text: str, remarks: Sequence[str | None]) -> str:
    return f"{text} ({', '.join(filter(None, remarks))})" if any(remarks) else text


def _item(item: GainItem) -> str:
    label = "damage" if item.item_kind == "weapon" else "armor"
    value = f"{label} {item.value}" if item.value else None
    reach = {True: "ranged", False: "melee", None: None}[item.ranged]
    quality = f"{item.quality} quality" if item.quality else None
    gained = f"gain {names.stack(item.name, item.quantity)}, as {_KINDS[item.item_kind]}"
    return _bracketed(gained, [value, reach, quality])


def _trait(trait: GainTrait) -> str:
    stat = trait.stat or "every roll"
    does = []
    if trait.modifier:
        does.append(f"{names.signed(trait.modifier)} to {stat}")
    if trait.reroll:
        does.append(f"reroll a miss on {stat}")
    if trait.ease_in_armor:
        does.append("casts freely in armor")
    kind = "condition" if trait.ends else "talent"
    text = _bracketed(f"gain the {kind} {trait.name}", does or ["it changes no roll"])
    if trait.ends and not trait.turns:
        text += f", until {_UNTIL[trait.ends]}"
    return text


def _project(work: AdvanceProject) -> str:
    parts = []
    if work.progress.kind != "add":
        parts.append(f"put the project {work.name} at {work.progress.amount:,}")
    elif work.progress.amount < 0:
        parts.append(f"set the project {work.name} back by {-work.progress.amount:,}")
    else:
        parts.append(f"advance the project {work.name} by {work.progress.amount:,}")
    if work.total is not None:
        parts.append(f"out of {work.total:,}")
    if work.cost is not None:
        parts.append(f"at a cost of {work.cost:,} a month")
    when_finished = f". When it is finished: {'; '.join(map(_timed, work.done))}" if work.done else ""
    return ", ".join(parts) + when_finished


def _monthly(what: str, change: NumberChange | None) -> str | None:
    if change is None:
        return None
    amount = names.signed(change.amount) if change.kind == "add" else f"{change.amount:,}"
    return f"{what} {amount}{'%' if change.percent else ''} a month"


def _holding(holding: GainHolding) -> str:
    monthly = list(filter(None, [_monthly("income", holding.income), _monthly("upkeep", holding.upkeep)]))
    if holding.name == OTHER and monthly:
        return f"other {names.listed(monthly)}"
    held = names.stack(holding.name, holding.quantity or 1)
    return f"hold {held}, with {names.listed(monthly)}" if monthly else f"gain the holding {held}"


def _untimed(effect: Effect) -> str:
    match effect:
        case ChangeNumbers(changes, reason):
            return _bracketed(
                names.listed(_change(name, change, name in dict(effect.formulas)) for name, change in changes), [reason]
            )
        case GainItem():
            return _item(effect)
        case LoseItem(name, quantity):
            return f"lose {names.stack(name, quantity)}"
        case LearnSpell(name):
            return f"learn the spell {name}"
        case GainTrait():
            return _trait(effect)
        case AdvanceProject():
            return _project(effect)
        case GainHolding():
            return _holding(effect)
        case LoseHolding(name):
            return f"lose the holding {names.stack(name, effect.quantity or 1)}"
        case Reveal(name, words):
            return f"put {name} on their map" + (f", with the words “{words}”" if words else "")
        case Claim(name):
            return f"give up {name}" if effect.wears_off else f"take {name} into their domain"
        case RollTable(name):
            return f"roll {name}"
        case Words(words):
            return f"say “{words}”"
        case PutEvent(name):
            return f"put the event {name} to them in the next turn"
        case Remind(words, after):
            return f"remind you in {names.count(after, 'turn')}: “{words}”"
        case _:
            assert_never(effect)


def _timed(effect: Effect) -> str:
    text = _with_its_turns(effect, stand_ins.written_out(effect, _untimed))
    if effect.shares_a_condition:
        return f"if so, also {text}"
    return f"{text}, if {effect.condition}" if effect.condition else text


def _with_its_turns(effect: Effect, text: str) -> str:
    turns = names.count(effect.turns, "turn")
    if effect.wears_off:
        return f"{text}, as its time is up"
    if not effect.turns:
        return text
    if effect.each_turn:
        return f"{text}, once a turn for {turns}"
    if isinstance(effect, GainTrait):
        return f"{text}, for {turns}"
    return f"{text}, and take that back after {turns}"


def worded(effect: Effect) -> str:
    """The effect as a sentence, such as "Add 3 to WP"."""
    text = _timed(effect)
    return text[:1].upper() + text[1:]


def addressed(who: list[str], effect: Effect) -> str:
    """The effect as a sentence, after the names of those whom it is for."""
    return f"{names.listed(who)}: {_timed(effect)}" if who else worded(effect)
