"""Effects in their normal spelling, which shows how they were understood and reads back as the same values."""

import re
from collections.abc import Sequence
from typing import assert_never

from rules.changes import Change
from rules.effects.grammar import EXAMPLES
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

_WORDS = "|".join([*EXAMPLES, "until", "reroll", "casts", "to", "on"])
_MISREAD = re.compile(rf"[,;:\"“0-9]|^\W|\.$|^(?:{_WORDS})\b| (?:until|reroll|casts)\b", re.IGNORECASE)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _name(name: str) -> str:
    return _quoted(name) if _MISREAD.search(name) else name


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
        trait.ends and f"until {'lifted' if trait.ends == 'never' else trait.ends}",
    ]
    return _detailed(f"{'condition' if trait.ends else 'talent'} {_name(trait.name)}", details)


def spelled(effect: Effect) -> str:
    match effect:
        case Numbers(changes, reason):
            return ", ".join(_number(*each) for each in changes) + (f" for {_name(reason)}" if reason else "")
        case GainItem(name, quantity, kind, value, quality, ranged):
            reach = None if ranged is None else "ranged" if ranged else "melee"
            return _detailed(f"item {_name(name)}{_times(quantity)}", [kind, value, quality, reach])
        case LoseItem(name, quantity):
            return f"lose {_name(name)}{_times(quantity)}"
        case LearnSpell(name):
            return f"spell {_name(name)}"
        case GainTrait():
            return _trait(effect)
        case WorkOn(name, progress, total, cost, done):
            steps = _number(f"project {_name(name)}", progress) + ("" if total is None else f"/{total:,}")
            gives = f", done {_quoted('; '.join(map(spelled, done)))}" if done else ""
            return steps + ("" if cost is None else f", cost {cost:,}") + gives
        case GainHolding(name, income, upkeep):
            details = [_number(what, each) for what, each in (("income", income), ("upkeep", upkeep)) if each]
            return _detailed(f"holding {_name(name)}", details, ", ")
        case LoseHolding(name):
            return f"lose holding {_name(name)}"
        case Reveal(name, words):
            return _detailed(f"reveal {_name(name)}", [_quoted(words) if re.search(r';|^["“]|\.$', words) else words])
        case Claim(name):
            return f"claim {_name(name)}"
        case _:
            assert_never(effect)


def heading(who: Sequence[str]) -> str:
    """What starts a line that is for these characters."""
    return f"{', '.join(map(_name, who))}: " if who else ""


def addressed(who: Sequence[str], effect: Effect) -> str:
    return heading(who) + spelled(effect)
