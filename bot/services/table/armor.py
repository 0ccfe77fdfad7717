"""Reports a change to a character's armor as the total that the sheet shows, with worn gear included."""

from collections.abc import Iterable
from dataclasses import replace

from bot.services.spine.context import Context
from bot.services.table import items
from bot.store.models.characters import Character
from bot.store.models.items import Item
from rules.changes import ChangeResult


def as_on_the_sheet(
    ctx: Context, character: Character, changes: Iterable[ChangeResult], *, private: bool
) -> list[ChangeResult]:
    """Adds what the character wears to the old and new figures of a change to armor.

    Runes and gear that was given in secret count only if the figures are `private` to the player and the GMs.
    """
    shown = []
    for change in changes:
        if change.name == "Armor" and change.old is not None and ctx.features.arms:
            worn = _from_gear(ctx, character, private)
            shown.append(replace(change, old=change.old + worn, new=change.new + worn))
        else:
            shown.append(change)
    return shown


def _from_gear(ctx: Context, character: Character, private: bool) -> int:
    gear = ctx.all(Item, character_id=character.id, worn=True)
    if not private:
        gear = [item for item in gear if not item.is_private]
    return items.total_armor(character, gear, runes=private) - character.armor
