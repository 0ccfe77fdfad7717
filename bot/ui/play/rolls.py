"""The form for a roll, and free dice."""

from collections.abc import Iterator

from bot.services.play import rolls
from bot.services.play.rolls import RollDraft, Thrown
from bot.services.table.sheet_rolls import MAX_NOTE
from bot.ui.games.registry import WORDINGS
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Field, Form, Pick, Tick
from bot.ui.spine.text import Span, Strong, Struck
from bot.ui.table.roll_parts import MODIFIER, number
from rules import names
from rules.notation import DiceGroup, Face, Target, Throw

# Shared between the throws, so that twenty large ones still fit one message.
ROOM = 2400
_GOALS = {">=": "{}", ">": "over {}", "<=": "{} or less", "<": "under {}", "=": "exactly {}"}

SUBMIT = router.action("roll", 1, rolls.submit, needs="what", takes="dice modifier note secret")


def _form(shown: RollDraft) -> Form:
    fields: list[Field | Pick | Tick] = [
        WORDINGS[shown.system].means("what", "What", shown.choices),
        MODIFIER,
        Field("note", "What it is for", limit=MAX_NOTE),
        Field("dice", "Or roll these dice instead", example="2d6+3"),
        Tick("secret", "Show only me and the GMs"),
    ]
    return Form(f"{shown.who}: roll", SUBMIT.link(shown.character_id), fields)


ASK = router.opener("ask-to-roll", 1, rolls.draft, _form)


def _face(face: Face) -> Span:
    text = f"{face.value}{'!' if face.exploded else ''}"
    return Struck(text) if not face.kept else Strong(text) if face.hit else text


def _working(throw: Throw, room: int) -> Iterator[Span]:
    groups = sum(isinstance(part, DiceGroup) for part in throw.working)
    for part in throw.working:
        if isinstance(part, str):
            yield part
            continue
        shown = part.faces[: max(1, room // groups // (len(str(part.sides)) + 5))]
        yield "("
        for index, face in enumerate(shown):
            yield from (" " if index else "", _face(face))
        yield f" and {len(part.faces) - len(shown):,} more)" if len(shown) < len(part.faces) else ")"


def _total(throw: Throw, difficulty: int | None) -> str:
    total = names.count(throw.total, "success", "successes") if throw.counts else number(throw.total)
    goal = throw.goal if difficulty is None else Target(">=", difficulty)
    if goal is None:
        return total
    needed = _GOALS[goal.comparison].format(number(goal.number))
    return f"{total}, {'Success' if goal.met_by(throw.total) else 'Failure'} vs {needed}"


@draw.register
def _thrown(shown: Thrown, card: Card) -> None:
    totals = " · ".join(_total(throw, shown.difficulty) for throw in shown.throws)
    card.title(f"{shown.who}: {totals}" if shown.who else totals)
    card.note(shown.note)
    room = ROOM // max(1, len(shown.throws))
    for throw in shown.throws:
        expression = throw.expression if len(throw.expression) < room else throw.expression[: room - 1] + "…"
        spans = list(_working(throw, room - len(expression))) if len(expression) < room // 2 else []
        card.line(expression, *([": ", *spans] if spans else []), f" = {number(throw.total)}")
