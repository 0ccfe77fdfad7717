"""The form for a player's monthly orders, and the card that confirms them."""

from collections.abc import Sequence

from bot.services.table import orders
from bot.services.table.orders import MAX_ORDER, OrderLine, OrdersReceipt
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Field, Form
from bot.ui.spine.text import Strong
from rules.names import MAX_NAME

_SLOTS = {"first": "First action", "second": "Second action", "both": "Both actions"}

SUBMIT = router.action("orders", 2, orders.submit, takes="first second both champion")


def _champion_field(lines: Sequence[OrderLine]) -> Field:
    """Build the box for a champion, filled in from the last action that is handed to one."""
    about = "Leave it empty to act yourself."
    for line in reversed(lines):
        if line.champion:
            return Field("champion", f"Champion for the {line.slot} action", line.champion, about=about, limit=MAX_NAME)
    about += " They take the second, or the only one given."
    return Field("champion", "Hand an action to a champion", about=about, limit=MAX_NAME)


def fields(lines: Sequence[OrderLine]) -> list[Field]:
    """Build the boxes for a month's orders or for standing orders, filled in from those already given."""
    texts = {line.slot: line.text for line in lines}
    about_both = "For a flat bonus. Leave the others empty."
    return [
        Field("first", "First action", texts.get("first", ""), "Scout the northern pass", long=True, limit=MAX_ORDER),
        Field("second", "Second action", texts.get("second", ""), long=True, limit=MAX_ORDER),
        _champion_field(lines),
        Field("both", "Or spend both on one task", texts.get("both", ""), about=about_both, long=True, limit=MAX_ORDER),
    ]


def form(shown: OrdersReceipt) -> Form | None:
    """Build the form for a month's orders. Once they are locked there is none, and their card is shown."""
    if shown.locked:
        return None
    return Form(f"Turn {shown.turn}: {shown.who}", SUBMIT.link(shown.character_id, shown.turn), fields(shown.lines))


WRITE = router.opener("write-orders", 0, orders.draft, form)
REWRITE = router.opener("edit-orders", 1, orders.draft, form)
router.in_inbox("orders", "Send orders", WRITE)


def draw_line(card: Card, line: OrderLine) -> None:
    """Add one order to a card, with its results and its outcome."""
    heading = _SLOTS[line.slot]
    if line.standing:
        heading += " (standing)"
    actor = line.champion or line.other
    if actor:
        heading += f", by {actor}"
    card.line(Strong(f"{heading}:"), " ", line.text or "(erased)")
    for result in line.results:
        card.line(f"→ {result}")
    card.prose(line.outcome)


@draw.register
def _receipt(shown: OrdersReceipt, card: Card) -> None:
    card.title(f"{shown.who}'s orders for turn {shown.turn}", "good")
    actions_spent = 0
    for line in shown.lines:
        draw_line(card, line)
        actions_spent += 2 if line.slot == "both" else 1
    if actions_spent == 0:
        card.small("No orders stand.")
    elif actions_spent == 1:
        card.small("One action is unspent.")
    if shown.published:
        who_sees = "Sealed until the close, since this campaign's reports are public."
    else:
        who_sees = "Only you and the GM can see this."
    if shown.locked:
        card.tip(f"They are locked. {who_sees}")
    else:
        card.tip(who_sees)
        card.buttons(REWRITE.button("Edit orders", shown.character_id))
