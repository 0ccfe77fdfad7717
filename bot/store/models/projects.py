"""The table of projects, which are works that take months."""

from typing import ClassVar

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Count
from bot.store.models.characters import Belonging, on_a_sheet
from bot.store.models.declared import TableMetadata


class Project(Belonging):
    """A character's work that takes several months, with its progress and monthly cost."""

    __tablename__ = "projects"
    declared = TableMetadata(
        seen_by="player",
        on_sheet=False,
        owner="character_id",
        totals=("progress",),
        holds=lambda work: (
            work["progress"] == work["total"] or (work["progress"] < work["total"] and not work["closed"])
        ),
    )
    __table_args__ = on_a_sheet()
    noun: ClassVar[str] = "project"

    total: Mapped[Count]
    progress: Mapped[Count] = mapped_column(default=0)
    cost: Mapped[Count] = mapped_column(default=0)
    # Set by the close that reports it finished, which is the last to charge for it.
    closed: Mapped[bool] = mapped_column(default=False)
    paused: Mapped[bool] = mapped_column(default=False)
    # The progress that it makes by itself at each close.
    pace: Mapped[Count] = mapped_column(default=0)
