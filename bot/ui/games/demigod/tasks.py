"""The cards for long-term tasks, and the form for starting one."""

from bot.services.games.demigod import tasks
from bot.services.games.demigod.tasks import TaskList, TaskPoolChoice, TaskStatus
from bot.services.table import party_list
from bot.services.table.party_list import PartyList
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Field, Form, Pick
from bot.ui.spine.text import Strong, bar
from rules import names

ATTEMPT = router.action("attempt", 2, tasks.press, "close")
CHOICES = router.view("task", 1, tasks.choices)
LIST = router.view("tasks", 0, tasks.listing)
router.in_inbox("task", "Attempt", CHOICES)
RELEASE = router.action("release", 2, tasks.release_one)
START = router.action("start-task", 0, tasks.start, needs="name total", takes="character")


def _form(shown: PartyList) -> Form:
    fields: list[Field | Pick] = [
        Field("name", "Task", example="Read the oracle's bones", required=True, limit=names.MAX_NAME),
        Field("total", "Successes that finish it", example="8", required=True, limit=10),
        Pick("character", "Whose it is", shown.party, about="Leave it empty for anyone in the party.", required=False),
    ]
    return Form("A long-term task", START.link(), fields)


ASK = router.opener("ask-task", 0, party_list.draft, _form)


@draw.register
def _stands(shown: TaskStatus, card: Card) -> None:
    card.line(Strong(shown.name), f" ({shown.who})" if shown.who else "", f" {bar(shown.progress, shown.total)}")
    if shown.progress >= shown.total:
        card.line("Finished!")
        return
    reset = "No successes, so it starts over. " if shown.was_reset else ""
    if not shown.attempts:
        card.small(f"{reset}The GM releases the next attempt.")
        return
    each = "" if shown.who else " for each player"
    used = f", less what {names.listed(shown.tried_by)} used" if shown.tried_by else ""
    card.small(f"{reset}{names.count(shown.attempts, 'attempt')} ready{each}{used}.")
    card.buttons(CHOICES.button("Attempt it", shown.task_id, look="primary"))


@draw.register
def _list(shown: TaskList, card: Card) -> None:
    card.title("Long-term tasks")
    card.source = LIST.link()
    for task in shown.tasks:
        draw(task, card)
        if shown.for_gm and task.progress < task.total:
            card.buttons(RELEASE.button("Allow an attempt", task.task_id, task.attempts))
    if not shown.tasks:
        card.line("None yet." if shown.for_gm else "None yet. The GM starts them.")
    if shown.for_gm:
        card.rule()
        card.buttons(ASK.button("Start a task"))


@draw.register
def _choice(shown: TaskPoolChoice, card: Card) -> None:
    card.title("Attempt it with", "ask")
    card.source = CHOICES.link(shown.task_id)
    card.buttons(*(ATTEMPT.button(label, shown.task_id, mark) for label, mark in shown.pools))
