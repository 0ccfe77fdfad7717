"""What both games' sheets share: their heading, gear and conditions, and the form for their stats."""

from collections.abc import Sequence

from bot.services.play import characters
from bot.services.play.characters import StatsDraft
from bot.services.table import items, traits
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from bot.store.models.items import Item
from bot.store.models.traits import Trait
from bot.ui.spine import router
from bot.ui.spine.cards import Card
from bot.ui.spine.forms import Field, Form
from bot.ui.spine.text import Strong

SHEET = router.view("sheet", 1, characters.sheet)
EDIT = router.action("edit", 1, characters.edit, needs="typed")


def stats_form(shown: StatsDraft) -> Form:
    field = Field("typed", "Final values", shown.stats, long=True, required=True)
    return Form(f"{shown.who}'s stats", EDIT.link(shown.character_id), [field])


EDIT_STATS = router.opener("edit-stats", 1, characters.draft, stats_form)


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


def section(card: Card, heading: str, lines: list[str]) -> None:
    if lines:
        card.rule()
        card.line(Strong(heading))
        for line in lines:
            card.line(line)


def gear(card: Card, carried: Sequence[Item], with_runes: bool = False) -> None:
    section(card, "Gear", [items.describe(each, with_runes) + (", worn" if each.worn else "") for each in carried])


def talents(card: Card, borne: Sequence[Trait], system: System, also_under: Sequence[str] = ()) -> None:
    section(card, "Talents", [traits.describe(each, system) for each in borne if not each.ends])
    section(card, "Conditions", [*(traits.describe(each, system) for each in borne if each.ends), *also_under])
