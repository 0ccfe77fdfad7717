"""The kinds of thing that an event can be about. From these, `visibility` decides who sees it and where."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.store.models.audiences import HasAudience
from bot.store.models.characters import Character
from bot.store.models.outbox import Notice
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn


@dataclass(frozen=True)
class Subject:
    """The base class for what an event is about, which decides who sees it and where it is posted."""

    # What the event names. If any was made in private, the event goes no further than that did.
    naming: Sequence[HasAudience | None] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class Speech(Subject):
    """The subject of something said in the caller's channel. It is every action's default."""


@dataclass(frozen=True)
class Deed(Subject):
    """The subject of something that characters do in the caller's channel."""

    characters: Sequence[Character]


@dataclass(frozen=True)
class Addressed(Subject):
    """The subject of something addressed to characters, such as a call for a roll."""

    characters: Sequence[Character]
    # The GM named nobody, and so meant the party.
    to_the_party: bool = False
    announced: bool = False


@dataclass(frozen=True)
class SheetChange(Addressed):
    """The subject of a change to characters' sheets."""

    # They are champions whom the table knows, and it is their share of something that shows none of their numbers.
    with_the_party: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class HarmOrHealing(Addressed):
    """The subject of harm or healing, which is posted in whatever scene the characters are in."""


@dataclass(frozen=True)
class SceneEvent(Subject):
    """The subject of something that happens in a scene, which is posted there for those who can watch it."""

    scene: Scene


@dataclass(frozen=True)
class BoardUpdate(SceneEvent):
    """The subject of a scene's board, which is redrawn in the scene's channel wherever the caller is."""


@dataclass(frozen=True)
class FollowUp(Subject):
    """The subject of a follow-up to an earlier roll, call, spell, post or task, which goes where that went.

    `label` is its line in an inbox.
    """

    of: HasAudience
    characters: Sequence[Character] = ()
    label: str = ""


@dataclass(frozen=True)
class PromptAnswer(Subject):
    """The subject of a GM's answer to a prompt, which is public and takes the prompt's place."""


@dataclass(frozen=True)
class News(Subject):
    """The subject of public campaign news, such as turns and settings, which is posted at the table."""

    turn: Turn | None = None


@dataclass(frozen=True)
class Prompt(Subject):
    """The subject of a question for the GMs that holds no secret. It goes to their channel if they have one."""

    turn: Turn | None = None


@dataclass(frozen=True)
class Correction(Subject):
    """Sends an event to the channel where an earlier notice was posted. It is public, so must hold no secret."""

    of: Notice


@dataclass(frozen=True)
class PrivateBusiness(Subject):
    """The subject of one player's private business, such as orders, which only the caller is shown at once.

    With no player, it is the GMs' business.
    """

    member_id: int | None


@dataclass(frozen=True)
class Secret(PrivateBusiness):
    """The subject of one player's private business that is also sent to whichever of them and the GMs is absent.

    `label` is its line in their inbox.
    """

    label: str = ""
    # It is one player's side of a dealing with another, so like `BetweenPlayers` it brings no ping at the table.
    between_players: bool = False


@dataclass(frozen=True)
class BetweenPlayers(Subject):
    """The subject of private business between these characters' players, which is sent to any who is absent.

    `label` is its line in their inbox. It brings no ping at the table, which would show who is dealing with whom, and
    when.
    """

    characters: Sequence[Character]
    label: str = ""


PREPARATION = PrivateBusiness(None)
