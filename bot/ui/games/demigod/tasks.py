"""Long-term tasks."""

from bot.services.games.demigod import defenses, tasks
from bot.services.games.demigod.tasks import TaskChoice, TaskList, TaskStands
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Strong, bar
from rules import names

ATTEMPT = router.action("attempt", 2, tasks.press, "close")
CHOICES = router.view("task", 1, tasks.choices)
LIST = router.view("tasks", 0, tasks.listing)
router.in_inbox("task", "Attempt", CHOICES)


@draw.register
def _stands(shown: TaskStands, card: Card) -> None:
    card.line(Strong(shown.name), f" ({shown.who})" if shown.who else "", f" {bar(shown.progress, shown.total)}")
    if shown.progress >= shown.total:
        card.line("Finished!")
        return
    each = "" if shown.who else " for each player"
    used = f", less what {names.listed(shown.tried_by)} used" if shown.tried_by else ""
    ready = (
        f"{names.count(shown.attempts, 'attempt')} ready{each}{used}."
        if shown.attempts
        else "The GM releases the next attempt."
    )
    card.small(("No successes, so it starts over. " if shown.was_reset else "") + ready)
    if shown.attempts:
        card.buttons(CHOICES.button("Attempt it", shown.task_id, look="primary"))


@draw.register
def _list(shown: TaskList, card: Card) -> None:
    card.title("Long-term tasks")
    card.source = LIST.link()
    for task in shown.tasks:
        draw(task, card)
    if not shown.tasks:
        card.advice("None yet. The GM starts one with /task set.")


@draw.register
def _choice(shown: TaskChoice, card: Card) -> None:
    card.title("Attempt it with", "ask")
    card.source = CHOICES.link(shown.task_id)
    card.buttons(
        *(ATTEMPT.button(f"{pool.name} ({pool.ranks})", shown.task_id, defenses.mark(pool)) for pool in shown.pools)
    )
