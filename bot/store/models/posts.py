"""The tables of posts, of the actions in them that were refused, and of the private threads that the bot makes."""

from dataclasses import dataclass
from typing import ClassVar

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasVenue
from bot.store.models.base import LOCAL, Count, Json, Name, PlayerText, Row, refers
from bot.store.models.declared import GMS_ONLY, TableMetadata
from bot.store.models.journal import Numbers


class Post(HasVenue):
    """Something that a player or a GM wrote in the story, with /say or as an ordinary message.

    It is not journaled, since no undo takes it back. Its words are here and in its entry's event, and an edit or a
    deletion rewrites both.
    """

    __tablename__ = "posts"
    declared = TableMetadata(seen_by="player", on_sheet=False, owner="member_id")
    __table_args__ = (refers("member_id", "members"), Index(None, "campaign_id", "message_id"))
    journaled: ClassVar[bool] = False
    exported: ClassVar[bool] = True
    noun: ClassVar[str] = "post"

    # None for narration. It is no foreign key, since a post outlives an undo of its speaker's making.
    character_id: Mapped[Count | None]
    member_id: Mapped[Count]
    # Empty once it is deleted.
    text: Mapped[PlayerText]
    entry: Mapped[Count]
    # The further entries in which earlier releases journaled its edits.
    edits: Mapped[Numbers] = mapped_column(Json(Numbers), default=())
    is_ordinary: Mapped[bool] = mapped_column(default=False)
    # For an ordinary one: the message that it follows, and a checksum of that message's text.
    message_id: Mapped[int | None] = mapped_column(default=None, info=LOCAL)
    digest: Mapped[int] = mapped_column(default=0, info=LOCAL)
    # A checksum of the name that leads that message, or 0. An edit that leaves the name alone keeps the speaker.
    name_digest: Mapped[int] = mapped_column(default=0, info=LOCAL)


@dataclass(frozen=True)
class PostAction:
    """The words in one pair of a post's brackets, and the character whose action that is, if anyone's."""

    words: str
    character_id: int | None
    # Whether the author said who acts. If not, another of theirs may make an action that only they can.
    is_named: bool
    in_a_spoiler: bool


class RefusedAction(HasVenue):
    """Why the actions in an ordinary message were not made, for its author to ask. It goes with the message."""

    __tablename__ = "refused_actions"
    declared = GMS_ONLY
    __table_args__ = (refers("member_id", "members"), Index(None, "campaign_id", "message_id"))
    journaled: ClassVar[bool] = False

    member_id: Mapped[Count]
    message_id: Mapped[int]
    digest: Mapped[int]
    actions: Mapped[tuple[PostAction, ...]] = mapped_column(Json(tuple[PostAction, ...]))
    cause: Mapped[str]


class PrivateThread(Row):
    """A private thread that the bot makes for some players and the GMs."""

    __tablename__ = "private_threads"
    declared = GMS_ONLY
    journaled: ClassVar[bool] = False

    name: Mapped[Name]
    # The players' member ids.
    members: Mapped[Numbers] = mapped_column(Json(Numbers))
    # Whether it is its one player's private channel.
    is_own: Mapped[bool]
    keeps_story: Mapped[bool]
    # The Discord ids of those who have stopped being GMs, until they have been removed from it.
    leaving: Mapped[tuple[int, ...]] = mapped_column(Json(tuple[int, ...]), default=())
    # None until it has been made.
    channel_id: Mapped[int | None] = mapped_column(default=None)
