"""Each game's wording, fields and buttons for the cards and forms that all games share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import get_args

from bot.services.spine.view_models import Choice
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from bot.ui.games.demigod import pools, tasks, tiers, xp
from bot.ui.games.demigod.abilities import BUY, PROPOSE
from bot.ui.games.realm import cast_form, gear, runes, spells
from bot.ui.games.realm.sheet import ROLL_STATS
from bot.ui.spine.cards import Button
from bot.ui.spine.forms import Field, Pick
from bot.ui.table.sheets import EDIT_STATS
from rules.demigod.contests import Kind
from rules.names import MAX_NAME

Commands = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class GameWording:
    """The text, fields and buttons that one game puts in the shared cards and forms."""

    # The box for a new character's stats, and the buttons for what to do next with them.
    stats: Field
    first_steps: Callable[[int], Sequence[Button]]
    # For each part of a sheet that its player can fill in now.
    steps: Mapping[str, Callable[[int], Button]]
    example_npcs: str
    # What an attack's form asks besides its target, its means and its modifier.
    attack_fields: Sequence[Field | Pick]
    # For the home card: the game's own buttons, from a character's id, or 0 on the GM's card, and whether a GM reads.
    more: Callable[[int, bool], Sequence[Button | None]]
    # For the form that calls a roll.
    example_roll: str
    example_bonuses: str
    has_difficulty: bool
    # For /help: each command and what it is for, and a closing word.
    player_commands: Commands
    gm_commands: Commands
    # The list of what to roll or strike with, from its field's name and label.
    means: Callable[[str, str, Sequence[Choice]], Pick] = Pick
    cast: Callable[[int], Button | None] = lambda _: None
    # For an order that the game has rules for.
    craft: Callable[[Character], Button | None] = lambda _: None


def _demigod_buttons(character_id: int, is_gm: bool) -> list[Button]:
    buttons = [tasks.LIST.button("Tasks")]
    if is_gm and not character_id:
        buttons.append(tiers.QUEUE.button("Proposals"))
        buttons.append(xp.ASK.button("Give XP"))
    return buttons


def _realm_buttons(character_id: int, is_gm: bool) -> list[Button]:
    buttons = [spells.LIST.button("Spells")]
    if is_gm and character_id:
        buttons.append(gear.ADD.button("Add gear", character_id))
        buttons.append(ROLL_STATS.button("Roll stats", character_id))
    return buttons


WORDINGS: Mapping[System, GameWording] = {
    "demigod": GameWording(
        stats=Field(
            "typed",
            "Attributes",
            example="might 4, wits 3, agility 3, eminence 2",
            about="Each starts at 1. Spend 8 points, up to rank 5.",
            long=True,
        ),
        first_steps=lambda character_id: [PROPOSE.button("Propose abilities", character_id, look="primary")],
        steps={
            "stats": partial(EDIT_STATS.button, "Edit stats"),
            "abilities": partial(PROPOSE.button, "Propose abilities"),
            "ranks": partial(BUY.button, "Buy ranks"),
        },
        example_npcs="Titan: level 3, might 6, Stone Skin 2\nCultist: might 2",
        attack_fields=(
            Field("goal", "Goal", example="Take the crown", about="Leave it empty for the open one.", limit=MAX_NAME),
            Pick(
                "kind", "For a new goal", [Choice(each, label=each.title()) for each in get_args(Kind)], required=False
            ),
        ),
        more=_demigod_buttons,
        means=pools.pick,
        example_roll="Wits",
        example_bonuses="good maps +2",
        has_difficulty=True,
        player_commands=(
            ("/ability propose", "invent abilities, then /ability buy ranks"),
            ("/roll", "Might + Storm Call, or dice like 2d6+3; /odds first if you like"),
            ("/attack", "score victories toward a goal; /defense resists while you sleep"),
        ),
        gm_commands=(
            ("/gm xp", "give points; proposals wait in /inbox"),
            ("/task set", "a long-term task"),
        ),
    ),
    "realm": GameWording(
        stats=Field(
            "typed",
            "Stats",
            example="WS 35 BS 30 S 34 T 42 Ag 30",
            about="From 1 to 100. Leave this empty to roll them instead.",
            long=True,
        ),
        first_steps=lambda who: [ROLL_STATS.button("Roll stats", who), gear.ADD.button("Add gear", who)],
        steps={"stats": partial(EDIT_STATS.button, "Edit stats"), "gear": partial(gear.ADD.button, "Add gear")},
        example_npcs="Ogre: WS 40 S 50 T 45, wounds 20, weapon Club SB+2\nGoblin: wounds 6, weapon Spear",
        attack_fields=(),
        more=_realm_buttons,
        cast=lambda character_id: cast_form.ASK.button("Cast", character_id, 0),
        craft=lambda smith: runes.ASK.button("Inscribe", smith.id) if smith.rune_lore else None,
        example_roll="Fellowship",
        example_bonuses="good maps +10, rain -20",
        has_difficulty=False,
        player_commands=(
            ("/roll", "Agility, or dice like 2d6+3; /odds first if you like"),
            ("/attack", "with a weapon from /item add"),
            ("/cast", "a spell; /dispel answers one"),
            ("/fate use", "reroll your last roll"),
        ),
        gm_commands=(
            ("/spell add", "write spells, then /spell grant or /spell offer"),
            ("/gm damage", "and /gm heal"),
            ("/battle start", "a major battle, then /battle next and /battle end"),
        ),
    ),
}
