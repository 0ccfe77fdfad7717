"""Checks and their odds."""

from bot.services.games.realm.checks import Checked, CheckOdds, verdict
from bot.ui.spine.cards import Card, Tone, draw
from bot.ui.spine.text import Strong
from bot.ui.table.roll_parts import number, rerolls, terms
from rules import names
from rules.realm import odds
from rules.realm.checks import Challenge


def _makeup(challenge: Challenge) -> str:
    return f"{challenge.stat} {challenge.value}{terms(challenge.modifiers)}"


@draw.register
def _checked(shown: Checked, card: Card) -> None:
    check = shown.check
    tone: Tone = "good" if shown.passed else "bad"
    result = (
        verdict(check)
        if check
        else ("Critical " if shown.critical else "") + ("Success" if shown.passed else "Failure")
    )
    if shown.doing:
        card.title(f"{shown.who} {shown.doing}", tone)
        card.small(result, f" · {shown.note}" if shown.note else "")
    else:
        card.title(f"{shown.who}: {result}", tone)
        card.note(shown.note)
    if check:
        working = card.small if shown.doing else card.line
        working(Strong(f"{check.face} vs {number(check.challenge.target)}"), f" · {_makeup(check.challenge)}")
    rerolls(card, shown.reroll, shown.who)


@draw.register
def _odds(shown: CheckOdds, card: Card) -> None:
    challenge = shown.challenge
    card.title(f"{shown.who + ': ' if shown.who else ''}{names.percent(odds.passes(challenge))} to pass")
    card.line(f"{_makeup(challenge)}, so roll {number(challenge.target)} or under")
    if not shown.in_full:
        return
    outcomes = sorted(odds.outcomes(challenge).items(), key=lambda it: -it[0][1] - 1 if it[0][0] else it[0][1])
    for (passed, degrees), chance in outcomes:
        margin = f"by {names.count(degrees, 'degree')}" if degrees else "barely"
        card.small(f"{'Pass' if passed else 'Fail'} {margin}: {names.percent(chance)}")
