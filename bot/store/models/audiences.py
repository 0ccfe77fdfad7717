"""Audiences, which say who may know of a row. Each is a number: PUBLIC, GMS, a member's id or a group's id."""

from typing import ClassVar

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import LOCAL, Count, Json, Number, Row
from bot.store.models.declared import GMS_ONLY

# The GMs are in every audience.
PUBLIC = 0
GMS = -1


class AudienceGroup(Row):
    """An audience of several players. It never changes, so what they heard together stays theirs."""

    __tablename__ = "groups"
    declared = GMS_ONLY
    journaled: ClassVar[bool] = False
    exported: ClassVar[bool] = True

    members: Mapped[tuple[Count, ...]] = mapped_column(Json(tuple[Count, ...]))


class HasAudience(Row):
    """A base for rows that may be made in private, and are then known only to their audience.

    The action that adds the row fills in its audience.
    """

    __abstract__ = True

    audience: Mapped[Number] = mapped_column(default=PUBLIC, kw_only=True)

    @property
    def is_private(self) -> bool:
        return self.audience != PUBLIC


class HasVenue(HasAudience):
    """A base for rows with an audience and the channel where they were posted, so that follow-ups go there too."""

    __abstract__ = True

    channel_id: Mapped[int | None] = mapped_column(default=None, info=LOCAL, kw_only=True)
