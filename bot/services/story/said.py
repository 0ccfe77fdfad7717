"""Finds the posts from /say by the messages that the bot sent for them, so that deleting one deletes its post."""

from collections.abc import Collection

from sqlalchemy import Text, or_, select, type_coerce
from sqlalchemy.orm import Session

from bot.services.posts import posts
from bot.services.spine.context import Context
from bot.store.models.campaigns import Campaign
from bot.store.models.outbox import Notice
from bot.store.models.posts import Post

# While a post is due to be sent again, it is the bot itself that deletes its messages.
_AT_REST = (Notice.topic == posts.TOPIC) & Notice.due.is_(None)


def without_these_messages(ctx: Context, message_ids: Collection[int]) -> list[Post]:
    """Notes that someone has deleted these messages, and gives the posts that any of them was a part of."""
    may_be_among = or_(*(type_coerce(Notice.message_ids, Text).contains(str(each)) for each in message_ids))
    found = []
    for notice in ctx.query(Notice, _AT_REST, Notice.sent_to == ctx.caller.channel_id, may_be_among):
        left = tuple(each for each in notice.message_ids if each not in message_ids)
        if left != notice.message_ids:
            notice.message_ids = left
            found.append(ctx.get(Post, notice.subject))
    return found


def message_ids(session: Session, guild_id: int, channel_id: int) -> list[int]:
    """The messages from /say that should still be in the channel, unless someone has deleted them."""
    ours = Notice.campaign_id == Campaign.id, Campaign.guild_id == guild_id, Notice.entry > Campaign.says_kept_until
    sent = select(Notice.message_ids).where(*ours, _AT_REST, Notice.sent_to == channel_id)
    return [each for parts in session.scalars(sent) for each in parts]
