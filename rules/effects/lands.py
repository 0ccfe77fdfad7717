"""Reads the effects on a domain and a map: "holding", "project", "reveal" and "claim"."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from rules import names, new_names
from rules.changes import NumberChange
from rules.effects import details
from rules.effects.clause import Clause
from rules.effects.details import FOR_TURNS, TIMES, Detail, Parts
from rules.effects.patterns import AMOUNT, COIN, DIGITS, EACH_TURN, KEYWORD, QUOTED, SIGNED, TURNS, pattern
from rules.effects.values import UNMOVED, AdvanceProject, Claim, EffectLine, GainHolding, Reveal, Reward
from rules.errors import Refusal

MAX_WORDS = 1000

_COIN = rf"{AMOUNT}(?: ?{COIN})?"
_MONTHLY = rf"(?: ?{EACH_TURN})?"
# What may follow a holding's name, in this order: "for 3 turns", "x2", "income 300", "upkeep 50" or "costs 50 a
# month", "earns 50 gold a turn", and a bare "+50".
_HOLDING = (
    FOR_TURNS,
    TIMES,
    Detail("income", rf"income:? ?{_COIN}{_MONTHLY}|{_COIN} income{_MONTHLY}"),
    Detail("upkeep", rf"upkeep:? ?{_COIN}{_MONTHLY}|{_COIN} upkeep{_MONTHLY}|costs?:? ?{_COIN} ?{EACH_TURN}"),
    Detail("net", rf"(?:(?:earns|yields|produces|gives) )?{_COIN} ?{EACH_TURN}"),
    Detail("net", rf"\+ ?{DIGITS}(?: ?{COIN})?", follows_a_comma=False),
)
# What may follow a project's name, in this order: "for 3 turns", "0/4", "+2 steps", "each turn", "total 4", "cost 100",
# "100 gold a month", and "done" with effects in quotes.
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
# Matches `Blackfen, Oakford: Lights move there` or `Blackfen, WP +3`.
_PLACES = pattern(rf"(?P<places>(?:{QUOTED}|(?!{_NEXT_EFFECT})[^:])+)(?:: ?(?P<words>.*)|, ?(?P<rest>.*))?")


def _income_and_upkeep(parts: Parts) -> tuple[NumberChange | None, NumberChange | None]:
    """The income and the upkeep that were given. A bare "+50 a turn" is income, and "-50 a turn" is upkeep."""
    given = {what: parts.amounts(what, what.title())[0] for what in parts.details if what not in ("turns", "quantity")}
    if net := given.pop("net", None):
        what = "upkeep" if net.amount < 0 else "income"
        if what in given or (net.percent and net.amount < 0):
            raise Refusal(f"I cannot place “{parts.details['net']}”. Give one income and one upkeep, by those names.")
        given[what] = replace(net, amount=abs(net.amount))
    return given.get("income"), given.get("upkeep")


def holding(text: str) -> Clause:
    """Read what follows "holding", such as "Market: income 300, upkeep 50"."""
    parts = details.split(text, _HOLDING)
    income, upkeep = _income_and_upkeep(parts)
    gained = GainHolding(parts.name, income, upkeep, quantity=parts.quantity, turns=parts.turns, quoted=parts.quoted)
    return Clause(gained, parts.rest)


def rewards(lines: Iterable[EffectLine]) -> tuple[Reward, ...]:
    """The effects that a project gives when it is finished."""
    given = []
    for line in lines:
        if line.who or isinstance(line.effect, AdvanceProject):
            raise Refusal(
                "What a project gives here is its owner's, and is no other project. /project set can do more."
            )
        given.append(line.effect)
    return tuple(given)


def project(text: str, read: Callable[[str], tuple[EffectLine, ...]]) -> Clause:
    """Read what follows "project", such as "Market 0/4, cost 100". `read` reads the effects inside its `done`."""
    parts = details.split(text, _PROJECT)
    given = parts.details
    if not given.keys() - {"turns", "each turn"}:
        raise Refusal(f"“project {text[:40]}” needs its progress. To finish one, give all the steps that it lacks.")
    progress, *total = parts.amounts("progress", "Progress") or [UNMOVED]
    if progress.percent or (total and "total" in given):
        raise Refusal("Give a project's progress in steps, and its total once, as in +2 or 0/4.")
    is_timed = parts.turns or "each turn" in given
    only_adds_progress = progress.kind == "add" and not total and given.keys().isdisjoint({"total", "cost", "done"})
    if is_timed and not (parts.turns and only_adds_progress):
        raise Refusal("Only a project's progress takes a length of time, as in “project Wall +1 for 3 turns”.")
    done: tuple[EffectLine, ...] = ()
    if "done" in given:
        in_quotes = given["done"][len("done") :].lstrip(": ")
        done = read(new_names.unquoted(in_quotes))
    work = AdvanceProject(
        name=parts.name,
        progress=progress,
        total=parts.whole("progress" if total else "total", "A project's total"),
        cost=parts.whole("cost", "A monthly cost"),
        done=rewards(done),
        turns=parts.turns,
        each_turn=bool(parts.turns),
        quoted=parts.quoted,
    )
    return Clause(work, parts.rest, tuple(name for line in done for name in line.counted))


def _places(text: str) -> tuple[str, str, str]:
    """Split the text into all that may name places, any words after a colon, and the next effect.

    Only the map can tell which of the first part's words are places.
    """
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
    # Matches "Blackfen for 3 turns" or "Blackfen (3 months)".
    timed = re.fullmatch(rf"(?i)(.+?),? \(?({TURNS})\)?", text)
    places, words, rest = _places(timed[1] if timed else text)
    if timed and rest:
        raise Refusal("That length of time could be for the last effect or for them all. Put ; between them.")
    if words:
        raise Refusal(f"I cannot read “{words[:40]}”, after the name {places[:40]}.")
    turns = details.turns_in(timed[2]) if timed else 0
    return Clause(Claim(places, turns=turns, quoted=isinstance(places, new_names.Quoted)), rest)
