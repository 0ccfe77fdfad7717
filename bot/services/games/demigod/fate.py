"""Puts a rerolled pool's effects in place of the first roll's."""

from bot.services.games.demigod import contests, rolls, tasks
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.store.models.characters import Character
from bot.store.models.rolls import Result, Roll
from rules.demigod.rolls import PoolRoll


def amend(act: Action, character: Character, stored: Roll, first: Result) -> None:
    assert isinstance(first, PoolRoll)
    if stored.kind == "pool":
        rolls.amend(act, character, stored)
    elif stored.kind == "task":
        tasks.amend(act, character, stored, first)
    else:
        contests.amend(act, stored)


def overtaken(ctx: Context, stored: Roll) -> bool:
    if stored.kind == "pool":
        return False
    return tasks.overtaken(ctx, stored) if stored.kind == "task" else contests.overtaken(ctx, stored)
