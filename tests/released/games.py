"""The parts of the frozen story that differ between the two games."""

from tests.play.scenery import confirm, decision, entry_of, from_inbox, from_more, inbox_page, rule_on_rune, successes


class Game:
    def __init__(self, dice, at, keep):
        self.dice, self.at, self.keep, self.gm = dice, at, keep, at("gm")
        # Kara's attacks, by who was playing her.
        self.hits = {}


class Demigod(Game):
    def clash(self, attack, defense):
        """Each side as (successes, dice)."""
        self.dice.will_show(*successes(*attack), *successes(*defense))

    async def prepare(self):
        gm, ada = self.gm, self.at("ada")
        await gm("campaign set", setting="fate dice", value="on")
        await ada("ability propose", name="Storm Call", description="AdaAbilityQz")
        await gm("ability tier", character="Kara", name="Storm Call", decision="2")
        await ada("ability buy", ranks="Storm Call 1")
        await gm("npc add", name="Shade", stats="level 9, might 7, Veil 2", hidden=True)
        await gm("defense", against="melee", using="Might + Veil", character="Shade")
        await gm("npc add", name="Goblin", stats="might 2")
        await gm("gm set", character="Spy", stats="might 2")
        await gm("task set", name="Read the bones", total=9, character="Orin", attempts=2)
        self.keep.button("task", self.at("cleo"), "Attempt it")

    async def spend_orins_month(self):
        self.dice.will_show(*successes(2, 3))
        await self.at("cleo")("task attempt", name="Read the bones", using="Wits")

    async def in_private(self, gm, player, character, place):
        self.dice.will_show(*successes(2, 2))
        await gm("attack", character="Spy", target=character, using="Might", goal=f"{place}WoundQz", kind="lethal")
        self.dice.will_show(*successes(1, 4))
        await player("answer", using="Might")

    async def end(self, gm):
        await confirm(gm, "scene end")
        await self.gm("gm goal", target="Spy", goal="Doubt", kind="curse", threshold=5, victories=1)

    async def fight_as_kara(self, player, name):
        self.clash((3, 5), (2, 9))
        hit = await player("attack", target="Shade", using="Might + Storm Call", goal=f"{name}GoalQz", character="Kara")
        self.hits[name] = hit

    async def leave_undelivered(self):
        gm, study, den, ben = self.gm, self.at("gm", "study"), self.at("cleo", "den"), self.at("ben")
        await ben("ability propose", name="Flight", description="BenAbilityQz")
        await gm("ability tier", character="Kara", name="Flight", decision="1")
        await den.fill(await den("ability propose"), text="Far Sight: Sees for miles")
        self.keep.button("tier", study, "Tier 2", await from_more(study, "Proposals"))
        self.dice.will_show(*successes(1, 2) * 3)
        await study("attack", character="Goblin", target="Orin", using="Might", goal="Drag down")
        self.dice.will_show(*successes(2, 4))
        await den("answer", using="Might")
        self.keep.button("resist", den, "Resist with Might", await den.press("Resist", await den("inbox")))
        await self.at("cleo")("scene skip")


class Realm(Game):
    async def prepare(self):
        gm, cleo = self.gm, self.at("cleo")
        await gm("npc add", name="Shade", stats="WS 83, T 30, wounds 40, power 3", hidden=True)
        await gm("npc add", name="Goblin", stats="WS 30 S 20 T 20, wounds 5")
        await gm("gm set", character="Spy", stats="power 2")
        await gm("gm set", character="Orin", stats="power 2, rune lore 1")
        await gm("gm talent", character="Kara", name="Lucky", reroll=True)
        await gm("item add", name="Sword", kind="weapon", value="SB", character="Kara")
        await gm("item add", name="Hammer", kind="weapon", quality="good", character="Orin")
        await gm("spell add", name="Firebolt", casting_value=5, damage="1")
        await gm("spell add", name="Ward", casting_value=7, effect="Turns a blade")
        await gm("spell grant", character="Shade", spell="Firebolt")
        await gm("spell offer", character="Orin", choices="Ward")
        self.keep.button("learn", cleo, "Learn", await from_inbox(cleo, "Pick"))
        await gm.fill(await gm("spell table"), quadruple="The sky cracks")
        await cleo.press("Roll stats", await cleo("character create", name="Doomed"))
        await gm("character approve", character="Doomed")
        await cleo("character switch", character="Orin")

    async def spend_orins_month(self):
        await self.at("cleo")("rune inscribe", item="Hammer", word="Thunder")
        await rule_on_rune(self.gm, bonus="2")

    async def in_private(self, gm, player, character, place):
        await gm("gm condition", name=f"{place}ChillQz", modifier=-5, ends="never", character=character, stat="Agility")
        await gm("item add", name=f"{place}DaggerQz", kind="weapon", character=character)
        for spell, lasting, faces in ((f"{place}MistQz", True, (4, 5)), (f"{place}HexQz", False, (4, 4))):
            await gm("spell add", name=spell, casting_value=5, lasting=lasting)
            await gm("spell grant", character="Spy", spell=spell)
            self.dice.will_show(*faces)
            await gm("cast", spell=spell, dice=2, character="Spy", target=character)
            await gm("scene next")

    async def end(self, gm):
        await gm("scene add", character="Goblin", count=2)
        await gm("gm damage", character="Goblin 1", amount=20)
        self.dice.will_show(8)
        await confirm(gm, "scene end")

    async def fight_as_kara(self, player, name):
        self.dice.will_show(23, 4)
        hit = await player("attack", target="Shade", using="Sword", character="Kara")
        self.hits[name] = hit

    async def leave_undelivered(self):
        gm, study, cleo = self.gm, self.at("gm", "study"), self.at("cleo")
        await gm("gm set", character="Doomed", stats="power 2")
        for name in ("Squire", "Doomed"):
            await gm("scene add", character=name)
        self.dice.will_show(6, 6, 6)
        await gm("cast", spell="Firebolt", dice=2, character="Shade", target="Squire")
        await gm("gm damage", character="Squire", amount=40)
        self.dice.will_show(9, 8)
        await cleo("dispel", dice=2, character="Doomed")
        self.dice.will_show(10, 5)
        await study("attack", character="Goblin 3", target="Orin", using="Unarmed")
        await gm("gm set", character="Doomed", stats="wounds 0")
        self.dice.will_show(10)
        self.keep.button("burn", cleo, "Burn fate", await study("gm damage", character="Doomed", amount=30))
        self.keep.button("dispel ruling", gm, "Take it back", await decision(gm, "Decide", "Take it back"))
        await self.keep.form("curse", gm, "Rule", await inbox_page(gm, "Rule"))
        await self.at("ben")("fate use", entry=entry_of(self.hits["Ada"]))
        self.keep.button("late fate", gm, "Grant", await decision(gm, "Decide", "Grant"))
        await gm("spell add", name="Glow", casting_value=12)
        await gm("spell grant", character="Orin", spell="Glow")
        self.dice.will_show(8, 8, 1, 2)
        await cleo("cast", spell="Glow", dice=2)
        self.keep.button("fate choice", cleo, "Keep the second", await self.at("cleo", "den")("fate use"))
