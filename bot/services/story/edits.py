"""Follows what becomes of a kept message: an edit, its deletion, or a proxy bot's repost of it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import select, union
from sqlalchemy.orm import Session

from bot.services import jobs
from bot.services.posts import posts
from bot.services.spine.context import Context
from bot.services.spine.reply import Outcome
from bot.services.spine.visit import Visit
from bot.services.story import messages, refusals, said
from bot.services.story.messages import Message
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.posts import Post, RefusedAction
from rules import post_text


def _listening(visit: Visit) -> list[Context]:
    """The guild's campaigns that have kept anything in this channel."""
    return [visit.context(each) for each in visit.members if visit.caller.channel_id in each.post_channels]


def following(visit: Visit, message_ids: Collection[int]) -> list[tuple[Context, Post]]:
    """The posts that follow these messages, each with its campaign."""
    return [(ctx, post) for ctx in _listening(visit) for post in ctx.query(Post, Post.message_id.in_(message_ids))]


def _as_its_author(ctx: Context, post: Post) -> Context:
    """A context for the post's author. An edit of a proxy bot's repost does not say who that is."""
    author = ctx.get(Member, post.member_id)
    return Context(ctx.session, replace(ctx.caller, user_id=author.user_id or 0), ctx.campaign, author)


def _with_new_actions_unmade(text: str, earlier: str) -> str:
    made = Counter(bracket.words for bracket in post_text.brackets(earlier))

    def marked(words: str) -> str | None:
        made[words] -= 1
        return None if made[words] >= 0 else messages.unmade(words)

    return post_text.replace_brackets(text, marked)


def _follow(ctx: Context, post: Post, message: Message) -> None:
    """Has the post follow this message. Its speaker changes only if a name has been added, changed or dropped."""
    ctx = _as_its_author(ctx, post)
    post.message_id = message.id
    if not message.story:
        posts.delete(ctx, [post])
        return
    voice, text = messages.read(ctx, message)
    if post.name_digest and post.name_digest == message.name_digest:
        if post.character_id and not voice.is_named:
            # They have since been renamed, retired or handed on.
            _, text = post_text.lead(text)
    elif voice.is_named or post.name_digest:
        post.name_digest = message.name_digest if voice.is_named else 0
        posts.change_speaker(ctx, post, voice.speaker)
    if post.text or not message.sent_as:
        text = _with_new_actions_unmade(text, post.text)
    posts.edit(ctx, post, text)
    post.digest = message.digest


def edited(visit: Visit, message: Message) -> Outcome:
    """An edit changes the words, and never rolls."""
    for ctx in _listening(visit):
        posts.forget_refusals(ctx, (RefusedAction.message_id == message.id) & (RefusedAction.digest != message.digest))
    for ctx, post in following(visit, [message.id]):
        if post.digest != message.digest:
            _follow(ctx, post, message)
    return Outcome()


def deleted(visit: Visit, message_ids: Collection[int]) -> Outcome:
    for ctx in _listening(visit):
        posts.forget_refusals(ctx, RefusedAction.message_id.in_(message_ids))
        ordinary = ctx.query(Post, Post.message_id.in_(message_ids))
        if kept := [*ordinary, *said.without_these_messages(ctx, message_ids)]:
            posts.delete(ctx, kept)
    return Outcome()


def reposted(visit: Visit, original_id: int, repost: Message) -> Outcome:
    """The post follows a proxy bot's repost from now on. If its original's deletion came first, its words come back."""
    for ctx in _listening(visit):
        for refused in refusals.of_message(ctx, original_id):
            refused.message_id, refused.digest = repost.id, repost.digest
    for ctx, post in following(visit, [original_id]):
        _follow(ctx, post, repost)
    return Outcome()


def sent_again(visit: Visit, deleted_ids: Collection[int], repost: Message) -> Outcome:
    """A proxy bot changes who speaks by sending the same words under another name, and deleting its first repost."""
    for ctx, post in following(visit, deleted_ids):
        if post.digest == repost.digest:
            _follow(ctx, post, repost)
    return Outcome()


def continued(visit: Visit, earlier_ids: Collection[int], repost: Message) -> Outcome:
    """Keeps a further part of a message that a proxy bot has split up. Its actions were made with the whole."""
    kept = following(visit, earlier_ids)
    if not (kept and repost.story) or visit.is_a_repeat:
        return Outcome()
    ctx, _ = kept[0]
    act = visit.begin(ctx.campaign)
    messages.keep_without_actions(act, repost)
    return jobs.conclude(act)


def digests(session: Session, guild_id: int, channel_id: int, before: int, most: int) -> list[tuple[int, int | None]]:
    """The id and checksum of a channel's newest messages, below an id, of which any words are held.

    One from /say has no checksum, since only the bot can edit it.
    """
    campaigns = select(Campaign.id).where(Campaign.guild_id == guild_id)
    kept, refused = (
        select(model.message_id, model.digest).where(
            model.campaign_id.in_(campaigns), model.channel_id == channel_id, model.message_id < before
        )
        for model in (Post, RefusedAction)
    )
    held = union(kept.where(Post.text != ""), refused).subquery()
    newest = select(held).order_by(held.c.message_id.desc()).limit(most)
    found: dict[int, int | None] = {
        each: None for each in said.message_ids(session, guild_id, channel_id) if each < before
    }
    found.update(session.execute(newest).all())
    return sorted(found.items(), reverse=True)[:most]
