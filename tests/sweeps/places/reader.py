"""Everything that one person can get to read."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from tests.sweeps.places.hands import buttons, raw
from tests.sweeps.places.marks import found_in
from tests.sweeps.places.moves import COMMANDS, is_never
from tests.sweeps.places.stages import PC

_WITH_OPTIONS = [("campaign chronicle", {"edition": each}) for each in ("public", "player", "gm")]
_WITH_OPTIONS += [("log", {"search": "qz"})]


def _boxes():
    """Each source of suggestions once, with a command and an option that show it."""
    found = {}
    for name, command in COMMANDS.items():
        for option in (each for each in command.parameters if each.autocomplete):
            suggest = command._params[option.name]._annotation
            key = getattr(suggest, "_source", (name, option.name))
            others = [each for each in getattr(suggest, "_others", ()) if command.get_parameter(each)]
            found.setdefault(key, (name, option.name, [each for each in others if each in ("character", "target")]))
    return list(found.values())


BOXES = _boxes()


@dataclass
class Learned:
    """What is true of a game's commands in any place, and so is found out only once."""

    # Each person and command that is refused whatever is typed.
    never: set = field(default_factory=set)
    # The commands that answer a player with no option given and change nothing, and those of them that show a view.
    views: list = field(default_factory=list)
    showing: set = field(default_factory=set)

    async def learn_views(self, hands, sitter):
        for name, command in COMMANDS.items():
            if not any(option.required for option in command.parameters):
                answer = await hands.command(sitter, name, {})
                if answer.wrote:
                    await hands.records.rewind()
                elif not is_never(answer):
                    self.views.append(name)
                    if answer.is_a_view:
                        self.showing.add(name)


class Reader:
    def __init__(self, hands, commands):
        self.hands, self.commands = hands, commands
        # For each mark, where it was read.
        self.found = defaultdict(list)

    def _note(self, where, text):
        for mark in found_in(text):
            self.found[mark].append(where)

    def channel(self, channel, when):
        self._note(f"#{channel.name} {when}", "\n".join(map(raw, self.hands.posted(channel))))

    def edits(self, channel):
        self._note(f"an edit in #{channel.name}", "\n".join(self.hands.edits[channel.id]))

    async def command(self, sitter, name, options, when):
        """Every page of its answer."""
        answer, texts, turned = await self.hands.command(sitter, name, options), [], set()
        while answer:
            texts.append(answer.text)
            onward, answer = _next_page(answer), None
            if onward and onward[1] not in turned:
                turned.add(onward[1])
                answer = await self.hands.press(sitter, *onward)
        self._note(f"/{name} {when}", "\n".join(texts))
        return "\n".join(texts)

    async def glance(self, sitter, when):
        """Their export holds the whole of their log."""
        for name in ("party", "privacy export"):
            await self.command(sitter, name, {}, when)
        self.channel(sitter.channel, when)

    async def everything(self, sitter, when):
        texts = {name: await self.command(sitter, name, {}, when) for name in self.commands}
        for name in self.commands:
            if COMMANDS[name].get_parameter("character"):
                await self.command(sitter, name, {"character": PC}, when)
        for name, options in _WITH_OPTIONS:
            await self.command(sitter, name, options, when)
        for name, option, subjects in BOXES:
            for filled in ({}, dict.fromkeys(subjects, PC))[: 1 + bool(subjects)]:
                offered = await self.hands.suggestions(sitter, name, option, filled)
                self._note(f"/{name} suggesting {option} {when}", str(offered))
        self.channel(sitter.channel, when)
        return max(map(int, re.findall(r"#(\d+)", texts["log"])))

    async def entries(self, sitter, numbers, when):
        for number in numbers:
            await self.command(sitter, "log", {"entry": number}, f"entry {when}")


def _next_page(answer):
    for message in answer.messages:
        for _, custom_id in buttons(message):
            for button in re.findall(r"\{[^{}]*\}", raw(message)):
                if f'"{custom_id}"' in button and re.search(r'"label": "Next"', button):
                    return None if '"disabled": true' in button else (message, custom_id)
    return None
