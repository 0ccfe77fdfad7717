"""A battle's commanders as they stand this round, and who may give their orders."""

from dataclasses import dataclass

from bot.services.spine import hearing
from bot.services.spine.seat import Seat
from bot.services.table import battlefield
from bot.store.models.battles import Battle, Commander, Plan
from rules.errors import Refusal
from rules.war.troops import Side, Unit, standing


@dataclass(frozen=True)
class Army:
    commander: Commander
    name: str
    # The player who gives its orders. With none, or one who is outside a private battle, the GM does.
    member_id: int | None
    units: list[Unit]
    plan: Plan | None

    @property
    def id(self) -> int:
        return self.commander.id

    @property
    def side(self) -> Side:
        return self.commander.side

    @property
    def can_fight(self) -> bool:
        return standing(self.units) > 0

    @property
    def undecided(self) -> bool:
        return self.can_fight and not (self.plan and self.plan.stances)


def hears(seat: Seat, battle: Battle, member_id: int | None) -> bool:
    players = hearing.players_behind(seat, battle.audience)
    return players is None or member_id in players


def of(seat: Seat, battle: Battle) -> list[Army]:
    plans = {each.commander_id: each for each in seat.all(Plan, battle_id=battle.id, round=battle.round)}
    armies = []
    for each in battlefield.commanders(seat, battle):
        leader, units = battlefield.leader(seat, each), [unit for unit in battle.units if unit.commander == each.id]
        name, member_id = (leader.name, leader.member_id) if leader else (each.name, None)
        armies.append(
            Army(each, name, member_id if hears(seat, battle, member_id) else None, units, plans.get(each.id))
        )
    return armies


def names_of(armies: list[Army]) -> dict[int, str]:
    return {each.id: each.name for each in armies}


def commanded(seat: Seat, battle: Battle, commander_id: int = 0) -> list[Army]:
    """The one named, or else all of the caller's. A GM's are those whom no player runs, and they may name any."""
    fighting = [each for each in of(seat, battle) if each.can_fight]
    if commander_id:
        found = [each for each in fighting if each.id == commander_id]
        found = [each for each in found if seat.is_gm or each.member_id == seat.member_id]
    else:
        found = [each for each in fighting if seat.is_gm and each.member_id is None]
        found = found or [each for each in fighting if each.member_id == seat.member_id]
    if not found:
        advice = " To give a player's orders for them, press Details." if seat.is_gm else ""
        raise Refusal(f"You have no troops {'there ' if commander_id else ''}to command in this battle.{advice}")
    return found
