"""Finds which of an option's suggestions are secret from the table, so that they can be marked as private."""

from collections.abc import Iterable

from bot.services.games.registry import (
    fights_of,
    rolls_of,
)
from bot.services.spine.context import Context
from bot.services.table import roster
from bot.store.models.abilities import Ability
from bot.store.models.goals import Goal
from bot.store.models.items import Item
from bot.store.models.spells import Spell, WizardSpell
from bot.store.models.tasks import Task
from bot.store.models.traits import Trait


def rolls(ctx: Context, character: str | None = None) -> set[str]:
    """The character's private skills and pools."""
    return rolls_of(ctx).private_choices(ctx, roster.mine(ctx, character))


def odds(ctx: Context, character: str | None = None) -> set[str]:
    return rolls(ctx, character) | spells(ctx, character)


def spells(ctx: Context, character: str | None = None) -> set[str]:
    wizard = roster.mine(ctx, character)
    taught = ctx.all(WizardSpell, character_id=wizard.id)
    private = {lore.spell_id for lore in taught if lore.is_private and wizard.has_a_player}
    return {spell.name for spell in ctx.all(Spell) if spell.id in private}


def trait_stats(ctx: Context, character: str | None = None) -> set[str]:
    """The private stats that a talent or condition could apply to.

    With nobody named, only the stats that every sheet has are suggested.
    """
    return rolls(ctx, character) if character else set()


def attacks(ctx: Context, character: str | None = None) -> set[str]:
    """The character's private weapons and pools."""
    choices, _ = fights_of(ctx).menu(ctx, roster.mine(ctx, character))
    return {each.value for each in choices if each.private}


def called_rolls(ctx: Context, character: str | None = None) -> set[str]:
    """The private rolls among those that the GM can call for.

    A call offers what everyone who is asked can roll, so it is enough to know what is private to the first.
    """
    return rolls_of(ctx).private_choices(ctx, roster.several(ctx, character)[0])


def items(ctx: Context, character: str | None = None) -> set[str]:
    return _private_among(ctx, character, Item)


def traits(ctx: Context, character: str | None = None) -> set[str]:
    return _private_among(ctx, character, Trait)


def abilities(ctx: Context, character: str | None = None) -> set[str]:
    return _private_among(ctx, character, Ability)


def ranks(ctx: Context, character: str | None = None) -> set[str]:
    """Each private ability with its next rank."""
    private = abilities(ctx, character)
    theirs = ctx.all(Ability, character_id=roster.mine(ctx, character).id)
    return {f"{each.name} {each.ranks + 1}" for each in theirs if each.name in private}


def tasks(ctx: Context) -> set[str]:
    return {task.name for task in ctx.all(Task) if task.is_private and ctx.sees(task.audience)}


def goals(ctx: Context, target: str | None = None) -> set[str]:
    """The names of the private goals that the caller can see.

    Many goals can share a name, which is no secret if any of them was set in the open.
    """
    going = ctx.all(Goal, won=False)
    public = {goal.name for goal in going if not goal.is_private}
    return {goal.name for goal in going if ctx.sees(goal.audience)} - public


def _private_among(ctx: Context, character: str | None, model: type[Item] | type[Trait] | type[Ability]) -> set[str]:
    owner = roster.mine(ctx, character)
    rows: Iterable[Item | Trait | Ability] = ctx.all(model, character_id=owner.id)
    return {row.name for row in rows if row.is_private and owner.has_a_player}
