"""The card that stands in for a post where a webhook cannot send it."""

from bot.services.play.posts import CharacterPost
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Strong


@draw.register
def _said(shown: CharacterPost, card: Card) -> None:
    card.line(Strong(shown.who))
    card.prose(shown.text)
