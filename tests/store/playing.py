"""What the state machines share: the real services on a real database, undo, and the checks at the end.

EXAMPLES=500 plays that many games of each, from fresh seeds.
"""

import asyncio
import inspect
import json
import os
import random
from abc import abstractmethod
from collections import Counter
from datetime import UTC, datetime
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule, run_state_machine_as_test

from bot import cogs
from bot.services import jobs
from bot.services.economy import domains, ledger
from bot.services.history import exports, log, undo, undoable
from bot.services.home import inbox
from bot.services.months import turn_close, turns
from bot.services.play import characters, scenes
from bot.services.play.npcs import AddNpcs
from bot.services.play.sheet_requests import CreateCharacter
from bot.services.server import campaigns
from bot.services.spine.caller import Caller, Person
from bot.services.spine.joined_replies import shows_its_numbers
from bot.services.story import channels, opt_out
from bot.services.table import current_turn
from bot.services.war import boards
from bot.store import migrate
from bot.store.database import Database
from bot.store.history import order
from bot.store.models.battles import Battle
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.scenes import Scene
from bot.ui.spine.cards import card_of
from rules.errors import Refusal
from rules.npc_lists import ListedNpc
from tests.store import leaving
from tests.store.posting import BEN, GM, MUST_HAPPEN, Posting

NOW = datetime(2027, 3, 1, tzinfo=UTC)
EXAMPLES = int(os.environ.get("EXAMPLES", 0))
# How far back from the newest to reach, in a list of rows or entries.
back = st.integers(0, 7)
INTERACTIONS = count(1)


