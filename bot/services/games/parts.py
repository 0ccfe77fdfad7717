"""The parts that a game can have, each as a protocol. A game has only those that it needs.

A method with a body is a default, for a game in which there is nothing more to it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Request
from bot.services.spine.view_models import Choice, InboxLine, ViewModel
from bot.services.table import traits
from bot.services.table.battlefield import HeroInBattle
from bot.services.table.rounds import AttackRequest
from bot.services.table.sheet_rolls import SheetRollRequest
from bot.store.models.characters import Character
from bot.store.models.journal import Values
from bot.store.models.orders import Order
from bot.store.models.rolls import Result, Roll, RollKind
from bot.store.models.scenes import Scene
from bot.store.models.settings import Settings
from rules import fate
from rules.changes import ChangeResult, Changes
from rules.dice import Dice, Modifier
from rules.errors import Refusal
from rules.fate import Rerolled
from rules.written_actions import Manner, WrittenAction


class Sheets(Protocol):
    """A character's numbers: starting them, changing them and showing them."""

    # The columns of a pasted stat block that are left out, and not refused.
    ignored_columns: frozenset[str] = frozenset()
    # What the numbers that every sheet has may be called.
    built_in_names: tuple[str, ...] = ()

    def begin(self, character: Character, /) -> None:
        """Gives a new character their starting numbers."""

    def choose(self, act: Action, character: Character, typed: Changes, new: bool, /) -> list[ChangeResult]:
        """Applies a player's own choice of numbers, within the rules."""

    def set_numbers(self, act: Action, character: Character, typed: Changes, new: bool, /) -> list[ChangeResult]:
        """Applies the GM's change, which no budget binds."""

    def number_names(self, ctx: Context, character: Character, /) -> list[str]:
        """What a change may call the numbers on this sheet."""

    def view(self, ctx: Context, character: Character, /) -> ViewModel:
        """The whole sheet, as the caller may see it."""

    def stat_line(self, character: Character, /) -> str:
        """The stats on one line."""

    def status_line(self, ctx: Context, character: Character, /) -> str:
        """How the character is doing, on one line."""

    def to_spend(self, ctx: Context, character: Character, /) -> list[str]:
        """The parts of a PC's sheet that its player can fill in now. The ui has a button for each."""

    def judge(self, character: Values, belongings: Sequence[Values], settings: Settings, /) -> dict[str, bool]:
        """Whether a sheet, as the journal has it, keeps each of the game's rules."""

    def rest(self, act: Action, character: Character, /) -> None:
        """Gives the character an extended rest."""

    def is_temporary(self, name: str, /) -> bool:
        """Whether the number of that name tells how someone is doing, as wounds do, rather than what they are."""
        return False

    def next_step(self, ctx: Context, character: Character, /) -> str:
        """What a new character's player should do next, if anything."""
        return ""

    def dice_bonuses(self, character: Character, /) -> Mapping[str, int]:
        """The numbers that free dice may name, as in 1d10+SB."""
        return {}


class Rolls(Protocol):
    """Rolls from the sheet, and their odds."""

    def roll(self, act: Action, character: Character, ask: SheetRollRequest, /) -> None:
        """Makes the roll and records it."""

    def odds(self, ctx: Context, character: Ref | None, ask: SheetRollRequest, /) -> ViewModel:
        """The answer to `/odds`."""

    def call_odds(self, ctx: Context, character: Character, ask: SheetRollRequest, /) -> ViewModel:
        """The chances on the card of a called roll."""

    def proper_name(self, ctx: Context, character: Character, typed: str, /) -> str:
        """The full name of the roll that was typed."""

    def choices(self, ctx: Context, character: Character, called: str, /) -> list[str]:
        """The rolls that can answer a call for this one, or all of them if it is empty."""

    def private_choices(self, ctx: Context, character: Character, /) -> set[str]:
        """Those of the choices that name something which the table does not know of."""

    def menu(self, ctx: Context, character: Character, /) -> list[Choice]:
        """The list in the form for rolling."""

    def both_actions(self, ctx: Context, /) -> Modifier:
        """The bonus for spending both of a month's actions on one task."""

    def trait_stat(self, character: Character, typed: str, /) -> str:
        """The proper name of the stat that a talent or a condition bears on."""

    def suggest_trait_stats(self, character: Character | None, /) -> list[str]:
        """The stats that one can bear on."""


class Rerolls(Protocol):
    """Rerolling by fate or by a talent, and putting the new result's effects in place of the old."""

    # The kinds of roll that a player chooses to make, which close the window for fate on earlier ones.
    deliberate_rolls: Sequence[RollKind]

    def amend(self, act: Action, character: Character, roll: Roll, first: Result, /) -> None:
        """Replaces the effects of the first result with those of the one that was kept."""

    def is_overtaken(self, ctx: Context, roll: Roll, /) -> bool:
        """Whether so much has happened since that the GM must allow a reroll."""

    def reroll(self, roll: Roll, dice: Dice, /) -> Rerolled[Result]:
        """Rolls again, and says which result is the better."""
        return fate.reroll(roll.result, dice)

    def choice_of_results(self, ctx: Context, roll: Roll, character: Character, /) -> ViewModel:
        """The card on which a player picks, where neither result is plainly the better."""
        raise Refusal("In this game the better result is always kept.")

    def is_urgent(self, roll: Roll, /) -> bool:
        """Whether, of several rolls made together, fate should be offered for this one first."""
        return False

    def fatal_roll(self, ctx: Context, character: Character, /) -> Roll | None:
        """The roll that has left the character dying, if one has."""
        return None


