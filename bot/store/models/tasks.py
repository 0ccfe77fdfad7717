"""The table of Demigod's long-term tasks."""

from dataclasses import replace
from typing import ClassVar

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasAudience
from bot.store.models.base import Count, Json, Moment, Named, refers
from bot.store.models.declared import GMS_ONLY
from rules import names


class Task(Named, HasAudience):
    """A long-term task in Demigod, which gathers successes toward a total. It is for one character or for anyone."""

    __tablename__ = "tasks"
    declared = replace(GMS_ONLY, totals=("progress", "attempts"))
    __table_args__ = (refers("character_id", "characters"),)
    noun: ClassVar[str] = "task"

    total: Mapped[Count]
    since: Mapped[Moment]
    character_id: Mapped[Count | None] = mapped_column(default=None)
    progress: Mapped[Count] = mapped_column(default=0)
    # In a task for anyone, each player has this many, less the times that their member id is in `tried`.
    attempts: Mapped[Count] = mapped_column(default=0)
    tried: Mapped[tuple[int, ...]] = mapped_column(Json(tuple[int, ...]), default=())

    def claims(self) -> set[str]:
        return {names.key(self.name)}