class Playing(Posting):
    system: str

    def __init__(self, loop, database, guilds, worked):
        super().__init__()
        self.loop, self.guilds, self.worked = loop, guilds, worked
        self.guild, self.chance = next(guilds), random.Random()
        self.runner = jobs.Runner(database, lambda sides: self.chance.randint(1, sides))
        self.start, self.undos = None, []

    def caller(self, user):
        return Caller(
            self.guild,
            NOW,
            user,
            f"user {user}",
            channel_id=1,
            manages_server=user == GM,
            interaction_id=next(INTERACTIONS),
            reads_messages=True,
        )

    def run(self, user, job):
        caller = self.caller(user)
        outcome = self.loop.run(self.runner.run(caller, job))
        card_of([*outcome.public, *outcome.private])
        if shows_its_numbers(outcome):
            self.worked["several entries at once"] += 1
            with pytest.raises(Refusal, match="already been done"):
                self.loop.run(self.runner.run(caller, job))
        return outcome

    def must(self, user, service, *args, **options):
        return self.run(user, jobs.doing(service, *args, **options))

    def attempt(self, user, service, *args, **options):
        """A refusal is a fine answer to a random move. Any other exception fails the test."""
        try:
            outcome = self.must(user, service, *args, **options)
        except Refusal:
            return None
        self.worked[type(service.__self__) if inspect.ismethod(service) else service] += 1
        return outcome

    def read(self, question, guild=None):
        caller = Caller(guild or self.guild, NOW, GM, channel_id=1)
        return self.loop.run(self.runner.read(caller, lambda visit: question(visit.context())))

    def preview(self, question):
        """The same for a preview, which tries its work and so needs the write lock."""
        caller = Caller(self.guild, NOW, GM, channel_id=1)
        return self.loop.run(self.runner.run(caller, jobs.visiting(lambda visit: question(visit.context()))))

    def recent(self, model, nth, **where):
        """The id of one of the newest rows, or 0."""
        ids = self.read(lambda ctx: [row.id for row in ctx.all(model, **where)])
        return ids[-1 - nth % len(ids)] if ids else 0

    def document(self, guild=None):
        return json.loads(self.read(leaving.written, guild))

    def add_second_character(self, player, name, stats):
        self.must(player, CreateCharacter(name=name, typed=stats).run)
        self.must(GM, characters.approve, name)

    def add_champion(self, player, name, stats):
        self.must(GM, AddNpcs(npcs=ListedNpc(1, name, stats, "")).run)
        self.must(GM, characters.give, name, Person(player, f"user {player}"))

    def player_of(self, name):
        """Whoever runs the character just now, which a handover or an undo may have changed."""

        def ask(ctx):
            character = ctx.first(Character, name=name)
            return ctx.user_id(character.member_id) if character else None

        return self.read(ask) or GM

    def attempt_as(self, name, service, *args, **options):
        """A move by the character's own player, which is counted under the character's name."""
        player = self.player_of(name)
        outcome = self.attempt(player, service, *args, **options)
        if outcome and player != GM:
            self.worked[name] += 1
        return outcome

    def hand_over(self, name, player):
        self.attempt(GM, characters.give, name, None if player == GM else Person(player, f"user {player}"))

    def move_to_another_server(self):
        """Export the campaign, import it, and play on in the copy."""
        self.guild = self._import_elsewhere()
        self.must(GM, channels.turn_on)
        self.leave_the_messages_behind()
        self.take_up_what_has_no_channel()
        self.worked["another server"] += 1

    def take_up_what_has_no_channel(self):
        for name in self.read(lambda ctx: [each.name for each in ctx.all(Scene, open=True, channel_id=None)]):
            self.attempt(GM, scenes.start, name)
        if battle := self.recent(Battle, 0, open=True, channel_id=None):
            self.attempt(GM, boards.take_up, battle)

    @abstractmethod
    def set_the_table(self):
        """Make the campaign that this machine plays."""

    def open_the_game(self):
        """Hypothesis leaves many rules out of each game. Moves that every game should have are made here."""

    @initialize(seed=st.integers(0, 2**16))
    def begin(self, seed):
        self.chance.seed(seed)
        self.run(GM, jobs.visiting(campaigns.create, "Random play", self.system))
        self.set_the_table()
        self.must(GM, channels.turn_on)
        # A choice about the story makes someone a member for good, even in a game that has no character for them.
        self.must(BEN, opt_out.opt_in)
        self.start = self.document()
        if self.read(current_turn.current):
            self.close_the_turn()
        self.open_the_game()
        self.open_the_story()

    def undo(self, number, takes_the_batch=False):
        try:
            preview = self.read(lambda ctx: undo.preview(ctx, number, takes_the_batch))
        except Refusal:
            return None
        try:
            outcome = self.run(GM, undo.confirm(preview.number, preview.mark, takes_the_batch))
        except Refusal:
            assert preview.up, "only bringing something back may turn out not to fit"
            return None
        self.undos.append(outcome.number)
        self.worked.update([undo.confirm, undo.SetAside] if preview.aside else [undo.confirm])
        for record in preview.down:
            self.worked.update(("undone", type(event)) for event in record.events)
        self.check_the_posts()
        card_of([preview])
        self.check_the_views(preview.number)
        return outcome

    def check_the_views(self, number):
        def views(ctx):
            yield from (log.page(ctx), log.entry(ctx, number), undoable.recent(ctx))
            for battle in ctx.all(Battle, open=True):
                yield from (*boards.live(ctx, battle.id).shown, boards.details(ctx, battle.id))
            yield from (scenes.board(ctx, each.id) for each in ctx.all(Scene, open=True))
            yield from (characters.sheet(ctx, each.id) for each in ctx.all(Character, retired=False))
            if current_turn.current(ctx):
                yield from (turns.board(ctx), turn_close.preview(ctx, self.runner.dice))
            for domain in ctx.all(Domain):
                books = ledger.ledger(ctx, domain.character_id)
                months = [each.turn for each in books.totals]
                assert months == sorted(set(months))
                yield domains.show(ctx, domain.character_id)

        self.preview(lambda ctx: card_of(views(ctx)))
        self.run(GM, jobs.browsing(inbox.inbox))
        leaving.check(self.read(leaving.written))

    def close_the_turn(self):
        preview = self.preview(lambda ctx: turn_close.preview(ctx, self.runner.dice))
        return self.must(GM, turn_close.close, preview.turn_id, preview.mark)

    def undo_a_close(self, nth):
        """However much has been played since."""
        if closes := self.read(
            lambda ctx: [
                each.number
                for each in order.since(ctx.session, ctx.campaign, 1)
                if each.stands and order.closed_turn(each.footprint)
            ]
        ):
            return self.undo(closes[-1 - nth % len(closes)])
        return None

    def played(self, nth):
        """The number of an entry since the start, which may be an undo."""
        first, last = len(self.start["journal"]), self.read(lambda ctx: ctx.campaign.last_entry)
        return last - nth % (last - first) if last > first else last + 1

    @rule(nth=st.integers(0, 12), takes_the_batch=st.booleans())
    def undo_an_entry(self, nth, takes_the_batch):
        self.undo(self.played(nth), takes_the_batch)

    @rule(nth=back)
    def undo_an_undo(self, nth):
        if self.undos:
            self.undo(self.undos[-1 - nth % len(self.undos)])

    @rule(nth=back)
    def undo_and_think_better_of_it(self, nth):
        before = self.document()["rows"]
        if undone := self.undo(self.played(nth)):
            preview = self.read(lambda ctx: undo.preview(ctx, undone.number))
            self.run(GM, undo.confirm(preview.number, preview.mark))
            # Looking at the close after the undo may have rolled its dice.
            assert self.document()["rows"] | {"stored_dice": []} == before | {"stored_dice": []}

    @rule(nth=back, back_again=st.booleans())
    def retire(self, nth, back_again):
        npc = self.recent(Character, nth, is_pc=False, retired=back_again)
        self.attempt(GM, characters.retire, npc, back_again)

    @rule(nth=back, change=st.sampled_from(["remove", "grant"]))
    def direct(self, nth, change):
        name = self.read(lambda ctx: [each.name for each in ctx.all(Character)])
        self.attempt(GM, scenes.direct, name[nth % len(name)], change)

    def teardown(self):
        if self.start:
            self.run(GM, jobs.browsing(inbox.inbox))
            if self.undo_a_close(0):
                self.check_the_views(self.close_the_turn().number)
            self._check_the_round_trip()
            self._check_undoing_everything()

    def _import_elsewhere(self):
        export, elsewhere = self.read(leaving.written), next(self.guilds)
        caller = Caller(elsewhere, NOW, GM, f"user {GM}", channel_id=1, manages_server=True)
        card_of(self.loop.run(leaving.bring_in(self.runner, caller, export)).public)
        assert self.document(elsewhere) == json.loads(export)
        self.check_the_posts(elsewhere)
        return elsewhere

    def _check_the_round_trip(self):
        self._import_elsewhere()
        for name, model in exports.TABLES.items():
            claims = self.read(lambda ctx, model=model: [claim for row in ctx.all(model) for claim in row.claims()])
            assert len(claims) == len(set(claims)), name

    def _check_undoing_everything(self):
        while (preview := self.read(undo.preview)).number > len(self.start["journal"]):
            self.run(GM, undo.confirm(preview.number, preview.mark))
        self.check_the_posts()
        rows, first = self.document()["rows"], self.start["rows"]
        # No undo takes back a post or an opting out, and `check_the_posts` has found those to be as they were left.
        for member in rows["members"]:
            member["opted_out"] = False
        # A group stays, since it is the audience of events that stay in the log. So do a close's dice, by design.
        staying = {"groups": [], "posts": [], "stored_dice": []}
        assert rows | staying == first | staying


def play(machine, database_url, games, steps):
    """Gives how often each service did its work, so that a test can show that its games were not all refusals."""
    cogs.commands()
    guilds, worked = count(1), Counter()
    with asyncio.Runner() as loop:
        database = Database(database_url)
        try:
            loop.run(migrate.upgrade(database.url, NOW))
            run_state_machine_as_test(
                lambda: machine(loop, database, guilds, worked),
                settings=settings(
                    max_examples=EXAMPLES or games,
                    derandomize=not EXAMPLES,
                    stateful_step_count=steps,
                    # Shrinking replays whole games against the database, which takes minutes.
                    phases=[Phase.generate],
                    report_multiple_bugs=False,
                ),
            )
        finally:
            loop.run(database.close())
    assert all(worked[each] for each in MUST_HAPPEN), worked
    return worked
