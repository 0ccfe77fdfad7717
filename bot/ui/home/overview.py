"""The parts that every home card has: a recap of what the reader missed, and the top of their inbox."""

from bot.services.home.overview import HomeOverview
from bot.services.home.recap import Recap
from bot.services.posts.posts import NARRATOR
from bot.ui.history import log
from bot.ui.home import inbox
from bot.ui.spine.cards import Card
from bot.ui.spine.text import Line, Strong, When
from bot.ui.war.boards import DETAILS
from rules import names

# These limits keep the card to one page.
_MOST_WAITING = 2
_LONGEST_NEWS = 200
_LONGEST_POST = 140
_MOST_NEWCOMERS = 10


def _recap_heading(recap: Recap) -> Line:
    missed = []
    if recap.months:
        missed.append(names.count(recap.months, "turn"))
    if recap.posts:
        missed.append(names.count(recap.posts, "post"))
    missed.append(names.count(recap.entries, "log entry", "log entries"))
    counts = f": {names.listed(missed)}"
    if recap.since:
        return Line((Strong("Since you last acted"), ", ", When(recap.since, relative=True), counts))
    return Line((Strong("The story so far"), counts))


def _start_of(label: str, prose: str, length: int) -> Line:
    is_cut = len(prose) > length or "\n" in prose
    start = Line((prose,), "prose").brief(length, "…" if is_cut else "")
    return Line((f"{label}: ", *start.spans), "small", spoiler=start.spoiler)


def recap_lines(recap: Recap) -> list[Line]:
    lines = [_recap_heading(recap)]
    lines += [_start_of(f"Turn {number}", news, _LONGEST_NEWS) for number, news in recap.news]
    lines += [_start_of(post.who or NARRATOR, post.text, _LONGEST_POST) for post in recap.last_posts]
    if recap.scenes:
        lines.append(Line((f"Scenes: {names.listed(recap.scenes)}",), "small"))
    if recap.newcomers:
        lines.append(Line((f"New to the party: {names.listed(recap.newcomers[:_MOST_NEWCOMERS])}",), "small"))
    return lines


def draw_waiting(card: Card, around: HomeOverview) -> None:
    """Add the first things that wait on the reader, and the first battle that is not among those."""
    listed = around.waiting[:_MOST_WAITING]
    for item in listed:
        card.item(inbox.button_for(item), Line((f"⚑ {item.waiting.text}",)))
    more = []
    if len(around.waiting) > len(listed):
        more.append(f"And {len(around.waiting) - len(listed):,} more")
    if around.held_up:
        more.append(f"Waiting on players for {names.count(around.held_up, 'thing')}")
    if more:
        card.item(inbox.INBOX.button("Inbox"), Line((f"⚑ {' · '.join(more)}",)))

    listed_battles = {item.waiting.ids for item in listed if item.waiting.kind == "battle"}
    for battle_id, name in around.battles:
        if (battle_id,) not in listed_battles:
            card.item(DETAILS.button("Battle", battle_id), Line((name,), "strong"))
            break


def draw_overview(card: Card, around: HomeOverview) -> None:
    """Add a player's recap, and what waits on them."""
    if around.recap:
        card.item(log.OPEN.button("Log"), *recap_lines(around.recap))
    draw_waiting(card, around)
