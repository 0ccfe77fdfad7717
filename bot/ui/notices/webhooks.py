"""Posts under a character's name and portrait, through one webhook for each channel."""

from typing import Any

import discord

from bot.services.notices.outbox import SEARCHED, EarlierAttempt
from bot.services.posts.posts import NARRATOR, CharacterPost
from bot.ui.spine.channels import ARCHIVED_THREAD
from bot.ui.spine.markup import prose_pieces
from bot.ui.spine.pings import NO_PING

NAME = "Turnwright"
# Discord allows 2,000 characters, and counts an emoji as two.
MAX_CONTENT = 2000


def own_among(hooks: list[discord.Webhook], guild: discord.Guild) -> discord.Webhook | None:
    return next((hook for hook in hooks if hook.token and hook.user and hook.user.id == guild.me.id), None)


class Webhooks:
    """Finds or makes the bot's webhook for each channel, and sends characters' posts through it."""

    def __init__(self) -> None:
        self._known: dict[int, discord.Webhook] = {}

    def is_ours(self, webhook_id: int) -> bool:
        return any(hook.id == webhook_id for hook in self._known.values())

    async def _of(self, channel: discord.TextChannel | discord.ForumChannel) -> discord.Webhook:
        if channel.id not in self._known:
            own = own_among(await channel.webhooks(), channel.guild)
            self._known[channel.id] = own or await channel.create_webhook(name=NAME)
        return self._known[channel.id]

    async def put(
        self, channel: Any, post: CharacterPost | None, sent: list[int], earlier: EarlierAttempt | None
    ) -> bool:
        """Post, edit or (with no post) take down. False if a webhook cannot, so that the bot does it as itself."""
        home = channel.parent if isinstance(channel, discord.Thread) else channel
        if home is None or not home.permissions_for(home.guild.me).manage_webhooks:
            return False
        # Discord refuses these names, and it is better not to ask.
        if post and any(word in post.who.lower() for word in ("clyde", "discord")):
            return False
        where: dict[str, Any] = {} if home is channel else {"thread": channel}
        try:
            hook = await self._of(home)
            if post and earlier:
                sent += await _unrecorded(channel, hook, post, len(sent), earlier)
            await self._sync(hook, post, sent, where)
        except discord.DiscordServerError:
            raise
        except discord.HTTPException:
            # A webhook that has answered 404 must not be used again.
            self._known.pop(home.id, None)
            return False
        return True

    async def _sync(
        self, hook: discord.Webhook, post: CharacterPost | None, sent: list[int], where: dict[str, Any]
    ) -> None:
        parts = _parts(post.text) if post else []
        keep = len(parts)
        try:
            for message_id, part in zip(sent, parts, strict=False):
                await hook.edit_message(message_id, content=part, allowed_mentions=NO_PING.allowed, **where)
        except discord.HTTPException as error:
            # An archived thread takes no edits, but lets a post be deleted and sent again.
            if error.code != ARCHIVED_THREAD:
                raise
            keep = 0
        while len(sent) > keep:
            await hook.delete_message(sent[-1], **where)
            sent.pop()
        if post is None:
            return
        author: dict[str, Any] = {"username": post.who or NARRATOR}
        if post.portrait:
            author["avatar_url"] = post.portrait
        for part in parts[len(sent) :]:
            message = await hook.send(part, wait=True, allowed_mentions=NO_PING.allowed, **author, **where)
            sent.append(message.id)


async def _unrecorded(
    channel: Any, hook: discord.Webhook, post: CharacterPost, parts_recorded: int, earlier: EarlierAttempt
) -> list[int]:
    """The post's further messages that an earlier attempt sent. A webhook takes no nonce, so the history is read."""
    try:
        latest = [each async for each in channel.history(limit=SEARCHED) if each.id > earlier.after]
    except discord.Forbidden:
        return []
    wanted = _parts(post.text)[parts_recorded:]
    found = []
    for message in reversed(latest):
        is_the_speakers = message.webhook_id == hook.id and message.author.name == (post.who or NARRATOR)
        # Without the Message Content intent, it may come with no text.
        if wanted and is_the_speakers and message.id not in earlier.recorded and message.content in (wanted[0], ""):
            found.append(message.id)
            del wanted[0]
    return found


def _parts(text: str) -> list[str]:
    """Split a post into messages."""
    counted_twice = sum(ord(character) > 0xFFFF for character in text)
    limit = max(MAX_CONTENT // 2, MAX_CONTENT - counted_twice)
    return [part.strip() for part in prose_pieces(text, limit) if part.strip()]
