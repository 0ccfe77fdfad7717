"""The parts that every home card has: what was missed, and what waits."""

from bot.services.home.play import Around
from bot.services.home.recap import Recap
from bot.ui.history import log
from bot.ui.home import inbox
from bot.ui.spine.cards import Card
from bot.ui.spine.text import Line, Strong, When
from bot.ui.war.boards import DETAILS
from rules import names

# The most lines that wait, and the most of a month's news, that leave the card one page.
WAITING, NEWS = 2, 200


def _recap(card: Card, recap: Recap) -> None:
    missed = [names.count(recap.months, "turn")] * bool(recap.months)
    missed.append(names.count(recap.entries, "log entry", "log entries"))
    since = (Strong("Since you last acted"), ", ", When(recap.since, relative=True)) if recap.since else ()
    lines = [Line((*(since or (Strong("The story so far"),)), f": {names.listed(missed)}"))]
    for number, news in recap.news:
        start = Line((news,), "prose").brief(NEWS, "…" if len(news) > NEWS or "\n" in news else "")
        lines.append(Line((f"Turn {number}: ", *start.spans), "small", spoiler=start.spoiler))
    for label, things in (("Scenes", recap.scenes), ("New to the party", recap.newcomers[:10])):
        if things:
            lines.append(Line((f"{label}: {names.listed(things)}",), "small"))
    card.item(log.OPEN.button("Log"), *lines)


def draw_around(card: Card, around: Around) -> None:
    if around.recap:
        _recap(card, around.recap)
    for item in around.waiting[:WAITING]:
        card.item(inbox.button_for(item), Line((f"⚑ {item.waiting.text}",)))
    rest = len(around.waiting[WAITING:])
    more = [f"And {rest:,} more"] * bool(rest) + [f"Waiting on players: {around.held_up:,}"] * bool(around.held_up)
    if more:
        card.item(inbox.INBOX.button("Inbox"), Line((f"⚑ {' · '.join(more)}",)))
    shown = {item.waiting.ids for item in around.waiting[:WAITING] if item.waiting.kind == "battle"}
    for battle_id, name in [each for each in around.battles if each[:1] not in shown][:1]:
        card.item(DETAILS.button("Battle", battle_id), Line((name,), "strong"))
