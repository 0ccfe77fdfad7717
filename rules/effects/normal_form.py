"""Effects in their normal spelling, for a form to open with. It reads back as the same values."""

import re
from collections.abc import Sequence
from typing import assert_never

from rules import names, stats
from rules.changes import Change
from rules.effects.numbers import is_coin
from rules.effects.patterns import KEYWORD
from rules.effects.values import (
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
from rules.new_names import quoted, stray_part

_MISREAD = re.compile(
    rf"[,;:\"“0-9]|^\W|[.!]$|^(?:{KEYWORD})|^(?:to|on|an?|the|his|her|their) |\b(?:until|reroll|casts|SB)\b",
    re.IGNORECASE,
)


def _name(name: str, in_quotes: bool = False) -> str:
    return quoted(name) if in_quotes or _MISREAD.search(name) or stray_part(name) else name


def _number(name: str, change: Change) -> str:
    amount = f"{change.amount:+,}" if change.kind == "add" else f"{change.amount:,}"
    between = "-" if change.kind == "dash" else " = " if change.kind == "set" and change.amount < 0 else " "
    return f"{name}{between}{amount}{'%' if change.percent else ''}"


def _times(quantity: int) -> str:
    return f" x{quantity}" if quantity > 1 else ""


def _detailed(head: str, details: Sequence[str | None], between: str = " ") -> str:
    return f"{head}: {between.join(filter(None, details))}" if any(details) else head


def _trait(trait: GainTrait) -> str:
    details = [
        trait.stat and _name(trait.stat),
        f"{trait.modifier:+}" if trait.modifier else None,
        "reroll" if trait.reroll else None,
        "casts in armor" if trait.ease_in_armor else None,
        f"until {'lifted' if trait.ends == 'never' else trait.ends}" if trait.ends and not trait.turns else None,
    ]
    return _detailed(f"{'condition' if trait.ends else 'talent'} {_name(trait.name, trait.quoted)}", details)


def _numbers_name(name: str, in_quotes: bool) -> str:
    for word in ("skill", "ability", "resource"):
        if in_quotes and (own := stats.after(word, name)):
            return f"{word} {quoted(own)}"
    return name


def _numbers(effect: Numbers) -> str:
    spelt = []
    for name, change in effect.changes:
        # Only that word sets the treasury.
        is_a_synonym = is_coin(name) and stats.bare(name) != "treasury"
        typed = "treasury" if is_a_synonym and change.kind == "set" else _numbers_name(name, effect.quoted)
        spelt.append(_number(typed, change))
    if not effect.reason:
        return ", ".join(spelt)
    reason = _name(effect.reason, effect.quoted)
    is_for_coin = any(is_coin(name) for name, _ in effect.changes)
    return ", ".join(spelt) + (f" for {reason}" if is_for_coin else f" ({reason})")


def spelled(effect: Effect) -> str:
    each = " each turn" if effect.each_turn else ""
    return _untimed(effect) + (f"{each} for {names.count(effect.turns, 'turn')}" if effect.turns else "")


def _project(work: WorkOn, name: str) -> str:
    total = "" if work.total is None else f"/{work.total:,}"
    cost = "" if work.cost is None else f", cost {work.cost:,}"
    gives = f", done {quoted('; '.join(map(spelled, work.done)))}" if work.done else ""
    return _number(f"project {name}", work.progress) + total + cost + gives


def _untimed(effect: Effect) -> str:
    if isinstance(effect, Numbers):
        return _numbers(effect)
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
        case WorkOn():
            return _project(effect, name)
        case GainHolding(_, income, upkeep):
            details = [_number(what, each) for what, each in (("income", income), ("upkeep", upkeep)) if each]
            return _detailed(f"holding {name}", details, ", ")
        case LoseHolding():
            return f"lose holding {name}"
        case Reveal(_, words):
            return _detailed(f"reveal {name}", [quoted(words) if re.search(r';|^["“]|[.!]$', words) else words])
        case Claim():
            return f"claim {name}"
        case _:
            assert_never(effect)


def heading(who: Sequence[str]) -> str:
    """What starts a line that is for these characters."""
    typed = [quoted(name) if _MISREAD.search(name) else name for name in who]
    return f"{', '.join(typed)}: " if who else ""


def addressed(who: Sequence[str], effect: Effect) -> str:
    return heading(who) + spelled(effect)
