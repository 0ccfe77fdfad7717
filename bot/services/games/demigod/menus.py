"""The pools that a character can roll or attack with, each with its odds and the last choice first."""

from bot.services.games.demigod import rolls as pools
from bot.services.games.demigod import sheet as sheets
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Choice, led_by
from bot.services.table import habits
from bot.store.models.characters import Character
from bot.store.models.demigod import Contest
from rules import names
from rules.demigod import odds
from rules.demigod.contests import ATTACKS
from rules.demigod.rolls import MAX_POOL, Pool


def _odds(seat: Seat, character: Character, pool: Pool) -> str:
    """At the number of successes that is about even, since nearly any pool gets one."""
    size = min(max(0, pools.conditioned(seat, character, pool).size), MAX_POOL)
    needed = max(1, size // 2)
    chance = names.percent(odds.at_least(size, needed, pools.penalty(seat, character)))
    return f"{names.count(size, 'die', 'dice')} · {chance} for {names.count(needed, 'success', 'successes')}"


def _choices(seat: Seat, character: Character, attacking: bool) -> list[Choice]:
    demigod = sheets.load(seat, character)
    return [
        Choice(
            pool.name,
            _odds(seat, character, pool) + (f" · {ATTACKS[pool.attribute]}" if attacking else ""),
            private=pool.ability in demigod.secrets,
        )
        for pool in demigod.pools()
    ]


def rolls(seat: Seat, character: Character) -> list[Choice]:
    choices = _choices(seat, character, False)
    for rolled, audience in habits.recent(seat, pools.PoolRolled):
        if rolled.who == character.name and rolled.roll:
            return habits.last_roll_first(seat, choices, rolled.roll.pool.name, audience)
    return led_by("", choices)


def attacks(seat: Seat, attacker: Character) -> tuple[list[Choice], int | None]:
    """And whom they last attacked."""
    choices = _choices(seat, attacker, True)
    for last in seat.query(Contest, Contest.attacker_id == attacker.id, newest=1):
        return habits.armed(seat, attacker, choices, last.attack.pool.name, last.id), last.target_id
    return led_by("", choices), None
