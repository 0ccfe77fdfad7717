"""Loads a battle's armies as they stand this round, and decides who may give their orders."""

from dataclasses import dataclass

from bot.services.spine.context import Context
from bot.services.table import battlefield
from bot.store.models.battles import Battle, BattlePlan, Commander
from rules.errors import Refusal
from rules.war.troops import Side, Unit, standing


@dataclass(frozen=True)
class Army:
    """One commander in a battle, with their units and their sealed orders for this round."""

    commander: Commander
    name: str
    # The player who gives its orders. With none, or one who is outside a private battle, the GM does.
    member_id: int | None
    units: list[Unit]
    plan: BattlePlan | None
    # Whether the round waits for its stance or, if it has no troops, for its hero's action.
    undecided: bool

    @property
    def id(self) -> int:
        return self.commander.id

    @property
    def side(self) -> Side:
        return self.commander.side

    @property
    def can_fight(self) -> bool:
        return standing(self.units) > 0


def load(ctx: Context, battle: Battle) -> list[Army]:
    """Load the armies of both sides."""
    plans = {plan.commander_id: plan for plan in ctx.all(BattlePlan, battle_id=battle.id, round=battle.round)}
    undecided = battlefield.undecided(ctx, battle)
    armies = []
    for commander in battlefield.commanders(ctx, battle):
        leader = battlefield.leader(ctx, commander)
        army = Army(
            commander=commander,
            name=leader.name if leader else commander.name,
            member_id=battlefield.player_of(ctx, battle, commander),
            units=[unit for unit in battle.units if unit.commander == commander.id],
            plan=plans.get(commander.id),
            undecided=commander in undecided,
        )
        armies.append(army)
    return armies


def names_of(armies: list[Army]) -> dict[int, str]:
    return {each.id: each.name for each in armies}


def _run_by_the_gm(everyone: list[Army]) -> list[Army]:
    """Pick the armies that no player runs. If some are on a side with no players, pick only those."""
    npcs = [each for each in everyone if each.can_fight and each.member_id is None]
    sides_with_players = {each.side for each in everyone if each.member_id}
    opponents = [each for each in npcs if each.side not in sides_with_players]
    return opponents or npcs


def commanded(ctx: Context, battle: Battle, commander_id: int = 0) -> list[Army]:
    """Find the armies that an order is for: the one named, or else the caller's, which must be on one side.

    A GM may name any.
    """
    everyone = load(ctx, battle)
    fighting = [each for each in everyone if each.can_fight]
    if commander_id:
        found = [each for each in fighting if each.id == commander_id]
        found = [each for each in found if ctx.is_gm or each.member_id == ctx.member_id]
    else:
        found = _run_by_the_gm(everyone) if ctx.is_gm else []
        if not found:
            found = [each for each in fighting if each.member_id == ctx.member_id]
    if not found:
        advice = " To give a player's orders for them, press Details." if ctx.is_gm else ""
        there = "there " if commander_id else ""
        raise Refusal(f"You have no troops {there}to command in this battle.{advice}")
    if len({each.side for each in found}) > 1:
        raise Refusal("You command on both sides, so no stance was set. Press Details, and choose for each commander.")
    return found
