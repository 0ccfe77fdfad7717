"""Reads the “if” of an effect. Neighbors that have the same one share it, so that it is judged once for them all."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from rules import names
from rules.effects.patterns import KEYWORD, QUOTED, pattern
from rules.effects.values import SO, Effect, EffectLine
from rules.errors import Refusal
from rules.notation import formula_grammar

E = TypeVar("E", bound=Effect)

_COMPARES = r"[^:\"“]*[<>=≤≥≠][^:\"“]*"
# Matches `Unrest +2 if treasury < 0`. With no comparison, an "if" is left for the effect's own reader.
_AT_THE_END = pattern(rf"(?P<effect>(?:{QUOTED}|[^\"“])+?),? if (?P<condition>{_COMPARES}|{SO})")
# Matches `if treasury >= 2: holding Farm`, after any names.
_IN_FRONT = pattern(rf"(?P<who>(?!{KEYWORD})[^:\"“]*: ?)?if (?P<condition>{_COMPARES}): ?(?P<effect>.+)")
# The words of a finding or a reminder are prose, unless they are in quotes.
_PROSE = pattern(r"\b(?:reveals? [^:]*: ?[^\"“ ]|remind\b)[^\"“]*$")


def _checked(condition: str) -> str:
    if names.key(condition) == SO:
        return SO
    formula_grammar.condition(condition.strip())
    return condition.strip()


def in_front(part: str) -> tuple[str, str]:
    """The part without any “if …:” that starts it, and that condition, which holds for the rest of the line."""
    found = _IN_FRONT.fullmatch(part)
    return ((found["who"] or "") + found["effect"], _checked(found["condition"])) if found else (part, "")


def at_the_end(part: str) -> tuple[str, str]:
    """The part without any “if” that ends it, and that condition."""
    found = None if _PROSE.search(part) else _AT_THE_END.fullmatch(part)
    return (found["effect"], _checked(found["condition"])) if found else (part, "")


def _can_share(earlier: EffectLine, later: EffectLine) -> bool:
    """An effect that repeats is judged afresh in each of its turns, by itself."""
    return earlier.who == later.who and not (earlier.effect.each_turn or later.effect.each_turn)


def shared(line: Sequence[EffectLine]) -> list[EffectLine]:
    """The effects of one line, with “if so” in the place of a condition that the one before has too."""
    effects = list(line[:1])
    for earlier, later in pairwise(line):
        condition = later.effect.condition
        is_the_same = condition and names.key(condition) == names.key(earlier.effect.condition)
        shares = is_the_same and _can_share(earlier, later)
        effects.append(replace(later, effect=replace(later.effect, condition=SO)) if shares else later)
    return effects


def check_sharing(above: Sequence[EffectLine], line: Sequence[EffectLine]) -> None:
    """Refuse an “if so” on this line that has no condition to stand for."""
    earlier = above[-1] if above else None
    for each in line:
        if each.effect.shares_a_condition and not (earlier and earlier.effect.condition and _can_share(earlier, each)):
            raise Refusal(
                "“if so” must come straight after an effect with an “if”, for the same character. Neither can repeat "
                "each turn."
            )
        earlier = each


def passed_down(effects: Sequence[E], stays: Sequence[bool]) -> list[E]:
    """The effects, with the condition of any that is about to be taken out given to the next that shares it."""
    passed = []
    orphaned = ""
    for effect, is_kept in zip(effects, stays, strict=True):
        if not effect.shares_a_condition:
            orphaned = ""
        restated = replace(effect, condition=orphaned) if orphaned else effect
        orphaned = "" if is_kept or restated.shares_a_condition else restated.condition
        passed.append(restated)
    return passed
