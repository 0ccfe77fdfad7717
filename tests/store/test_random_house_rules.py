"""Random play with events, plans and changing house rules, undone in any order and moved between servers."""

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from bot.services.economy import accounting
from bot.services.effects.domain_handover import GiveDomain
from bot.services.history import undo
from bot.services.house import number_views
from bot.services.months import event_requests, page_edits
from bot.services.months.event_requests import PutAnEvent
from bot.services.months.events import ApplyEffects
from bot.services.months.page_edits import EditHouseRules
from bot.services.months.turns import SetDeadline
from bot.services.play import characters
from bot.services.play.rolls import MakeRoll
from bot.services.play.sheet_requests import CreateCharacter
from bot.services.spine.view_models import fingerprint
from bot.services.table import answers, gm_plans, house_rules, orders
from bot.services.table.answers import AnswerEvent
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, Holding, LedgerLine
from bot.store.models.orders import Order
from bot.store.models.questions import Question
from bot.store.models.reports import Report
from bot.store.models.turns import Turn
from tests.play.house import pages
from tests.store.playing import Playing, play
from tests.store.posting import ANA, BEN, GM

EVENTS = """
Event Riot: The lanes are burning.
Pay: treasury -2; remind in 1: They will ask again
Wait (default): Unrest +1; event Riot
"""
KINGDOM = pages.KINGDOM.replace("Unrest +d4", "Unrest +d4; event Riot") + EVENTS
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
    "event Riot",
    "remind in 2: A debt",
    "if treasury >= 2: treasury -2; holding Farm",
]
pcs = st.sampled_from(["Kara", "Orin", "Vesna"])


class Kingdoms(Playing):
    system = "custom"

    def set_the_table(self):
        self.rewrite(KINGDOM)
        for name, player in (("Kara", ANA), ("Orin", BEN)):
            self.must(player, CreateCharacter(name=name, typed=pages.A_KINGDOM).run)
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

    @rule(
        who=st.none() | pcs,
        turn=st.sampled_from([None, None, 2, 3]),
        choices=st.sampled_from(["Go: Unrest +1 | Stay", ""]),
    )
    def put_an_event(self, who, turn, choices):
        self.attempt(
            GM, PutAnEvent(text="A comet" if choices else "Riot", choices=choices, character=who, turn=turn).run
        )

    @rule(nth=st.integers(0, 5), move=st.sampled_from(["first", "second", "words", "take back", "cancel"]))
    def answer(self, nth, move):
        asked = self.read(lambda ctx: [each.id for each in event_requests.still_to_come(ctx)])
        question = asked[nth % len(asked)] if asked else 0
        if move == "cancel":
            self.attempt(GM, event_requests.cancel, question)
            return
        for player in (ANA, BEN):
            if move in ("first", "second"):
                for label in ("Go", "Pay") if move == "first" else ("Stay", "Wait"):
                    self.attempt(player, answers.choose, question, fingerprint(label))
            else:
                self.attempt(player, AnswerEvent(question=question, text="I hide" * (move == "words")).run)

    @rule(service=st.sampled_from([gm_plans.finish, gm_plans.put_off]))
    def see_to_a_plan(self, service):
        for plan in self.read(gm_plans.due)[:1]:
            self.attempt(GM, service, plan.id)

    @invariant()
    def each_answer_is_to_an_event_of_its_own_turn_and_character(self):
        def check(ctx):
            given = [order for order in ctx.all(Order) if order.question_id]
            assert len({order.question_id for order in given}) == len(given)
            for order in given:
                question = ctx.get(Question, order.question_id)
                turn = ctx.get(Turn, order.turn_id)
                assert (question.is_put, question.turn, question.character_id) == (
                    True,
                    turn.number,
                    order.character_id,
                )
                assert order.option is None or order.option < len(question.options)

        self.read(check)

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
    worked = play(Kingdoms, database_url, games=8, steps=50)
    assert all(
        worked[each] for each in (page_edits.confirm, ApplyEffects, GiveDomain, answers.choose, undo.SetAside)
    ), worked
