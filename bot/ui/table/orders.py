"""The card that confirms a player's monthly orders."""

from bot.services.table.order_requests import SendOrders
from bot.services.table.orders import OrderLine, OrdersReceipt
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Strong
from rules import names

# How much of an event a receipt quotes.
_EVENT_LENGTH = 100

router.in_inbox("orders", "Send orders", SendOrders.opener)


def draw_line(card: Card, line: OrderLine, whole_event: bool = True) -> None:
    """Add one order to a card, with its results and its outcome."""
    heading = "Both actions" if line.slot == "both" else f"{line.slot.capitalize()} action"
    if line.slot == "event":
        heading = "No answer, so by default" if line.standing else "Answer"
        words = " ".join(line.event.split())
        card.line(Strong("Event:"), " ", words if whole_event else names.cut(words, _EVENT_LENGTH))
    elif line.standing:
        heading += " (as every month)"
    actor = line.champion or line.other
    if actor:
        heading += f", by {actor}"
    card.line(Strong(f"{heading}:"), " ", line.text or "(erased)")
    if line.price:
        card.small(f"From the menu: {line.price}")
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
    unspent = shown.actions - actions_spent
    if actions_spent == 0:
        card.small("You have no orders in for this turn.")
    elif unspent > 0:
        card.small("One action is unspent." if unspent == 1 else f"{unspent} actions are unspent.")
    if shown.published:
        who_sees = "Secret until the turn closes. Then everyone can read them in your report."
    else:
        who_sees = "Only you and the GM can see this."
    if shown.locked:
        card.tip(f"They are locked. {who_sees}")
    else:
        card.tip(who_sees)
        card.buttons(form_button("Edit orders", SendOrders(character=shown.character_id)))
