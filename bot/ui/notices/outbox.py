"""The cards and buttons for opening a private notice, and for retrying one that was not delivered."""

from bot.services.notices import actions
from bot.services.notices.actions import MoreNotices, Undelivered
from bot.services.notices.outbox import StandIn
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Mention

OPEN = router.action("notice", 1, actions.open_notice)
UNDELIVERED = router.view("undelivered", 1, actions.undelivered)
RETRY = router.action("retry", 2, actions.retry, "update")
DISMISS = router.action("dismiss", 1, actions.dismiss, "update")
router.in_inbox("notice", "Open", OPEN)
router.in_inbox("undelivered", "See to it", UNDELIVERED)


@draw.register
def _private_waits(shown: StandIn, card: Card) -> None:
    card.line(f"There is something private for {shown.who}.")
    card.buttons(OPEN.button("Open", shown.notice_id, look="primary"))


@draw.register
def _earlier_wait(shown: MoreNotices, card: Card) -> None:
    card.rule()
    card.line("There are earlier notices too.")
    card.buttons(OPEN.button("Open more", shown.notice_id))


@draw.register
def _undelivered(shown: Undelivered, card: Card) -> None:
    card.title(f"A notice for #{shown.entry} was not delivered", "bad")
    if shown.channel_id:
        card.line(shown.failure, " It was for ", Mention(shown.channel_id, "#"), ".")
    else:
        card.line(shown.failure)
    card.small("Nothing is lost, and sending it again repeats nothing in the game.")
    card.buttons(
        RETRY.button("Retry", shown.notice_id, False, look="primary"),
        RETRY.button("Post it here", shown.notice_id, True),
        DISMISS.button("Dismiss", shown.notice_id),
    )
