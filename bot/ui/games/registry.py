"""Each game's wording and buttons for the cards that all games share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.services.games.demigod.abilities import BuyRanks, ProposeAbilities
from bot.services.games.demigod.sheet import GiveXp
from bot.services.games.realm.menus import CastSpell
from bot.services.games.realm.runes import Inscribe
from bot.services.play.gear import AddGear
from bot.services.play.sheet_requests import EditStats
from bot.services.spine.requests import Request
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from bot.ui.games.demigod import tasks, tiers
from bot.ui.games.realm import spells
from bot.ui.games.realm.sheet import ROLL_STATS
from bot.ui.spine.cards import Button, form_button

Commands = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class GameWording:
    """The text and buttons that one game puts in the shared cards."""

    # What to do next with a new character.
    first_steps: Callable[[int], Sequence[Button]]
    # For each part of a sheet that its player can fill in now: the label and the request of its button.
    steps: Mapping[str, tuple[str, type[Request]]]
    # For the home card: the game's own buttons, from a character's id, or 0 on the GM's card, and whether a GM reads.
    more: Callable[[int, bool], Sequence[Button | None]]
    # For /help: each command and what it is for, and a closing word.
    player_commands: Commands
    gm_commands: Commands
    cast: Callable[[int], Button | None] = lambda _: None
    # For an order that the game has rules for.
    craft: Callable[[Character], Button | None] = lambda _: None


def _demigod_buttons(character_id: int, is_gm: bool) -> list[Button]:
    buttons = [tasks.LIST.button("Tasks")]
    if is_gm and not character_id:
        buttons.append(tiers.QUEUE.button("Proposals"))
        buttons.append(form_button("Give XP", GiveXp()))
    return buttons


def _realm_buttons(character_id: int, is_gm: bool) -> list[Button]:
    buttons = [spells.LIST.button("Spells")]
    if is_gm and character_id:
        buttons.append(form_button("Add gear", AddGear(character=character_id)))
        buttons.append(ROLL_STATS.button("Roll stats", character_id))
    return buttons


WORDINGS: Mapping[System, GameWording] = {
    "demigod": GameWording(
        first_steps=lambda who: [form_button("Propose abilities", ProposeAbilities(character=who), "primary")],
        steps={
            "stats": ("Edit stats", EditStats),
            "abilities": ("Propose abilities", ProposeAbilities),
            "ranks": ("Buy ranks", BuyRanks),
        },
        more=_demigod_buttons,
        player_commands=(
            ("/ability propose", "invent abilities, then /ability buy ranks"),
            ("/roll", "Might + Storm Call, or dice like 2d6+3; /odds first if you like"),
            ("/attack", "score victories toward a goal; /defense resists while you sleep"),
        ),
        gm_commands=(("/gm xp", "give points; proposals wait in /inbox"), ("/task set", "a long-term task")),
    ),
    "realm": GameWording(
        first_steps=lambda who: [ROLL_STATS.button("Roll stats", who), form_button("Add gear", AddGear(character=who))],
        steps={"stats": ("Edit stats", EditStats), "gear": ("Add gear", AddGear)},
        more=_realm_buttons,
        cast=lambda character_id: form_button("Cast", CastSpell(character=character_id)),
        craft=lambda smith: form_button("Inscribe", Inscribe(character=smith.id)) if smith.rune_lore else None,
        player_commands=(
            ("/roll", "Agility, or dice like 2d6+3; /odds first if you like"),
            ("/attack", "with a weapon from /item add"),
            ("/cast", "a spell; /dispel answers one"),
            ("/fate use", "reroll your last roll"),
        ),
        gm_commands=(
            ("/spell add", "write spells, then /spell grant or /spell offer"),
            ("/gm damage", "and /gm heal"),
        ),
    ),
    "custom": GameWording(
        first_steps=lambda who: [],
        steps={"stats": ("Edit stats", EditStats)},
        more=lambda character_id, is_gm: [],
        player_commands=(
            ("/campaign rules", "this game's numbers, actions and rolls"),
            ("/roll", "dice like 2d6, plus any number on your sheet by its name"),
        ),
        gm_commands=(("/gm apply", "change numbers, coin and holdings, now or at a close"),),
    ),
}
