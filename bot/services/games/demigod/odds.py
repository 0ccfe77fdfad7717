"""`/odds` for pools. A player learns nothing here that the cards have not already shown."""

from collections.abc import Mapping
from fractions import Fraction

from bot.services.games.demigod import contests
from bot.services.games.demigod import rolls as pools
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Shown
from bot.services.table import roster
from bot.services.table.rolling import Ask
from bot.store.models.demigod import Contest
from rules.demigod import odds
from rules.demigod.rolls import MAX_POOL, Pool
from rules.errors import Refusal, within


class ContestOdds(Shown):
    pool: Pool
    against: str
    defense: int
    victories: Mapping[int, Fraction]


def _bare(text: str) -> int | None:
    """A pool given as a number of dice."""
    digits = text.strip().lower().removesuffix("dice").removesuffix("d10").strip()
    return within("A pool", int(digits), 0, MAX_POOL) if digits.isdecimal() and len(digits) < 7 else None


def chances(seat: Seat, ref: Ref | None, ask: Ask) -> Shown:
    who, lost = "", 0
    if (size := _bare(ask.what)) is not None:
        pool = Pool("Pool", size, modifiers=ask.modifiers)
    else:
        character = roster.mine(seat, ref)
        who, lost = character.name, pools.penalty(seat, character)
        pool = pools.conditioned(seat, character, pools.pool_of(seat, character, ask.what, ask.modifiers))
    if not ask.against:
        return pools.pool_odds(who, pool, pools.difficulty_of(ask), lost)
    name, defense = _defense(seat, ask.against, pool)
    attack = within("A pool", pool.size, 0, MAX_POOL)
    return ContestOdds(pool, name, defense, odds.contest(attack, defense, lost, seat.settings.empty_tie))


def _defense(seat: Seat, typed: str, pool: Pool) -> tuple[str, int]:
    if (size := _bare(typed)) is not None:
        return "", size
    target = roster.find(seat, typed)
    roster.check_within_reach(seat, target)
    if pool.attribute == "Pool":
        raise Refusal("Name the attribute that attacks, so that I know how they would resist.")
    against = contests.attack_type(pool)
    if seat.runs(target):
        return target.name, pools.conditioned(seat, target, contests.usual_defense(seat, target, against)).size
    for contest in [] if target.hidden else seat.query(Contest, Contest.target_id == target.id, newest=50):
        if contest.defense and contest.shown and contests.attack_type(contest.attack.pool) == against:
            return target.name, contest.defense.pool.ranks
    raise Refusal(f"No card has shown how {target.name} resists {against} attacks. Give a number of dice instead.")
