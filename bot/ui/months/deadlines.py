"""The form that asks for a turn's deadline, and the reading of a typed one.

Reading a deadline is slow the first time, so it is done before the write begins.
"""

import asyncio
from collections.abc import Callable, Mapping
from datetime import datetime

from bot.services import jobs
from bot.services.jobs import Job
from bot.services.months import turns
from bot.services.months.turns import DeadlineDraft
from bot.services.spine.view_models import Choice
from bot.ui.spine import interactions, router
from bot.ui.spine.forms import Field, Form, Pick
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.replies import Answer
from rules import stats

_PRESETS = {"3d": "In 3 days", "7d": "In a week", "14d": "In 2 weeks", "none": "No deadline"}
JobMaker = Callable[[datetime | None], Job]


async def _answer(interaction: Interaction, typed: str | None, job: JobMaker, campaign_id: int | None = None) -> Answer:
    clock = await interactions.fetch(interaction, turns.clock, campaign_id)
    deadline = None if typed is None else await asyncio.to_thread(clock.read, typed)
    return await interactions.answer(interaction, job(deadline), campaign_id)


async def with_deadline(interaction: Interaction, typed: str | None, job: JobMaker) -> None:
    """Answer a command by reading its deadline, and then running the job that is made from it."""
    await interactions.serve(interaction, lambda: _answer(interaction, typed, job))


async def _submit(interaction: Interaction, campaign_id: int, ids: tuple[int, ...], typed: Mapping[str, str]) -> Answer:
    turn_number, was_locked = ids

    def job(deadline: datetime | None) -> Job:
        number = stats.optional(typed.get("turn", ""), "The turn")
        return jobs.doing(turns.submit_deadline, turn_number, was_locked, deadline, number)

    # A time that was typed overrides the one that was picked.
    when = typed.get("when", "").strip() or typed["deadline"]
    return await _answer(interaction, when, job, campaign_id)


SUBMIT = router.Route("deadline", 2, _submit, needs=("deadline",), takes=("when", "turn"))


def _form(shown: DeadlineDraft) -> Form:
    presets = [Choice(value, label=label) for value, label in _PRESETS.items()]
    fields: list[Field | Pick] = [
        Pick("deadline", "Orders are due", presets, ["7d"]),
        Field("when", "Or at another time", example="friday 18:00", about=f"In {shown.zone}.", limit=100),
    ]
    if not shown.number:
        title = "Open the first turn"
        fields.append(Field("turn", "Start at turn", example="1", about="For a campaign that is moving here.", limit=9))
    elif shown.locked:
        title = f"Reopen turn {shown.number}"
    else:
        title = f"The deadline for turn {shown.number}"
    return Form(title, SUBMIT.link(shown.number, shown.locked), fields)


ASK = router.opener("ask-deadline", 0, turns.timing, _form)
