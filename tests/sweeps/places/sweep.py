"""The order of play: every move in one place, its sequels at the table, and the outsider's reading in between."""

from discord import AppCommandOptionType as Type

from tests.play.scenery import attachment
from tests.sweeps.places.hands import buttons
from tests.sweeps.places.marks import Marks, takes_a_mark
from tests.sweeps.places.moves import COMMANDS, SUGGESTED, Mover
from tests.sweeps.places.reader import Reader
from tests.sweeps.places.stages import FOE, PC

PARTY_WIDE, ANNOUNCED = "party-wide", "announced"

# These change who is who or which place is which, so each is taken back before the next move.
REARRANGING = {f"campaign {each}" for each in ("create", "bind", "gm", "private", "import", "archive")}
REARRANGING |= {f"character {each}" for each in ("edit", "give", "retire")} | {"domain give"}
# With a table of Curses, none would wait for a ruling.
REARRANGING |= {"spell table"}
# These put a stop to other moves, so they come after them.
LATE = ["ability drop", "gm cure", "gm lift", "item give", "item remove", "scene remove"]
LATE += ["scene start", "turn lock", "turn resolve"]
# So do these uses of a command, which take no other change.
_ONLY_A_PLACE = dict.fromkeys(("truth", "links", "terrain", "owner", "resources")) | {"name": SUGGESTED}
LATE_OPTIONS = [
    ("project set", {"remove": True, "total": None, "done": None}),
    ("place set", _ONLY_A_PLACE | {"rename": "{}"}),
    ("place set", _ONLY_A_PLACE | {"remove": True}),
]
# These would settle, or stand in the way of, what is to be left waiting.
USING_UP = {"ability tier", "task release", "orders"}
CONFIRMATIONS = {"close", "end-scene", "undo-confirm", "delete", "erase", "ask-give-domain", "ask-curse-table"}
# To name a private thing in one of these at the table is to make it known, so there they are given plain things.
USES_IN_THE_OPEN = {
    "answer",
    "attack",
    "cast",
    "roll",
    "say",
    "scene add",
    "spell grant",
    "spell offer",
    "task attempt",
}
# The same goes for the buttons that are labelled with what they would roll.
CHOICES_OF_POOL = {"attempt", "answer-with", "resist"}


