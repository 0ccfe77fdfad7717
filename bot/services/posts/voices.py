"""Works out who speaks in a post, and who makes its actions."""

import re
from dataclasses import dataclass
from itertools import takewhile

from bot.services.spine.context import Context
from bot.services.spine.rooms import Room
from bot.services.table import roster
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.posts import PostAction
from bot.store.models.scenes import Presence
from rules import names, notation, post_text
from rules.errors import Refusal
from rules.post_text import Bracket

_MENTION = re.compile(r"<@!?([0-9]+)>")


@dataclass(frozen=True)
class Voice:
    """The character whom a post stands under, and the one whose actions it has. Narration may have neither."""

    speaker: Character | None = None
    actor: Character | None = None
    # Whether the author said who it is.
    is_named: bool = False


def _run(ctx: Context) -> dict[str, Character]:
    """The characters whom the caller runs, by the keys of their names."""
    run = roster.by_name(roster.visible(ctx) if ctx.is_gm else roster.own_with_champions(ctx))
    return {names.key(name): character for name, character in run.items()}


def named(ctx: Context, name: str) -> Character | None:
    """The character of just that name, with or without a “the”, among those whom the caller runs."""
    if not name:
        return None
    run, key = _run(ctx), names.key(name)
    return run.get(key) or run.get(key.removeprefix("the "))


def behind_a_proxy(ctx: Context, sent_as: str) -> Character | None:
    """The character whom a repost is under. PluralKit may put a tag after the name, as in `Ogre | Marches`."""
    words = sent_as.split()
    for count in range(len(words), 0, -1):
        is_a_tag = count == len(words) or not words[count][0].isalnum()
        if is_a_tag and (character := named(ctx, " ".join(words[:count]))):
            return character
    return None


def of(ctx: Context, text: str, sent_as: str = "") -> tuple[Voice, str]:
    """The post's voice, and its text without a leading name. `sent_as` is the name that a proxy bot gave it.

    A GM who starts with the name of someone else's character is speaking to them. That stays narration, and only its
    actions are that character's.
    """
    name, rest = post_text.lead(text)
    character = named(ctx, name)
    if character is None:
        character, rest = behind_a_proxy(ctx, sent_as), text
    if character is None:
        usual = None if ctx.is_gm else _usual(ctx)
        return Voice(usual, usual), text
    if character.member_id not in (None, ctx.member_id):
        return Voice(None, character, is_named=True), text
    return Voice(character, character, is_named=True), rest


def _last_named(ctx: Context, bracket: Bracket) -> Character | None:
    return next(filter(None, (named(ctx, name) for name in bracket.leads)), None)


def actions_in(ctx: Context, voice: Voice, text: str) -> list[PostAction]:
    """Each action with who makes it. A name that leads a later line takes over from there."""
    actions = []
    for bracket in post_text.brackets(text):
        later = _last_named(ctx, bracket)
        actor = later or voice.actor
        is_named = voice.is_named or later is not None
        actions.append(PostAction(bracket.words, actor.id if actor else None, is_named, bracket.in_a_spoiler))
    return actions


def _misspelled(ctx: Context, name: str, or_shortened: bool) -> Character | None:
    """The caller's character whose name this is a slip for or another form of, unless it is someone else's own."""
    key = names.key(name)
    if any(names.key(each.name) == key for each in roster.visible(ctx)):
        return None
    near = (each for known, each in _run(ctx).items() if known[:1] == key[:1] and names.edit_distance(known, key) == 1)
    longer = (each for known, each in _run(ctx).items() if or_shortened and names.is_a_form_of(name, known))
    return next(near, None) or next(longer, None)


def check_names(ctx: Context, voice: Voice, text: str) -> None:
    """Refuses an action under a misspelled or shortened name, which would otherwise fall to another character."""
    for bracket in post_text.brackets(text):
        for name in takewhile(lambda each: not named(ctx, each), bracket.leads):
            # Plain dice are the same whoever rolls them, and may stand under any label, such as "Storm:".
            meant = _misspelled(ctx, name, or_shortened=not notation.looks_like_dice(bracket.words))
            if meant and meant is not (_last_named(ctx, bracket) or voice.actor):
                raise Refusal(f"There is no character called “{name}”. Did you mean {meant.name}?")


def without_mentions(ctx: Context, text: str) -> str:
    """Puts their PC's name in the place of each mention, so that a post names no Discord user."""

    def name(mention: re.Match[str]) -> str:
        member = next((each for each in ctx.all(Member) if str(each.user_id) == mention[1]), None)
        pcs = [each for each in roster.run_by(ctx, member.id) if each.is_pc] if member else []
        if pcs:
            return pcs[0].name
        return "the GM" if member and member.is_gm else "someone"

    return _MENTION.sub(name, text)


def _usual(ctx: Context) -> Character | None:
    """The caller's character in this channel's scene, or else their active one."""
    theirs = roster.own_with_champions(ctx)
    scene = Room(ctx).scene if len(theirs) > 1 else None
    in_the_scene = {each.character_id for each in ctx.all(Presence, scene_id=scene.id)} if scene else set()
    here = [each for each in theirs if each.id in in_the_scene]
    return next(iter(here or theirs), None)
