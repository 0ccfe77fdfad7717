"""The card and form for standing orders, which are used in any month in which a player sends none."""

from bot.services.table import standing_orders
from bot.services.table.standing_orders import StandingOrders
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Form
from bot.ui.table import orders

SUBMIT = router.action("standing", 1, standing_orders.submit, takes="first second both champion")
CLEAR = router.action("clear-standing", 1, standing_orders.clear, "update")


def form(shown: StandingOrders) -> Form:
    return Form(f"Standing orders: {shown.who}", SUBMIT.link(shown.character_id), orders.fields(shown.lines))


def form_if_none(shown: StandingOrders) -> Form | None:
    """Open the form only if there are no standing orders yet. Otherwise their card is shown."""
    return None if shown.lines else form(shown)


SHOW = router.opener("show-standing", 1, standing_orders.show, form_if_none)
EDIT = router.opener("edit-standing", 1, standing_orders.show, form)


@draw.register
def _standing(shown: StandingOrders, card: Card) -> None:
    if not shown.lines:
        card.line(f"{shown.who}'s standing orders are cleared.")
        return
    card.title(f"{shown.who}'s standing orders", "good")
    for line in shown.lines:
        orders.draw_line(card, line)
    card.tip("They are used in any month in which you send no orders.")
    card.buttons(EDIT.button("Edit", shown.character_id), CLEAR.button("Clear", shown.character_id))
