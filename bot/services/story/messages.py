"""Takes an ordinary message into the story, and makes its actions."""

import sys
import zlib
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from bot.services import jobs
from bot.services.posts import actions, posts, voices
from bot.services.posts.posts import MAX_POST
from bot.services.posts.voices import Voice
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.reply import Outcome
from bot.services.spine.visit import Visit
from bot.services.story import refusals
from bot.services.table import roster
from rules import names, post_text
from rules.errors import Refusal


@dataclass(frozen=True)
class Message:
    """An ordinary message, as plain data. Its author and its channel are the caller's."""

    id: int
    text: str
    # A checksum of its text as Discord has it, which tells an edit from a pin or a link's preview.
    digest: int
    at: datetime
    # The name that a proxy bot has sent it under.
    sent_as: str = ""

    @cached_property
    def story(self) -> str:
        """The part of its text that is in character."""
        return post_text.in_character(names.cut(names.prose(self.text, sys.maxsize), MAX_POST))

    @property
    def name_digest(self) -> int:
        """A checksum of the name that it is led by or sent under."""
        name, _ = post_text.lead(self.story)
        return zlib.crc32(names.key(name or self.sent_as).encode())


class ActionsRefused(Refusal):
    """The refusal of a message's actions. The message is then taken again, with this as its `cause`."""


def is_at_the_table(ctx: Context) -> bool:
    return ctx.is_gm or bool(roster.own_with_champions(ctx))


def hear(visit: Visit, message: Message, cause: str = "") -> Outcome:
    """Takes a message from one of the story's channels, unless it is an onlooker's or has been taken before."""
    campaign = visit.here()
    if campaign is None:
        return Outcome()
    since = [campaign.story_channels[each] for each in visit.caller.places[:2] if each in campaign.story_channels]
    if not since or message.id < min(since):
        return Outcome()
    campaign.story_read = max(campaign.story_read, visit.caller.interaction_id or 0)
    if campaign.archived or visit.is_a_repeat or not message.story or not is_at_the_table(visit.context(campaign)):
        return Outcome()
    act = visit.begin(campaign)
    take(act, message, cause)
    return jobs.conclude(act)


def read(ctx: Context, message: Message) -> tuple[Voice, str]:
    """The message's voice, and its text as a post has it."""
    voice, text = voices.of(ctx, voices.without_mentions(ctx, message.story), message.sent_as)
    return voice, actions.without_known_names(ctx, voice, text)


def unmade(words: str) -> str:
    """Double brackets in a post are actions that were made, which the chronicle leaves to their results."""
    return f"[{words}]"


def _keep(act: Action, message: Message, voice: Voice, text: str) -> None:
    """Keeps the message as a post, unless its author has opted out."""
    if act.member.opted_out:
        return
    post = posts.keep(act, voice.speaker, text)
    post.is_ordinary = True
    post.name_digest = message.name_digest if voice.is_named else 0
    post.message_id, post.digest = message.id, message.digest
    act.entry.at = message.at
    act.campaign.follow_posts_in(act.caller.channel_id)


def take(act: Action, message: Message, cause: str) -> None:
    reader = act.as_a_reader()
    voice, text = read(reader, message)
    if cause:
        _keep(act, message, voice, post_text.replace_brackets(text, unmade))
        refusals.keep(act, message.id, message.digest, voices.actions_in(reader, voice, text), cause)
        act.campaign.follow_posts_in(act.caller.channel_id)
        return
    _keep(act, message, voice, text)
    try:
        actions.carry_out(act, voice, text)
    except Refusal as refusal:
        raise ActionsRefused(str(refusal)) from None


def keep_without_actions(act: Action, message: Message) -> None:
    _keep(act, message, *read(act.as_a_reader(), message))
