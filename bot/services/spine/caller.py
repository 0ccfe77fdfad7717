"""All that the services know of Discord: who is asking, and where."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime

from bot.services.spine.progress import WorkProgress


@dataclass(frozen=True)
class Viewers:
    """Who can view a channel. Bots are left out, and so are administrators, who always can."""

    everyone: bool
    # Those who are let in, if not everyone is. `managers` are those of the roles that can manage the server.
    roles: frozenset[int] = frozenset()
    managers: frozenset[int] = frozenset()
    users: frozenset[int] = frozenset()
    # The roles and people who are shut out by name.
    barred: frozenset[int] = frozenset()
    # False for a category or a forum.
    takes_posts: bool = True
    # Whether the bot may read its history, and make private threads in it.
    has_history: bool = True
    takes_private_threads: bool = True


class WhoIsHere(Exception):
    """Raised when a job needs to know which of these users can read the caller's channel.

    The ui asks Discord, and runs the job again with the answer in `Caller.present`.
    """

    def __init__(self, user_ids: Collection[int]) -> None:
        super().__init__()
        self.user_ids = user_ids


@dataclass(frozen=True)
class Caller:
    """The user, server, channel and time of one interaction or message, as plain data."""

    guild_id: int
    now: datetime
    user_id: int = 0
    name: str = ""
    channel_id: int = 0
    # A thread's channel, and the category above that.
    parent_id: int | None = None
    category_id: int | None = None
    in_private_thread: bool = False
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    # What tells a repeat: the interaction's id or, for a form, that of the interaction which opened it.
    interaction_id: int | None = None
    # The ordinary message that they wrote, if this is no interaction. All that answers it goes through the outbox.
    message_id: int | None = None
    # Whether Discord gives this bot the text of ordinary messages.
    reads_messages: bool = False
    # The character whom the caller chose, on being asked who acts.
    actor_id: int = 0
    # A button says which campaign it is for. A command leaves that to the channel.
    campaign_id: int | None = None

    # Who can view a channel of this guild, or None if that cannot be told, as for a private thread.
    viewers: Callable[[int], Viewers | None] = lambda _: Viewers(everyone=True)
    # What stops the bot from posting here, and its cure. A reply always gets through.
    obstacle: str = ""
    # The players who can read this place, once Discord has been asked.
    present: frozenset[int] | None = None
    # Long work says here how far it has come, and the caller is shown that while they wait.
    progress: WorkProgress = field(default_factory=WorkProgress, compare=False)

    @property
    def typed_a_command(self) -> bool:
        return self.campaign_id is None and self.message_id is None

    @property
    def places(self) -> list[int]:
        """The ids of the channel or thread and of what contains it, from the narrowest to the widest."""
        return [place for place in (self.channel_id, self.parent_id, self.category_id) if place]


@dataclass(frozen=True)
class Person:
    """A Discord user whom the caller named."""

    user_id: int
    name: str
    is_bot: bool = False
