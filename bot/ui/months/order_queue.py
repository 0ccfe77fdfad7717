"""The GM's queue of orders. Each form redraws the card, so a month is worked through in one place."""

import textwrap

from bot.services.months import order_queue
from bot.services.months.briefing import Briefing
from bot.services.months.order_queue import AllResolved, Resolving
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

LAST_MONTH = 120
# The end of long notes, which is the newest. The sheet has them all.
NOTES = 300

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


def _outcome_form(shown: Resolving) -> Form:
    about = "One to a line. They are secret until the close, which applies them."
    fields = [
        Field("outcome", "What came of it", shown.line.outcome, about="This goes into the report.", long=True),
        Field("effects", "What it changes", "\n".join(shown.sealed), EXAMPLES, about, long=True),
    ]
    return Form(f"Outcome for {shown.who}", OUTCOME.link(shown.order_id, shown.mark), fields)


def _check_form(shown: Resolving, at_once: bool = False) -> Form:
    wording = WORDINGS[shown.system]
    both = "The bonus for both actions is added for you." if shown.line.slot == "both" else ""
    fields = [
        Field(
            "what",
            "What to roll",
            "",
            wording.example_roll,
            "They can use fate on it until the close." if at_once else "Leave it empty to let them pick.",
            required=at_once,
            limit=80,
        ),
        Field(
            "bonuses",
            "Bonuses and penalties",
            "",
            wording.example_bonuses,
            both,
            limit=500,
        ),
        *([Field("difficulty", "Successes needed", example="1", limit=3)] if wording.has_difficulty else []),
        Field("reason", "What it is for", limit=300),
    ]
    link = (ROLL_NOW if at_once else CHECK).link(shown.order_id, shown.mark)
    return Form(f"A roll for {shown.line.champion or shown.who}", link, fields)


def _project_form(shown: Resolving) -> Form:
    going = shown.projects[0].name if len(shown.projects) == 1 else ""
    fields = [
        Field("name", "Project", going, "Stone keep", required=True, limit=MAX_NAME),
        Field("advance", "Progress made", example="2", limit=9),
        Field("total", "Total needed", about="Only for a new project, or to change it.", limit=9),
        Field("cost", "Monthly cost", about="Optional. It is charged from next month.", limit=16),
        Field("done", "What it gives when finished", example="holding Mill: income 300, upkeep 50", long=True),
    ]
    return Form(f"A project for {shown.who}", PROJECT.link(shown.order_id, shown.mark), fields)


def _charge_form(shown: Resolving) -> Form:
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


def _rune_form(shown: Resolving) -> Form:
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
    if briefing.coin:
        card.small(f"{treasury(briefing.coin[0])} · Forecast {names.signed(briefing.coin[1])}")
    card.small(briefing.stats)
    for who, text in briefing.notes:
        latest = " · ".join(filter(None, text.splitlines()))
        card.small(f"Notes on {who}: " + (latest if len(latest) <= NOTES else f"…{latest[-NOTES:]}"))
    if briefing.last_month:
        width = LAST_MONTH // len(briefing.last_month)
        card.small(
            "Last month: " + " · ".join(textwrap.shorten(each, width, placeholder="…") for each in briefing.last_month)
        )


@draw.register
def _resolving(shown: Resolving, card: Card) -> None:
    ids = shown.order_id, shown.mark
    card.rule()
    card.title(f"{shown.who}: order {shown.position} of {shown.count}", "ask")
    card.line(shown.out and f"⚠ {shown.out}")
    orders.draw_line(card, shown.line)
    for effect in shown.read_back:
        card.line(f"At the close: {effect}")
    card.line(shown.rune and f"As it stands: {shown.rune}")
    for project in shown.projects:
        draw_project(card, project)
    draw_beliefs(card, shown.who, shown.briefing.places)
    _draw_briefing(card, shown.briefing)
    state = ("Waiting for the player's roll. " if shown.awaiting_roll else "") + (
        "Resolved. " if shown.resolved else ""
    )
    card.small(f"{state}{names.count(shown.unresolved, 'order')} left to resolve.")
    if shown.rune:
        card.buttons(
            ASK_RUNE.button("Rune succeeds", *ids, look="success"), RUNE_FAILS.button("Rune fails", *ids, False)
        )
    card.buttons(
        ASK_OUTCOME.button("Outcome", *ids, look="primary"),
        (ROLL_CALLED if shown.roll_is_ready else ASK_ROLL).button("Roll for them", *ids),
        ASK_CHECK.button("Call a roll", *ids),
        ASK_PROJECT.button("Project", *ids),
        ASK_CHARGE.button("Cost", *ids),
    )
    steps = STEP.button("Back", shown.position - 1), STEP.button("Skip", shown.position + 1)
    card.row(REPEAT.button("Same as last month", *ids) if shown.repeats else None, *(steps if shown.count > 1 else ()))


@draw.register
def _all_resolved(shown: AllResolved, card: Card) -> None:
    card.rule()
    card.title(
        f"All orders for turn {shown.turn} are resolved" if shown.count else f"No orders yet for turn {shown.turn}",
        "good",
    )
    card.buttons(
        reports.WRITE.button(f"Write {shown.unwritten[1]}'s report", shown.unwritten[0], shown.turn, look="primary")
        if shown.unwritten
        else None,
        reports.CLOSING.button("Preview the close"),
        STEP.button("Go over them", 1) if shown.count else None,
    )
