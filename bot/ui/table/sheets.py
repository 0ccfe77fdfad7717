"""The parts that both games' sheets share: the heading, gear, talents and conditions."""

from collections.abc import Sequence

from bot.services.play import characters
from bot.services.table import items, traits
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from bot.store.models.items import Item
from bot.store.models.traits import Trait
from bot.ui.spine import router
from bot.ui.spine.cards import Card
from bot.ui.spine.text import Strong

SHEET = router.view("sheet", 1, characters.sheet)


def draw_heading(card: Card, character: Character) -> None:
    """Add a sheet's title, with tags such as `draft` and `NPC`, and say if it waits for the GM."""
    tags = []
    if character.standing != "approved":
        tags.append("draft")
    if not character.is_pc:
        tags.append("ally" if character.ally else "NPC")
    if character.retired:
        tags.append("retired")
    if character.state != "up":
        tags.append(character.state)
    card.title(f"{character.name} ({', '.join(tags)})" if tags else character.name)
    card.source = SHEET.link(character.id)
    if character.standing == "waiting":
        card.small("Can play once the GM approves.")
    elif character.standing == "draft" and character.frozen:
        card.small("Its numbers are frozen until the GM reviews them.")


def section(card: Card, heading: str, lines: list[str]) -> None:
    """Add lines under a heading, or nothing if there are none."""
    if lines:
        card.rule()
        card.line(Strong(heading))
        for line in lines:
            card.line(line)


def gear(card: Card, carried: Sequence[Item], with_runes: bool = False) -> None:
    lines = []
    for item in carried:
        line = items.describe(item, with_runes)
        if item.worn:
            line += ", worn"
        lines.append(line)
    section(card, "Gear", lines)


def talents(card: Card, borne: Sequence[Trait], system: System, also_under: Sequence[str] = ()) -> None:
    """Add the traits that last as Talents, and those that end as Conditions, followed by `also_under`."""
    lasting = [traits.describe(trait, system) for trait in borne if not trait.ends]
    passing = [traits.describe(trait, system) for trait in borne if trait.ends]
    section(card, "Talents", lasting)
    section(card, "Conditions", [*passing, *also_under])
