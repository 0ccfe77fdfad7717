"""What the story needs of Discord beyond interactions: ordinary messages, their menu, and private threads."""

import asyncio

from discord import Permissions

from tests.benchmark.indoors import Reading
from tests.process import payloads
from tests.process.people import COMMAND, Message, Place
from tests.process.standin import _json

MESSAGE_MENU, PRIVATE_THREAD = 3, 12
_MAY = payloads.MAY | Permissions(read_message_history=True, create_private_threads=True)


class Writing:
    """Each of its moves leaves its cost in the stand-in's `answering` and `sending`, as an interaction does."""

    def __init__(self, discord):
        self.discord, self._state = discord, discord.bot._connection
        self._threads = set()
        self._otherwise, discord._route = discord._route, self._route

    def permit(self, guild_id):
        [everyone] = payloads.guild(guild_id, [])["roles"]
        self._state.parse_guild_role_update({"guild_id": guild_id, "role": everyone | {"permissions": str(_MAY.value)}})

    def _thread(self, place):
        return payloads.channel(place) | {"type": PRIVATE_THREAD}

    def _route(self, request, path, body, files):
        match request.method, *path.split("/"):
            case "POST", "channels", parent_id, "threads":
                place = Place(self.discord.new_id(), self.discord.places[int(parent_id)].guild_id, int(parent_id))
                self._threads.add(place)
                return _json(self._thread(place))
            case "PUT", "channels", _, "thread-members", _:
                return _json({})
            case "GET", "channels", channel_id if found := [it for it in self._threads if it.id == int(channel_id)]:
                return _json(self._thread(found[0]))
        return self._otherwise(request, path, body, files)

    def _message(self, person, message_id, text):
        member = payloads.member(person.id, person.name, person.manager)
        author = {"author": member["user"], "member": member, "guild_id": str(person.place.guild_id)}
        return payloads.message(Message(message_id, person.place.id, {"content": text})) | author

    async def settle(self):
        """Waits until the bot has nothing left to catch up on."""
        reader = self.discord.bot.reader
        for guild in reader._guilds.values():
            await (guild._task or asyncio.sleep(0))
        await (reader._rechecking or asyncio.sleep(0))

    async def _event(self, parse, data):
        discord, before = self.discord, asyncio.all_tasks()
        discord.now += discord.pace
        with discord._metered() as discord.answering:
            parse(data)
            while started := asyncio.all_tasks() - before:
                await asyncio.gather(*started)
        discord.sending = Reading()
        if discord._has_mail:
            await discord.send_mail()

    async def write(self, person, text):
        message = self._message(person, self.discord.new_id(), text)
        await self._event(self._state.parse_message_create, message)
        return message

    async def edit(self, message, text):
        await self._event(self._state.parse_message_update, message | {"content": text})

    async def delete(self, message):
        await self._event(
            self._state.parse_message_delete, {key: message[key] for key in ("id", "channel_id", "guild_id")}
        )

    async def menu(self, person, name, message):
        target = {"target_id": message["id"], "resolved": {"messages": {message["id"]: message}}}
        return await self.discord.interact(COMMAND, person, {"id": "1", "type": MESSAGE_MENU, "name": name} | target)
