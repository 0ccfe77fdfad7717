"""The tables of a campaign's own wage chart, and of an uploaded one that waits for Confirm."""

from collections.abc import Mapping
from typing import ClassVar

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Json, Moment, Name, Row
from bot.store.models.declared import GMS_ONLY
from rules.economy.wages import Wage
from rules.war.troops import TroopProfile

Wages = tuple[Wage, ...]
# By a role's key, where the GM has given one. Other roles have the rulebook's, or none.
Profiles = Mapping[Name, TroopProfile]


class WageChart(Row):
    """A campaign's own wage chart. Without one, the rulebook's is used."""

    __tablename__ = "wage_charts"
    declared = GMS_ONLY

    wages: Mapped[Wages] = mapped_column(Json(Wages))
    profiles: Mapped[Profiles] = mapped_column(Json(Profiles), default_factory=dict)

    def claims(self) -> set[str]:
        return {"chart"}


class UploadedChart(Row):
    """An uploaded wage chart that has been read and shown, and waits for Confirm."""

    __tablename__ = "uploaded_charts"
    declared = GMS_ONLY
    journaled: ClassVar[bool] = False
    noun: ClassVar[str] = "uploaded chart"

    wages: Mapped[Wages] = mapped_column(Json(Wages))
    at: Mapped[Moment]
    profiles: Mapped[Profiles] = mapped_column(Json(Profiles), default_factory=dict)
