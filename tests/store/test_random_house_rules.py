"""Random play under changing house rules, undone and redone in any order, and moved between servers."""

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from bot.services.economy import accounting
from bot.services.effects.domain_handover import GiveDomain
from bot.services.history import undo
from bot.services.house import number_views
from bot.services.months import page_edits
from bot.services.months.events import ApplyEffects
from bot.services.months.page_edits import EditHouseRules
from bot.services.months.turns import SetDeadline
from bot.services.play import characters
from bot.services.play.rolls import MakeRoll
from bot.services.play.sheet_requests import CreateCharacter
from bot.services.table import house_rules, orders
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, Holding, LedgerLine
from bot.store.models.reports import Report
from tests.play.house.pages import A_KINGDOM, KINGDOM
from tests.store.playing import Playing, play
from tests.store.posting import ANA, BEN, GM

PAGES = [
    KINGDOM,
    KINGDOM.replace("0 to 20", "0 to 6").replace("Actions: 3", "Actions: 2") + "\nIncome\nTolls: d6 * Farm",
    KINGDOM.replace(", Loyalty -4", "").replace("Loyalty, ", "") + "\nEvery 2 turns\nlose holding Farm; item Rope",
]
EFFECTS = [
    "Loyalty +d6 - 4",
    "Economy -3; Unrest +4",
    "Unrest = Size / 10",
    "holding Farm x2; treasury -Farm for Seed",
    "lose holding Farm",
    "holding Heavy taxes for 2 turns",
    "Stability +5 for 1 turn",
    "roll Order",
]
pcs = st.sampled_from(["Kara", "Orin", "Vesna"])


class Kingdoms(Playing):
    system = "custom"

    def set_the_table(self):
        self.rewrite(KINGDOM)
        for name, player in (("Kara", ANA), ("Orin", BEN)):
            self.must(player, CreateCharacter(name=name, typed=A_KINGDOM).run)
        self.add_second_character(ANA, "Vesna", "")
        self.must(GM, SetDeadline().run)

    @rule(page=st.sampled_from(PAGES))
    def rewrite(self, page):
        if outcome := self.attempt(GM, EditHouseRules(text=page).run):
            [preview] = outcome.private
            self.attempt(GM, page_edits.confirm, preview.upload_id, preview.mark)

    @rule(who=pcs, effects=st.sampled_from(EFFECTS), months=st.sampled_from([None, None, 1, 2]))
    def befall(self, who, effects, months):
        self.attempt(GM, ApplyEffects(effects=effects, character=who, months=months).run)

    @rule(who=pcs, effects=st.sampled_from(EFFECTS))
    def correct_the_first_month(self, who, effects):
        self.attempt(GM, ApplyEffects(effects=effects, character=who, turn=1).run)

    @rule(who=pcs, stats=st.sampled_from(["Economy 9", "Loyalty +2, Unrest -1", "treasury 40"]))
    def set_numbers(self, who, stats):
        self.attempt(GM, characters.set_numbers, who, stats)

    @rule(who=pcs, text=st.sampled_from(["Farm", "Pray"]))
    def order(self, who, text):
        self.attempt_as(who, orders.send, who, {}, more=[text])
        self.attempt_as(who, MakeRoll(character=who, what="d20 + Economy").run)

    @rule(pair=st.permutations(["Kara", "Vesna"]))
    def succeed(self, pair):
        self.attempt(GM, characters.retire, pair[0])
        self.attempt(GM, GiveDomain(character=pair[0], to=pair[1]).run)
        self.attempt(GM, characters.retire, pair[0], True)

    @rule(player=st.sampled_from([ANA, BEN]))
    def change_hands(self, player):
        self.hand_over("Vesna", player)

    @rule()
    def move(self):
        self.move_to_another_server()

    @rule()
    def close(self):
        self.close_the_turn()

    @rule(nth=st.integers(0, 1), close_again=st.booleans())
    def reopen_a_month(self, nth, close_again):
        if self.undo_a_close(nth) and close_again:
            self.close_the_turn()

    @invariant()
    def the_numbers_are_the_pages_and_the_books_balance(self):
        def check(ctx):
            page = house_rules.page(ctx)
            for character in ctx.all(Character):
                assert all(page.number(name) for name in character.numbers)
                assert all(each.rule.low <= each.value <= each.rule.high for each in number_views.of(ctx, character))
                assert character.retired or ctx.first(Domain, character_id=character.id)
            assert all(each.quantity > 0 for each in ctx.all(Holding))
            reports = ctx.all(Report)
            paid = sum(books.month.net for each in reports if each.figures for books in each.figures.accounts)
            paid += sum(one.new - one.old for each in reports for one in each.changes if one.kind == "coin")
            paid += sum(line.amount for line in ctx.all(LedgerLine, kind="adjustment"))
            assert sum(accounting.treasury(ctx, domain) for domain in ctx.all(Domain)) == paid

        self.read(check)


def test_random_kingdoms(database_url):
    worked = play(Kingdoms, database_url, games=6, steps=40)
    assert all(worked[each] for each in (page_edits.confirm, ApplyEffects, GiveDomain, undo.SetAside)), worked
