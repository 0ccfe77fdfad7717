"""Random Realm fights, undone and redone in any order."""

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from bot.services.games.realm import combat, death_choice, dispels, sheet, spells, wounds
from bot.services.games.realm.menus import CastSpell
from bot.services.games.realm.spells import WriteSpell
from bot.services.history import undo
from bot.services.months.turns import SetDeadline
from bot.services.play import attacks, characters, fate, gear, scenes, talents
from bot.services.play.attacks import Attack, NpcAttacks
from bot.services.play.gear import AddGear
from bot.services.play.npcs import AddNpcs
from bot.services.play.sheet_requests import CreateCharacter
from bot.services.table.traits import TraitTerms
from bot.store.models.blows import Blow
from bot.store.models.characters import Character
from bot.store.models.rolls import Roll
from bot.store.models.scenes import Scene
from bot.store.models.spells import Casting
from rules.npc_lists import ListedNpc
from tests.store.playing import Playing, back, play
from tests.store.posting import ANA, BEN, GM

PLAYERS = {"Mira": ANA, "Bob": BEN}
# Ana also plays Wren, and Hobb is Ben's champion.
PARTY = ["Bob", "Hobb", "Mira", "Wren"]
pcs = st.sampled_from(PARTY)
foes = st.sampled_from(["Shaman", "Goblin 1", "Goblin 2"])
anyone = pcs | foes
dice = st.integers(1, 4)


