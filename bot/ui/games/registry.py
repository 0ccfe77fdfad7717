"""What the shared cards and forms say differently in each game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.store.models.campaigns import System
from bot.ui.games.demigod.abilities import PROPOSE
from bot.ui.games.realm.sheet import ROLL_STATS
from bot.ui.spine.cards import Button
from bot.ui.spine.forms import Field

Commands = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Wording:
    # The box for a new character's stats, and the button for what to do next with them.
    stats: Field
    next_step: Callable[[int], Button]
    # For the form that calls a roll.
    example_roll: str
    example_bonuses: str
    has_difficulty: bool
    # For /help: each command and what it is for, and a closing word.
    player_commands: Commands
    gm_commands: Commands


WORDINGS: Mapping[System, Wording] = {
    "demigod": Wording(
        stats=Field(
            "typed",
            "Attributes",
            example="might 4, wits 3, agility 3, eminence 2",
            about="Each starts at 1. Spend 8 points, up to rank 5.",
            long=True,
        ),
        next_step=lambda character_id: PROPOSE.button("Propose abilities", character_id, look="primary"),
        example_roll="Wits",
        example_bonuses="good maps +2",
        has_difficulty=True,
        player_commands=(
            ("/ability propose", "invent abilities, then /ability buy ranks"),
            ("/roll", "Might + Storm Call, or dice like 2d6+3; /odds first if you like"),
            ("/attack", "score victories toward a goal; /defense resists while you sleep"),
        ),
        gm_commands=(
            ("/ability queue", "go through proposals; /gm xp gives points"),
            ("/task set", "a long-term task"),
        ),
    ),
    "realm": Wording(
        stats=Field(
            "typed",
            "Stats",
            example="WS 35 BS 30 S 34 T 42 Ag 30",
            about="From 1 to 100. Leave this empty to roll them instead.",
            long=True,
        ),
        next_step=lambda character_id: ROLL_STATS.button("Roll stats", character_id),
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
