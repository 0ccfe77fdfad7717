"""Works out who speaks in a post, and who makes its actions."""

from dataclasses import dataclass

from bot.services.spine.context import Context
from bot.services.spine.rooms import Room
from bot.services.table import roster
from bot.store.models.characters import Character
from bot.store.models.scenes import Presence
from rules import names, post_text


@dataclass(frozen=True)
class Voice:
    """The character whom a post stands under, and the one whose actions it has. Narration may have neither."""

    speaker: Character | None = None
    actor: Character | None = None
    # Whether the author said who it is. If not, another of theirs may make an action that only they can.
    is_named: bool = False


def characters_of(ctx: Context) -> list[Character]:
    """The caller's own characters, living or dead: those in play first, and of those the active PC."""
    theirs = [each for each in ctx.all(Character, member_id=ctx.member_id) if not each.retired]
    return sorted(theirs, key=lambda each: (each.in_play, each.is_pc, each.chosen), reverse=True)


def named(ctx: Context, name: str) -> Character | None:
    """The character of just that name, among those whom the caller runs."""
    if not name:
        return None
    run = roster.by_name(roster.visible(ctx) if ctx.is_gm else characters_of(ctx))
    return next((each for known, each in run.items() if names.key(known) == names.key(name)), None)


def of(ctx: Context, text: str, sent_as: str = "") -> tuple[Voice, str]:
    """The post's voice, and its text without a leading name. `sent_as` is the name that a proxy bot gave it.

    A GM who starts with the name of someone else's character is speaking to them. That stays narration, and only its
    actions are that character's.
    """
    name, rest = post_text.lead(text)
    character = named(ctx, name)
    if character is None:
        character, rest = named(ctx, sent_as), text
    if character is None:
        usual = None if ctx.is_gm else _usual(ctx)
        return Voice(usual, usual), text
    if character.member_id not in (None, ctx.member_id):
        return Voice(None, character, is_named=True), text
    return Voice(character, character, is_named=True), rest


def _usual(ctx: Context) -> Character | None:
    """The caller's character in this channel's scene, or else their active one."""
    theirs = characters_of(ctx)
    scene = Room(ctx).scene if len(theirs) > 1 else None
    in_the_scene = {each.character_id for each in ctx.all(Presence, scene_id=scene.id)} if scene else set()
    here = [each for each in theirs if each.id in in_the_scene]
    return next(iter(here or theirs), None)