class Fights(Protocol):
    """Attacks in a scene, and what a scene leaves behind."""

    def attack(self, act: Action, scene: Scene, request: AttackRequest, /) -> None:
        """Makes the attack and records it."""

    def menu(self, ctx: Context, character: Character, /) -> tuple[list[Choice], int | None]:
        """What the character can attack with, and the id of their last target."""

    def goal_menu(self, ctx: Context, targets: Sequence[Character], /) -> list[Choice]:
        """What an attack on these can be for, in a game whose attacks have goals."""
        return []

    def weapons(self, ctx: Context, character: Character, /) -> list[str]:
        """The names in that menu, which are quicker to find than their odds."""

    def weapon_for(self, ctx: Context, character: Character, manner: Manner, /) -> str:
        """What a shot, a stab or a punch is made with, or nothing for whatever is usual."""
        return ""

    def aftermath(self, ctx: Context, scene: Scene, /) -> list[str]:
        """What ending the scene would do, for its preview."""

    def end_scene(self, act: Action, scene: Scene, allies: int, enemies: int, /) -> None:
        """Settles the scene, with the GM's modifiers for each side."""

    def leave_scene(self, act: Action, characters: Sequence[Character], /) -> None:
        """Settles it for those who leave before its end."""

    def join_scene(self, act: Action, characters: Sequence[Character], /) -> None:
        """Does whatever is needed when characters come in."""
        return

    def health(self, character: Character, /) -> str:
        """What the board says beside a name."""
        return ""

    def on_board(self, ctx: Context, scene: Scene, /) -> list[ViewModel]:
        """Anything else that the board shows."""
        return []

    def defense(self, ctx: Context, character: Character, using: str, modifier: int, /) -> Request | None:
        """The request that answers the oldest attack which waits on the character, if any does."""
        return None

    def open_choices(self, ctx: Context, scene: Scene, /) -> list[ViewModel]:
        """The choices that the scene's end must wait for."""
        return []

    def ask_choices(self, act: Action, scene: Scene, /) -> None:
        """Asks their players for those again."""
        return

    def has_lingering_harm(self, ctx: Context, character: Character, /) -> bool:
        """Whether the character carries harm out of the scene."""
        return False

    def cure(self, act: Action, character: Character, name: str, /) -> str:
        """Clears the lingering harm of that name, and gives its proper name. Nothing if there is none."""
        return ""


class Magic(Protocol):
    """The interface through which shared code teaches, lists and casts a game's spells."""

    def can_cast(self, ctx: Context, character: Character, /) -> bool:
        """Whether the character has the power and a spell."""

    def knows(self, ctx: Context, character: Character, spell: str, /) -> bool:
        """Whether the character knows the spell of that name."""

    def teach(self, act: Action, character: Character, spell: str, /) -> tuple[str, bool]:
        """Gives the spell's proper name, and whether they knew it already."""

    def unlearn(self, act: Action, character: Character, spell: str, /) -> str:
        """Takes the spell away, and gives its proper name."""

    def menu(self, ctx: Context, character: Character, /) -> list[Choice]:
        """The spells that the character can cast."""

    def casting(self, wizard: Character, written: WrittenAction, /) -> Request:
        """The request for a spell that is written in a post."""

    def dispelling(self, wizard: Character, written: WrittenAction, /) -> Request:
        """The request for a dispel that is written in a post."""

    def cast(
        self, act: Action, hero: Character, spell: str, dice: int, at: Ref | None, post: HeroInBattle, modifier: int, /
    ) -> object:
        """Casts a spell as the hero's action for the round."""

    def cast_for_an_order(
        self, act: Action, wizard: Character, spell: str, dice: int, at: int | None, modifier: int, /
    ) -> str:
        """Casts a spell in secret, in its player's place. Gives the result in words."""


class Heroes(Protocol):
    """The checks that a character rolls to lead or rally troops in a battle."""

    def check(self, act: Action, hero: Character, stat: str, note: str, /) -> tuple[bool, int | None]:
        """Rolls for leading or rallying. Gives whether it passed, and the id of the roll if fate can reroll it."""


class Crafts(Protocol):
    """Orders that the game itself carries out at the close, such as inscribing a rune."""

    def outlook(self, ctx: Context, order: Order, /) -> str:
        """What will come of the order as things stand. Nothing if it is no such order."""

    def complete(self, act: Action, order: Order, /) -> None:
        """Carries the order out, if it is such an order."""

    def rule(self, act: Action, crafter: Ref, succeeds: int, bonus: int, modifier: int, /) -> None:
        """Records the GM's ruling on it."""


class Months:
    """What closing a turn does to characters. Every game has this much, and may add to it."""

    def loose_ends(self, ctx: Context, /) -> list[str]:
        """What the close's preview should remind the GM of."""
        return []

    def notes(self, ctx: Context, character: Character, /) -> list[str]:
        """What the close will do to the character, for their report."""
        return traits.month_ahead(ctx, character)

    def begin(self, act: Action, characters: Sequence[Character], /) -> None:
        """Does it, as the new month begins."""
        traits.new_month(act, characters)


@dataclass(frozen=True, kw_only=True)
class Examples:
    """What a game's empty boxes show, in the forms that all games share."""

    stats: str
    about_stats: str
    npcs: str
    bonuses: str
    effects: str


@dataclass(frozen=True, kw_only=True)
class Game:
    """One game's parts. Whichever it lacks is None."""

    sheets: Sheets | None = None
    rolls: Rolls | None = None
    rerolls: Rerolls | None = None
    fights: Fights | None = None
    magic: Magic | None = None
    heroes: Heroes | None = None
    crafts: Crafts | None = None
    months: Months
    examples: Examples
    # Each gives the game's own lines of someone's inbox.
    inbox: Sequence[Callable[[Context], Iterator[InboxLine]]] = ()
