"""The inbox's card, which lists all that waits on the reader, and the GM's nudge to a player."""

from bot.services import jobs
from bot.services.home import inbox
from bot.services.home.inbox import Inbox, InboxItem, Nudge
from bot.ui.spine import router
from bot.ui.spine.cards import Button, Card, draw
from bot.ui.spine.links import Link
from bot.ui.spine.text import Line, Mention, When
from rules import names

INBOX = router.job("inbox", 0, lambda: jobs.browsing(inbox.inbox), pages=True)
NUDGE = router.action("nudge", 1, inbox.nudge)
router.in_inbox("nudge", "Nudge", NUDGE)


@draw.register
def _inbox(shown: Inbox, card: Card) -> None:
    if shown.items:
        card.title("Your inbox", "ask")
    else:
        card.title("Nothing waits on you", "good")
    card.source = INBOX.link()
    for item in shown.items:
        campaign = f" · {item.campaign}" if shown.several_campaigns else ""
        since = Line((When(item.waiting.since, relative=True), campaign), "small")
        card.rule()
        card.item(button_for(item), *_about(item), since)


def button_for(item: InboxItem) -> Button:
    """Make the button that deals with an item. It names the item's campaign, since an inbox can span several."""
    label, kind = router.INBOX_BUTTONS[item.waiting.kind]
    return Button(label, Link(kind, item.waiting.ids, item.campaign_id))


def _about(item: InboxItem) -> list[Line]:
    if item.waiting.kind != "nudge":
        return [Line((item.waiting.text,))]
    player = Mention(item.user_id) if item.user_id else "a player who has left"
    details = [Line((text,), "small") for text in item.waiting.text.splitlines()]
    return [Line(("Waiting on ", player)), *details]


@draw.register
def _nudge(shown: Nudge, card: Card) -> None:
    card.line(f"The table is waiting on you for {names.count(shown.count, 'thing')}.")
    card.buttons(INBOX.button("Open my inbox", look="primary"))
