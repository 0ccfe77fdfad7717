"""Reads the effects on a domain and a map: "holding", "project", "reveal" and "claim"."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from rules import names, new_names
from rules.changes import Change
from rules.effects import details
from rules.effects.clause import Clause
from rules.effects.details import FOR_TURNS, Detail, Parts
from rules.effects.patterns import AMOUNT, COIN, DIGITS, EACH_TURN, KEYWORD, QUOTED, SIGNED, TURNS, pattern
from rules.effects.values import UNMOVED, Claim, EffectLine, GainHolding, Reveal, Reward, WorkOn
from rules.errors import Refusal

MAX_WORDS = 1000

_COIN = rf"{AMOUNT}(?: ?{COIN})?"
_MONTHLY = rf"(?: ?{EACH_TURN})?"
_HOLDING = (
    FOR_TURNS,
    Detail("income", rf"income:? ?{_COIN}{_MONTHLY}|{_COIN} income{_MONTHLY}"),
    Detail("upkeep", rf"upkeep:? ?{_COIN}{_MONTHLY}|{_COIN} upkeep{_MONTHLY}|costs?:? ?{_COIN} ?{EACH_TURN}"),
    Detail("net", rf"(?:(?:earns|yields|produces|gives) )?{_COIN} ?{EACH_TURN}"),
    Detail("net", rf"\+ ?{DIGITS}(?: ?{COIN})?", follows_a_comma=False),
)
_PROJECT = (
    FOR_TURNS,
    Detail("progress", rf"(?:progress:? )?{AMOUNT} ?(?:/|of) ?{AMOUNT}"),
    Detail("progress", rf"(?:progress:? )?{SIGNED}(?: progress| steps?)?(?! ?{COIN})", follows_a_comma=False),
    Detail("each turn", EACH_TURN, ends_a_name=False),
    Detail("total", rf"total:? ?{AMOUNT}"),
    Detail("cost", rf"costs?:? ?{_COIN}{_MONTHLY}"),
    Detail("cost", rf"{DIGITS}(?: ?{COIN})? ?{EACH_TURN}"),
    Detail("done", rf"done:? ?(?:{QUOTED})"),
)
# A list of places goes on past a comma, unless another effect starts there.
_NEXT_EFFECT = rf", ?(?:{KEYWORD}|[^,:]*[0-9])"
_PLACES = pattern(rf"(?P<places>(?:{QUOTED}|(?!{_NEXT_EFFECT})[^:])+)(?:: ?(?P<words>.*)|, ?(?P<rest>.*))?")


def _income_and_upkeep(parts: Parts) -> tuple[Change | None, Change | None]:
    """A bare "+50 a turn" is income, and a bare "-50 a turn" is upkeep."""
    given = {what: parts.amounts(what, what.title())[0] for what in parts.details if what != "turns"}
    if net := given.pop("net", None):
        what = "upkeep" if net.amount < 0 else "income"
        if what in given or (net.percent and net.amount < 0):
            raise Refusal(f"I cannot place “{parts.details['net']}”. Give one income and one upkeep, by those names.")
        given[what] = replace(net, amount=abs(net.amount))
    return given.get("income"), given.get("upkeep")


def holding(text: str) -> Clause:
    parts = details.split(text, _HOLDING)
    income, upkeep = _income_and_upkeep(parts)
    return Clause(GainHolding(parts.name, income, upkeep, turns=parts.turns, quoted=parts.quoted), parts.rest)


def rewards(lines: Iterable[EffectLine]) -> tuple[Reward, ...]:
    """The effects that a project gives when it is finished."""
    given = []
    for line in lines:
        if line.who or isinstance(line.effect, WorkOn):
            raise Refusal(
                "What a project gives here is its owner's, and is no other project. /project set can do more."
            )
        given.append(line.effect)
    return tuple(given)


def project(text: str, read: Callable[[str], tuple[EffectLine, ...]]) -> Clause:
    """`read` reads the effects inside its `done`."""
    parts = details.split(text, _PROJECT)
    given = parts.details
    if not given.keys() - {"turns", "each turn"}:
        raise Refusal(f"“project {text[:40]}” needs its progress. To finish one, give all the steps that it lacks.")
    progress, *total = parts.amounts("progress", "Progress") or [UNMOVED]
    if progress.percent or (total and "total" in given):
        raise Refusal("Give a project's progress in steps, and its total once, as in +2 or 0/4.")
    is_timed = parts.turns or "each turn" in given
    if is_timed and (not parts.turns or progress.kind != "add" or total or given.keys() & {"total", "cost", "done"}):
        raise Refusal("Only a project's progress takes a length of time, as in “project Wall +1 for 3 turns”.")
    done = read(new_names.unquoted(given["done"][len("done") :].lstrip(": "))) if "done" in given else ()
    work = WorkOn(
        parts.name,
        progress,
        parts.whole("progress" if total else "total", "A project's total"),
        parts.whole("cost", "A monthly cost"),
        rewards(done),
        turns=parts.turns,
        each_turn=bool(parts.turns),
        quoted=parts.quoted,
    )
    return Clause(work, parts.rest, tuple(name for line in done for name in line.counted))


def _places(text: str) -> tuple[str, str, str]:
    """All that may name places, any words after a colon, and the next effect. Only the map can tell which is which."""
    found = _PLACES.fullmatch(text)
    if found is None:
        raise Refusal("Name the place.")
    places = names.line(found["places"], MAX_WORDS, "A finding")
    places = new_names.tidy(places) if new_names.is_quoted(places) else places
    return places, found["words"] or "", found["rest"] or ""


def reveal(text: str) -> Clause:
    places, words, rest = _places(text)
    if pattern(rf" \(?{TURNS}\)?$").search(places):
        raise Refusal("What someone has found stays on their map, so “reveal” takes no length of time.")
    words = names.line(new_names.unquoted(words), MAX_WORDS, "A finding")
    return Clause(Reveal(places, words, quoted=isinstance(places, new_names.Quoted)), rest)


def claim(text: str) -> Clause:
    timed = re.fullmatch(rf"(?i)(.+?),? \(?({TURNS})\)?", text)
    places, words, rest = _places(timed[1] if timed else text)
    if timed and rest:
        raise Refusal("That length of time could be for the last effect or for them all. Put ; between them.")
    if words:
        raise Refusal(f"I cannot read “{words[:40]}”, after the name {places[:40]}.")
    turns = details.turns_in(timed[2]) if timed else 0
    return Clause(Claim(places, turns=turns, quoted=isinstance(places, new_names.Quoted)), rest)
