"""The card for a character's sheet in the custom game. The house rules' numbers follow it."""

from bot.services.games.custom.game import CustomSheet
from bot.ui.spine.cards import Card, draw
from bot.ui.table import sheets


@draw.register
def _sheet(shown: CustomSheet, card: Card) -> None:
    sheets.draw_heading(card, shown.character)
    if shown.treasury is not None:
        card.line(f"Treasury: {shown.treasury:,}".replace("-", "−"))
    sheets.gear(card, shown.items)
    sheets.talents(card, shown.traits, "custom")
