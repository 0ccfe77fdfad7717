"""Every command, suggestion box, button and form, tried by everyone, with real names and with forged ids.

The moves are generated from the command tree and the router's table, so a new one is swept without being listed.
THOROUGH=1 tries every kind of id on every route, as the GM and both players, which takes some minutes.
"""

import json
import os
import random
import re
import sys
from itertools import cycle

import pytest
from discord import AppCommandOptionType as Type

from bot.demo.table import as_opened, boxes_of, more_box_of
from bot.ui.spine.links import Link
from bot.ui.spine.router import Route
from rules.errors import Refusal
from tests.play.scenery import attachment
from tests.process import payloads
from tests.routes import KINDS
from tests.sweeps import campaigns, tree
from tests.sweeps.campaigns import EVERYONE, FOREIGNER, GM, HIDDEN, OFFSTAGE, OUTSIDER, OWNER, PC, RIVAL
from tests.sweeps.prober import Prober
from tests.sweeps.records import Records

THOROUGH = bool(os.environ.get("THOROUGH"))
ODD_IDS = (0, -1, 10**16 - 1)
_POSTS = ("[[attack {}]]", "[[cast Firebolt at {} with 1 dice]]", "[[{}]]", "{}: Hello. [[Agility]]", "{}: [[done]]")

# Where telling a secret is the very point of the move, for someone who knows it: who may then hear it.
TABLE = {GM, OWNER, RIVAL, OUTSIDER}
ON_STAGE = {OFFSTAGE: TABLE}
PUBLISHES = {
    "/scene add": ON_STAGE,
    "say": ON_STAGE | {"ChampionQz": TABLE},
    "/roll": {"ChampionQz": TABLE},
    "/item give": {"ChampionQz": TABLE},
    "/spell grant": {"SpellQz": TABLE, "OfferedQz": TABLE},
    "/place set": {"UnfoundQz": {GM, OWNER}},
    "learn": {"OfferedQz": TABLE},
    "close": {"NewsQz": TABLE}
    | {mark: {GM, OWNER} for mark in ("OutcomeQz", "DraftQz", "PrizeQz", "OmenQz", "DebtQz")},
}
# These forms send the same requests as those commands.
PUBLISHES |= {"roll": PUBLISHES["/roll"], "teach": PUBLISHES["/spell grant"]}
# The GM picks the champion by name, from a list that marks them as private, to join a scene at the table.
PUBLISHES |= {"set-scene": {"ChampionQz": TABLE}}
# The rival, with whom it is shared, is told in their private thread.
PUBLISHES |= {
    "share-place": {mark: {GM, OWNER, RIVAL} for mark in ("FenQz", "BogQz", "FindingQz", "LeadQz", "HamletQz")}
}
# Realm's campaign has the PC's domain in a public battle, whose board names whoever is given that domain.
_IN_A_BATTLE = {"demigod": {}, "realm": {"/domain give": ON_STAGE}}
# Routes outside a game's own folder that only that game has a use for.
_ONE_GAME_ONLY = {
    "demigod": set(),
    "realm": {"talent", "fate-choice", "ask-rune", "order-rune", "rune-fails", "bring-in", "take-up-battle"}
    | {"ask-death-saves", "death-saves", "ask-gear", "gear", "curse", "rule-curse"},
}
# Buttons that this campaign has no occasion to show. Each takes the ids of a commoner one.
_SAME_IDS = {"lead": "rally", "battle": "take-up-battle", "ask-outcome": "same-outcome"}
_SAME_IDS |= {
    "ask-region": "region-read edit-region",
    "ending": "ask-scene",
    "ask-attack": "done-as",
    "write-orders": "edit-orders",
}
# These are no longer posted. With 0 for a fingerprint they are refused, but only after the checks of their other id.
_SAME_IDS |= {"task": "attempt", "call-choices": "answer-with"}


@pytest.mark.parametrize("system", ["demigod", "realm"])
async def test_nothing_is_shown_or_changed_without_the_right(table, system):
    table.dice.otherwise = lambda sides: sides
    stage = await campaigns.build(table, system)
    chance = random.Random(1)
    table.dice.otherwise = lambda sides: chance.randint(1, sides)
    async with Records(table.database_url) as records:
        prober = Prober(table, stage, records, campaigns.readers(system), PUBLISHES | _IN_A_BATTLE[system])
        sweep = Sweep(prober, table, ("campaign.json", await attachment(await table.gm("campaign export"))))

        for name, command in tree.leaves().items():
            await sweep.command(name, command)
        await sweep.posts()
        await sweep.real_buttons()
        for route in KINDS.values():
            await sweep.forgeries(route)

    assert not prober.problems, "\n".join(f"{what}: {how[0]}" for what, how in prober.problems.items())
    # A number that will not parse is refused by way of the tree's error handler, whose calls SimCord keeps.
    assert [each for each in table.env.errors if not isinstance(each.__cause__, Refusal)] == []
    assert set(KINDS) - never_shown(system) - sweep.pressed == set()
    # Had a secret been planted wrongly, or were it out of the sweep's reach, nobody would have seen it.
    assert {mark.pattern: prober.seen[mark] for mark in prober.readers} == {
        mark.pattern: who for mark, who in prober.readers.items()
    }


