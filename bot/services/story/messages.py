"""Takes an ordinary message into the story, and follows its edits, its deletion and a proxy bot's repost of it."""

import sys
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.services import jobs
from bot.services.posts import actions, posts, voices
from bot.services.posts.posts import MAX_POST
from bot.services.posts.voices import Voice
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.reply import Outcome
from bot.services.spine.view_models import Remark
from bot.services.spine.visit import Visit
from bot.services.story import refusals
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.characters import Character
from bot.store.models.posts import Post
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

    @property
    def story(self) -> str:
        """The part of its text that is in character."""
        return post_text.in_character(names.cut(names.prose(self.text, sys.maxsize), MAX_POST))


class ActionsRefused(Refusal):
    """The refusal of a message's actions. The message is then taken again, with this as its `cause`."""


def _is_at_the_table(ctx: Context) -> bool:
    return ctx.is_gm or bool(voices.characters_of(ctx))


def hear(visit: Visit, message: Message, cause: str = "") -> Outcome:
    """Takes a message from one of the story's channels, unless it is an onlooker's or has been taken before."""
    campaign = visit.here()
    if campaign is None:
        return Outcome()
    since = [campaign.story_channels[each] for each in visit.caller.places[:2] if each in campaign.story_channels]
    if not since or message.id < min(since):
        return Outcome()
    campaign.story_read = max(campaign.story_read, message.id)
    if campaign.archived or visit.is_a_repeat or not message.story or not _is_at_the_table(visit.context(campaign)):
        return Outcome()
    act = visit.begin(campaign)
    _take(act, message, cause)
    return jobs.conclude(act)


def _keep(act: Action, message: Message) -> tuple[Voice, str]:
    """Keeps the message as a post, unless its author has opted out. Gives its voice, and its text as it is kept."""
    reader = act.as_a_reader()
    voice, text = voices.of(reader, message.story, message.sent_as)
    text = actions.without_known_names(reader, voice, text)
    if not act.member.opted_out:
        post = posts.keep(act, voice.speaker, text)
        post.is_ordinary, post.message_id, post.digest = True, message.id, message.digest
        act.entry.at = message.at
        _listen_here(act)
    return voice, text


def _listen_here(ctx: Context) -> None:
    if ctx.caller.channel_id not in ctx.campaign.post_channels:
        ctx.campaign.post_channels += (ctx.caller.channel_id,)


def _take(act: Action, message: Message, cause: str) -> None:
    voice, text = _keep(act, message)
    if cause:
        refusals.keep(act, message.id, voice, text, cause)
        _listen_here(act)
        return
    try:
        actions.carry_out(act, voice, text)
    except Refusal as refusal:
        raise ActionsRefused(str(refusal)) from None


def check_adding(ctx: Context, author_id: int | None, sent_as: str) -> None:
    """Refuses unless the caller may add this author's message. One that a proxy bot sent has only a name."""
    if author_id is None and not (ctx.is_gm or voices.named(ctx, sent_as)):
        raise Refusal(f"That was sent as {names.cut(sent_as, names.MAX_NAME)}, who is not a character of yours.")
    if author_id not in (None, ctx.caller.user_id):
        ctx.need_gm("add someone else's message to the story")
    if ctx.campaign.archived:
        raise Refusal("This campaign is archived, so it can only be read. A GM can reopen it with /campaign archive.")


def add(visit: Visit, message: Message, cause: str = "") -> Outcome:
    """Add to story: takes one message as its author, wherever it is. One that is kept already is updated."""
    ctx = visit.context()
    if not _is_at_the_table(ctx):
        raise Refusal("Only what a campaign's GMs and players write is kept, and its author has no character here.")
    if kept := _kept(visit, [message.id]):
        edited(visit, message)
        return Outcome(private=[Remark(f"That was already in the story, as #{kept[0][1].entry}, and is up to date.")])
    if not message.story:
        raise Refusal("That message has no text in character, so there is nothing to add.")
    if visit.is_a_repeat:
        raise Refusal("That message has been read before, and is not taken twice. Write a new one.")
    act = visit.begin()
    number = act.number
    _take(act, message, cause)
    outcome = jobs.conclude(act)
    said = "Its author has opted out, so it is not kept." if act.member.opted_out else f"It is kept, as #{number}."
    if cause:
        return replace(outcome, private=[Remark(said), refusals.latest(act)])
    if post_text.brackets(actions.without_known_names(ctx, Voice(), message.story)):
        said += " What its brackets did is on its way."
    return replace(outcome, private=[Remark(said)])


