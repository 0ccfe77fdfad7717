"""The tables of major battles.

Orders and heroes' actions are rows of their own, so that undo sees each commander's as unrelated.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal

from sqlalchemy import Index, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from bot.store.models.audiences import HasVenue
from bot.store.models.base import Count, Json, Moment, Name, Named, Row, refers
from bot.store.models.declared import GMS_ONLY, TableMetadata
from bot.store.models.domains import Domain
from bot.store.models.effects import Effects
from rules.war.battle import Round, Victor
from rules.war.orders import Stance, WingModifier
from rules.war.troops import March, Side, Unit, Wing

Stances = Mapping[Wing, Stance]
_ON_THE_BOARD = TableMetadata(seen_by="gms", on_sheet=False, boards=("battle",))


class Battle(Named, HasVenue):
    """A major battle, with both sides' units as they now stand."""

    __tablename__ = "battles"
    declared = TableMetadata(seen_by="gms", on_sheet=False, boards=("battle",), notice="battle")
    noun: ClassVar[str] = "battle"

    since: Mapped[Moment]
    # The one that is to be fought next.
    round: Mapped[Count] = mapped_column(default=1)
    open: Mapped[bool] = mapped_column(default=True)
    units: Mapped[tuple[Unit, ...]] = mapped_column(Json(tuple[Unit, ...]), default=())
    edges: Mapped[tuple[WingModifier, ...]] = mapped_column(Json(tuple[WingModifier, ...]), default=())
    # Set when the fighting is over. The battle stays open until the GM has confirmed its aftermath.
    victor: Mapped[Literal["", Victor]] = mapped_column(default="")
    spoils: Mapped[Effects] = mapped_column(Json(Effects), default=())


class Commander(Named):
    """A member of one side in a battle: a character, with a domain's troops or none, or a band that is only a name."""

    __tablename__ = "commanders"
    declared = GMS_ONLY
    __table_args__ = (
        refers("battle_id", "battles"),
        refers("character_id", "characters"),
        refers("domain_id", "domains"),
    )
    noun: ClassVar[str] = "commander"

    battle_id: Mapped[Count]
    side: Mapped[Side]
    character_id: Mapped[Count | None] = mapped_column(default=None)
    # Whose payroll the men are on. Whoever holds it commands them.
    domain_id: Mapped[Count | None] = mapped_column(default=None)

    def fits(self, session: Session) -> bool:
        """Whether the domain still has enough men for this commander, since some may have gone to another battle."""
        if self.domain_id is None:
            return True
        battles = session.scalars(select(Battle).filter_by(campaign_id=self.campaign_id, open=True)).all()
        commanders = select(Commander).filter_by(campaign_id=self.campaign_id, domain_id=self.domain_id)
        in_battle = men_of(session.scalars(commanders), battles)
        domain = session.get_one(Domain, (self.campaign_id, self.domain_id))
        return all(in_battle[role] <= domain.staff.get(role, 0) for role in men_of([self], battles))


def men_of(commanders: Iterable[Commander], battles: Iterable[Battle]) -> Counter[str]:
    """How many men of each role these commanders have in these battles."""
    commander_ids = {commander.id for commander in commanders}
    men: Counter[str] = Counter()
    for battle in battles:
        for unit in battle.units:
            if unit.commander in commander_ids:
                men[unit.role] += unit.men
    return men


class BattlePlan(Row):
    """A commander's sealed orders for one round."""

    __tablename__ = "plans"
    declared = _ON_THE_BOARD
    __table_args__ = (
        refers("battle_id", "battles"),
        refers("commander_id", "commanders"),
        Index(None, "campaign_id", "battle_id", "round"),
    )
    noun: ClassVar[str] = "sealed orders"

    battle_id: Mapped[Count]
    commander_id: Mapped[Count]
    round: Mapped[Count]
    stances: Mapped[Stances] = mapped_column(Json(Stances), default_factory=dict)
    marches: Mapped[tuple[March, ...]] = mapped_column(Json(tuple[March, ...]), default=())

    def claims(self) -> set[str]:
        return {f"{self.commander_id}/{self.round}"}


class HeroAction(Row):
    """A hero's action in one round of a battle.

    What it does is read only when the round is fought, so that fate and dispels count.
    """

    __tablename__ = "feats"
    declared = _ON_THE_BOARD
    __table_args__ = (
        refers("battle_id", "battles"),
        refers("character_id", "characters"),
        refers("roll_id", "rolls"),
        refers("casting_id", "castings"),
        Index(None, "campaign_id", "battle_id", "round"),
    )
    noun: ClassVar[str] = "hero's action"

    battle_id: Mapped[Count]
    round: Mapped[Count]
    character_id: Mapped[Count]
    side: Mapped[Side]
    wing: Mapped[Wing]
    kind: Mapped[Literal["lead", "rally", "spell", "dispel"]]
    # How a check first came out. Where there is a roll that can be rerolled, that has the last word.
    passed: Mapped[bool] = mapped_column(default=False)
    roll_id: Mapped[Count | None] = mapped_column(default=None)
    casting_id: Mapped[Count | None] = mapped_column(default=None)

    def claims(self) -> set[str]:
        return {f"{self.battle_id}/{self.round}/{self.character_id}"}


class FoughtRound(Row):
    """The record of a round of battle that has been fought, with every die."""

    __tablename__ = "clashes"
    declared = GMS_ONLY
    __table_args__ = (refers("battle_id", "battles"),)
    noun: ClassVar[str] = "round of battle"

    battle_id: Mapped[Count]
    fought: Mapped[Round] = mapped_column(Json(Round))


class Death(Row):
    """A count of the people on a domain's payroll who have died. It is kept until a close has reported them."""

    __tablename__ = "deaths"
    declared = TableMetadata(seen_by="player", on_sheet=False, owner="domain_id")
    __table_args__ = (refers("domain_id", "domains"),)
    noun: ClassVar[str] = "line of the dead"

    domain_id: Mapped[Count]
    role: Mapped[Name]
    count: Mapped[Count]
    # The battle that they died in, if any.
    battle: Mapped[Name] = mapped_column(default="")
