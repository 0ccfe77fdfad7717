"""Applies a Demigod reroll, replacing the first roll's effects with the new one's."""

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
    """Whether so much has happened since the roll that the GM must allow a reroll."""
    if stored.kind == "pool":
        return False
    if stored.kind == "task":
        return tasks.overtaken(ctx, stored)
    return contests.overtaken(ctx, stored)
