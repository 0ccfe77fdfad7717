"""`/odds` for pools. A player learns nothing here that the cards have not already shown."""

from collections.abc import Mapping
from fractions import Fraction

from bot.services.games.demigod import contests
from bot.services.games.demigod import rolls as pools
from bot.services.spine.context import Context, Ref
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster
from bot.services.table.sheet_rolls import SheetRollRequest
from bot.store.models.goals import Contest
from rules.demigod import odds
from rules.demigod.rolls import MAX_POOL, Pool
from rules.errors import Refusal, within


class ContestOdds(ViewModel):
    """The chance of each number of victories, for a pool against a defense."""

    pool: Pool
    against: str
    defense: int
    victories: Mapping[int, Fraction]


def _bare(text: str) -> int | None:
    """Reads a pool that is given as a number of dice. None if the text is something else."""
    digits = text.strip().lower().removesuffix("dice").removesuffix("d10").strip()
    if not digits.isdecimal() or len(digits) >= 7:
        return None
    return within("A pool", int(digits), 0, MAX_POOL)


def chances(ctx: Context, ref: Ref | None, ask: SheetRollRequest) -> ViewModel:
    who = ""
    lost = 0
    if (size := _bare(ask.what)) is not None:
        pool = Pool("Pool", size, modifiers=ask.modifiers)
    else:
        character = roster.mine(ctx, ref)
        who = character.name
        lost = pools.curse_penalty(ctx, character)
        pool = pools.with_traits(ctx, character, pools.pool_of(ctx, character, ask.what, ask.modifiers))
    if not ask.against:
        return pools.pool_odds(who, pool, pools.difficulty_of(ask), lost)
    name, defense = _defense(ctx, ask.against, pool)
    attack = within("A pool", pool.size, 0, MAX_POOL)
    return ContestOdds(pool, name, defense, odds.contest(attack, defense, lost, ctx.settings.empty_tie))


def _defense(ctx: Context, typed: str, pool: Pool) -> tuple[str, int]:
    """The defender's name and the size of their pool, as far as the caller may know it."""
    if (size := _bare(typed)) is not None:
        return "", size
    target = roster.find(ctx, typed)
    roster.check_within_reach(ctx, target)
    if pool.attribute == "Pool":
        raise Refusal("Name the attribute that attacks, so that I know how they would resist.")
    against = contests.attack_type(pool)
    if ctx.runs(target):
        return target.name, pools.with_traits(ctx, target, contests.usual_defense(ctx, target, against)).size
    if not target.hidden:
        for contest in ctx.query(Contest, Contest.target_id == target.id, newest=50):
            if contest.defense and contest.shown and contests.attack_type(contest.attack.pool) == against:
                return target.name, contest.defense.pool.ranks
    raise Refusal(f"No card has shown how {target.name} resists {against} attacks. Give a number of dice instead.")