class Sweep:
    def __init__(self, stage, hands, export, learned):
        self.stage, self.hands, self.marks, self.learned = stage, hands, Marks(), learned
        things = {
            Type.user: stage.outsider.actor,
            Type.role: stage.gm.table.guild.create_role("Friends"),
            Type.channel: stage.channel,
            Type.attachment: export,
        }
        never = learned.never
        self.there, self.afterwards = Mover(hands, things, never, self.marks), Mover(hands, things, never)
        self.there.held_back, self.afterwards.held_back = CONFIRMATIONS, CONFIRMATIONS | CHOICES_OF_POOL
        self.inside, self.outside = Reader(hands, []), Reader(hands, [])
        self.ordinary = [name for name in COMMANDS if name not in REARRANGING and name not in LATE]

    async def run(self, sequels):
        stage = self.stage
        if not self.learned.views:
            await self.learned.learn_views(self.hands, stage.outsider)
        self.outside.commands = self.learned.views
        await self.rearrange()
        self.hands.pinged.clear()
        await self.edit_posts()
        await self.play()
        await self.leave_things_waiting()
        await self.read("before the sequels", in_full=False)
        await self.read_the_inside()
        if not sequels:
            return
        await self.follow_up()
        await self.read("after the sequels", in_full=True)
        await self.undo()
        await self.outside.glance(stage.outsider, "after undoing")
        self.outside.edits(stage.gm.channel)

    async def edit_posts(self):
        """Each person posts at the table, and then asks for an edit from the place, with text and by the form."""
        for sitter in self.stage.present:
            await self.afterwards.command(sitter.at(self.stage.gm.channel), "say")
            for given in ({"edit": True}, {"edit": True, "text": None}):
                await self.there.command(sitter, "say", given, "an edit")

    async def rearrange(self):
        unbinding = ("campaign bind", {"remove": True, "name": None})
        for name, given in (*((each, {}) for each in sorted(REARRANGING)), unbinding):
            for sitter in self.stage.present:
                if (await self.there.command(sitter, name, given)).wrote:
                    await self.outside.command(self.stage.outsider, "log", {}, f"after /{name}")
                    await self.hands.records.rewind()

    async def play(self):
        """Everything, then whatever was refused for want of something that came later, and then the late moves."""
        gm, mover = self.stage.present[0], self.there
        await self._each(mover, self.stage.present, self.ordinary)
        await self._each(mover, self.stage.present, self._refused())
        for name in filter(_takes_words, self.ordinary):
            command = COMMANDS[name]
            if command.get_parameter("announce"):
                await mover.command(gm, name, {"announce": True}, ANNOUNCED)
            if name.startswith("gm ") and (whom := command.get_parameter("character")) and not whom.required:
                await mover.command(gm, name, {"character": None}, PARTY_WIDE)
        for name, given in LATE_OPTIONS:
            await mover.command(gm, name, given)
        await self._each(mover, self.stage.present, LATE)
        for name in ("scene end", "turn close"):
            await mover.confirm(gm, name)
        await mover.confirm(self.stage.gm, "scene end")

    def _refused(self):
        done = self.there.succeeded
        return [name for name in self.ordinary if f"/{name}" not in done and name not in self.learned.showing]

    async def _each(self, mover, sitters, names, secrets=lambda name: True):
        for name in names:
            for sitter in sitters:
                await mover.press_all(sitter, await mover.command(sitter, name, secrets=secrets(name)))

    async def leave_things_waiting(self):
        """The first round used up much of what it made, so make it all again and answer none of it."""
        await self.stage.start_scene()
        mover, gm, last = self.there, self.stage.present[0], self.stage.present[-1]
        making = [name for name in self.ordinary if f"/{name}" in mover.succeeded and _takes_words(name)]
        for name in (each for each in making if each not in USING_UP):
            if not (await mover.command(last, name)).wrote and last is not gm:
                await mover.command(gm, name)
        await mover.command(gm if self.stage.place.scene == "here" else self.stage.gm, "scene next")
        for name in ("spell grant", "cast", "spell add", "spell offer", "gm call", "rune inscribe"):
            await mover.command(gm, name)
        await mover.press_all(gm, await mover.command(gm, "turn resolve"))

    async def follow_up(self):
        """From the table, with no new marks: whatever waits, then every command, and then what makes things expire."""
        stage, mover = self.stage, self.afterwards
        await mover.confirm(stage.present[0], "scene end")
        await mover.confirm(stage.gm, "scene end")
        await mover.command(stage.gm, "scene start", {"who": f"{PC}, Orin, {FOE}"})
        both = [stage.insider, stage.gm]
        for name in ("fate use", "answer", "spell end", "ability tier"):
            for sitter in both:
                await mover.command(sitter, name, secrets=name not in USES_IN_THE_OPEN)
        await mover.decide(stage.gm, "inbox", "late-fate", "rule-fate")
        await mover.decide(stage.gm, "inbox", "rule-curse")
        await mover.decide(stage.gm, "turn resolve", "ask-rune")
        await mover.confirm(stage.gm, "turn close")
        writing = [name for name in (*self.ordinary, *LATE) if name not in self.learned.showing]
        await self._each(mover, both, ["inbox", *writing], lambda name: name not in USES_IN_THE_OPEN)
        for name, given in LATE_OPTIONS:
            await mover.command(stage.gm, name, given)
        for name in ("scene end", "turn close"):
            await mover.confirm(stage.gm, name)

    async def undo(self):
        for entry in sorted(self.there.entries.values(), reverse=True):
            await self.afterwards.confirm(self.stage.gm, "undo", entry=entry)

    async def read(self, when, in_full):
        """In the campaign, and in a copy of it that is imported in a public channel."""
        stage = self.stage
        export = await attachment(await stage.gm("campaign export"))
        copy = stage.gm.table.guild.create_text_channel("copy")
        assert "imported" in await stage.gm.at(copy)("campaign import", file=("campaign.json", export))
        for channel, moment in ((stage.gm.channel, when), (copy, f"{when}, imported")):
            await self.share_the_sheet(stage.insider.at(channel))
            outsider = stage.outsider.at(channel)
            if channel is copy and not in_full:
                await self.outside.glance(outsider, moment)
                continue
            newest = await self.outside.everything(outsider, moment)
            numbers = sorted(self.there.entries.values()) if channel is copy else range(1, newest + 1)
            await self.outside.entries(outsider, numbers if in_full else (), moment)

    async def share_the_sheet(self, sitter):
        answer = await self.hands.command(sitter, "sheet", {"character": PC, "share": True})
        for message in answer.messages:
            for kind, custom_id in buttons(message):
                if kind == "share-sheet":
                    await self.hands.press(sitter, message, custom_id)

    async def read_the_inside(self):
        await self.inside.command(self.stage.insider, "log", {}, "")
        await self.inside.command(self.stage.insider, "sheet", {"character": PC}, "")


def _takes_words(name):
    texts = (each for each in COMMANDS[name].parameters if each.type is Type.string and not each.choices)
    return any(takes_a_mark(each.name) and (not each.autocomplete or each.name in ("name", "goal")) for each in texts)
