"""The tables of campaigns and their members, and of the installation's own state."""

from collections.abc import Mapping
from datetime import datetime
from typing import ClassVar, Literal

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import LOCAL, Base, Count, Json, Name, Row, Snowflake
from bot.store.models.declared import TableMetadata
from bot.store.models.settings import Settings

System = Literal["demigod", "realm", "custom"]
ChangedSettings = Mapping[str, bool | int | str]
Trusted = Mapping[int, tuple[int, ...]]


class Campaign(Base):
    """One campaign on a Discord server: its game, settings, channels and counters."""

    __tablename__ = "campaigns"
    __table_args__ = (Index(None, "guild_id"),)
    journaled: ClassVar[bool] = True

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False, info=LOCAL)
    guild_id: Mapped[int] = mapped_column(info=LOCAL)
    name: Mapped[Name]
    system: Mapped[System]
    settings: Mapped[ChangedSettings] = mapped_column(Json(ChangedSettings), default_factory=dict)
    last_entry: Mapped[Count] = mapped_column(default=0, info=LOCAL)
    last_id: Mapped[Count] = mapped_column(default=0, info=LOCAL)

    # Where its commands are taken, and those of them that a GM bound, which are the table's.
    channels: Mapped[tuple[int, ...]] = mapped_column(Json(tuple[int, ...]), default=(), info=LOCAL)
    table_channels: Mapped[tuple[int, ...]] = mapped_column(Json(tuple[int, ...]), default=(), info=LOCAL)
    home_channel_id: Mapped[int | None] = mapped_column(default=None, info=LOCAL)
    gm_channel_id: Mapped[int | None] = mapped_column(default=None, info=LOCAL)
    gm_role_id: Mapped[int | None] = mapped_column(default=None, info=LOCAL)
    # From a character's id to the channel where its reports are posted.
    private_channels: Mapped[Mapping[int, int]] = mapped_column(
        Json(Mapping[int, int]), default_factory=dict, info=LOCAL
    )
    # For a private channel: the roles and people outside the game whom a GM has agreed may read it.
    trusted: Mapped[Trusted] = mapped_column(Json(Trusted), default_factory=dict, info=LOCAL)
    # The private channels that a GM chose before someone erased their data, and has not chosen again since.
    unchecked_channels: Mapped[tuple[int, ...]] = mapped_column(Json(tuple[int, ...]), default=(), info=LOCAL)
    # The channels and threads whose ordinary messages are kept, each with the Discord id after which they are.
    story_channels: Mapped[Mapping[int, int]] = mapped_column(Json(Mapping[int, int]), default_factory=dict, info=LOCAL)
    # The newest message that has been read in any of them, from which reading goes on after downtime.
    story_read: Mapped[int] = mapped_column(default=0, info=LOCAL)
    # Wherever a message is kept or /say has posted. Edits and deletions are followed there, even once the story is off.
    post_channels: Mapped[tuple[int, ...]] = mapped_column(Json(tuple[int, ...]), default=(), info=LOCAL)
    # The last entry made by a release that kept a post from /say when its message was deleted. Those posts still stay.
    says_kept_until: Mapped[Count] = mapped_column(default=0, info=LOCAL)
    # The channel in which each player gets a private thread, if the GM has asked for those.
    threads_channel_id: Mapped[int | None] = mapped_column(default=None, info=LOCAL)
    archived: Mapped[bool] = mapped_column(default=False, info=LOCAL)
    removed_at: Mapped[datetime | None] = mapped_column(default=None, info=LOCAL)

    @property
    def settings_in_force(self) -> Settings:
        return Settings.model_validate(self.settings)

    @property
    def was_restored(self) -> bool:
        """Whether it came from a backup. Restoring one moves the counter far beyond where play could take it."""
        return self.last_id > 10**9

    def give_up(self, channel_id: int | None) -> None:
        """Unbind a channel from this campaign."""
        self.channels = tuple(each for each in self.channels if each != channel_id)
        self.table_channels = tuple(each for each in self.table_channels if each != channel_id)
        self.stop_reading(channel_id)
        if self.threads_channel_id == channel_id:
            self.threads_channel_id = None

    def follow_posts_in(self, channel_id: int) -> None:
        if channel_id not in self.post_channels:
            self.post_channels += (channel_id,)

    def stop_reading(self, channel_id: int | None) -> None:
        self.story_channels = {each: since for each, since in self.story_channels.items() if each != channel_id}

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id


class Member(Row):
    """A player or GM of a campaign.

    It is the only place where a Discord user is named. Everything else refers to this row, so erasing it is enough.
    """

    __tablename__ = "members"
    declared = TableMetadata(seen_by="player", on_sheet=False, owner="id")
    __table_args__ = (UniqueConstraint("campaign_id", "user_id"),)
    journaled: ClassVar[bool] = False
    exported: ClassVar[bool] = True
    noun: ClassVar[str] = "player"

    user_id: Mapped[Snowflake | None]
    name: Mapped[Name]
    is_gm: Mapped[bool] = mapped_column(default=False, info=LOCAL)
    # Whether they held the GM role when Discord last said. It lets them into private threads, and gives no other right.
    has_gm_role: Mapped[bool] = mapped_column(default=False, info=LOCAL)
    reminders: Mapped[bool] = mapped_column(default=True)
    # Whether they have asked that their ordinary messages are not kept.
    opted_out: Mapped[bool] = mapped_column(default=False)


class InstallationFact(Base):
    """A named value that the installation keeps about itself, such as which commands it last gave Discord."""

    __tablename__ = "facts"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
