"""Shows the dice and the total of one throw."""

from collections.abc import Iterator

from bot.ui.spine.text import Span, Strong, Struck
from bot.ui.table.roll_parts import number
from rules import names
from rules.notation import DiceGroup, Face, Target, Throw

# The characters of working on one card. The throws share them, so that twenty large ones still fit one message.
ROOM = 2400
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


def working(throw: Throw, room: int) -> Iterator[Span]:
    """Show a throw's dice and operators. Its groups of dice share the room equally."""
    groups = sum(isinstance(part, DiceGroup) for part in throw.working)
    for part in throw.working:
        if isinstance(part, str):
            yield part
        else:
            yield from _faces(part, room // groups)


def total(throw: Throw, difficulty: int | None) -> str:
    figure = names.count(throw.total, "success", "successes") if throw.counts else number(throw.total)
    goal = throw.goal if difficulty is None else Target(">=", difficulty)
    if goal is None:
        return figure
    needed = _GOALS[goal.comparison].format(number(goal.number))
    verdict = "Success" if goal.met_by(throw.total) else "Failure"
    return f"{figure}, {verdict} vs {needed}"
