"""What both games' sheets begin and end with."""

from bot.store.models.characters import Character
from bot.ui.play.characters import SHEET
from bot.ui.spine.cards import Card


def head(card: Card, character: Character) -> None:
    tags = [
        "draft" if character.standing != "approved" else "",
        "" if character.is_pc else "ally" if character.ally else "NPC",
        "retired" if character.retired else "",
        character.state if character.state != "up" else "",
    ]
    marks = ", ".join(filter(None, tags))
    card.title(f"{character.name} ({marks})" if marks else character.name)
    card.source = SHEET.link(character.id)
    if character.standing == "waiting":
        card.small("Can play once the GM approves.")
    elif character.standing == "draft" and character.frozen:
        card.small("Its numbers are frozen until the GM reviews them.")
