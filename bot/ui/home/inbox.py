"""The inbox."""

from dataclasses import replace

from bot.services import jobs
from bot.services.home import inbox
from bot.services.home.inbox import Inbox, Item, Nudge
from bot.ui.spine import router
from bot.ui.spine.cards import Button, Card, draw
from bot.ui.spine.text import Line, Mention, When
from rules import names

INBOX = router.job("inbox", 0, lambda: jobs.browsing(inbox.inbox), pages=True)
NUDGE = router.action("nudge", 1, inbox.nudge)
router.in_inbox("nudge", "Nudge", NUDGE)


@draw.register
def _inbox(shown: Inbox, card: Card) -> None:
    card.title("Your inbox" if shown.items else "Nothing waits on you", "ask" if shown.items else "good")
    card.source = INBOX.link()
    for item in shown.items:
        waiting = item.waiting
        when = Line(
            (When(waiting.since, relative=True), f" · {item.campaign}" if shown.several_campaigns else ""), "small"
        )
        card.rule()
        card.item(button_for(item), *_about(item), when)


def button_for(item: Item) -> Button:
    label, route = router.INBOX_BUTTONS[item.waiting.kind]
    return Button(label, replace(route.link(*item.waiting.ids), campaign_id=item.campaign_id))


def _about(item: Item) -> list[Line]:
    if item.waiting.kind != "nudge":
        return [Line((item.waiting.text,))]
    who = Line(("Waiting on ", Mention(item.user_id) if item.user_id else "a player who has left"))
    return [who, *(Line((text,), "small") for text in item.waiting.text.splitlines())]


@draw.register
def _nudge(shown: Nudge, card: Card) -> None:
    card.line(f"The table is waiting on you for {names.count(shown.count, 'thing')}.")
    card.buttons(INBOX.button("Open my inbox", look="primary"))
