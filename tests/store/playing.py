"""What both games' state machines share: the real services on a real database, undo, and the checks at the end.

EXAMPLES=500 plays that many games of each, from fresh seeds.
"""

import asyncio
import json
import os
import random
from abc import abstractmethod
from collections import Counter
from datetime import UTC, datetime
from itertools import count, product

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from bot import cogs
from bot.services import jobs
from bot.services.economy import domains, ledger
from bot.services.history import exports, log, undo
from bot.services.home import inbox
from bot.services.months import closing, turns
from bot.services.play import characters, scenes
from bot.services.server import campaigns
from bot.services.spine.caller import Caller
from bot.services.table import current_turn
from bot.store import migrate
from bot.store.database import Database
from bot.store.history import order
from bot.store.history.resting import Moving
from bot.store.models.base import adapter
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.journal import Footprint
from bot.store.models.scenes import Scene
from bot.ui.spine.cards import card_of
from rules.errors import Refusal
from tests.store import leaving

NOW = datetime(2027, 3, 1, tzinfo=UTC)
GM, ANA, BEN = 1, 2, 3
EXAMPLES = int(os.environ.get("EXAMPLES", 0))
# How far back from the newest to reach, in a list of rows or entries.
back = st.integers(0, 7)


class Playing(RuleBasedStateMachine):
    system: str

    def __init__(self, loop, database, guilds, worked):
        super().__init__()
        self.loop, self.guilds, self.worked = loop, guilds, worked
        self.guild, self.chance = next(guilds), random.Random()
        self.runner = jobs.Runner(database, lambda sides: self.chance.randint(1, sides))
        self.start, self.undos = None, []

    def run(self, user, job, guild=None):
        caller = Caller(guild or self.guild, NOW, user, f"user {user}", channel_id=1, manages_server=user == GM)
        outcome = self.loop.run(self.runner.run(caller, job))
        card_of([*outcome.public, *outcome.private])
        return outcome

    def must(self, user, service, *args, **options):
        return self.run(user, jobs.doing(service, *args, **options))

    def attempt(self, user, service, *args, **options):
        """A refusal is a fine answer to a random move. Any other exception fails the test."""
        try:
            outcome = self.must(user, service, *args, **options)
        except Refusal:
            return None
        self.worked[service] += 1
        return outcome

    def read(self, question, guild=None):
        caller = Caller(guild or self.guild, NOW, GM, channel_id=1)
        return self.loop.run(self.runner.read(caller, lambda visit: question(visit.seat())))

    def recent(self, model, nth, **where):
        """The id of one of the newest rows, or 0."""
        ids = self.read(lambda seat: [row.id for row in seat.all(model, **where)])
        return ids[-1 - nth % len(ids)] if ids else 0

    def document(self, guild=None):
        return json.loads(self.read(leaving.written, guild))

    @abstractmethod
    def set_the_table(self):
        """Make the campaign that this machine plays."""

    @initialize(seed=st.integers(0, 2**16))
    def begin(self, seed):
        self.chance.seed(seed)
        self.run(GM, jobs.visiting(campaigns.create, "Random play", self.system))
        self.set_the_table()
        self.start = self.document()
        if self.read(current_turn.current):
            self.close_the_turn()

    def undo(self, number):
        try:
            preview = self.read(lambda seat: undo.preview(seat, number))
        except Refusal:
            return None
        try:
            outcome = self.run(GM, undo.confirm(preview.number, preview.mark))
        except Refusal:
            assert preview.up, "only bringing something back may turn out not to fit"
            return None
        self.undos.append(outcome.number)
        self.worked.update([undo.confirm, undo.SetAside] if preview.aside else [undo.confirm])
        card_of([preview])
        self.check_the_views(preview.number)
        return outcome

    def check_the_views(self, number):
        def views(seat):
            yield from (log.page(seat), log.entry(seat, number))
            yield from (scenes.board(seat, each.id) for each in seat.all(Scene, open=True))
            yield from (characters.sheet(seat, each.id) for each in seat.all(Character, retired=False))
            if current_turn.current(seat):
                yield from (turns.board(seat), closing.preview(seat))
            for domain in seat.all(Domain):
                books = ledger.ledger(seat, domain.character_id)
                months = [each.turn for each in books.totals]
                assert months == sorted(set(months))
                yield domains.show(seat, domain.character_id)

        self.read(lambda seat: card_of(views(seat)))
        self.run(GM, jobs.browsing(inbox.inbox))
        leaving.check(self.read(leaving.written))

    def close_the_turn(self):
        preview = self.read(closing.preview)
        return self.must(GM, closing.close, preview.turn_id, preview.mark)

    def undo_a_close(self, nth):
        """However much has been played since."""
        if closes := self.read(
            lambda seat: [
                each.number
                for each in order.since(seat.session, seat.campaign, 1)
                if each.stands and order.closed_turn(each.footprint)
            ]
        ):
            return self.undo(closes[-1 - nth % len(closes)])
        return None

    def played(self, nth):
        """The number of an entry since the start, which may be an undo."""
        first, last = len(self.start["journal"]), self.read(lambda seat: seat.campaign.last_entry)
        return last - nth % (last - first) if last > first else last + 1

    @rule(nth=st.integers(0, 12))
    def undo_an_entry(self, nth):
        self.undo(self.played(nth))

    @rule(nth=back)
    def undo_an_undo(self, nth):
        if self.undos:
            self.undo(self.undos[-1 - nth % len(self.undos)])

    @rule(nth=back)
    def undo_and_think_better_of_it(self, nth):
        before = self.document()["rows"]
        if undone := self.undo(self.played(nth)):
            preview = self.read(lambda seat: undo.preview(seat, undone.number))
            self.run(GM, undo.confirm(preview.number, preview.mark))
            assert self.document()["rows"] == before

    @rule(nth=back, back_again=st.booleans())
    def retire(self, nth, back_again):
        npc = self.recent(Character, nth, is_pc=False, retired=back_again)
        self.attempt(GM, characters.retire, npc, back_again)

    @rule(nth=back, change=st.sampled_from(["remove", "grant"]))
    def direct(self, nth, change):
        name = self.read(lambda seat: [each.name for each in seat.all(Character)])
        self.attempt(GM, scenes.direct, name[nth % len(name)], change)

    def teardown(self):
        if self.start:
            self.run(GM, jobs.browsing(inbox.inbox))
            if self.undo_a_close(0):
                self.check_the_views(self.close_the_turn().number)
            self._check_the_signs()
            self._check_the_round_trip()
            self._check_undoing_everything()

    def _check_the_signs(self):
        """Undo does not parse an entry that shows no sign of what moves, however its JSON was spaced."""
        footprints = self.read(lambda seat: [each.footprint for each in order.since(seat.session, seat.campaign, 1)])
        compact = [adapter(Footprint).dump_json(each).decode() for each in footprints]
        for moving, forward in product(footprints, (False, True)):
            moved = Moving()
            moved.add(moving, forward)
            telltales = moved.telltales()
            for stored in (text for text, each in zip(compact, footprints, strict=True) if moved.supports(each)):
                for text in (stored, json.dumps(json.loads(stored))):
                    assert any(sign.search(text) for sign in telltales), (moving, text)

    def _check_the_round_trip(self):
        export, elsewhere = self.read(leaving.written), next(self.guilds)
        caller = Caller(elsewhere, NOW, GM, f"user {GM}", channel_id=1, manages_server=True)
        card_of(self.loop.run(leaving.bring_in(self.runner, caller, export)).public)
        assert self.document(elsewhere) == json.loads(export)
        for name, model in exports.TABLES.items():
            claims = self.read(lambda seat, model=model: [claim for row in seat.all(model) for claim in row.claims()])
            assert len(claims) == len(set(claims)), name

    def _check_undoing_everything(self):
        while (preview := self.read(undo.preview)).number > len(self.start["journal"]):
            self.run(GM, undo.confirm(preview.number, preview.mark))
        # A group stays, since it is the audience of events that stay in the log.
        assert self.document()["rows"] | {"groups": []} == self.start["rows"] | {"groups": []}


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
    return worked
