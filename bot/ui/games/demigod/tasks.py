"""The cards for long-term tasks."""

from bot.services.games.demigod import tasks
from bot.services.games.demigod.tasks import AttemptTask, SetTask, TaskList, TaskStatus
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Strong, bar
from rules import names

# Earlier releases posted these, one for each choice.
OLD_ATTEMPT = router.action("attempt", 2, tasks.press, "close")
LIST = router.view("tasks", 0, tasks.listing)
router.in_inbox("task", "Attempt", AttemptTask.opener)
RELEASE = router.action("release", 2, tasks.release_one)


@draw.register
def _stands(shown: TaskStatus, card: Card) -> None:
    card.line(Strong(shown.name), f" ({shown.who})" if shown.who else "", f" {bar(shown.progress, shown.total)}")
    card.gist = f"{shown.name} is finished" if shown.progress >= shown.total else ""
    if shown.progress >= shown.total:
        card.line("Finished!")
        return
    reset = "No successes, so it starts over. " if shown.was_reset else ""
    if not shown.attempts:
        card.small(f"{reset}The GM says when the next attempt can be made.")
        return
    each = "" if shown.who else " for each player"
    used = f". Already tried: {names.listed(shown.tried_by)}" if shown.tried_by else ""
    card.small(f"{reset}{names.count(shown.attempts, 'attempt')} ready{each}{used}.")
    card.buttons(form_button("Attempt it", AttemptTask(task=shown.task_id), "primary"))


@draw.register
def _list(shown: TaskList, card: Card) -> None:
    card.title("Long-term tasks")
    card.source = LIST.link()
    if shown.for_gm:
        card.buttons(form_button("Start a task", SetTask()))
    for task in shown.tasks:
        draw(task, card)
        if shown.for_gm and task.progress < task.total:
            card.buttons(
                RELEASE.button("Allow an attempt", task.task_id, task.attempts),
                form_button("Edit", SetTask(task=task.task_id)),
            )
    if not shown.tasks:
        card.line("None yet." if shown.for_gm else "None yet. The GM starts them.")
