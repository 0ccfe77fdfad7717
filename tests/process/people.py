"""People who type commands and press buttons at the stand-in, and what they get back."""

import asyncio
import inspect
import re
import time
from dataclasses import dataclass, field, replace

from bot.demo.table import plain
from tests.process import payloads

# Only a broken bot takes this long, however loaded the machine is.
PATIENCE = 60
COMMAND, PRESS, SUGGEST, FORM = 2, 3, 4, 5


async def until(condition, patience=PATIENCE):
    """Wait for a function, plain or async, to give something true, and return that."""
    async with asyncio.timeout(patience):
        while True:
            found = condition()
            if found := await found if inspect.isawaitable(found) else found:
                return found
            await asyncio.sleep(0.03)


def _parts(components):
    for each in components:
        yield each
        yield from _parts([*each.get("components", ()), *filter(None, [each.get("accessory")])])


@dataclass(frozen=True)
class Place:
    """A text channel or, with a parent, a thread."""

    id: int
    guild_id: int
    parent_id: int | None = None


@dataclass
class Message:
    id: int
    channel_id: int
    body: dict
    private: bool = False
    files: tuple[bytes, ...] = ()
    # The person who wrote it, unless the bot did.
    author: "Person | None" = None
    # The fields that mark an answer to a command, or a webhook's post.
    sent_through: dict = field(default_factory=dict)

    @property
    def replies_to(self):
        return int(self.body.get("message_reference", {}).get("message_id", 0))

    @property
    def text(self):
        """As a reader sees it, without bold, headings or escapes."""
        texts = (each["content"] for each in _parts(self.body.get("components", ())) if each["type"] == 10)
        markdown = "\n".join(filter(None, [self.body.get("content"), *texts]))
        return plain(markdown)

    @property
    def buttons(self):
        parts = _parts(self.body.get("components", ()))
        return {each["label"]: each["custom_id"] for each in parts if each["type"] == 2}


@dataclass
class Exchange:
    """One interaction, and all that the bot has said to it."""

    payload: dict
    channel_id: int
    # What `@original` means: the message that was pressed, or else the first reply.
    original: Message | None = None
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_at: float | None = None
    deferred: bool = False
    messages: list[Message] = field(default_factory=list)
    form: dict | None = None
    choices: list[str] | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def text(self):
        return "\n".join(each.text for each in self.messages)

    @property
    def public_text(self):
        return "\n".join(each.text for each in self.messages if not each.private)

    @property
    def private(self):
        return all(each.private for each in self.messages)

    @property
    def entry(self):
        """The journal number at the foot of the answer, which only an action that happened has."""
        found = re.search(r"^Log #(\d+)( · page .*)?$", self.text, re.MULTILINE)
        return int(found[1]) if found else None

    def hear(self, message):
        # A ping is no answer until its card has been drawn over it.
        if not message.body.get("components") and "<@" in message.text:
            return
        # Nor is progress, which is a line that trails off and perhaps a count.
        if self.deferred and re.fullmatch(r".*…(\n([▰▱].*|.* so far))?", message.text):
            return
        self.messages.append(replace(message))
        # This only retires a placeholder or a preview, and the answer follows it.
        if message.text != "Done.":
            self.answered.set()

    async def answer(self):
        async with asyncio.timeout(PATIENCE):
            await self.answered.wait()
        return self

    def __contains__(self, phrase):
        return phrase in self.text

    def __repr__(self):
        return f"<{self.payload['data']} answered with {self.text!r}>"


@dataclass(frozen=True)
class Button:
    """It stays as it was when seen, as on a phone that has not yet drawn the bot's edit."""

    message: Message
    custom_id: str


@dataclass(frozen=True)
class Person:
    discord: object
    place: Place
    id: int
    name: str
    manager: bool = False

    def at(self, place):
        return replace(self, place=place)

    def friend(self, name, manager=False):
        return replace(self, id=self.discord.new_id(), name=name, manager=manager)

    async def write(self, text):
        """An ordinary message."""
        return await self.discord.chat.write(self, text)

    async def send(self, command, /, **options):
        """Type a command, without waiting for its answer."""
        return await self.discord.interact(COMMAND, self, payloads.command(command, options))

    async def __call__(self, command, /, **options):
        return await (await self.send(command, **options)).answer()

    async def does(self, command, /, **options):
        """A command that has to work."""
        exchange = await self(command, **options)
        assert exchange.entry, exchange
        return exchange

    async def suggestions(self, command, option, typed=""):
        exchange = await self.discord.interact(SUGGEST, self, payloads.command(command, {option: typed}, option))
        return (await exchange.answer()).choices

    async def button(self, label, on=None):
        """The button in an answer, or else the latest with that label in this channel."""

        def holders():
            return [each for each in (on.messages if on else self.discord.said_in(self.place)) if label in each.buttons]

        message = (await until(holders))[-1]
        return Button(replace(message), message.buttons[label])

    async def tap(self, button):
        """Press a button, without waiting for its answer."""
        data = {"custom_id": button.custom_id, "component_type": 2}
        return await self.discord.interact(PRESS, self, data, button.message)

    async def press(self, label, on=None):
        return await (await self.tap(await self.button(label, on))).answer()

    async def fill(self, opened, **values):
        return await (await self.discord.interact(FORM, self, payloads.form(opened.form, values))).answer()
