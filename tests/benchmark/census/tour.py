"""Makes moves in a played campaign, insists that each succeeds, and notes what each cost."""

import json
import re
from dataclasses import dataclass

from tests.benchmark.indoors import Reading
from tests.process import payloads
from tests.process.people import COMMAND, SUGGEST, Button, Message, Place
from tests.routes import KINDS
from tests.sweeps.tree import leaves, menus

COMMANDS = leaves()
CHANNEL = 7
MAIL = "the outbox after "
POST, EDIT, DELETION = "a post", "an edit of a post", "a deletion of a post"
MESSAGES = {POST, EDIT, DELETION, "a post with an attack", "a post with a refused action"}


def _suggesting(command, option):
    return f"/{command} suggesting {option}"


def everything():
    """The name of each move that the bot answers to, from its command tree and its router, and each kind of message."""
    boxes = ((name, it) for name, command in COMMANDS.items() for it in command.parameters if it.autocomplete)
    suggestions = {_suggesting(name, option.display_name) for name, option in boxes}
    return {f"/{name}" for name in COMMANDS} | suggestions | {f"[{kind}]" for kind in KINDS} | set(menus()) | MESSAGES


@dataclass(frozen=True)
class Step:
    move: str
    reading: Reading


def _ids(message, kind):
    return re.findall(rf'"custom_id": "({kind}:[^"]*)"', json.dumps(message.body))


class Tour:
    """`one` plays `pc` and `two` plays `friend`. `foe` is an NPC who has never been copied."""

    def __init__(self, discord, writing, cast, campaign_id, dice, refusals):
        self.campaign_id, self.writing = campaign_id, writing
        self.discord, self.cast, self.dice, self._refusals = discord, cast, dice, refusals
        self.gm, self.is_realm = cast.gm, cast.system == "realm"
        self.pc, self.friend, self.foe = cast.pcs[0], cast.pcs[1], cast.npcs[0]
        self.one, self.two = cast.players[self.pc], cast.players[self.friend]
        self.pool = "Agility" if self.is_realm else "Might + Storm Call"
        self.steps = []

    def _note(self, move, answer):
        assert not self._refusals.called, f"{move} was refused: {answer.text}"
        self.steps.append(Step(move, self.discord.answering))
        if self.discord.sending.statements:
            self.steps.append(Step(MAIL + move, self.discord.sending))
        return answer

    async def run(self, person, command, /, **options):
        """Ask for each option's suggestions, with the others filled in, and then send the command."""
        boxes = [each.display_name for each in COMMANDS[command].parameters if each.autocomplete]
        for box in boxes:
            answer = await self.discord.interact(SUGGEST, person, self._typed(command, options | {box: ""}, box))
            # A refused suggestion is an empty one.
            if answer.choices:
                self._note(_suggesting(command, box), answer)
        return self._note(f"/{command}", await self.discord.interact(COMMAND, person, self._typed(command, options)))

    def _typed(self, command, options, focused=None):
        """The stand-in's own people cannot name a channel."""
        places = {name: each for name, each in options.items() if isinstance(each, Place)}
        data = payloads.command(command, {name: options[name] for name in options if name not in places}, focused)
        given = data["options"][0]["options"] if " " in command else data["options"]
        given += ({"name": name, "type": CHANNEL, "value": str(each.id)} for name, each in places.items())
        data["resolved"]["channels"] = {
            str(it.id): payloads.channel(it) | {"permissions": "0"} for it in places.values()
        }
        return data

    async def _tap(self, person, message, custom_id):
        kind = re.match("[a-z-]+", custom_id)[0]
        return self._note(f"[{kind}]", await person.tap(Button(message, custom_id)))

    async def press(self, person, kind, on=None, nth=0):
        """The button of that route in an answer, on whichever page, or else the latest one in the open."""
        while True:
            messages = on.messages if on else [each for each in self.discord.said_in(person.place) if not each.private]
            if holders := [each for each in messages if _ids(each, kind)]:
                return await self._tap(person, holders[-1], _ids(holders[-1], kind)[nth])
            assert on, f"nobody has been shown [{kind}]"
            assert "Next" in on.messages[-1].buttons, f"[{kind}] is not in {on}"
            on = await self._tap(person, on.messages[-1], on.messages[-1].buttons["Next"])

    async def turn_to(self, person, kind, *ids):
        """A view's first page, as its Back button asks for it. A short view has no such button."""
        card = Message(self.discord.new_id(), person.place.id, {}, private=True)
        return await self._tap(person, card, ":".join(map(str, (f"{kind}@0", self.campaign_id, *ids))))

    async def press_old(self, person, kind, *ids):
        """A button that only earlier releases posted, or that a campaign under way is no longer shown."""
        card = Message(self.discord.new_id(), person.place.id, {}, private=True)
        return await self._tap(person, card, ":".join(map(str, (kind, self.campaign_id, *ids))))

    def ids(self, kind, on):
        """The row ids that a button carries."""
        found = [each for message in on.messages for each in _ids(message, kind)]
        assert found, f"[{kind}] is not in {on}"
        return found[0].split(":")[2:]

    async def fill(self, person, opened, /, **values):
        """As in Discord, a box that is left alone is sent with what it opened with."""
        assert opened.form, opened
        kind = re.match("[a-z-]+", opened.form["custom_id"])[0]
        return self._note(f"[{kind}]", await person.fill(opened, **values))

    async def form(self, person, kind, on=None, /, **values):
        """Press a button that opens a form, and send that."""
        return await self.fill(person, await self.press(person, kind, on), **values)

    async def inbox(self, person, kind):
        return await self.press(person, kind, await self.run(person, "inbox"))

    async def more(self, person, kind):
        """The button of that route behind More, which for a GM may be in any of its menus."""
        more = await self.press(person, "more", await self.run(person, "play"))
        card = more
        for menu in _ids(more.messages[-1], "gm-menu"):
            if not _ids(card.messages[-1], kind):
                card = await self._tap(person, more.messages[-1], menu)
        return await self.press(person, kind, card)

    async def permit_the_story(self):
        """A guild's first /story starts a catch-up in the background, which must not be counted as any move's."""
        self.writing.permit(self.gm.place.guild_id)
        await self.gm("story")
        await self.writing.settle()
        await self.gm("story", on=False)

    async def write(self, person, text, move=POST):
        return self._note(move, await self.writing.write(person, text))

    async def edit(self, message, text):
        self._note(EDIT, await self.writing.edit(message, text))

    async def delete(self, message):
        self._note(DELETION, await self.writing.delete(message))

    async def menu(self, person, name, message):
        return self._note(name, await self.writing.menu(person, name, message))

    def new_channel(self, private=False):
        place = self.discord.channel(self.gm.place.guild_id)
        if private:
            self.discord.private.add(place.id)
        self.discord.announce()
        return place