class Fight(Playing):
    system = "realm"

    def set_the_table(self):
        self.must(GM, WriteSpell(name="Bolt", casting_value=9, damage="1 per die", lasting=True).run)
        self.must(
            GM, WriteSpell(name="Ward", casting_value=6, does="wounds +3, armor +2, T +10; condition Lit: +5").run
        )
        self.must(GM, AddNpcs(npcs=ListedNpc(1, "Goblin", "WS 70 S 40 T 20, wounds 7", "")).run)
        self.must(GM, AddNpcs(npcs=ListedNpc(1, "Shaman", "WS 50, power 4", ""), hidden=True).run)
        for name, player in PLAYERS.items():
            self.must(player, CreateCharacter(name=name, typed="WS 55 S 40 T 20").run)
            self.must(GM, characters.set_numbers, name, f"power 4, wounds {5 if player == ANA else 0}")
        self.add_second_character(ANA, "Wren", "WS 55 S 40 T 20")
        self.add_champion(BEN, "Hobb", "WS 55 S 40 T 20, wounds 6, power 2")
        for name in ("Shaman", *PARTY):
            self.must(GM, spells.grant, name, "Bolt")
            self.must(GM, spells.grant, name, "Ward")
        self.must(GM, AddGear(character="Bob", name="Jack", kind="armor", value="2").run)
        self.must(GM, talents.give, "Bob", "Lucky", TraitTerms(reroll=True))
        self.must(GM, SetDeadline().run)
        self.must(GM, scenes.start, "Ambush", "Mira, Bob, Wren, Hobb, Shaman")
        self.must(GM, scenes.add, "Goblin", 2)

    def open_the_game(self):
        self.the_party_attacks("Shaman")
        self.the_npcs_form(self.chance.sample(PARTY, 2), "yes")
        self.fight_in_a_post("Mira", "Shaman", "attack {} with Unarmed")

    def act(self, who, service, *args):
        """Most random moves would be refused as a second in the round, so a refused one gets a fresh round."""
        if not self.attempt_as(who, service, *args) and self.attempt(GM, scenes.next_round):
            self.attempt_as(who, service, *args)

    @rule(at=foes)
    def the_party_attacks(self, at):
        self.attempt(GM, scenes.next_round)
        for name in PARTY:
            self.attempt_as(name, Attack(character=name, target=at, using="Unarmed").run)

    @rule(victims=st.lists(pcs, min_size=1, max_size=2, unique=True), then=st.booleans())
    def the_npcs_form(self, victims, then):
        scene = self.read(lambda ctx: ctx.first(Scene, open=True))
        if scene:
            kinds = self.read(lambda ctx: [each.id for each in attacks.npcs_to_act(ctx, ctx.get(Scene, scene.id))])
            targets = [self.recent(Character, 0, name=name) for name in victims]
            self.attempt(GM, NpcAttacks(scene=scene.id, targets=dict.fromkeys(kinds, targets), then=then).run)

    @rule(who=st.sampled_from(["Hobb", "Wren"]), player=st.sampled_from([GM, ANA, BEN]))
    def change_hands(self, who, player):
        self.hand_over(who, player)
        self.attempt_as("Mira", characters.switch, "Mira")

    @rule(who=anyone, at=anyone)
    def attack(self, who, at):
        self.act(who, Attack(character=who, target=at, using="Unarmed").run)

    @rule(who=anyone, at=anyone, action=st.sampled_from(["attack {} with Unarmed", "cast Bolt at {} with 2 dice"]))
    def fight_in_a_post(self, who, at, action):
        self.attempt(GM, scenes.next_round)
        if self.write(self.player_of(who), f"[[{action.format(at)}]]", who):
            self.worked["a blow in a post"] += 1

    @rule(victims=st.sampled_from(["Mira", "Bob", "Mira, Bob", "Wren, Hobb"]))
    def group_attack(self, victims):
        self.act("Goblin", Attack(character="Goblin", target=victims, using="Unarmed").run)

    @rule(nth=back)
    def attack_again(self, nth):
        self.act("GM", combat.repeat, self.recent(Blow, nth))

    @rule(who=pcs | st.just("Shaman"), at=anyone, dice=dice, rival=st.none() | pcs | st.just("Shaman"))
    def cast(self, who, at, dice, rival):
        self.act(who, CastSpell(character=who, spell="Bolt", dice=dice, target=at).run)
        if rival:
            self.dispel(rival, dice)

    @rule(who=pcs | st.just("Shaman"), at=st.none() | anyone, dice=dice)
    def ward(self, who, at, dice):
        self.act(who, CastSpell(character=who, spell="Ward", dice=dice, target=at).run)

    @rule(who=pcs, to=pcs, count=st.integers(1, 3))
    def stock_up_and_share(self, who, to, count):
        self.attempt(GM, AddGear(character=who, name="Draught", count=count).run)
        self.attempt(GM, gear.give, "Draught", to, who, 2)

    @rule(who=pcs | st.just("Shaman"), dice=dice)
    def dispel(self, who, dice):
        self.act(who, dispels.dispel, dice, who)

    @rule(nth=back, yes=st.booleans())
    def rule_on_what_waits(self, nth, yes):
        self.attempt(GM, dispels.rule, self.recent(Casting, nth, dispelled="contested"), yes)
        self.attempt(GM, fate.rule, self.recent(Roll, nth, fate="asked"), yes)
        self.attempt(GM, fate.choose, self.recent(Roll, nth, fate="choosing"), yes)

    @rule(user=st.sampled_from([GM, ANA, BEN]), nth=back, service=st.sampled_from([fate.use, fate.use_talent]))
    def reroll(self, user, nth, service):
        self.attempt(user, service, self.recent(Roll, nth))

    @rule(who=pcs)
    def use_fate(self, who):
        self.attempt_as(who, fate.use_latest, who, None)

    @rule(nth=back, service=st.sampled_from([death_choice.burn, fate.use_on_death, death_choice.die]))
    def face_death(self, nth, service):
        self.attempt(GM, service, self.recent(Character, nth, state="dying"))

    @rule(who=pcs)
    def burn(self, who):
        self.attempt(GM, death_choice.burn_in_story, who)

    @rule(who=anyone, amount=st.integers(0, 20))
    def damage(self, who, amount):
        self.attempt(GM, wounds.deal, who, amount)

    @rule(who=anyone, amount=st.none() | st.integers(1, 5))
    def heal(self, who, amount):
        self.attempt(GM, wounds.heal, who, amount)

    @rule(
        who=anyone, stats=st.sampled_from(["T 90", "T 5", "max wounds 25", "wounds 0", "max fate 5, fate 5", "fate 1"])
    )
    def overrule(self, who, stats):
        self.attempt(GM, characters.set_numbers, who, stats)

    @rule()
    def end_the_scene_or_start_another(self):
        self.take_up_what_has_no_channel()
        if scene := self.recent(Scene, 0, open=True, channel_id=1):
            self.attempt(GM, scenes.end, scene, 0, 0, self.read(scenes.ending).mark)
        else:
            self.attempt(GM, scenes.start, "Rematch")
            self.attempt(GM, scenes.add, "Shaman")
            self.attempt(GM, scenes.add, "Goblin", 2)

    @rule()
    def close(self):
        self.close_the_turn()

    @rule()
    def move(self):
        self.move_to_another_server()

    @rule(nth=st.integers(0, 1), close_again=st.booleans())
    def reopen_a_month(self, nth, close_again):
        if self.undo_a_close(nth) and close_again:
            self.close_the_turn()
            self.check_the_views(self.played(0))

    @invariant()
    def wounds_and_fate_are_in_range(self):
        for each in self.read(lambda ctx: ctx.all(Character)):
            assert 0 <= each.fate_ready <= each.fate_most, each.name
            assert 0 <= each.wounds_lost <= sheet.max_wounds(each), each.name
            if sheet.wounds(each):
                assert each.state == "up", each.name
            else:
                assert each.is_pc or each.state != "up", each.name


def test_random_fights(database_url):
    worked = play(Fight, database_url, games=6, steps=40)
    assert len([service for service in worked if callable(service)]) >= 9
    assert worked["a blow in a post"]
    assert all(worked[each] for each in ("Hobb", "Wren", "several entries at once", undo.confirm)), worked
