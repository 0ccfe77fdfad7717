"""The play itself: a founding, and then month after month of scenes, posts, rolls, orders, battles and closes."""

import random

WORDS = """the a of and to in with under beyond before rain gate river lantern oath smoke harvest road captain reeve
tower winter letter coin blade horse ford village shadow banner bread watch stone waits rides burns listens swears
counts follows opens remembers refuses cold old quiet broken northern patient bitter slowly again tonight"""
# However many play, this many are in a month's scene, and send orders in a month that has closed.
PARTY = 6
FOES, ROUNDS = 4, 3
POOLS = {
    "realm": ("Agility", "Willpower", "Intelligence", "Fellowship", "Strength"),
    "demigod": ("Might + Storm Call", "Wits", "Agility", "Wits + Far Sight", "Eminence"),
}
GAINS = (
    "levy +2; treasury -30 for Spears",
    "population +20",
    "prosperity +1",
    "treasury +150 for Tolls",
    "resource Timber +10",
)


class Story:
    def __init__(self, cast, seed=1):
        self.cast, self.size, self.gm, self.chance = cast, cast.size, cast.gm, random.Random(seed)
        self.is_realm, self.pools = cast.system == "realm", POOLS[cast.system]
        self.entries = self.posts = 0

    def prose(self, sentences):
        def sentence():
            return " ".join(self.chance.choices(WORDS.split(), k=self.chance.randint(6, 16))).capitalize() + "."

        return " ".join(sentence() for _ in range(sentences))

    def _counted(self, answer):
        assert answer.entry, answer
        self.entries = answer.entry
        return answer

    async def do(self, person, command, /, **options):
        return self._counted(await person(command, **options))

    async def confirm(self, command, **options):
        preview = await self.gm(command, **options)
        # A long preview has its Confirm on the last page.
        while "Confirm" not in preview.messages[-1].buttons:
            assert "Next" in preview.messages[-1].buttons, preview
            preview = await self.gm.press("Next", preview)
        return self._counted(await self.gm.press("Confirm", preview))

    async def play(self):
        await self.found()
        await self.do(self.gm, "turn open")
        for turn in range(1, self.size.turns + 1):
            await self.month(turn)
            self.gm.discord.forget()

    async def found(self):
        cast, gm = self.cast, self.gm
        await self.do(gm, "campaign create", name="The Long Year", system=cast.system)
        if self.is_realm:
            await self.do(gm, "spell add", name="Firebolt", casting_value=6, damage="1 per die")
            await self.do(gm, "spell add", name="Stoneskin", casting_value=5, does="armor +2")
            await self.do(gm, "spell add", name="Mending", casting_value=4, does="wounds +4")
        else:
            await self.do(gm, "campaign set", setting="fate dice", value="on")
        for name, player in cast.players.items():
            await (self.lord if self.is_realm else self.demigod)(name, player)
            domain = "population 2000, treasury 5000, resource Timber 400; levy 60; archer 20; holding Keep: upkeep 50"
            await self.do(gm, "gm apply", effects=domain, character=name)
        for name in cast.npcs:
            stats = "WS 30 S 25 T 25, wounds 12" if self.is_realm else "level 2, might 2, Thick Hide 1"
            await self.do(gm, "npc add", name=name, stats=stats, hidden=self.chance.random() < 0.2)
            if self.is_realm:
                await self.do(gm, "item add", name="Spear", kind="weapon", value="SB", character=name)
        for start in range(0, len(cast.places), 20):
            text = "\n".join(map(self.place, range(len(cast.places))[start : start + 20]))
            self._counted(await gm.press("Confirm", await gm.fill(await gm("place paste"), text=text)))

    def place(self, index):
        names, terrain = self.cast.places, self.chance.choice(("marsh", "village", "forest", "hills"))
        link = f" Links: {names[self.chance.randrange(max(0, index - 8), index)]}" if index else ""
        # In quotes, since North Ashford would otherwise be taken for a slip beside Ashford.
        return f'"{names[index]}" ({terrain}): {self.prose(1)} Population: 50.{link}'

    async def lord(self, name, player):
        await self.do(player, "character create", name=name, stats="WS 45 BS 35 S 34 T 42 Ag 30")
        await self.do(self.gm, "character approve", character=name)
        gear = "wounds 60/60, power 3; item Sword: weapon SB+1; item Healing draught x3; talent Steady: BS +10"
        await self.do(self.gm, "gm apply", effects=f"{gear}; spell Firebolt; spell Stoneskin", character=name)

    async def demigod(self, name, player):
        await self.do(player, "character create", name=name, stats="might 4, wits 3, agility 3, eminence 2")
        for ability in ("Storm Call", "Far Sight"):
            await self.do(player, "ability propose", name=ability, description=self.prose(2))
            await self.do(self.gm, "ability tier", character=name, name=ability, decision="1")
        await self.do(player, "ability buy", ranks="Storm Call 1, Far Sight 1")
        await self.do(self.gm, "character approve", character=name)
        await self.do(player, "defense", against="melee", using="Might + Storm Call")

    def rota(self, turn, count):
        pcs = self.cast.pcs
        return [pcs[(turn * count + each) % len(pcs)] for each in range(min(count, len(pcs)))]

    async def month(self, turn):
        size, party, is_last = self.size, self.rota(turn, PARTY), turn == self.size.turns
        await self.scene(turn, party)
        await self.business(turn, party)
        if turn % 4 == 1:
            await self.battle(turn, party[0])
        if turn % 3 == 1:
            await self.do(self.gm, "gm condition", name="A slip", modifier=-1, ends="turn", character=party[0])
            await self.confirm("undo")
        sending = self.cast.pcs if is_last else party
        while self.posts < size.posts * turn // size.turns:
            await self.post(self.chance.choice(sending))
        # The rest of the month's share of entries, leaving room for its orders, outcomes and reports.
        while self.entries < size.entries * turn // size.turns - (len(sending) if is_last else 4 * len(sending) + 2):
            await self.roll(self.chance.choice(sending))
        for name in sending:
            slots = ("both",) if self.chance.random() < 0.3 else ("first", "second")
            await self.do(self.cast.players[name], "orders", **{slot: self.prose(2) for slot in slots})
        if not is_last:
            await self.resolve(sending)

    async def post(self, name):
        text = self.prose(self.chance.randint(2, 12))
        roll = f" [[{self.chance.choice(self.pools)}]]" if self.chance.random() < 0.1 else ""
        await self.do(self.cast.players[name], "say", text=text + roll)
        self.posts += 1

    async def roll(self, name):
        what = self.chance.choice([*self.pools, "2d6+3"])
        note = self.prose(1) if self.chance.random() < 0.3 else ""
        await self.do(self.cast.players[name], "roll", what=what, note=note, secret=self.chance.random() < 0.1)

    async def scene(self, turn, party):
        gm, foe = self.gm, self.cast.npcs[turn % len(self.cast.npcs)]
        await self.do(gm, "scene start", name=f"The fight of month {turn}", who=", ".join(party))
        await self.do(gm, "scene add", character=foe, count=FOES)
        mine, theirs = ("Sword", "Spear") if self.is_realm else ("Might + Storm Call", "Might")
        goal = {} if self.is_realm else {"goal": "Drive them off"}
        for _ in range(ROUNDS):
            # The dice may have felled either side, so these can be refused.
            for index, name in enumerate(party):
                await self.cast.players[name]("attack", target=f"{foe} {index % FOES + 1}", using=mine, **goal)
            await gm("attack", character=foe, target=", ".join(party[:2]), using=theirs, **goal)
            await self.do(gm, "scene next")
        await self.confirm("scene end")
        await gm("gm heal" if self.is_realm else "gm rest", character=", ".join(party))

    async def business(self, turn, party):
        gm, (first, second, *_) = self.gm, party
        player = self.cast.players[first]
        await self.do(gm, "gm call", what=self.pools[1], character=", ".join(party), reason=self.prose(1))
        for name in party:
            await self.do(self.cast.players[name], "answer")
        await player("fate use")
        await self.do(player, "domain pay", to=second, amount=10, note="For the ferry")
        await self.do(gm, "gm note", character=self.chance.choice(self.cast.npcs), text=self.prose(1))
        project = {"total": 2, "advance": turn % 3, "cost": 20, "done": f'holding "Mill {turn}": income 30'}
        await self.do(gm, "project set", character=second, name=f"Mill {turn}", **project)
        await self.do(gm, "gm apply", effects=f"claim {self.cast.places[turn]}", character=first)
        if turn % 6 == 1:
            await self.do(gm, "gm apply", effects=f"{first}: population +1%", turn=turn, note=self.prose(1))
        if self.is_realm:
            await self.do(player, "cast", spell="Firebolt", dice="1")
        else:
            await self.do(gm, "gm xp", amount="3", character=", ".join(party))
            await self.do(gm, "task set", name=f"Riddle {turn}", total=2, character=first, attempts=1)
            await self.do(player, "task attempt", name=f"Riddle {turn}", using="Wits + Far Sight")

    async def battle(self, turn, name):
        await self.do(self.gm, "gm apply", effects="levy +10; archer +4", character=name)
        sides = {"attackers": f"{name}: 30 levy, 10 archer", "defenders": "Bandits: 20 levy"}
        await self.do(self.gm, "battle start", name=f"The raid of month {turn}", **sides)
        self._counted(await self.cast.players[name].press("Charge"))
        await self.do(self.gm, "battle next", to_the_end=True)
        await self.confirm("battle end")

    async def resolve(self, sending):
        gm = self.gm
        card = await gm("turn resolve")
        while "Outcome" in card.messages[-1].buttons:
            found = f"reveal {self.chance.choice(self.cast.places)}: {self.prose(1)}"
            effects = self.chance.choice([self.chance.choice(GAINS), found, "", ""])
            typed = {"outcome": self.prose(3), "effects": effects}
            card = self._counted(await gm.fill(await gm.press("Outcome", card), **typed))
        for name in sending:
            await self.do(gm, "turn report", character=name, text=self.prose(8))
        await self.do(gm, "turn news", text=self.prose(4))
        await self.confirm("turn close")
