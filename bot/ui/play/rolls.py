"""The card for dice that are typed out, such as 2d6+3."""

from bot.services.play.rolls import DiceRolled
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Span
from bot.ui.table import throws
from bot.ui.table.roll_parts import gist_of_a_roll, number
from rules import names
from rules.notation import Throw

_LONGEST_GIST = 40


def _draw_throw(card: Card, throw: Throw, room: int) -> None:
    """Add a line with the expression, its working if there is room, and its total."""
    expression = names.cut(throw.expression, room)
    spans: list[Span] = [expression]
    if len(expression) < room // 2:
        working = list(throws.working(throw, room - len(expression)))
        if working:
            spans += [": ", *working]
    card.line(*spans, f" = {number(throw.total)}")


@draw.register
def _thrown(shown: DiceRolled, card: Card) -> None:
    totals = " · ".join(throws.total(throw, shown.difficulty) for throw in shown.throws)
    card.title(f"{shown.who}: {totals}" if shown.who else totals)
    card.note(shown.note)
    thrown = names.cut("; ".join(throw.expression for throw in shown.throws), _LONGEST_GIST)
    card.gist = gist_of_a_roll(f"{shown.who} rolls {thrown}" if shown.who else thrown, shown.note, totals)
    room = throws.ROOM // max(1, len(shown.throws))
    for throw in shown.throws:
        _draw_throw(card, throw, room)
