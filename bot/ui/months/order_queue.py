"""The card and forms with which the GM resolves a month's orders, one at a time.

Each form redraws the card, so a month is worked through in one place.
"""

import textwrap

from bot.services.months import order_queue
from bot.services.months.briefing import Briefing
from bot.services.months.order_queue import AllResolved, OrderToResolve
from bot.ui.economy.domains import draw_project, treasury
from bot.ui.effects.results import EXAMPLES
from bot.ui.games.registry import WORDINGS
from bot.ui.months import reports
from bot.ui.places.maps import draw_beliefs
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Field, Form
from bot.ui.table import orders
from rules import names
from rules.names import MAX_NAME

# The characters that the lines about last month share.
_LAST_MONTH_LENGTH = 120
# Long notes are cut to their end, which is the newest. The sheet has them all.
_NOTES_LENGTH = 300

QUEUE = router.view("resolve", 0, order_queue.upcoming)
STEP = router.view("order", 1, order_queue.step, "update")
OUTCOME = router.action("outcome", 2, order_queue.write_outcome, "update", takes="outcome effects")
REPEAT = router.action("same-outcome", 2, order_queue.repeat_outcome, "update")
CHECK = router.action("order-check", 2, order_queue.call_check, "update", takes="what bonuses difficulty reason")
ROLL_NOW = router.action(
    "order-roll", 2, order_queue.roll_for_them, "update", needs="what", takes="bonuses difficulty reason"
)
ROLL_CALLED = router.action("order-roll-called", 2, order_queue.roll_called, "update")
PROJECT = router.action(
    "order-project", 2, order_queue.advance_project, "update", needs="name", takes="advance total cost done"
)
CHARGE = router.action("order-cost", 2, order_queue.charge, "update", needs="name amount")
RUNE = router.action("order-rune", 3, order_queue.rule_on_rune, "update", takes="bonus modifier")
RUNE_FAILS = router.action("rune-fails", 3, order_queue.rule_on_rune, "update")


def _outcome_form(shown: OrderToResolve) -> Form:
    about = "One to a line. They are secret until the close, which applies them."
    fields = [
        Field("outcome", "What came of it", shown.line.outcome, about="This goes into the report.", long=True),
        Field("effects", "What it changes", "\n".join(shown.sealed), EXAMPLES, about, long=True),
    ]
    return Form(f"Outcome for {shown.who}", OUTCOME.link(shown.order_id, shown.mark), fields)


def _check_form(shown: OrderToResolve, at_once: bool = False) -> Form:
    """Build the form that calls for a roll on an order or, with `at_once`, makes the roll for the player."""
    wording = WORDINGS[shown.system]
    if at_once:
        route = ROLL_NOW
        about_roll = "They can use fate on it until the close."
    else:
        route = CHECK
        about_roll = "Leave it empty to let them pick."
    about_bonuses = "The bonus for both actions is added for you." if shown.line.slot == "both" else ""
    fields = [
        Field("what", "What to roll", example=wording.example_roll, about=about_roll, required=at_once, limit=80),
        Field("bonuses", "Bonuses and penalties", example=wording.example_bonuses, about=about_bonuses, limit=500),
    ]
    if wording.has_difficulty:
        fields.append(Field("difficulty", "Successes needed", example="1", limit=3))
    fields.append(Field("reason", "What it is for", limit=300))
    return Form(f"A roll for {shown.line.champion or shown.who}", route.link(shown.order_id, shown.mark), fields)


def _project_form(shown: OrderToResolve) -> Form:
    only_project = shown.projects[0].name if len(shown.projects) == 1 else ""
    fields = [
        Field("name", "Project", only_project, "Stone keep", required=True, limit=MAX_NAME),
        Field("advance", "Progress made", example="2", limit=9),
        Field("total", "Total needed", about="Only for a new project, or to change it.", limit=9),
        Field("cost", "Monthly cost", about="Optional. It is charged from next month.", limit=16),
        Field("done", "What it gives when finished", example="holding Mill: income 300, upkeep 50", long=True),
    ]
    return Form(f"A project for {shown.who}", PROJECT.link(shown.order_id, shown.mark), fields)


