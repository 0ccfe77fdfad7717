"""Makes SimCord as strict as Discord where it would otherwise hide a fault.

- The bot cannot use a private thread that it has not been added to, and is not told of it.
- A webhook posts in the thread that it names.
- Pinging someone in a private thread adds them to it, and pinging a role adds its holders.
- Nobody can be removed from an archived thread.

As in Discord, the bot may also wake a thread that is not locked and remove someone from a private thread that it made,
and a private thread's channel is not told of it.
"""

import re

import discord
from simcord.backend import errors, serializers
from simcord.http import router

_PRIVATE_THREAD = discord.ChannelType.private_thread.value


def _shuts_the_bot_out(backend, channel):
    may = discord.Permissions(backend.compute_permissions(channel.guild_id, backend.bot_user.id, channel.id))
    return (
        channel.type == _PRIVATE_THREAD and backend.bot_user.id not in channel.thread_members and not may.manage_threads
    )


def channel_of(backend, path, given):
    """The channel that a request is for, and whether it is made with the bot's own rights."""
    if found := re.match(r"/channels/(\d+)", path):
        return backend.channels.get(int(found[1])), True
    if thread_id := (given.get("params") or {}).get("thread_id"):
        return backend.channels.get(int(thread_id)), True
    token = path.split("/")[3] if path.startswith(("/interactions/", "/webhooks/")) and path.count("/") > 2 else None
    if token in backend.interaction_tokens:
        return backend.channels.get(backend.interaction_by_token(token).channel_id), False
    return None, False


def allowed_to_ping(body, kind="users"):
    allowed = (body.get("data") or body).get("allowed_mentions") or {} if isinstance(body, dict) else {}
    return map(int, allowed.get(kind, ()))


def install(monkeypatch):
    dispatch = router.dispatch

    def strictly(backend, method, path, **given):
        channel, as_the_bot = channel_of(backend, path, given)
        if channel and as_the_bot and _shuts_the_bot_out(backend, channel):
            raise errors.missing_access()
        removed = re.fullmatch(r"/channels/\d+/thread-members/(\d+)", path) if method == "DELETE" else None
        if removed and channel.thread_metadata.archived:
            raise errors.BackendError(400, 50083, "Thread is archived")
        wakes = method == "PATCH" and given.get("json") == {"archived": False}
        if wakes and not channel.thread_metadata.locked:
            backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})
            return serializers.thread_payload(backend, channel)
        if removed and channel.type == _PRIVATE_THREAD and channel.owner_id == backend.bot_user.id:
            return backend.remove_thread_member(channel.id, int(removed[1]))
        with monkeypatch.context() as meanwhile:
            if channel and as_the_bot and path.startswith("/webhooks/"):
                meanwhile.setattr(backend.webhooks[int(path.split("/")[2])], "channel_id", channel.id)
            if path.endswith("/threads") and (given.get("json") or {}).get("type") == _PRIVATE_THREAD:
                meanwhile.setattr(backend, "create_system_message", lambda *_, **__: None)
            answer = dispatch(backend, method, path, **given)
        if channel and channel.type == _PRIVATE_THREAD and method == "POST":
            roles = set(allowed_to_ping(given.get("json"), "roles"))
            members = backend.get_guild(channel.guild_id).members
            holders = [user_id for user_id, member in members.items() if roles & set(member.role_ids)]
            for user_id in (*allowed_to_ping(given.get("json")), *holders):
                backend.add_thread_member(channel.id, user_id)
        return answer

    monkeypatch.setattr(router, "dispatch", strictly)
