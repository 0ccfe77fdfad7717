"""Drives the bot in a simulated Discord, with users who type commands, press buttons and read what comes back."""

import re
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, cast

import discord
import simcord

from bot.client import PERMISSIONS, Turnwright, create_bot
from bot.services.notices.outbox import FIRST_RETRY
from rules.dice import Dice


class LoadedDice:
    """Dice that show the faces they have been handed, and then whatever `otherwise` gives."""

    def __init__(self, otherwise: Dice) -> None:
        self.faces: deque[int] = deque()
        self.otherwise = otherwise

    def __call__(self, sides: int) -> int:
        face = self.faces.popleft() if self.faces else self.otherwise(sides)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face

    def will_show(self, *faces: int) -> None:
        self.faces.extend(faces)


def _parts(components: Sequence[Any]) -> Iterator[Any]:
    for component in components:
        yield component
        yield from _parts(getattr(component, "children", ()))
        if accessory := getattr(component, "accessory", None):
            yield from _parts([accessory])


def markdown_of(message: discord.Message) -> str:
    texts = (part.content for part in _parts(message.components) if isinstance(part, discord.TextDisplay))
    return "\n".join(filter(None, [message.content, *texts]))


def plain(markdown: str) -> str:
    marks = r"\\(.)|<(/[a-z ]+):[0-9]+>|\*\*|^(?:###|-#) "
    return re.sub(marks, lambda match: match[1] or match[2] or "", markdown, flags=re.MULTILINE)


def text_of(message: discord.Message) -> str:
    """A message's text as a reader sees it, without bold, headings or escapes."""
    return plain(markdown_of(message))


def buttons_of(message: discord.Message) -> list[discord.Button]:
    return [part for part in _parts(message.components) if isinstance(part, discord.Button)]


def boxes_of(form: Mapping[str, Any]) -> dict[str, Any]:
    """A form's boxes by name, without its introduction."""
    return {each["component"]["custom_id"]: each["component"] for each in form["components"] if "component" in each}


def more_box_of(form: Mapping[str, Any]) -> str | None:
    """The name of the form's More options box, if it has one."""
    return next((name for name in boxes_of(form) if re.fullmatch("more[0-9]+", name)), None)


def as_entered(box: Mapping[str, Any], wanted: object) -> object:
    """What Discord sends for a box. Someone picks from a list by a choice's label, and Discord sends its value."""
    if "options" not in box:
        return wanted
    values = {each["label"]: each["value"] for each in box["options"]}
    labels = wanted if isinstance(wanted, list) else [wanted]
    picked = [values.get(label, label) for label in labels]
    return picked if box["type"] == discord.ComponentType.select.value else picked[0]


def as_opened(form: Mapping[str, Any]) -> dict[str, Any]:
    """What a form holds before it is touched, by box. A row that is picked is given by its label, and not its id."""
    held = {}
    for name, box in boxes_of(form).items():
        defaults = [each for each in box.get("options", ()) if each.get("default")]
        chosen = [each["label"] if each["value"].isdecimal() else each["value"] for each in defaults]
        is_radio = box.get("type") == discord.ComponentType.radio_group.value
        if chosen:
            held[name] = chosen[0] if is_radio else chosen
        elif value := box.get("value") or box.get("default"):
            held[name] = value
    return held


@dataclass(frozen=True)
class BotAnswer:
    """The bot's answer to one command, press or form."""

    result: simcord.InteractionResult
    messages: Sequence[discord.Message]

    @property
    def text(self) -> str:
        return "\n".join(map(text_of, self.messages))

    @property
    def buttons(self) -> list[str]:
        return [button.label or "" for message in self.messages for button in buttons_of(message)]

    @property
    def private(self) -> bool:
        return all(message.flags.ephemeral for message in self.messages)

    def __contains__(self, phrase: str) -> bool:
        return phrase in self.text

    def __repr__(self) -> str:
        return f"{self.text}\n{self.buttons}"