def _charge_form(shown: OrderToResolve) -> Form:
    fields = [
        Field("name", "What for", example="Timber", required=True, limit=MAX_NAME),
        Field(
            "amount",
            "Coin",
            about="Charged once, at the close. A negative cost is a windfall.",
            required=True,
            limit=16,
        ),
    ]
    return Form(f"A cost for {shown.who}", CHARGE.link(shown.order_id, shown.mark), fields)


def _rune_form(shown: OrderToResolve) -> Form:
    fields = [
        Field("bonus", "Bonus to the item's damage or armor", example="1", limit=3),
        Field("modifier", "Modifier to hit with it", example="10", limit=4),
    ]
    return Form(f"{shown.who}'s rune", RUNE.link(shown.order_id, shown.mark, True), fields)


ASK_OUTCOME = router.opener("ask-outcome", 2, order_queue.look_at, _outcome_form)
ASK_CHECK = router.opener("ask-check", 2, order_queue.look_at, _check_form)
ASK_ROLL = router.opener("ask-roll", 2, order_queue.look_at, lambda shown: _check_form(shown, at_once=True))
ASK_PROJECT = router.opener("ask-project", 2, order_queue.look_at, _project_form)
ASK_CHARGE = router.opener("ask-cost", 2, order_queue.look_at, _charge_form)
ASK_RUNE = router.opener("ask-rune", 2, order_queue.look_at, _rune_form)
router.in_inbox("resolve", "Resolve", QUEUE)


def _draw_briefing(card: Card, briefing: Briefing) -> None:
    """Add what helps the GM to rule on an order: coin, stats, notes and last month."""
    if briefing.coin:
        balance, forecast = briefing.coin
        card.small(f"{treasury(balance)} · Forecast {names.signed(forecast)}")
    card.small(briefing.stats)
    for who, text in briefing.notes:
        notes = " · ".join(line for line in text.splitlines() if line)
        if len(notes) > _NOTES_LENGTH:
            notes = "…" + notes[-_NOTES_LENGTH:]
        card.small(f"Notes on {who}: {notes}")
    if briefing.last_month:
        width = _LAST_MONTH_LENGTH // len(briefing.last_month)
        shortened = [textwrap.shorten(each, width, placeholder="…") for each in briefing.last_month]
        card.small("Last month: " + " · ".join(shortened))


def _draw_buttons(card: Card, shown: OrderToResolve) -> None:
    ids = shown.order_id, shown.mark
    if shown.rune:
        card.buttons(
            ASK_RUNE.button("Rune succeeds", *ids, look="success"),
            RUNE_FAILS.button("Rune fails", *ids, False),
        )
    roll_for_them = ROLL_CALLED if shown.roll_is_ready else ASK_ROLL
    card.buttons(
        ASK_OUTCOME.button("Outcome", *ids, look="primary"),
        roll_for_them.button("Roll for them", *ids),
        ASK_CHECK.button("Call a roll", *ids),
        ASK_PROJECT.button("Project", *ids),
        ASK_CHARGE.button("Cost", *ids),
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
        card.line(f"As it stands: {shown.rune}")
    for project in shown.projects:
        draw_project(card, project)
    draw_beliefs(card, shown.who, shown.briefing.places)
    _draw_briefing(card, shown.briefing)
    state = ""
    if shown.awaiting_roll:
        state += "Waiting for the player's roll. "
    if shown.resolved:
        state += "Resolved. "
    card.small(f"{state}{names.count(shown.unresolved, 'order')} left to resolve.")
    _draw_buttons(card, shown)


@draw.register
def _all_resolved(shown: AllResolved, card: Card) -> None:
    card.rule()
    if shown.count:
        card.title(f"All orders for turn {shown.turn} are resolved", "good")
    else:
        card.title(f"No orders yet for turn {shown.turn}", "good")
    buttons = []
    if shown.unwritten:
        character_id, name = shown.unwritten
        buttons.append(reports.WRITE.button(f"Write {name}'s report", character_id, shown.turn, look="primary"))
    buttons.append(reports.CLOSING.button("Preview the close"))
    if shown.count:
        buttons.append(STEP.button("Go over them", 1))
    card.buttons(*buttons)
