"""The table of Realm's attacks, which are kept so that fate or a dispel can amend them."""

from typing import ClassVar, Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Count, Json, Name, Row, refers
from bot.store.models.declared import GMS_ONLY
from rules.realm.combat import Damage, FortitudeRoll


class Blow(Row):
    """One attack in Realm, with its inputs and what it did, so that fate or a dispel can amend it by the difference."""

    __tablename__ = "blows"
    declared = GMS_ONLY
    __table_args__ = (
        refers("attacker_id", "characters"),
        refers("target_id", "characters"),
        Index(None, "campaign_id", "target_id"),
    )
    noun: ClassVar[str] = "attack"

    attacker_id: Mapped[Count | None]
    target_id: Mapped[Count]
    damage: Mapped[Damage] = mapped_column(Json(Damage))
    weapon_id: Mapped[Count | None] = mapped_column(default=None)
    # What was checked to hit. A spell or flat damage has none.
    stat: Mapped[Name] = mapped_column(default="")
    landed: Mapped[bool] = mapped_column(default=False)
    # The target's wounds as it landed, which show what had been healed of earlier blows.
    wounds_before: Mapped[Count] = mapped_column(default=0)
    wounds_taken: Mapped[Count] = mapped_column(default=0)
    # Whether it took the target's last wound.
    felled: Mapped[bool] = mapped_column(default=False)
    fortitude: Mapped[FortitudeRoll | None] = mapped_column(Json(FortitudeRoll), default=None)
    # The fate die that the target burnt to live through it.
    burnt: Mapped[Literal["none", "ready", "exhausted"]] = mapped_column(default="none")
