"""Delays the pings about rolls that a GM makes for orders, until the GM has finished or taken a break.

A ping at the table would push the order card off the GM's screen.
"""

from datetime import timedelta

from bot.services.spine.action import Action
from bot.store.models.orders import Order
from bot.store.models.outbox import Notice

LONGEST_WAIT = timedelta(minutes=15)


def _held(act: Action, turn_id: int) -> list[Notice]:
    return act.query(Notice, Notice.topic == "", Notice.subject == turn_id, Notice.due > act.now, Notice.attempts == 0)


def hold(act: Action, order: Order) -> None:
    """Delays this action's pings about the order's roll.

    One ping does for all of a player's rolls, since its button opens everything that is sealed for them.
    """
    earlier = _held(act, order.turn_id)
    for notice in act.send_after(LONGEST_WAIT):
        if notice.private_channel_id:
            act.mail.resend(notice)
            continue
        notice.subject = order.turn_id
        for each in earlier:
            if each.audience == notice.audience:
                each.due = None


def release(act: Action, turn_id: int) -> None:
    """Sends the turn's delayed pings now."""
    for notice in _held(act, turn_id):
        act.mail.resend(notice)
