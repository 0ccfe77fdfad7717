"""The tables of scenes, who is in them, and who has acted."""

from typing import ClassVar, Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasAudience
from bot.store.models.base import LOCAL, Count, Moment, Named, Row, refers
from bot.store.models.declared import TableMetadata


class Scene(Named):
    """A fight or other encounter that is played in rounds in one channel."""

    __tablename__ = "scenes"
    declared = TableMetadata(seen_by="gms", on_sheet=False, boards=("scene",), notice="scene")
    __table_args__ = (Index(None, "campaign_id", "open"),)
    noun: ClassVar[str] = "scene"

    round_began: Mapped[Moment]
    channel_id: Mapped[int | None] = mapped_column(default=None, info=LOCAL)
    round: Mapped[Count] = mapped_column(default=1)
    open: Mapped[bool] = mapped_column(default=True)
    initiative: Mapped[bool] = mapped_column(default=False)
    # Once it has been played in a private place, it is only for the players who are in it.
    private: Mapped[bool] = mapped_column(default=False)


class Presence(Row):
    """The record that a character is in an open scene."""

    __tablename__ = "presences"
    declared = TableMetadata(
        seen_by="gms", on_sheet=False, boards=("scene",), bound_by={"character_id": ("retirement",)}
    )
    __table_args__ = (refers("scene_id", "scenes"), refers("character_id", "characters"))

    scene_id: Mapped[Count]
    character_id: Mapped[Count]
    defeated: Mapped[bool] = mapped_column(default=False)
    cursing: Mapped[bool] = mapped_column(default=False)

    def claims(self) -> set[str]:
        return {str(self.character_id)}


class Sighting(Named, HasAudience):
    """The record that an audience saw an NPC, under this name, in a scene or battle that is no longer before them."""

    __tablename__ = "sightings"
    declared = TableMetadata(seen_by="gms", on_sheet=False, shared=True)
    __table_args__ = (refers("character_id", "characters"),)
    noun: ClassVar[str] = "sighting"

    character_id: Mapped[Count]


class Move(Row):
    """An action that a character spent, skipped or was granted in a round of a scene.

    Each is a row of its own, so that undo sees unrelated moves as unrelated.
    """

    __tablename__ = "moves"
    declared = TableMetadata(seen_by="gms", on_sheet=False, boards=("scene",))
    __table_args__ = (
        refers("scene_id", "scenes"),
        refers("character_id", "characters"),
        Index(None, "campaign_id", "scene_id", "round"),
    )

    scene_id: Mapped[Count]
    round: Mapped[Count]
    character_id: Mapped[Count]
    kind: Mapped[Literal["act", "spell", "skip", "grant"]]
    # Which of the character's actions this round it is.
    nth: Mapped[Count]

    def claims(self) -> set[str]:
        return {f"{self.scene_id}/{self.round}/{self.character_id}/{self.kind == 'grant'}/{self.nth}"}
