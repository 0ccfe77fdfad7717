"""Writes effects back out in the effect language, to fill in a form. The text reads back as the same values."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import assert_never

from rules import names, stats
from rules.changes import NumberChange
from rules.effects import conditions, stand_ins
from rules.effects.conditions import E
from rules.effects.numbers import is_coin
from rules.effects.patterns import KEYWORD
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
from rules.new_names import quoted, stray_part

# A name that would be misread without quotes, such as `Guard 2`, `item shop`, `the Mill` or `Until Dawn`.
_MISREAD = re.compile(
    rf"[,;:\"“0-9]|^\W|[.!]$|^(?:{KEYWORD})|^(?:to|on|an?|the|his|her|their) |\b(?:until|reroll|casts|SB)\b",
    re.IGNORECASE,
)


def _name(name: str, in_quotes: bool = False) -> str:
    return quoted(name) if in_quotes or _MISREAD.search(name) or stray_part(name) else name


def _number(name: str, change: NumberChange, has_a_formula: bool = False) -> str:
    amount = f"{change.amount:+,}" if change.kind == "add" else f"{change.amount:,}"
    if change.kind == "dash":
        between = "-"
    elif change.kind == "set" and (change.amount < 0 or has_a_formula):
        between = " = "
    else:
        between = " "
    return f"{name}{between}{amount}{'%' if change.percent else ''}"


def _times(quantity: int) -> str:
    return f" x{quantity}" if quantity > 1 else ""


def _counted(quantity: int) -> str:
    return f" x{quantity}" if quantity else ""


def _detailed(head: str, details: Sequence[str | None], between: str = " ") -> str:
    return f"{head}: {between.join(filter(None, details))}" if any(details) else head


def _trait(trait: GainTrait) -> str:
    details = []
    if trait.stat:
        details.append(_name(trait.stat))
    if trait.modifier:
        details.append(f"{trait.modifier:+}")
    if trait.reroll:
        details.append("reroll")
    if trait.ease_in_armor:
        details.append("casts in armor")
    if trait.ends and not trait.turns:
        end = "lifted" if trait.ends == "never" else trait.ends
        details.append(f"until {end}")
    keyword = "condition" if trait.ends else "talent"
    return _detailed(f"{keyword} {_name(trait.name, trait.quoted)}", details)


def _numbers_name(name: str, in_quotes: bool) -> str:
    if not in_quotes:
        return name
    for word in ("skill", "ability", "resource"):
        if own := stats.after(word, name):
            return f"{word} {quoted(own)}"
    return name


def _numbers(effect: ChangeNumbers) -> str:
    spelt = []
    for name, change in effect.changes:
        # Only that word sets the treasury.
        is_a_synonym = is_coin(name) and stats.bare(name) != "treasury"
        typed = "treasury" if is_a_synonym and change.kind == "set" else _numbers_name(name, effect.quoted)
        spelt.append(_number(typed, change, name in dict(effect.formulas)))
    if not effect.reason:
        return ", ".join(spelt)
    reason = _name(effect.reason, effect.quoted)
    is_for_coin = any(is_coin(name) for name, _ in effect.changes)
    return ", ".join(spelt) + (f" for {reason}" if is_for_coin else f" ({reason})")


def spelled(effect: Effect) -> str:
    """The effect as a GM would type it."""
    text = stand_ins.written_out(effect, _untimed)
    if effect.each_turn and not isinstance(effect, RollTable):
        text += " each turn"
    if effect.turns:
        text += f" for {names.count(effect.turns, 'turn')}"
    return f"{text} if {effect.condition}" if effect.condition else text


def _project(work: AdvanceProject, name: str) -> str:
    total = "" if work.total is None else f"/{work.total:,}"
    cost = "" if work.cost is None else f", cost {work.cost:,}"
    gives = f", done {quoted('; '.join(map(spelled, work.done)))}" if work.done else ""
    return _number(f"project {name}", work.progress) + total + cost + gives


def _prose(effect: Effect, words: str) -> str:
    needs_quotes = re.search(r';|^["“]|[.!]$', words) or (words and effect.condition)
    return quoted(words) if needs_quotes else words


def _untimed(effect: Effect) -> str:
    if isinstance(effect, ChangeNumbers):
        return _numbers(effect)
    if isinstance(effect, Words):
        return quoted(effect.words)
    if isinstance(effect, Remind):
        words = quoted(effect.words) if "," in effect.words else _prose(effect, effect.words)
        return f"remind in {effect.after}: {words}"
    name = _name(effect.name, effect.quoted)
    match effect:
        case GainItem(_, quantity, kind, value, quality, ranged):
            reach = {True: "ranged", False: "melee", None: None}[ranged]
            return _detailed(f"item {name}{_times(quantity)}", [kind, value, quality, reach])
        case LoseItem(_, quantity):
            return f"lose {name}{_times(quantity)}"
        case LearnSpell():
            return f"spell {name}"
        case GainTrait():
            return _trait(effect)
        case AdvanceProject():
            return _project(effect, name)
        case GainHolding(_, income, upkeep):
            details = [_number(what, each) for what, each in (("income", income), ("upkeep", upkeep)) if each]
            return _detailed(f"holding {name}{_counted(effect.quantity)}", details, ", ")
        case LoseHolding():
            return f"lose holding {name}{_counted(effect.quantity)}"
        case Reveal(_, words):
            return _detailed(f"reveal {name}", [_prose(effect, words)])
        case Claim():
            return f"claim {name}"
        case RollTable():
            return f"roll {name}"
        case PutEvent():
            return f"event {name}"
        case _:
            assert_never(effect)


def without_reminders(effects: Sequence[E]) -> tuple[E, ...]:
    stays = [not isinstance(each, Remind) for each in effects]
    kept = compress(conditions.passed_down(effects, stays), stays)
    return tuple(
        replace(each, done=without_reminders(each.done)) if isinstance(each, AdvanceProject) else each for each in kept
    )


def for_players(effects: Sequence[Effect]) -> str:
    """Effects of the house rules on one line, without the GM's reminders."""
    return "; ".join(map(spelled, without_reminders(effects)))


def heading(who: Sequence[str]) -> str:
    """What starts a line that is for these characters."""
    typed = [quoted(name) if _MISREAD.search(name) else name for name in who]
    return f"{', '.join(typed)}: " if who else ""


def addressed(who: Sequence[str], effect: Effect) -> str:
    return heading(who) + spelled(effect)
