"""Random battles, with a champion and a player's second character, undone and redone across closes and servers."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from bot.services.economy import domains
from bot.services.games.realm import dispels, spells
from bot.services.games.realm.spells import WriteSpell
from bot.services.months.events import ApplyEffects
from bot.services.months.turns import SetDeadline
from bot.services.places import findings
from bot.services.play import characters, fate
from bot.services.play.npcs import AddNpcs
from bot.services.play.sheet_requests import CreateCharacter
from bot.services.war import aftermath, battle_rounds, heroes, plans
from bot.services.war.aftermath import SetSpoils
from bot.services.war.battle_edits import EditBattle
from bot.services.war.battle_start import StartBattle
from bot.services.war.heroes import CastInBattle
from bot.services.war.plans import Deploy
from bot.store.models.battles import Battle, Commander, FoughtRound, HeroAction
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.rolls import Roll
from rules.changes import NumberChange
from rules.npc_lists import ListedNpc
from tests.store.playing import Playing, back, play
from tests.store.posting import ANA, BEN, GM

# Ana plays both Mira and Wren, and Hobb is Ben's champion.
LORDS = ["Mira", "Bob", "Wren"]
HEROES = [*LORDS, "Hobb", "Shaman"]
SIDES = [
    ("Mira; Bob; Wren; Hobb", "Shaman: 90 levy"),
    ("Mira: 20 levy; Wren; Hobb", "Bob; Shaman: 30 levy"),
    ("Bob; Hobb", "Mira; Wren: 15 levy"),
]
SPOILS = ["", "Mira: treasury +200 for Loot", "Wren: levy +5\nBob: population -10%"]
lords = st.sampled_from(LORDS)


class Wars(Playing):
    """A battle takes many moves, so most rules start one if there is none, and roll the details themselves."""

    system = "realm"

    def set_the_table(self):
        self.must(ANA, CreateCharacter(name="Mira", typed="Fel 45 WP 45").run)
        self.must(BEN, CreateCharacter(name="Bob", typed="Fel 45 WP 45").run)
        self.add_second_character(ANA, "Wren", "Fel 45 WP 45")
        self.add_champion(BEN, "Hobb", "Fel 50, power 2")
        self.must(GM, AddNpcs(npcs=ListedNpc(1, "Shaman", "Fel 40, power 3", ""), hidden=True).run)
        self.must(GM, characters.set_numbers, "Wren", "power 3")
        self.must(GM, WriteSpell(name="Bolt", casting_value=7, damage="1 per die", lasting=True).run)
        for name in ("Wren", "Hobb", "Shaman"):
            self.must(GM, spells.grant, name, "Bolt")
        for name in LORDS:
            self.must(GM, ApplyEffects(effects="population 900; levy 40", character=name).run)
        self.must(GM, SetDeadline().run)

    def open_the_game(self):
        self.fight_a_round(undone=None)
        self.fight_a_round(undone=self.chance.randrange(8))
        self.move_to_another_server()
        self.finish_a_battle(1, self.chance.choice(SPOILS), fought_out=False, undone=self.chance.randrange(8))

    def battle(self):
        """The battle that is open, which is started if there is none and the men can be found."""
        if not self.recent(Battle, 0, open=True):
            attackers, defenders = self.chance.choice(SIDES)
            self.attempt(GM, StartBattle(name="The Ford", attackers=attackers, defenders=defenders).run)
        return self.read(lambda ctx: ctx.first(Battle, open=True))

    def give_orders(self, battle):
        for commander in self.read(lambda ctx: ctx.all(Commander, battle_id=battle.id)):
            asked = (battle.id, battle.round, commander.id)
            if self.chance.random() < 0.3:
                sent = Deploy(battle=battle.id, commander=commander.id, left="5 levy", center="7 levy", right="3 levy")
                self.attempt_as(commander.name, sent.run)
            if self.chance.random() < 0.7:
                self.attempt_as(commander.name, plans.choose, *asked, self.chance.choice([0, 0, 1, 2, 3]))

    def do_deeds(self, battle):
        for name in self.chance.sample(HEROES, 4):
            asked = (battle.id, battle.round, self.recent(Character, 0, name=name))
            deed = self.chance.choice([heroes.lead, heroes.rally, CastInBattle, dispels.dispel])
            if deed is CastInBattle:
                done = self.attempt_as(
                    name, CastInBattle(battle=battle.id, hero=asked[2], spell="Bolt", dice=2, target="center").run
                )
            elif deed is dispels.dispel:
                done = self.attempt_as(name, deed, 2, name)
            else:
                done = self.attempt_as(name, deed, *asked, self.chance.randrange(3))
            if not done:
                self.attempt_as(name, heroes.lead, *asked, 1)

    def end(self, battle, call, spoils):
        self.attempt(GM, SetSpoils(battle=battle.id, call=call, effects=spoils).run)
        preview = self.preview(lambda ctx: aftermath.preview(ctx, battle.id, call))
        if not preview.obstacle:
            self.attempt(GM, aftermath.end, battle.id, call, preview.mark)

    @rule()
    def prepare(self):
        if battle := self.battle():
            self.give_orders(battle)
            self.do_deeds(battle)

    @rule(undone=st.none() | back)
    def fight_a_round(self, undone):
        self.prepare()
        if battle := self.battle():
            self.attempt(GM, battle_rounds.next_round, battle.id)
        if undone is not None:
            self.undo(self.played(undone))

    @rule(call=st.integers(0, 2), spoils=st.sampled_from(SPOILS), fought_out=st.booleans(), undone=st.none() | back)
    def finish_a_battle(self, call, spoils, fought_out, undone):
        self.prepare()
        if battle := self.battle():
            self.attempt(GM, battle_rounds.next_round, battle.id, None, fought_out)
            self.end(battle, call, spoils)
        if undone is not None:
            self.undo(self.played(undone))

    @rule(nth=back, change=st.sampled_from(["morale +10", "men +5", "fled 1", "fallen 2"]))
    def overrule(self, nth, change):
        if battle := self.battle():
            labels = self.read(EditBattle(battle=battle.id).form).request.units.splitlines()
            units = f"{labels[nth % len(labels)]} {change}"
            self.attempt(GM, EditBattle(battle=battle.id, modifiers=f"defenders: Wall +{nth}", units=units).run)

    @rule(nth=back)
    def use_fate(self, nth):
        self.attempt(GM, fate.use, self.recent(Roll, nth))

    @rule(who=lords, men=st.sampled_from([-30, -5, 25]))
    def hire_or_dismiss(self, who, men):
        self.attempt(GM, domains.staff, who, "levy", NumberChange("add", men))

    @rule(pair=st.permutations(LORDS))
    def pass_a_domain_on(self, pair):
        self.attempt(GM, findings.give_domain, pair[0], pair[1])

    @rule(who=st.sampled_from(["Hobb", "Wren"]), player=st.sampled_from([GM, ANA, BEN]))
    def change_hands(self, who, player):
        self.hand_over(who, player)

    @rule(undone=back)
    def move_in_the_midst_of_a_battle(self, undone):
        self.prepare()
        self.move_to_another_server()
        self.undo(self.played(undone))

    @rule()
    def close(self):
        self.close_the_turn()

    @rule(nth=st.integers(0, 1), close_again=st.booleans())
    def reopen_a_month(self, nth, close_again):
        if self.undo_a_close(nth) and close_again:
            self.close_the_turn()

    @invariant()
    def the_armies_add_up(self):
        def check(ctx):
            for battle in ctx.all(Battle):
                fought = [clash.fought.number for clash in ctx.all(FoughtRound, battle_id=battle.id)]
                assert sorted(fought) == list(range(1, battle.round))
                commanders = {each.id for each in ctx.all(Commander, battle_id=battle.id)}
                assert all(unit.commander in commanders and 0 <= unit.fallen <= unit.men for unit in battle.units)
                assert all(feat.round <= battle.round for feat in ctx.all(HeroAction, battle_id=battle.id))
            deeds = Counter((feat.battle_id, feat.round, feat.character_id) for feat in ctx.all(HeroAction))
            assert set(deeds.values()) <= {1}
            for domain in ctx.all(Domain):
                assert domain.population >= 0
                assert all(men > 0 for men in domain.staff.values())

        self.read(check)


def test_random_battles(database_url):
    worked = play(Wars, database_url, games=5, steps=15)
    moves = (
        StartBattle,
        plans.choose,
        Deploy,
        heroes.lead,
        CastInBattle,
        battle_rounds.next_round,
        aftermath.end,
    )
    crossings = (
        "Hobb",
        "Wren",
        "another server",
        ("undone", battle_rounds.RoundFought),
        ("undone", aftermath.BattleEnded),
    )
    assert [each for each in (*moves, *crossings) if not worked[each]] == []
