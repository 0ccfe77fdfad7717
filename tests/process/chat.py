"""The stand-in's channels as people see them: ordinary messages, each channel's history, and who is in a guild."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from dataclasses import replace
from functools import partial

from tests.process import payloads
from tests.process.people import Message

PAGE = 100


class Chat:
    """As on Discord, the bot's own public messages are in the history too, and come back to it by the gateway."""

    def __init__(self, places, gateway, new_id):
        self._places, self._gateway, self._new_id = places, gateway, new_id
        # By channel and then by id, oldest first.
        self._history = defaultdict(dict)
        self._members = {}
        self._unannounced = deque()
        self.pages_read = 0

    def join(self, person):
        self._members[person.place.guild_id, person.id] = person

    def member(self, guild_id, user_id):
        if user_id == payloads.BOT_ID:
            return payloads.member(user_id)
        person = self._members.get((guild_id, user_id))
        return person and payloads.member(person.id, person.name, person.manager)

    async def write(self, person, text):
        self.join(person)
        if person.place.id in self._gateway.archived:
            await self.archive(person.place, archived=False)
        self.added(message := Message(self._new_id(), person.place.id, {"content": text}, author=person))
        await self.announce()
        return message

    async def edit(self, message, text):
        message.body = {"content": text}
        self.changed(message)
        await self.announce()

    async def delete(self, message):
        self.removed(message)
        await self.announce()

    async def archive(self, thread, archived=True):
        (self._gateway.archived.add if archived else self._gateway.archived.discard)(thread.id)
        await self._gateway.dispatch(thread.guild_id, "THREAD_UPDATE", self.channel(thread))

    def added(self, message):
        if not message.private and message.channel_id in self._places:
            self._history[message.channel_id][message.id] = message
            self._note("MESSAGE_CREATE", message)

    def changed(self, message):
        if message.id in self._history[message.channel_id]:
            self._note("MESSAGE_UPDATE", message)

    def removed(self, message):
        if self._history[message.channel_id].pop(message.id, None):
            guild_id = self._places[message.channel_id].guild_id
            ids = {"id": str(message.id), "channel_id": str(message.channel_id), "guild_id": str(guild_id)}
            self._queue(guild_id, "MESSAGE_DELETE", lambda _: ids)

    def _note(self, event, message):
        guild_id = self._places[message.channel_id].guild_id
        self._queue(guild_id, event, partial(payloads.on_gateway, replace(message), guild_id))

    def _queue(self, guild_id, event, draw):
        if self._gateway.sockets:
            self._unannounced.append((guild_id, event, draw))

    async def announce(self):
        """Send the gateway's events for what has been added, changed and removed."""
        while self._unannounced:
            await self._gateway.dispatch_message(*self._unannounced.popleft())

    def forget(self, messages):
        for each in messages:
            self._history[each.channel_id].pop(each.id, None)

    def channel(self, place):
        newest = next(reversed(self._history[place.id]), None)
        drawn = payloads.channel(place, archived=place.id in self._gateway.archived)
        return drawn | {"last_message_id": newest and str(newest)}

    def archived_in(self, channel_id):
        threads = (self._places[each] for each in self._gateway.archived)
        return [self.channel(each) for each in threads if each.parent_id == channel_id]

    def message(self, channel_id, message_id):
        found = self._history[channel_id].get(message_id)
        return found and payloads.in_history(found, self._gateway.allows_content)

    def page(self, channel_id, limit=50, before=None, after=None):
        """The messages next to an id, or else the latest, and always newest first. None if it is a bad request."""
        if not 1 <= limit <= PAGE or None not in (before, after):
            return None
        self.pages_read += 1
        ids = list(self._history[channel_id])
        if after is not None:
            ids = ids[bisect_right(ids, after) :][:limit]
        elif before is not None:
            ids = ids[: bisect_left(ids, before)]
        return [self.message(channel_id, each) for each in reversed(ids[-limit:])]
