"""Who may know of something. An audience is a number: one of the two below, a member's id or a group's."""

from typing import ClassVar

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import LOCAL, Count, Json, Number, Row
from bot.store.models.declared import GMS_ONLY

# The GMs are in every audience.
PUBLIC = 0
GMS = -1


class AudienceGroup(Row):
    """Several players who heard something together. It never changes, so what they heard stays theirs."""

    __tablename__ = "groups"
    declared = GMS_ONLY
    journaled: ClassVar[bool] = False
    exported: ClassVar[bool] = True

    members: Mapped[tuple[Count, ...]] = mapped_column(Json(tuple[Count, ...]))


class HasAudience(Row):
    """Something that may be made in private, and then stays with those who heard of it. The action fills this in."""

    __abstract__ = True

    audience: Mapped[Number] = mapped_column(default=PUBLIC, kw_only=True)

    @property
    def is_private(self) -> bool:
        return self.audience != PUBLIC


class HasVenue(HasAudience):
    """The same, with the channel where it was posted, so that what follows from it is posted there too."""

    __abstract__ = True

    channel_id: Mapped[int | None] = mapped_column(default=None, info=LOCAL, kw_only=True)
