"""The card with which the GM resolves a month's orders, one at a time.

Each form redraws the card, so a month is worked through in one place.
"""

from bot.services.months import order_queue
from bot.services.months.briefing import Briefing
from bot.services.months.order_queue import AllResolved, OrderToResolve
from bot.services.months.reports import WriteReport
from bot.services.months.rulings import (
    CallOrderRoll,
    ChargeOrder,
    OrderRequest,
    RollForThem,
    RuneSucceeds,
    WorkOnProject,
    WriteOutcome,
)
from bot.ui.economy.domains import draw_project, treasury
from bot.ui.months import agenda, reports
from bot.ui.places.maps import draw_beliefs
from bot.ui.spine import router
from bot.ui.spine.cards import Button, Card, Look, draw, form_button
from bot.ui.table import orders
from rules import names

# How much of an earlier order is quoted before its outcome.
_ORDER_LENGTH = 60

QUEUE = router.view("resolve", 0, order_queue.upcoming)
STEP = router.view("order", 1, order_queue.step, "update")
REPEAT = router.action("same-outcome", 2, order_queue.repeat_outcome, "update")
ROLL_CALLED = router.action("order-roll-called", 2, order_queue.roll_called, "update")
RUNE_FAILS = router.action("rune-fails", 3, order_queue.rule_on_rune, "update")


router.in_inbox("resolve", "Resolve", QUEUE)


def _draw_briefing(card: Card, briefing: Briefing) -> None:
    """Add what the GM needs at a glance: coin, stats, spells and any plans that have come up."""
    if briefing.coin:
        balance, forecast = briefing.coin
        card.small(f"{treasury(balance)} · {names.signed(forecast)} expected this turn")
    card.small(briefing.stats)
    if briefing.spells:
        card.small(f"Spells: {', '.join(briefing.spells)}")
    for plots in briefing.plots:
        for project in plots.projects:
            draw_project(card, project, f" ({plots.who})")
    agenda.draw_plans(card, briefing.plans)


def _draw_background(card: Card, briefing: Briefing) -> None:
    """Add the notes and earlier outcomes. They follow the buttons, since they may run on to further pages."""
    for who, text in briefing.notes:
        card.small(f"Notes on {who}: {' · '.join(filter(None, text.splitlines()))}")
    for line in briefing.last_month:
        order = names.cut(" ".join(line.text.split()), _ORDER_LENGTH)
        came_of_it = " · ".join(filter(None, [*line.results, " ".join(line.outcome.split())]))
        card.small((f"Last month, “{order}”" if order else "Last month") + (f": {came_of_it}" if came_of_it else ""))
    for each in briefing.mentions:
        card.small(f"Turn {each.turn}, {each.who}: {each.words}")


def _draw_buttons(card: Card, shown: OrderToResolve) -> None:
    ids = shown.order_id, shown.mark

    def opening(label: str, request: type[OrderRequest], look: Look = "secondary") -> Button:
        return form_button(label, request.from_ids(ids), look)

    if shown.rune:
        card.buttons(opening("Rune succeeds", RuneSucceeds, "success"), RUNE_FAILS.button("Rune fails", *ids, False))
    card.buttons(
        opening("Outcome", WriteOutcome, "primary"),
        ROLL_CALLED.button("Roll for them", *ids) if shown.roll_is_ready else opening("Roll for them", RollForThem),
        opening("Call a roll", CallOrderRoll),
        opening("Project", WorkOnProject),
        opening("Cost", ChargeOrder),
    )
    last_row = []
    if shown.repeats:
        last_row.append(REPEAT.button("Same as last month", *ids))
    if shown.count > 1:
        last_row.append(STEP.button("Back", shown.position - 1))
        last_row.append(STEP.button("Skip", shown.position + 1))
    card.row(*last_row)


@draw.register
def _resolving(shown: OrderToResolve, card: Card) -> None:
    card.rule()
    card.title(f"{shown.who}: order {shown.position} of {shown.count}", "ask")
    if shown.out:
        card.line(f"⚠ {shown.out}")
    orders.draw_line(card, shown.line)
    for effect in shown.read_back:
        card.line(f"At the close: {effect}")
    if shown.rune:
        card.line(f"So far: {shown.rune}")
    for project in shown.projects:
        draw_project(card, project)
    draw_beliefs(card, shown.who, shown.briefing.places)
    _draw_briefing(card, shown.briefing)
    state = ""
    if shown.awaiting_roll:
        state += "Waiting for the player's roll. "
    if shown.resolved:
        state += "Resolved. "
    if shown.runs_by_itself:
        state += "This applies as it stands, unless you change it. "
    card.small(f"{state}{names.count(shown.unresolved, 'order')} left to resolve.")
    _draw_buttons(card, shown)
    _draw_background(card, shown.briefing)
    card.source = STEP.link(shown.position)


@draw.register
def _all_resolved(shown: AllResolved, card: Card) -> None:
    card.rule()
    if shown.count:
        card.title(f"All orders for turn {shown.turn} are resolved", "good")
    else:
        card.title(f"No orders yet for turn {shown.turn}", "good")
    if shown.by_themselves:
        card.small(f"Menu picks and event answers that need no outcome from you: {shown.by_themselves:,}")
    buttons = []
    if shown.unwritten:
        character_id, name = shown.unwritten
        buttons.append(
            form_button(f"Write {name}'s report", WriteReport(character=character_id, turn=shown.turn), "primary")
        )
    buttons.append(reports.CLOSING.button("Preview the close"))
    if shown.count:
        buttons.append(STEP.button("Go over them", 1))
    card.buttons(*buttons)