def _kept(visit: Visit, message_ids: Collection[int]) -> list[tuple[Campaign, Post]]:
    """The posts that follow these messages, in whichever of the guild's campaigns has kept any in this channel."""
    found = []
    for campaign in visit.members:
        if visit.caller.channel_id in campaign.post_channels:
            found += [
                (campaign, each) for each in visit.context(campaign).query(Post, Post.message_id.in_(message_ids))
            ]
    return found


def _as_its_author(visit: Visit, campaign: Campaign, post: Post) -> Context:
    """A context for the post's author. An edit of a proxy bot's repost does not say who that is."""
    author = visit.context(campaign).get(Member, post.member_id)
    return Context(visit.session, replace(visit.caller, user_id=author.user_id or 0), campaign, author)


def _follow(ctx: Context, post: Post, message: Message) -> None:
    """Gives the post the message's words. It changes speaker only if the message names one."""
    if not message.story:
        posts.delete(ctx, [post])
        return
    voice, text = voices.of(ctx, message.story, message.sent_as)
    speaker = ctx.peek(Character, post.character_id)
    name, rest = post_text.lead(text)
    if speaker and not voice.is_named and names.key(name) == names.key(speaker.name):
        # They have since been retired or handed on.
        text = rest
    posts.edit(ctx, post, actions.without_known_names(ctx, voice, text), voice.speaker if voice.is_named else None)
    post.digest = message.digest


def edited(visit: Visit, message: Message) -> Outcome:
    """An edit changes the words, and never rolls."""
    for campaign, post in _kept(visit, [message.id]):
        if post.digest != message.digest:
            _follow(_as_its_author(visit, campaign, post), post, message)
    return Outcome()


def deleted(visit: Visit, message_ids: Collection[int]) -> Outcome:
    kept = _kept(visit, message_ids)
    for campaign in visit.members:
        if visit.caller.channel_id in campaign.post_channels:
            ctx = visit.context(campaign)
            refusals.forget(ctx, message_ids)
            if theirs := [post for each, post in kept if each is campaign]:
                posts.delete(ctx, theirs)
    return Outcome()


def reposted(visit: Visit, original_id: int, repost: Message) -> Outcome:
    """The post follows a proxy bot's repost from now on. If its original has just been deleted, its words come back."""
    for campaign, post in _kept(visit, [original_id]):
        post.message_id = repost.id
        _follow(visit.context(campaign), post, repost)
    if campaign_here := visit.here():
        refusals.move(visit.context(campaign_here), original_id, repost.id)
    return Outcome()


def continued(visit: Visit, earlier_id: int, repost: Message) -> Outcome:
    """Keeps a further part of a message that a proxy bot has split up. Its actions were made with the whole."""
    kept = _kept(visit, [earlier_id])
    if not (kept and repost.story) or visit.is_a_repeat:
        return Outcome()
    act = visit.begin(kept[0][0])
    _keep(act, repost)
    return jobs.conclude(act)


def digests(session: Session, guild_id: int, channel_id: int, before: int, most: int) -> list[tuple[int, int]]:
    """The id and checksum of the newest messages that are kept from a channel, below an id."""
    ours = Post.campaign_id.in_(select(Campaign.id).where(Campaign.guild_id == guild_id))
    kept = select(Post.message_id, Post.digest).where(ours, Post.channel_id == channel_id, Post.text != "")
    newest = kept.where(Post.message_id < before).order_by(Post.message_id.desc()).limit(most)
    return [(message_id or 0, digest) for message_id, digest in session.execute(newest)]
