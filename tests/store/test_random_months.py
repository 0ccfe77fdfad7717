"""Random Demigod play, undone and redone in any order: purchases, XP, tiers, goals, turns, orders and domains."""

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from bot.services.economy import accounting, domains, inheritance, tax_rates
from bot.services.economy.payments import Pay
from bot.services.effects import completions
from bot.services.games.demigod import abilities, defenses, goals, harm, sheet, tiers
from bot.services.games.demigod.abilities import BuyRanks
from bot.services.games.demigod.sheet import GiveXp
from bot.services.history import undo
from bot.services.months import turns
from bot.services.months.events import ApplyEffects
from bot.services.months.turns import SetDeadline
from bot.services.places import atlas, findings, place_edits
from bot.services.places.shared_places import SharePlace
from bot.services.play import characters, fate, scenes
from bot.services.play.attacks import Attack
from bot.services.play.npcs import AddNpcs
from bot.services.play.sheet_requests import CreateCharacter, GrantRest
from bot.services.server.campaigns import ChangeSetting
from bot.services.table import orders, standing_orders
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.goals import Contest, Goal
from bot.store.models.projects import Project
from bot.store.models.reports import Report
from bot.store.models.rolls import Roll
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn
from rules.changes import NumberChange
from rules.demigod.sheet import missing_rung
from rules.npc_lists import ListedNpc
from tests.store.playing import Playing, back, play
from tests.store.posting import ANA, BEN, GM

ABILITIES = {"Storm": 3, "Flight": 3, "Lore": 2, "Giant": 4}
names = st.sampled_from(sorted(ABILITIES))
# Ana plays both Kara and Vesna, and Hound is Ben's champion.
pcs = st.sampled_from(["Kara", "Orin", "Vesna"])
CAST = ["Kara", "Orin", "Vesna", "Hound", "Titan"]
places = st.sampled_from(["Fen", "Greyhill", "Oakford"])
kinds = st.sampled_from(["nonlethal", "lethal", "curse"])

EFFECTS = ["population +10%, levy +2; treasury -70 for Feast", "levy -3; holding Mill: income 30", "lose holding Mill"]


class Sheets(Playing):
    """Kara is a draft, so she may sell ranks too. The GM never breaks her ladder or her budget."""

    system = "demigod"

    def set_the_table(self):
        self.must(ANA, CreateCharacter(name="Kara", typed="might 4").run)
        self.must(ANA, abilities.propose, None, [(name, "Mighty") for name in ABILITIES])
        for name, tier in ABILITIES.items():
            self.must(GM, tiers.decide, "Kara", name, str(tier))

    def kara(self):
        return self.read(lambda ctx: sheet.load(ctx, ctx.first(Character, name="Kara")))

    @rule(
        steps=st.lists(st.tuples(names, st.sampled_from([1, 1, 1, -1])), min_size=1, max_size=4),
        undone=st.none() | back,
    )
    def buy(self, steps, undone):
        for name, step in steps:
            if held := next((each for each in self.kara().abilities if each.name == name), None):
                self.attempt(ANA, BuyRanks(ranks=f"{name} {held.ranks + step}").run)
        if undone is not None:
            self.undo(self.played(undone))

    @rule(name=names)
    def drop(self, name):
        self.attempt(ANA, abilities.drop, name)

    @rule(amount=st.sampled_from([10, 30, 100]))
    def award(self, amount):
        self.attempt(GM, GiveXp(amount=amount, character="Kara").run)

    @rule(name=names, tier=st.integers(0, 4))
    def change_a_tier(self, name, tier):
        if self.attempt(GM, tiers.decide, "Kara", name, str(tier)) and self.kara().points_left < 0:
            assert self.undo(None)

    @invariant()
    def the_sheet_is_legal(self):
        kara = self.kara()
        assert missing_rung(each.ranks for each in kara.abilities) is None
        assert kara.points_left >= 0 or self._the_gm_raised_a_price()

    def _the_gm_raised_a_price(self):
        """A dearer tier that stands may leave a debt, once what made it affordable is undone."""
        standing = (entry for entry in self.document()["journal"] if not entry["undone_by"] and not entry["redid"])
        changes = (change for entry in standing if not entry["undid"] for change in entry["footprint"]["changes"])
        tiers = ((each["before"] or {}, each["after"] or {}) for each in changes)
        return any(old.get("tier") is not None and new.get("tier", 0) > old["tier"] for old, new in tiers)