@dataclass(frozen=True)
class SimulatedUser:
    """A simulated user in one channel. Call it to enter a slash command, or use `press` and `fill`."""

    table: "SimulatedTable"
    actor: simcord.MemberActor
    channel: simcord.ChannelHandle

    def at(self, channel: simcord.ChannelHandle) -> "SimulatedUser":
        return SimulatedUser(self.table, self.actor, channel)

    @property
    def history(self) -> list[discord.Message]:
        return list(self.channel.history(viewer=self.actor))

    async def __call__(self, command: str, /, **options: Any) -> BotAnswer:
        typed = " ".join(f"{name}:{getattr(value, 'name', value)}" for name, value in options.items())
        # An option with suggestions is text to Discord, even if it is a number.
        options = {name: str(value) if self._suggests(command, name) else value for name, value in options.items()}
        return self._seen(await self.actor.slash(self.channel, command, **options), f"/{command} {typed}")

    async def write(self, text: str) -> discord.Message:
        """Send an ordinary message."""
        message = await self.actor.send(self.channel, text)
        self.table.on_move(f"{self.actor.name} writes", [message])
        return message

    async def menu(self, name: str, message: discord.Message) -> BotAnswer:
        """Pick a command from a message's menu."""
        return self._seen(await self.actor.context_menu(self.channel, name, message), f"picks {name}")

    def _suggests(self, command: str, option: str) -> bool:
        top, _, sub = command.partition(" ")
        found: Any = cast(Turnwright, self.table.env.bot).tree.get_command(top)
        parameter = (found.get_command(sub) if sub else found).get_parameter(option)
        return bool(parameter and parameter.autocomplete)

    async def press(self, label: str, on: BotAnswer | None = None, nth: int = -1) -> BotAnswer:
        """Press a button in an answer, or else the latest one with that label in the channel."""
        ids = {message.id for message in on.messages} if on else None
        messages = [message for message in self.history if ids is None or message.id in ids]
        found = [(message, button) for message in messages for button in buttons_of(message) if button.label == label]
        assert found, f"{self.actor.name} sees no button called {label}"
        message, button = found[nth]
        return self._seen(await self.actor.click(message, custom_id=button.custom_id), f"presses [{label}]")

    async def fill(self, opened: BotAnswer, /, **values: object) -> BotAnswer:
        """Submit a form. As in Discord, a box that is left alone is sent with what it opened with.

        If a value is for a box on a later page, it goes on to that page.
        """
        form = opened.result.modal or {}
        boxes, more = boxes_of(form), more_box_of(form)
        later = {name: value for name, value in values.items() if name not in boxes} if more else {}
        wanted = as_opened(form) | {name: value for name, value in values.items() if name not in later}
        if more and later:
            wanted[more] = True
        sent = {name: as_entered(boxes.get(name, {}), value) for name, value in wanted.items()}
        answer = self._seen(await self.actor.submit_modal(opened.result, sent), "sends the form")
        if later and "More options" in answer.buttons:
            return await self.fill(await self.press("More options", answer), **later)
        return answer

    def _seen(self, result: simcord.InteractionResult, doing: str) -> BotAnswer:
        answers = [each.message for each in (result.response, *result.followups) if each]
        self.table.on_move(f"{self.actor.name} {doing}".strip(), answers)
        return BotAnswer(result, answers)


class SimulatedTable:
    """A simulated Discord server with the real bot in it, a channel and a GM. `seat` adds more users."""

    def __init__(self, env: simcord.Env, database_url: str, dice: LoadedDice) -> None:
        self.env = env
        self.database_url = database_url
        self.dice = dice
        self.on_move: Callable[[str, Sequence[discord.Message]], None] = lambda *_: None
        self.names: dict[int, str] = {}
        self.guild, self.channel = self.new_server("The Long Table")
        self.gm = self.seat("GM", manager=True)

    def new_server(self, name: str) -> tuple[simcord.GuildHandle, simcord.ChannelHandle]:
        """Make a server with one channel. The bot has only the permissions that its invite asks for."""
        guild, backend = self.env.create_guild(name), self.env.backend
        [role_id] = backend.get_member(guild.id, backend.bot_user.id).role_ids
        backend.edit_role(guild.id, role_id, {"permissions": PERMISSIONS.value})
        return guild, guild.create_text_channel("table")

    def seat(self, name: str, channel: simcord.ChannelHandle | None = None, manager: bool = False) -> SimulatedUser:
        channel = channel or self.channel
        guild = channel.guild
        assert guild
        roles = [guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))] if manager else []
        actor = guild.add_member(self.env.create_user(name), roles=roles)
        self.names[actor.id] = name
        return SimulatedUser(self, actor, channel)

    async def restart(self, reads_messages: bool = True) -> None:
        old = self.env.bot
        await self.env.restart_bot(create_bot(self.database_url, self.dice, reads_messages=reads_messages))
        await old.close()


@asynccontextmanager
async def sit_down(database_url: str, dice: LoadedDice) -> AsyncIterator[SimulatedTable]:
    """Start the bot in a simulated Discord, and yield its `SimulatedTable`."""
    # SimCord really waits for any timer that is due within its timeout, so that stays under the first retry, with
    # room for the next few moves on a busy machine.
    patience = FIRST_RETRY.total_seconds() - 6
    async with simcord.run(create_bot(database_url, dice), settle_timeout=patience) as env:
        try:
            table = SimulatedTable(env, database_url, dice)
            await env.settle()
            yield table
        finally:
            last = env.bot
    await last.close()