def never_shown(system):
    """The routes that only the other game has buttons for. Every other must be pressed with ids that the bot gave."""
    [other] = set(_ONE_GAME_ONLY) - {system}
    folders = (f"bot.ui.games.{other}.", *(["bot.ui.war."] if other == "realm" else []))
    services = tuple(each.replace("bot.ui.", "bot.services.") for each in folders)
    forms = {name for name, kind in KINDS.items() if kind.request and kind.request.__module__.startswith(services)}
    modules = (module for name, module in sys.modules.items() if name.startswith(folders))
    theirs = (each for module in modules for each in vars(module).values() if isinstance(each, Route))
    return {route.kind for route in theirs} | forms | _ONE_GAME_ONLY[other]


class Sweep:
    def __init__(self, prober, table, export):
        self.prober, self.start = prober, prober.records.start
        self.ids = {row["name"]: row["id"] for row in self.start["campaigns"].values()}
        self.home = self.ids["Home"]
        rival = prober.stage.people[RIVAL].actor
        self.things = {
            Type.user: rival,
            Type.role: table.guild.create_role("Friends"),
            Type.channel: table.channel,
            Type.attachment: export,
        }
        # By kind, the ids on buttons and forms that the bot really made.
        # A route that takes none needs only the campaign's.
        self.real, self.pressed = {kind: {(): None} for kind, route in KINDS.items() if not route.ids}, set()
        self.rows = {
            name: [row["id"] for row in rows.values() if row.get("campaign_id") == self.home and "id" in row]
            for name, rows in self.start.items()
        }
        self.rows["entries"] = [number for campaign, number in self.start["entries"] if campaign == self.home]
        self.rows["turns"] += [1, 2]
        self.forms = {}
        self._any_kind = cycle([ids[-1] for ids in self.rows.values() if ids])
        for channel in table.env.backend.messages.values():
            self._note(json.dumps([message.components for message in channel.values()]))

    def _collect(self, result):
        self._note(result.sent)
        return result

    def _note(self, sent):
        for custom_id in re.findall(r'"custom_id": "([a-z-]+(?:@\d+)?:[0-9:-]+)', sent):
            kind, campaign, *ids = custom_id.split(":")
            if int(campaign) in (0, self.home):
                kind = kind.partition("@")[0]
                ids = tuple(map(int, ids))
                self.real.setdefault(kind, {})[ids] = None
                for other in _SAME_IDS.get(kind, "").split():
                    self.real.setdefault(other, {})[(*ids, 0, 0)[: KINDS[other].ids]] = None

    async def command(self, name, command):
        """Aim it at each character with a secret, then at nobody, and then vary its options one at a time."""
        options = {option.name: option for option in command.parameters}
        required = {key: tree.values(each, self.things)[0] for key, each in options.items() if each.required}
        subject = next((each for each in ("character", "target", "who") if each in options), None)
        for about in (HIDDEN, OFFSTAGE, PC) if subject else (PC,):
            people = EVERYONE if about == PC else (GM, RIVAL)
            aim = {subject: about.upper()} if subject else {}
            boxes = (key for key in options if options[key].autocomplete and (about == PC or key != subject))
            offered = {box: await self._suggestions(people, name, box, aim) for box in boxes}
            aimed = required | {key: found[0] for key, found in offered.items() if found and key in required} | aim
            for who in people:
                await self._run(who, name, aimed)
        bare = {key: aimed[key] for key in required}
        for who in EVERYONE if bare != aimed else ():
            await self._run(who, name, bare)
        for key, option in options.items():
            tried = (key not in tree.NUMBERS and offered.get(key)) or tree.values(option, self.things)
            for index, value in enumerate(each for each in tried if aimed.get(key) != each and key != subject):
                for who, rest in ((GM, aimed), (OWNER, aimed), (RIVAL, bare))[: 3 if THOROUGH or index < 2 else 2]:
                    await self._run(who, name, rest | {key: value})

    async def _suggestions(self, people, name, box, aim):
        """Ask as each of them, and give what the GM is offered: whatever is marked, or else the first."""
        filled = {key: value for key, value in aim.items() if key != box}
        offered = {who: (await self.prober.suggest(who, name, box, "", filled)).choices for who in people}[GM]
        marked = sorted((each for each in offered if "Qz" in str(each)), reverse=True)
        return [each.upper() if isinstance(each, str) else each for each in marked[:3] or offered[:1]]

    async def _run(self, who, name, options):
        """To a player, an NPC in no scene must be refused in the very words used for a name that nobody has."""
        result = self._collect(await self.prober.command(who, name, options))
        await self._send(who, result.form)
        if who != GM and OFFSTAGE.upper() in options.values():
            decoys = {key: "OFFSTAGEQY" if value == OFFSTAGE.upper() else value for key, value in options.items()}
            unknown = await self.prober.command(who, name, decoys)
            if [each.replace("QY", "QZ") for each in unknown.words] != result.words:
                self.prober.problems[f"/{name} tells the {who} that an NPC exists"].append(result.words)

    async def posts(self):
        """Everyone writes at each character with a secret, and as them, and then adds a message of anyone's."""
        for who in EVERYONE:
            for shape in _POSTS:
                told = [await self.prober.write(who, shape.format(name.upper())) for name in (HIDDEN, PC)]
                if who != GM:
                    real, decoy = [await self.prober.write(who, shape.format(f"OFFSTAGEQ{each}")) for each in "ZY"]
                    if [each.replace("QY", "QZ") for each in decoy.words] != real.words:
                        self.prober.problems[f"a post tells the {who} that an NPC exists"].append(shape)
                assert who in (GM, OWNER, RIVAL) or not any(each.sent for each in told)
        for author in (GM, OWNER, OUTSIDER):
            message = await self.prober.stage.people[author].write(f"I lunge. [[attack {HIDDEN}]]")
            await self.prober.records.rewind()
            for who in (GM, OWNER, RIVAL, OUTSIDER):
                for menu in tree.menus():
                    self._collect(await self.prober.menu(who, menu, message))

    async def _press(self, who, route, campaign, ids, page=""):
        """A form that opens is also sent. A forged one carries the stamp and the boxes of the last real one."""
        custom_id = ":".join(map(str, (route.name + page, campaign, *ids)))
        if route.is_form:
            stamp, boxes = self.forms.get((route.name, ids)) or self.forms.get(route.name) or ("", [])
            return self._collect(await self.prober.press(who, custom_id + stamp, boxes))
        result = self._collect(await self.prober.press(who, custom_id + "(e)" * (route.name == "find")))
        await self._send(who, result.form)
        return result

    async def _send(self, who, form):
        if form is None:
            return
        typed = {name: box["options"][0]["label"] for name, box in boxes_of(form).items() if box.get("options")}
        typed |= as_opened(form) | {
            name: tree.text_for(name) for name, box in boxes_of(form).items() if box["type"] == 4 and "+" not in name
        }
        if more := more_box_of(form):
            typed[more] = False
        boxes = payloads.form(form, typed)["components"]
        link = Link.read(form["custom_id"])
        stamp = "".join(f"~{each}" for each in link.stamp)
        self.forms[link.kind] = self.forms[link.kind, link.ids] = stamp, boxes
        self._collect(await self.prober.press(who, form["custom_id"], boxes))

    async def real_buttons(self):
        """Everyone presses what anyone was given, and then whatever those presses bring up."""
        pressed = set()
        for page in range(1, 5):
            for who in (GM, OWNER):
                await self._press(who, KINDS["inbox"], self.home, (), f"@{page}")
        while fresh := [
            (kind, ids)
            for kind, every in self.real.items()
            for ids in dict.fromkeys([*list(every)[: 30 if THOROUGH or kind == "gm-menu" else 3], *list(every)[-1:]])
            if (kind, ids) not in pressed
        ]:
            pressed.update(fresh)
            for kind, ids in fresh:
                self.pressed.add(kind)
                for who in EVERYONE:
                    await self._press(who, KINDS[kind], self.home, ids)

    async def forgeries(self, route):
        usual = next(iter(self.real.get(route.name, ())), (1,) * route.ids)
        if route.name not in self.real:
            await self._press(RIVAL, route, self.home, usual)
        for who, campaign in (
            (GM, self.ids["Next Door"]),
            (GM, self.ids["AbroadQz"]),
            (RIVAL, 0),
            (FOREIGNER, self.home),
        ):
            await self._press(who, route, campaign, usual)
        await self._press(OUTSIDER, route, self.home, usual)
        if not route.ids:
            await self._press(OUTSIDER, route, self.ids["Next Door"], usual)
        await self._press(OWNER, route, self.home, (*usual, 1))
        await self._press(RIVAL, route, self.home, usual, "@9999")
        for place in range(route.ids):
            await self._forge_one_id(route, usual[:place], usual[place + 1 :])

    async def _forge_one_id(self, route, before, after):
        async def press(who, value):
            return await self._press(who, route, self.home, (*before, value, *after))

        for value in (*ODD_IDS, next(self._any_kind)):
            await press(GM, value)
        await press(OWNER, next(self._any_kind))
        # The tables that a route reads to find that there is no such row are those whose ids it takes.
        read = (await press(RIVAL, ODD_IDS[-1])).tables_read - {"entries", "members"}
        read |= {"entries"} if read & {"events", "calls"} else set()
        for name, ids in self.rows.items():
            for value in ids if name in read else ids[-1:] * THOROUGH:
                for who in (GM, OWNER, RIVAL) if THOROUGH else (RIVAL,):
                    await press(who, value)