class Months(Playing):
    system = "demigod"

    def set_the_table(self):
        self.must(GM, ChangeSetting(setting="fate dice", value="on").run)
        for name, player in (("Kara", ANA), ("Orin", BEN)):
            self.must(player, CreateCharacter(name=name, typed="might 4, agility 3").run)
        self.add_second_character(ANA, "Vesna", "might 3, agility 4")
        self.add_champion(BEN, "Hound", "might 3")
        self.must(GM, AddNpcs(npcs=ListedNpc(1, "Titan", "might 3", "")).run)
        self.must(GM, AddNpcs(npcs=ListedNpc(1, "Cultist", "might 2", "")).run)
        self.must(GM, domains.set_numbers, "Kara", "population 500")
        self.must(GM, SetDeadline().run)
        self.must(GM, scenes.start, "Temple", ", ".join(CAST))
        self.must(GM, scenes.add, "Cultist", 3)

    def open_the_game(self):
        self.attack(["Titan", "Hound", "Vesna"], "nonlethal")
        self.mob(self.chance.choice(CAST[:4]), resists=True)

    @rule(order=st.permutations(CAST), kind=kinds)
    def attack(self, order, kind):
        target, *attackers = order
        for name in attackers[:3]:
            self.attempt_as(name, Attack(character=name, target=target, using="Might", goal=kind, toward=kind).run)
        self.attempt(GM, scenes.next_round)

    @rule(who=st.sampled_from(CAST[:4]), resists=st.booleans())
    def mob(self, who, resists):
        self.attempt(GM, Attack(character="Cultist", target=who, using="Might").run)
        self.attempt(GM, scenes.next_round)
        if resists:
            self.attempt_as(who, defenses.resist_all, self.recent(Character, 0, name=who))

    @rule(who=st.sampled_from(["Hound", "Vesna"]), player=st.sampled_from([GM, ANA, BEN]))
    def change_hands(self, who, player):
        self.hand_over(who, player)

    @rule(nth=back)
    def resist(self, nth):
        self.attempt(GM, defenses.press, self.recent(Contest, nth, defense=None))

    @rule(nth=back)
    def use_fate(self, nth):
        self.attempt(GM, fate.use, self.recent(Roll, nth))

    @rule(who=pcs, kind=kinds, victories=st.integers(0, 9))
    def edit_a_goal(self, who, kind, victories):
        self.attempt(GM, goals.edit, who, kind, goals.GoalChanges(6, victories, None, kind))

    @rule(who=pcs, rests=st.booleans())
    def recover(self, who, rests):
        if rests:
            self.attempt(GM, GrantRest(character=who).run)
        else:
            self.attempt(GM, harm.cure, who)

    @rule()
    def end_the_scene_or_start_another(self):
        self.take_up_what_has_no_channel()
        if scene := self.recent(Scene, 0, open=True, channel_id=1):
            self.attempt(GM, scenes.end, scene, 0, 0, self.read(scenes.ending).mark)
        else:
            self.attempt(GM, scenes.start, "Again", ", ".join(CAST))
            self.attempt(GM, scenes.add, "Cultist", 3)

    @rule(who=pcs, slot=st.sampled_from(["first", "second", "both"]), nth=back)
    def order(self, who, slot, nth):
        self.attempt_as(who, characters.switch, who)
        self.attempt_as(who, orders.send, None, {slot: f"Plan {nth}"}, "Hound" if nth % 2 else None)

    @rule(who=pcs, stats=st.sampled_from(["population 80", "treasury 1000", "treasury -50", "resources 700"]))
    def edit_a_domain(self, who, stats):
        self.attempt(GM, domains.set_numbers, who, stats)

    @rule(who=pcs, amount=st.integers(0, 3), once=st.booleans())
    def spend(self, who, amount, once):
        self.attempt(GM, domains.expense, who, "Roads", 100 * amount, once)
        self.attempt(
            GM,
            domains.staff,
            who,
            "levy",
            NumberChange("add", amount)
            if once
            else NumberChange("add", -1)
            if amount % 2
            else NumberChange("set", amount),
        )

    @rule(who=pcs, advance=st.integers(0, 2))
    def build(self, who, advance):
        self.attempt(GM, completions.set_project, who, "Wall", advance, 3, 40, None, None)

    @rule(who=pcs, place=places, other=places, move=st.integers(0, 5))
    def explore(self, who, place, other, move):
        rival = "Orin" if who == "Kara" else "Kara"
        moves = [
            (place_edits.set_place, place, {"links": other, "population": "+40", "owner": who}),
            (ApplyEffects(effects=f"reveal {place}: Mist; claim {place}", character=who, months=1).run,),
            (SharePlace(teller=who, place=place, character=rival).run,),
            (place_edits.rename, place, other),
            (place_edits.remove, place),
            (findings.give_domain, who, rival),
        ]
        self.attempt(GM, ApplyEffects(effects=f"reveal {other}: Tracks", character=who).run)
        self.attempt(GM, *moves[move])

    @invariant()
    def whoever_holds_a_place_knows_it(self):
        def unknown(ctx):
            held = {(each.owner, each.name) for each in atlas.whole(ctx).places if each.owner}
            maps = {each.name: atlas.known_to(ctx, [each]) for each in ctx.all(Character)}
            return held - {(who, it.name) for who, known in maps.items() for it in known.places if it.owner == who}

        assert not self.read(unknown)

    @rule(who=pcs, effects=st.sampled_from(EFFECTS), months=st.sampled_from([None, 1, 2]))
    def befall(self, who, effects, months):
        self.attempt(GM, ApplyEffects(effects=effects, character=who, months=months).run)

    @rule(who=pcs, effects=st.sampled_from(EFFECTS))
    def correct_the_first_month(self, who, effects):
        self.attempt(GM, ApplyEffects(effects=effects, character=who, turn=1, note="Overlooked").run)

    @rule()
    def move(self):
        self.move_to_another_server()

    @rule(pair=st.permutations(["Kara", "Orin"]), amount=st.sampled_from([0, 300, 6000]), monthly=st.booleans())
    def pay(self, pair, amount, monthly):
        self.attempt(GM, domains.set_numbers, pair[1], "resources 100")
        self.attempt(GM, Pay(character=pair[0], to=pair[1], amount=amount, monthly=monthly).run)

    @rule(player=st.sampled_from([ANA, BEN]), text=st.sampled_from(["", "Drill", "Pray"]))
    def keep_standing_orders(self, player, text):
        self.attempt(player, standing_orders.keep, None, {"both": text})

    @rule(rate=st.integers(0, 100))
    def tax(self, rate):
        self.attempt(ANA, tax_rates.set_tax, None, rate)

    @rule(pair=st.permutations(["Kara", "Orin"]))
    def pass_a_domain_on(self, pair):
        self.attempt(GM, inheritance.give, *pair)

    @rule(service=st.sampled_from([turns.lock, SetDeadline().run]))
    def lock_or_reopen(self, service):
        self.attempt(GM, service)

    @rule()
    def close(self):
        self.close_the_turn()

    @rule(nth=st.integers(0, 1), close_again=st.booleans())
    def reopen_a_month(self, nth, close_again):
        if self.undo_a_close(nth) and close_again:
            self.close_the_turn()
            self.check_the_views(self.played(0))

    @invariant()
    def the_books_balance(self):
        def check(ctx):
            """The reports say what each month paid, and the ledger must hold just that and the GM's adjustments."""
            held = sum(accounting.treasury(ctx, domain) for domain in ctx.all(Domain))
            paid = sum(a.month.net for each in ctx.all(Report) if each.figures for a in each.figures.accounts)
            reports = ctx.all(Report)
            paid += sum(one.new - (one.old or 0) for each in reports for one in each.changes if one.kind == "coin")
            assert held == paid + sum(line.amount for line in ctx.all(LedgerLine, kind="adjustment"))
            assert sum(line.amount for line in ctx.all(LedgerLine) if line.label.startswith("Payment")) == 0
            months = [(line.domain_id, line.turn) for line in ctx.all(LedgerLine, label="Revenue")]
            assert len(months) == len(set(months))
            assert [turn.state == "closed" for turn in ctx.all(Turn)].count(False) == 1
            assert all(each.progress <= each.total for each in ctx.all(Project))
            assert all(count > 0 for domain in ctx.all(Domain) for count in domain.staff.values())
            assert all(0 <= goal.gained <= goal.victories for goal in ctx.all(Goal))
            assert all(0 <= each.fate_ready <= each.fate_most for each in ctx.all(Character))

        self.read(check)


def test_random_purchases(database_url):
    assert play(Sheets, database_url, games=7, steps=30)[BuyRanks]


def test_random_months(database_url):
    worked = play(Months, database_url, games=6, steps=40)
    assert len([service for service in worked if callable(service)]) >= 9
    assert all(worked[each] for each in ("Hound", "Vesna", "several entries at once", undo.SetAside)), worked
