"""A turn's cards: its opening, its board, its reminders, and the preview and notice of its close."""

import textwrap
from datetime import datetime

from bot.services import jobs
from bot.services.months import close_preview, report_figures, turn_close, turns
from bot.services.months.reports import ReportView
from bot.services.months.turn_close import ClosePreview, PreviewChanged, TurnClosed
from bot.services.months.turns import (
    DeadlinePassed,
    DeadlineSet,
    OrdersAreIn,
    Reminder,
    SetDeadline,
    TurnBoard,
    TurnOpened,
)
from bot.services.table.order_requests import SendOrders
from bot.ui.economy.domains import gist
from bot.ui.effects.results import describe_change
from bot.ui.months import agenda, order_queue, reports
from bot.ui.spine import interactions, router
from bot.ui.spine.cards import PLAY, Button, Card, draw, form_button
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.links import Link
from bot.ui.spine.replies import Answer
from bot.ui.spine.text import Strong, When
from rules import names

STATUS = router.view("turn-status", 0, turns.board)
LOCK = router.action("lock", 1, turns.lock)
REMINDERS = router.action("reminders", 1, turns.set_reminders)


async def _confirm(interaction: Interaction, link: Link) -> Answer:
    """Close the turn or, if its preview is out of date, show that again."""
    try:
        return await interactions.answer(
            interaction, jobs.doing(turn_close.close, *link.ids), link.campaign_id, "close"
        )
    except PreviewChanged as refusal:
        again = jobs.visiting(close_preview.preview, f"{refusal} Here it is as it stands.")
        return await interactions.answer(interaction, again, link.campaign_id, "close")


CLOSE = router.Route("close", 2, _confirm)


def reminders_button(is_reminded: bool) -> Button:
    return REMINDERS.button("Stop reminding me" if is_reminded else "Remind me", not is_reminded)


def draw_due(card: Card, deadline: datetime | None) -> None:
    if deadline:
        card.line("Orders are due ", When(deadline), " (", When(deadline, relative=True), ").")


@draw.register
def _opened(shown: TurnOpened, card: Card) -> None:
    card.title(f"Turn {shown.number} is open", "good")
    card.line(shown.date)
    card.tip(f"Each player has {names.count_in_words(shown.actions, 'action')}.")
    draw_due(card, shown.deadline)
    card.buttons(PLAY)


@draw.register
def _deadline(shown: DeadlineSet, card: Card) -> None:
    card.line(f"Turn {shown.number} has {'a new' if shown.deadline else 'no'} deadline.")
    draw_due(card, shown.deadline)


@draw.register
def _board(shown: TurnBoard, card: Card) -> None:
    if shown.state == "closed":
        card.small(f"Turn {shown.number} is over.")
        return
    title = f"Orders for turn {shown.number}"
    if shown.state == "locked":
        title += " are locked"
    card.title(title)
    card.small(shown.date)
    for label, people in (("Sent:", shown.sent), ("Not yet:", shown.missing)):
        if people:
            card.line(Strong(label), " ", ", ".join(people))
    if shown.state == "open":
        draw_due(card, shown.deadline)
        card.buttons(form_button("Send orders", SendOrders(), "primary"), PLAY)
    else:
        card.buttons(PLAY)


@draw.register
def _reminder(shown: Reminder, card: Card) -> None:
    card.title(f"A reminder for turn {shown.number}", "ask")
    draw_due(card, shown.deadline)
    card.buttons(form_button("Send orders", SendOrders(), "primary"), PLAY, reminders_button(True))


@draw.register
def _passed(shown: DeadlinePassed, card: Card) -> None:
    card.title(f"The deadline for turn {shown.number} has come", "ask")
    card.line(f"No orders yet from {names.listed(shown.missing)}." if shown.missing else "Everyone has sent orders.")
    card.small("Nothing moves until the GM does.")
    card.buttons(
        LOCK.button("Lock orders", shown.turn_id, look="primary"), form_button("More time", SetDeadline()), PLAY
    )


@draw.register
def _all_in(shown: OrdersAreIn, card: Card) -> None:
    card.line(f"Everyone has sent orders for turn {shown.number}.")
    card.buttons(order_queue.QUEUE.button("Resolve", look="primary"), LOCK.button("Lock orders", shown.turn_id))


def _draw_summary(card: Card, report: ReportView) -> None:
    """Sum up one character's report for the preview of the close."""
    figures = report.figures
    coin = [gist(accounts, figures.coin) for accounts in figures.accounts]
    notes = [f"{project.name} is finished" for project in figures.projects if project.done >= project.total]
    notes += [note.rstrip(".") for note in figures.notes]
    if coin or notes or report.changes or report.news:
        card.line(Strong(report.who), *(f" · {part}" for part in coin))
    for note in notes:
        card.small(note)
    for change in report.changes:
        if change.kind == "coin" and figures.accounts:
            card.small(f"{change.name}: {names.signed(report_figures.moved(change))}")
        elif change.kind == "step":
            card.small(f"{describe_change(change)} · {change.words}" if change.words else "")
        else:
            card.small(describe_change(change))
    for note in report.news:
        card.small(f"“{textwrap.shorten(note, 80, placeholder='…')}”")


@draw.register
def _closing(shown: ClosePreview, card: Card) -> None:
    card.title(f"Close turn {shown.number}?", "ask")
    card.source = reports.CLOSING.link()
    for loose_end in shown.loose_ends:
        card.line(f"⚠ {loose_end}")
    for plan in shown.plans:
        card.line(*agenda.line_for(plan).spans)
    steps = []
    if any(report.figures.accounts for report in shown.reports):
        steps.append("pays the domains")
    steps.append("publishes the reports and the news" if shown.news else "publishes the reports")
    card.small(f"Confirm {', '.join(steps)}, and opens turn {shown.number + 1}.")
    card.buttons(
        CLOSE.button("Confirm", shown.turn_id, shown.mark, look="primary"),
        agenda.PLANS.button("Plans") if shown.plans else None,
    )
    card.rule()
    for report in shown.reports:
        _draw_summary(card, report)
    if shown.arranged:
        card.line(Strong("For you alone"))
    for said in shown.arranged:
        card.small(said)
    if shown.payments:
        card.line(Strong("Monthly payments"))
    for payment in shown.payments:
        card.small(payment)


@draw.register
def _closed(shown: TurnClosed, card: Card) -> None:
    card.title(f"Turn {shown.number} has ended", "good")
    card.gist = ""
    card.small(shown.date)
    card.prose(shown.news)
    card.buttons(reports.READ.button("Read my report", shown.number, look="primary"), PLAY)
