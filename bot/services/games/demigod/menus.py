"""The pools that a character can roll or attack with, each with its odds and the last choice first."""

from bot.services.games.demigod import rolls as pools
from bot.services.games.demigod import sheet as sheets
from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice, last_used_first
from bot.services.table import recent_choices
from bot.store.models.characters import Character
from bot.store.models.goals import Contest
from rules import names
from rules.demigod import odds
from rules.demigod.contests import ATTACKS
from rules.demigod.rolls import MAX_POOL, Pool


def _odds(ctx: Context, character: Character, pool: Pool) -> str:
    """Describes a pool's odds at the number of successes that is about even, since nearly any pool gets one."""
    size = min(pools.with_traits(ctx, character, pool).size, MAX_POOL)
    needed = max(1, size // 2)
    chance = names.percent(odds.at_least(size, needed, pools.curse_penalty(ctx, character)))
    return f"{names.count(size, 'die', 'dice')} · {chance} for {names.count(needed, 'success', 'successes')}"


def _choices(ctx: Context, character: Character, attacking: bool) -> list[Choice]:
    demigod = sheets.load(ctx, character)
    choices = []
    for pool in demigod.pools():
        about = _odds(ctx, character, pool)
        if attacking:
            about += f" · {ATTACKS[pool.attribute]}"
        choices.append(Choice(pool.name, about, private=pool.ability in demigod.secrets))
    return choices


def rolls(ctx: Context, character: Character) -> list[Choice]:
    choices = _choices(ctx, character, attacking=False)
    for rolled, audience in recent_choices.recent(ctx, pools.PoolRolled):
        if rolled.who == character.name and rolled.roll:
            return recent_choices.last_roll_first(ctx, choices, rolled.roll.pool.name, audience)
    return last_used_first("", choices)


def attacks(ctx: Context, attacker: Character) -> tuple[list[Choice], int | None]:
    """The pools that the character can attack with, and the id of their last target."""
    choices = _choices(ctx, attacker, attacking=True)
    latest = ctx.query(Contest, Contest.attacker_id == attacker.id, newest=1)
    if not latest:
        return last_used_first("", choices), None
    last = latest[0]
    return recent_choices.attacks_by_last_use(ctx, attacker, choices, last.attack.pool.name, last.id), last.target_id
