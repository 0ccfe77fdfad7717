"""The lines that tell a character of a place that they have found, heard of, claimed or lost."""

from collections.abc import Iterable

from bot.services.places.atlas import PlaceDescription
from bot.services.places.findings import PlacesDiscovered
from bot.services.places.shared_places import PlaceShared
from bot.store.models.effects import AppliedChange
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Strong
from rules import names


def when(turn: int) -> str:
    return f"turn {turn}" if turn else "before the first turn"


def dated(account: PlaceDescription) -> str:
    """Say when a finding was made and, if it is hearsay, who passed it on and when."""
    if account.teller:
        return f"Hearsay from {account.teller}, {when(account.told_in)} · seen {when(account.turn)}"
    return f"Seen {when(account.turn)}"


def draw_accounts(card: Card, accounts: Iterable[PlaceDescription]) -> None:
    for account in accounts:
        card.line(account.words)
        card.small(dated(account))


def headline(news: AppliedChange) -> str:
    people = f", with {names.count(news.new, 'person', 'people')}" if news.new else ""
    if news.kind == "claimed":
        return f"Claims {news.name}{people}"
    if news.kind == "lost":
        to_whom = f" to {news.owner}" if news.owner else ""
        return f"Loses {news.name}{to_whom}{people}"
    return f"Found: {news.name}"


def draw_news(card: Card, news: AppliedChange) -> None:
    if news.kind != "found":
        card.line(headline(news))
        return
    card.line(Strong(headline(news)), f"\n{news.words}" if news.words else "")
    if news.owner:
        card.small(f"Held by {news.owner}")
    if news.leads:
        card.small(f"Leads to {names.listed(news.leads)}")


@draw.register
def _discovered(shown: PlacesDiscovered, card: Card) -> None:
    card.title(shown.who)
    card.gist = f"{shown.who}: {'; '.join(map(headline, shown.changes))}"
    for news in shown.changes:
        draw_news(card, news)


@draw.register
def _shared(shown: PlaceShared, card: Card) -> None:
    card.title(f"{shown.teller} tells {shown.hearer} of {shown.place}")
    card.line(" · ".join(shown.facts))
    draw_accounts(card, shown.accounts)
    card.tip(f"It is on {shown.hearer}'s /map.")
