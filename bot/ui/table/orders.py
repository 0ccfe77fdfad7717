"""The form for orders, and their receipt."""

from collections.abc import Sequence

from bot.services.table import orders
from bot.services.table.orders import MAX_ORDER, Ordered, OrderLine
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Field, Form
from bot.ui.spine.text import Strong
from rules.names import MAX_NAME

_SLOTS = {"first": "First action", "second": "Second action", "both": "Both actions"}

SUBMIT = router.action("orders", 2, orders.submit, takes="first second both champion")


def fields(lines: Sequence[OrderLine]) -> list[Field]:
    texts = {line.slot: line.text for line in lines}
    handed = next((line for line in reversed(lines) if line.champion), None)
    return [
        Field("first", "First action", texts.get("first", ""), "Scout the northern pass", long=True, limit=MAX_ORDER),
        Field("second", "Second action", texts.get("second", ""), long=True, limit=MAX_ORDER),
        Field(
            "champion",
            f"Champion for the {handed.slot} action" if handed else "Hand an action to a champion",
            handed.champion if handed else "",
            about="Leave it empty to act yourself."
            + ("" if handed else " They take the second, or the only one given."),
            limit=MAX_NAME,
        ),
        Field(
            "both",
            "Or spend both on one task",
            texts.get("both", ""),
            about="For a flat bonus. Leave the others empty.",
            long=True,
            limit=MAX_ORDER,
        ),
    ]


def form(shown: Ordered) -> Form | None:
    link = SUBMIT.link(shown.character_id, shown.turn)
    return None if shown.locked else Form(f"Turn {shown.turn}: {shown.who}", link, fields(shown.lines))


WRITE = router.opener("write-orders", 0, orders.draft, form)
REWRITE = router.opener("edit-orders", 1, orders.draft, form)
router.in_inbox("orders", "Send orders", WRITE)


def draw_line(card: Card, line: OrderLine) -> None:
    by = line.champion or line.other
    slot = _SLOTS[line.slot] + (" (standing)" if line.standing else "")
    card.line(Strong(slot + (f", by {by}" if by else "") + ":"), " ", line.text or "(erased)")
    for result in line.results:
        card.line(f"→ {result}")
    card.prose(line.outcome)


@draw.register
def _receipt(shown: Ordered, card: Card) -> None:
    card.title(f"{shown.who}'s orders for turn {shown.turn}", "good")
    for line in shown.lines:
        draw_line(card, line)
    spare = {0: "No orders stand. ", 1: "One action is unspent. "}.get(
        sum(2 if each.slot == "both" else 1 for each in shown.lines), ""
    )
    seal = (
        "Sealed until the close, since this campaign's reports are public."
        if shown.published
        else "Only you and the GM can see this."
    )
    card.small(spare.strip())
    card.tip(("They are locked. " if shown.locked else "") + seal)
    if not shown.locked:
        card.buttons(REWRITE.button("Edit orders", shown.character_id))
