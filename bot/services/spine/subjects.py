"""What an event is about. A service says only this much, and `hearing` decides who hears it and where."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.store.models.audiences import HasAudience
from bot.store.models.characters import Character
from bot.store.models.outbox import Notice
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn


@dataclass(frozen=True)
class Subject:
    # What the event names. If any was made in private, the event goes no further than that did.
    naming: Sequence[HasAudience | None] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class Speech(Subject):
    """Something said where the caller is. It is what an action is about until it says otherwise."""


@dataclass(frozen=True)
class Deed(Subject):
    """Something that characters do where the caller is."""

    characters: Sequence[Character]


@dataclass(frozen=True)
class Directed(Subject):
    """Something that is addressed to characters, such as a call for a roll."""

    characters: Sequence[Character]
    # The GM named nobody, and so meant the party.
    to_the_party: bool = False
    announced: bool = False


@dataclass(frozen=True)
class Sheet(Directed):
    """A change to characters' sheets."""

    # They are champions whom the table knows, and it is their share of something that shows none of their numbers.
    with_the_party: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Fortune(Directed):
    """Harm or healing, which is part of whatever scene the characters are in."""


@dataclass(frozen=True)
class InScene(Subject):
    scene: Scene


@dataclass(frozen=True)
class Board(InScene):
    """A scene's board, which is redrawn whoever acts, and wherever they are."""


@dataclass(frozen=True)
class Sequel(Subject):
    """What follows from an earlier roll, call, spell, post or task. `label` is its line in an inbox."""

    of: HasAudience
    characters: Sequence[Character] = ()
    label: str = ""


@dataclass(frozen=True)
class Verdict(Subject):
    """A GM's answer to a prompt, which takes the prompt's place."""


@dataclass(frozen=True)
class News(Subject):
    """The campaign's own business, such as its turns and settings."""

    turn: Turn | None = None


@dataclass(frozen=True)
class Prompt(Subject):
    """A question for the GMs that holds no secret."""

    turn: Turn | None = None


@dataclass(frozen=True)
class Correction(Subject):
    """A word that holds no secret, for those who read a notice."""

    of: Notice


@dataclass(frozen=True)
class Affairs(Subject):
    """One player's own business, such as their orders and domain. With no player, it is the GMs'."""

    member_id: int | None


@dataclass(frozen=True)
class Secret(Affairs):
    """The same, and whichever of the player and the GMs is absent is sent it. `label` is its line in their inbox."""

    label: str = ""
    # It is one player's side of something that involves another, so like `Between` it brings no ping at the table.
    between_players: bool = False


@dataclass(frozen=True)
class Between(Subject):
    """The business of these characters' players, of whom any who is absent is sent it. `label` is its inbox line.

    It brings no ping at the table, which would show who is dealing with whom, and when.
    """

    characters: Sequence[Character]
    label: str = ""


PREPARATION = Affairs(None)
