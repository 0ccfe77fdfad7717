"""Which wings of a battle a hero can lead or cast at, judged only by what their side knows."""

from bot.services.spine.context import Context
from bot.services.table.battlefield import HeroInBattle
from bot.store.models.battles import BattlePlan
from rules import names
from rules.errors import Refusal
from rules.war.battle import deployed
from rules.war.orders import RoundOrders
from rules.war.troops import WINGS, Side, Unit, Wing, enemy_of, in_wing, standing

# Among equals, the center comes first.
_CENTER_FIRST: tuple[Wing, ...] = ("center", "left", "right")


def _men_by_wing(units: tuple[Unit, ...], side: Side) -> dict[Wing, int]:
    """The side's men in each wing that has any."""
    men = {wing: standing(in_wing(units, side, wing).values()) for wing in WINGS}
    return {wing: count for wing, count in men.items() if count}


def to_lead(ctx: Context, post: HeroInBattle) -> dict[Wing, int]:
    """The wings of the hero's own side that have men, as its sealed orders would place them."""
    battle = post.battle
    plans = ctx.all(BattlePlan, battle_id=battle.id, round=battle.round)
    marches = tuple(march for plan in plans for march in plan.marches)
    own_units = [unit for unit in battle.units if unit.side == post.side]
    return _men_by_wing(deployed(own_units, RoundOrders(marches=marches), battle.round), post.side)


def to_cast_at(ctx: Context, post: HeroInBattle) -> list[Wing]:
    """The wings in which the enemy stands, the fullest first. Until any is in sight, those of the hero's own side."""
    men = _men_by_wing(post.battle.units, enemy_of(post.side)) or to_lead(ctx, post)
    wings = [wing for wing in _CENTER_FIRST if wing in men]
    return sorted(wings, key=lambda wing: -men[wing]) or ["center"]


def check_can_lead(ctx: Context, post: HeroInBattle, wing: Wing) -> None:
    if wing not in to_lead(ctx, post):
        raise Refusal(f"{post.hero.name}'s side has nobody on the {wing} to lead. Details has the wings that do.")


def aim_spell(ctx: Context, post: HeroInBattle, named: Wing | None) -> Wing:
    """The wing that a damaging spell is cast at: the one named, or else the fullest."""
    wings = to_cast_at(ctx, post)
    if named is None:
        return wings[0]
    if named not in wings:
        raise Refusal(f"No troops are in sight on the {named}. Cast at the {names.listed(wings, 'or')}.")
    return named
