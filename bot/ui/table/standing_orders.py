"""The card for standing orders, which are used in any month in which a player sends none."""

from bot.services.table import standing_orders
from bot.services.table.order_requests import KeepStandingOrders
from bot.services.table.standing_orders import StandingOrders
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.table import orders

CLEAR = router.action("clear-standing", 1, standing_orders.clear, "update")


@draw.register
def _standing(shown: StandingOrders, card: Card) -> None:
    if not shown.lines:
        card.line(f"{shown.who}'s standing orders are cleared.")
        return
    card.title(f"{shown.who}'s standing orders", "good")
    for line in shown.lines:
        orders.draw_line(card, line)
    card.tip("They are used in any month in which you send no orders.")
    card.buttons(
        form_button("Edit", KeepStandingOrders(character=shown.character_id)), CLEAR.button("Clear", shown.character_id)
    )
