"""Reads the name of the champion to whom a player hands an order."""

from collections.abc import Collection

from bot.services.spine.context import Context, Ref, named
from bot.services.table import roster
from bot.store.models.characters import Character
from rules import names, new_names
from rules.errors import Refusal


def of_the_player(ctx: Context, member_id: int | None) -> list[Character]:
    return [each for each in ctx.all(Character, member_id=member_id) if not each.is_pc and each.in_play]


def is_nobody(ctx: Context, character: Character, typed: str | None) -> bool:
    """Whether what was typed for a champion, such as “none” or “me”, says that the character acts in person."""
    name = typed or ""
    says_so = names.means_nothing(name) or names.key(name) in ("me", "myself")
    return says_so and not named(of_the_player(ctx, character.member_id), name)


def read(
    ctx: Context, character: Character, typed: str | None, named_before: Collection[str] = ()
) -> tuple[str, Character | None]:
    """Reads a champion's name, and returns it with their sheet if the player runs one.

    A name in `named_before` is not checked again for being a slip.
    """
    name = new_names.tidy(typed, "A champion's name") if typed else ""
    if is_nobody(ctx, character, typed):
        return "", None
    if own := named(of_the_player(ctx, character.member_id), name):
        return own.name, own
    in_play = [each for each in ctx.all(Character, member_id=character.member_id) if each.in_play]
    if pc := named(in_play, name):
        raise Refusal(f"{pc.name} is the player's own character, and a champion is someone else.")
    if name and name not in named_before:
        new_names.check_is_new("champion", name, (each.name for each in of_the_player(ctx, character.member_id)))
    return str(name), None


def suggest(ctx: Context, character: Ref | None = None) -> list[str]:
    member_id = roster.mine(ctx, character).member_id or ctx.member_id
    return [each.name for each in of_the_player(ctx, member_id)]
