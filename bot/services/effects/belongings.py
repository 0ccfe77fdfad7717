"""Finds the item, trait or spell that an `item` or `lose` effect names, even if it is typed in the plural."""

from bot.services.economy import holdings
from bot.services.effects import numbers
from bot.services.effects.numbers import EffectTextError
from bot.services.games.registry import game
from bot.services.spine.context import Context, named
from bot.services.table import items, traits
from bot.store.models.characters import Character
from bot.store.models.traits import Trait
from rules import stats
from rules.effects.values import LoseItem


def stack_name(ctx: Context, character: Character, typed: str) -> str:
    """The name of the carried item that is meant, or else the name as typed.

    `Arrows` are more of the `Arrow` that they carry, and the other way round.
    """
    other_number = typed[:-1] if typed[-1] in "sS" else f"{typed}s"
    for spelling in (typed, other_number):
        if item := items.carried(ctx, character, spelling):
            return item.name
    return typed


def carries(ctx: Context, character: Character, typed: str) -> bool:
    return items.carried(ctx, character, stack_name(ctx, character, typed)) is not None


def spell_in(typed: str) -> str:
    """The spell that "lose spell Firebolt" or "lose Firebolt" would name."""
    return stats.after("spell", typed) or typed


def knows_spell(ctx: Context, character: Character, name: str) -> bool:
    magic = game(ctx).magic
    return magic is not None and magic.knows(ctx, character, name)


def trait_meant(ctx: Context, character: Character, typed: str) -> Trait | None:
    """The talent or condition of that name, unless they carry an item that is called the same."""
    if carries(ctx, character, typed):
        return None
    return traits.borne(ctx, character, stats.after("condition", typed) or stats.after("talent", typed) or typed)


def check_is_gear(ctx: Context, character: Character, lost: LoseItem) -> None:
    """Refuses with the right way to write it, if an item that they do not carry has the name of something else."""
    if holding := named(holdings.of(ctx, character), lost.name):
        raise EffectTextError(f"{holding.name} is a holding. Write “lose holding {holding.name}”.")
    if numbers.place_if_known(ctx, character, lost.name):
        raise EffectTextError(
            f"{character.name} carries no “{lost.name}”. For the number, write “{lost.name} -{lost.quantity}”."
        )
