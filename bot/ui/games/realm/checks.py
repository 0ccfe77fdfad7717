"""The cards for a d100 check and for its odds."""

from bot.services.games.realm.checks import CheckOdds, CheckRolled, plain_verdict, verdict
from bot.ui.spine.cards import Card, Tone, draw
from bot.ui.spine.text import Strong
from bot.ui.table.roll_parts import draw_reroll_buttons, gist_of_a_roll, number, terms
from rules import names
from rules.realm import odds
from rules.realm.checks import Challenge


def _makeup(challenge: Challenge) -> str:
    return f"{challenge.stat} {challenge.value}{terms(challenge.modifiers)}"


@draw.register
def _checked(shown: CheckRolled, card: Card) -> None:
    check = shown.check
    tone: Tone = "good" if shown.passed else "bad"
    result = verdict(check) if check else plain_verdict(shown.passed, shown.critical)
    if shown.doing:
        card.title(f"{shown.who} {shown.doing}", tone)
        card.small(result, f" · {shown.note}" if shown.note else "")
    else:
        card.title(f"{shown.who}: {result}", tone)
        card.note(shown.note)
        rolled = f" rolls {check.challenge.stat}" if check else ""
        card.gist = gist_of_a_roll(f"{shown.who}{rolled}", shown.note, result)
    if check:
        working = card.small if shown.doing else card.line
        working(Strong(f"{check.face} vs {number(check.challenge.target)}"), f" · {_makeup(check.challenge)}")
    draw_reroll_buttons(card, shown.reroll, shown.who)


def _best_first(outcome: tuple[bool, int]) -> int:
    """Sorts from the widest pass, through the narrowest pass and failure, to the widest failure."""
    passed, degrees = outcome
    return -degrees - 1 if passed else degrees


@draw.register
def _odds(shown: CheckOdds, card: Card) -> None:
    challenge = shown.challenge
    who = f"{shown.who}: " if shown.who else ""
    card.title(f"{who}{names.percent(odds.passes(challenge))} to pass")
    card.line(f"{_makeup(challenge)}, so roll {number(challenge.target)} or under")
    if not shown.in_full:
        return
    outcomes = odds.outcomes(challenge)
    for passed, degrees in sorted(outcomes, key=_best_first):
        chance = outcomes[passed, degrees]
        margin = f"by {names.count(degrees, 'degree')}" if degrees else "barely"
        card.small(f"{'Pass' if passed else 'Fail'} {margin}: {names.percent(chance)}")
