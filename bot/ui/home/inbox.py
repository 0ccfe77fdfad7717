"""The inbox, and notices that wait in it."""

from dataclasses import replace

from bot.services import jobs
from bot.services.home import inbox
from bot.services.home.inbox import Inbox, Item, Nudge
from bot.services.notices import outbox
from bot.services.notices.outbox import PrivateWaits, Undelivered
from bot.ui.games.demigod import abilities, contests, tasks, tiers
from bot.ui.games.realm import combat, magic, spells
from bot.ui.months import reports, resolving
from bot.ui.play import calls, characters, fate, scenes
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Line, Mention, When
from bot.ui.table import orders
from rules import names

INBOX = router.job("inbox", 0, lambda: jobs.browsing(inbox.inbox), pages=True)
NUDGE = router.action("nudge", 1, inbox.nudge)
OPEN = router.action("notice", 1, outbox.open_notice)
UNDELIVERED = router.view("undelivered", 1, outbox.undelivered)
RETRY = router.action("retry", 2, outbox.retry, "update")
DISMISS = router.action("dismiss", 1, outbox.dismiss, "update")

BUTTONS = {
    "action": ("Board", scenes.BOARD),
    "call": ("Answer", calls.CARD),
    "close": ("Close", reports.CLOSING),
    "curse": ("Rule", magic.RULE_ON_CURSE),
    "defense": ("Resist", contests.CHALLENGE),
    "dispel": ("Decide", magic.DISPEL_RULING),
    "dying": ("Choose", combat.DYING),
    "fate choice": ("Choose", fate.CHOICE),
    "late fate": ("Decide", fate.REQUEST),
    "notice": ("Open", OPEN),
    "nudge": ("Nudge", NUDGE),
    "orders": ("Send orders", orders.WRITE),
    "redraft": ("Edit stats", characters.EDIT_STATS),
    "report": ("Read", reports.READ_ONE),
    "resolve": ("Resolve", resolving.QUEUE),
    "reword": ("Reword", abilities.PROPOSE),
    "round": ("Board", scenes.BOARD),
    "sheet": ("Review", characters.REVIEW),
    "spells": ("Pick", spells.CHOICES),
    "task": ("Attempt", tasks.CHOICES),
    "tiers": ("Give tiers", tiers.QUEUE),
    "undelivered": ("See to it", UNDELIVERED),
}


@draw.register
def _inbox(shown: Inbox, card: Card) -> None:
    card.title("Your inbox" if shown.items else "Nothing waits on you", "ask" if shown.items else "good")
    card.source = INBOX.link()
    for item in shown.items:
        waiting = item.waiting
        label, route = BUTTONS[waiting.kind]
        button = route.button(label, *waiting.ids)
        when = Line(
            (When(waiting.since, relative=True), f" · {item.campaign}" if shown.several_campaigns else ""), "small"
        )
        card.rule()
        card.item(replace(button, link=replace(button.link, campaign_id=item.campaign_id)), *_about(item), when)


def _about(item: Item) -> list[Line]:
    if item.waiting.kind != "nudge":
        return [Line((item.waiting.text,))]
    who = Line(("Waiting on ", Mention(item.user_id) if item.user_id else "a player who has left"))
    return [who, *(Line((text,), "small") for text in item.waiting.text.splitlines())]


@draw.register
def _nudge(shown: Nudge, card: Card) -> None:
    card.line(f"The table is waiting on you for {names.count(shown.count, 'thing')}.")
    card.buttons(INBOX.button("Open my inbox", look="primary"))


@draw.register
def _private_waits(shown: PrivateWaits, card: Card) -> None:
    card.line("There is something private for you.")
    card.buttons(OPEN.button("Open", shown.notice_id, look="primary"))


@draw.register
def _undelivered(shown: Undelivered, card: Card) -> None:
    card.title(f"A notice for #{shown.entry} was not delivered", "bad")
    card.line(shown.failure, *((" It was for ", Mention(shown.channel_id, "#"), ".") if shown.channel_id else ()))
    card.small("Nothing is lost, and sending it again repeats nothing in the game.")
    card.buttons(
        RETRY.button("Retry", shown.notice_id, False, look="primary"),
        RETRY.button("Post it here", shown.notice_id, True),
        DISMISS.button("Dismiss", shown.notice_id),
    )
