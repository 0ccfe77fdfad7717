"""The card for dice that are typed out, such as 2d6+3."""

from collections.abc import Iterator

from bot.services.play.rolls import DiceRolled
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Span, Strong, Struck
from bot.ui.table.roll_parts import gist_of_a_roll, number
from rules import names
from rules.notation.terms import Target
from rules.notation.throws import DiceGroup, Face, Throw

# The characters of working on one card. The throws share them, so that twenty large ones still fit one message.
ROOM = 2400
_LONGEST_GIST = 40
_GOALS = {">=": "{}", ">": "over {}", "<=": "{} or less", "<": "under {}", "=": "exactly {}"}


def _face(face: Face) -> Span:
    """Show one die: struck out if it was dropped, and bold if it is a hit."""
    text = str(face.value)
    if face.exploded:
        text += "!"
    if not face.kept:
        return Struck(text)
    if face.hit:
        return Strong(text)
    return text


def _faces(group: DiceGroup, room: int) -> Iterator[Span]:
    """Show as many of a group's dice as fit in `room` characters, and at least one."""
    # Its digits, a space, and the marks that make it bold or struck.
    width_of_a_face = len(str(group.sides)) + 5
    listed = group.faces[: max(1, room // width_of_a_face)]
    left_out = len(group.faces) - len(listed)
    yield "("
    for index, face in enumerate(listed):
        yield " " if index else ""
        yield _face(face)
    yield f" and {left_out:,} more)" if left_out else ")"


def _working(throw: Throw, room: int) -> Iterator[Span]:
    """Show a throw's dice and operators. Its groups of dice share the room equally."""
    groups = sum(isinstance(part, DiceGroup) for part in throw.working)
    for part in throw.working:
        if isinstance(part, str):
            yield part
        else:
            yield from _faces(part, room // groups)


def _total(throw: Throw, difficulty: int | None) -> str:
    total = names.count(throw.total, "success", "successes") if throw.counts else number(throw.total)
    goal = throw.goal if difficulty is None else Target(">=", difficulty)
    if goal is None:
        return total
    needed = _GOALS[goal.comparison].format(number(goal.number))
    verdict = "Success" if goal.met_by(throw.total) else "Failure"
    return f"{total}, {verdict} vs {needed}"


def _draw_throw(card: Card, throw: Throw, room: int) -> None:
    """Add a line with the expression, its working if there is room, and its total."""
    expression = names.cut(throw.expression, room)
    spans: list[Span] = [expression]
    if len(expression) < room // 2:
        working = list(_working(throw, room - len(expression)))
        if working:
            spans += [": ", *working]
    card.line(*spans, f" = {number(throw.total)}")


@draw.register
def _thrown(shown: DiceRolled, card: Card) -> None:
    totals = " · ".join(_total(throw, shown.difficulty) for throw in shown.throws)
    card.title(f"{shown.who}: {totals}" if shown.who else totals)
    card.note(shown.note)
    thrown = names.cut("; ".join(throw.expression for throw in shown.throws), _LONGEST_GIST)
    card.gist = gist_of_a_roll(f"{shown.who} rolls {thrown}" if shown.who else thrown, shown.note, totals)
    room = ROOM // max(1, len(shown.throws))
    for throw in shown.throws:
        _draw_throw(card, throw, room)
