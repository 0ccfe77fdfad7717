"""The outbox table, for messages that are not replies. Each is written with its action, and sent after the commit."""

from datetime import datetime
from typing import ClassVar

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import PUBLIC
from bot.store.models.base import Json, Row
from bot.store.models.declared import GMS_ONLY
from bot.store.models.journal import Stored

Ids = tuple[int, ...]


class Notice(Row):
    """A message in the outbox, with the state of its delivery.

    It has either fixed content in `shown`, or a live `topic` that is drawn afresh each time that it falls due.
    """

    __tablename__ = "notices"
    declared = GMS_ONLY
    __table_args__ = (
        Index(None, "due"),
        Index(None, "campaign_id", "topic", "subject"),
        Index(None, "campaign_id", "entry"),
        Index(None, "campaign_id", "flagged"),
    )
    journaled: ClassVar[bool] = False
    noun: ClassVar[str] = "notice"

    entry: Mapped[int]
    created: Mapped[datetime]
    # None once it is delivered, or given up on.
    due: Mapped[datetime | None]
    channel_id: Mapped[int | None]
    shown: Mapped[tuple[Stored, ...]] = mapped_column(Json(tuple[Stored, ...]), default=())
    topic: Mapped[str] = mapped_column(default="")
    subject: Mapped[int] = mapped_column(default=0)
    audience: Mapped[int] = mapped_column(default=PUBLIC)
    # A sealed notice is for one member or the GMs. It is posted in full only in their private channel, if that is still
    # private, and otherwise waits behind a button until it is opened.
    sealed: Mapped[bool] = mapped_column(default=False)
    unopened: Mapped[bool] = mapped_column(default=False)
    private_channel_id: Mapped[int | None] = mapped_column(default=None)
    # The ordinary message that it answers.
    reply_to: Mapped[int | None] = mapped_column(default=None)
    # Member ids, and GMS for the GMs.
    pings: Mapped[Ids] = mapped_column(Json(Ids), default=())
    # Its line in the reader's inbox, until they have opened it.
    unread: Mapped[str] = mapped_column(default="")
    # Goes up with each change, so that one made during a send is not lost.
    revision: Mapped[int] = mapped_column(default=0)
    # Post it afresh at the foot of the channel instead of editing it.
    repost: Mapped[bool] = mapped_column(default=False)
    # The fingerprint of what a live notice last said, so that it is not edited to say the same.
    digest: Mapped[int] = mapped_column(default=0)
    sent_to: Mapped[int | None] = mapped_column(default=None)
    message_ids: Mapped[Ids] = mapped_column(Json(Ids), default=())
    attempts: Mapped[int] = mapped_column(default=0)
    failure: Mapped[str] = mapped_column(default="")
    # Whether it is unread, unopened or failed, so that the inbox need not look at the rest.
    flagged: Mapped[bool] = mapped_column(default=False)

    def flag(self) -> None:
        self.flagged = bool(self.unread or self.unopened or self.failure)
