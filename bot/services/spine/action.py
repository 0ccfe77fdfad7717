"""One change to a campaign: its rows, its events, its notices and its journal entries, in one transaction."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from bot.services.spine import joined_replies, subjects, visibility
from bot.services.spine.caller import Caller, Person
from bot.services.spine.context import Context, R, insert
from bot.services.spine.mail import THE_GMS, Mail
from bot.services.spine.reply import Outcome, Reply
from bot.services.spine.rooms import Room, players_in, players_of
from bot.services.spine.subjects import Subject
from bot.services.spine.view_models import Happening, Hint, Remark, Spoiler, ViewModel
from bot.services.spine.visibility import Visibility
from bot.store.history import changes, journal_writer, overflows
from bot.store.models.audiences import GMS, PUBLIC, HasAudience, HasVenue
from bot.store.models.base import Row
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.characters import Character
from bot.store.models.journal import Change, Entry, Footprint, Need, Overflow
from bot.store.models.outbox import Notice
from bot.store.models.scenes import Scene
from bot.store.row_cache import CachingSession
from rules.dice import Dice
from rules.errors import Refusal


class Action(Context):
    """What a service changes a campaign through. It gathers rows, events and mail, and journals them at the end."""

    def __init__(
        self, session: CachingSession, caller: Caller, campaign: Campaign, member: Member | None, dice: Dice
    ) -> None:
        self._capture = changes.Capture(session)
        self.session, self.campaign = session, campaign
        self.member = member or insert(self, Member(user_id=caller.user_id, name=caller.name))
        self.member.name = caller.name
        super().__init__(session, caller, campaign, self.member)
        self.room = Room(self)
        self._subject: Subject = subjects.Speech()
        self._decided: Visibility | None = None
        self._scene: Scene | None = None
        # While it is set, what is recorded is drawn under a spoiler.
        self.under_a_spoiler = False
        # Gives the id that a new row had before this work was undone, if later play should find it again.
        self.former_id: Callable[[Row], int | None] = lambda row: None
        # For dice that are thrown in private, and may be thrown while a trial is open.
        self.dice_source = dice
        self._own: tuple[Change, ...] | None = None
        self._finished: list[journal_writer.NewEntry] = []
        self._replies: dict[int, Reply] = {}
        # What was looked up ahead of several entries, which each of them rests on.
        self._common_uses: set[int] = set()
        self._common_needs: list[Need] = []
        self._by_post = caller.message_id is not None
        self._last_steps: list[Callable[[], None]] = []
        self._begin_entry(campaign.last_entry + 1)

    def as_a_reader(self) -> Context:
        """A context for the same caller, so that what is only looked at does not count as used."""
        return Context(self.session, self.caller, self.campaign, self.member)

    def _begin_entry(self, number: int) -> None:
        self.number = number
        self.entry = Entry(number=number, member_id=self.member_id, at=self.now, footprint=Footprint())
        self.mail = Mail(self.room, number)
        self._reply = self._replies[number] = Reply(self.room, self.mail)
        self.mail.reply_is_mailed = self._by_post
        self._faces: list[tuple[int, int]] = []
        self._events: list[tuple[ViewModel, int]] = []
        self._overflows: list[Overflow] = []
        self._uses = set(self._common_uses)
        self._needs = list(self._common_needs)

    def next_entry(self) -> None:
        """Say that what follows is a separate act, with a journal entry of its own that can be undone alone.

        Call it before each act, the first included, and record an event in each. They still share one transaction.
        """
        if self._events:
            self._finish_entry(self._capture.split())
            self._begin_entry(self.number + 1)
        else:
            self._common_uses, self._common_needs = set(self._uses), list(self._needs)

    def dice(self, sides: int) -> int:
        # Deciding may mean asking Discord and starting again, which must not throw a die twice.
        self._hearing(None)
        face = self.dice_source(sides)
        self._faces.append((sides, face))
        return face

    def use(self, row: R) -> R:
        self._uses.add(row.id)
        return super().use(row)

    def relies_on(self, row: Row, field: str, at_least: int | None = None) -> None:
        """Say that this action is only legal because of that field, so that undo takes the two together."""
        self._needs.append(Need(row.id, field, at_least))

    def works_from(self, row: Row, field: str) -> None:
        """The same, and if it is set aside, it comes back only if the field is as it is now."""
        self._needs.append(Need(row.id, field, exactly=changes.checksum(row, field), table=row.__tablename__))

    def adds(self, row: Row, field: str, amount: int) -> None:
        """Say that this action moves a total by that much, whatever it held, so undo can move it by the difference.

        The caller still assigns it. A mapping's total is named as in `staff.levy`.
        """
        self._capture.adds(row, field, amount)

    def overflows(self, row: Row, field: str, amount: int, record: Row, *record_fields: str) -> None:
        """Say that adding this much took a total to its cap, so it stands on any past from which it still would.

        The record's fields hold the room that there was below the cap, and undo keeps them true.
        """
        self._overflows.append(Overflow(row.id, field, amount, record.id, record_fields))

    def sets(self, row: Row, field: str) -> None:
        """Say that this action gives a total a value that owes nothing to the one that it had."""
        self._capture.sets(row, field)
        self.relies_on(row, field)

    def balances(self, line: Row, figure: int) -> None:
        """Say that this ledger line is whatever it takes to bring its treasury to that figure."""
        self.entry.footprint = replace(
            self.entry.footprint, balances=(*self.entry.footprint.balances, (line.id, figure))
        )

    def shares(self, row: Row, field: str = "") -> None:
        """Say that whichever action comes first fills in this field, or makes this row. It stays while any stands."""
        assert row.declared.is_replayed, f"{row.__tablename__} does not declare that its rows can be shared"
        self._needs.append(Need(row.id, field, shared=True))

    def has_changed_rows(self) -> bool:
        """Whether this action has made, changed or removed any journaled row so far."""
        return self._capture.has_noticed_any()

    def stop_journaling(self) -> None:
        """Whatever changes from here on belongs to other entries, which this action brings back."""
        self._own = self._capture.finish()
        self._capture = changes.Capture(self.session)

    def add(self, row: R, former_id: int | None = None) -> R:
        """With a `former_id`, the row takes the id that it had before it was undone."""
        if isinstance(row, HasAudience) and not row.is_private:
            self.remake(row)
        return insert(self, row, former_id or self.former_id(row))

    def remake(self, row: HasAudience) -> None:
        """The row has been written afresh, and from now on belongs to those who hear this action."""
        directed = isinstance(self._subject, subjects.Addressed)
        players = visibility.who_may_know(self.room, self._subject) if directed else self._hearing(None).players
        row.audience = visibility.audience(self, players)
        if isinstance(row, HasVenue):
            row.channel_id = self._hearing(None).channel_id

    def remove(self, *rows: Row) -> None:
        self.session.flush()
        for row in rows:
            self.session.delete(row)
        self.session.flush()

    def enroll(self, person: Person) -> Member:
        """The member for someone whom the caller named, who may never have used the bot."""
        if person.is_bot:
            raise Refusal("That is a bot. Name a person.")
        return self.first(Member, user_id=person.user_id) or self.add(Member(user_id=person.user_id, name=person.name))

    def about(self, subject: Subject) -> None:
        """Say what the events and rows that follow are about."""
        self._subject, self._decided = subject, None
        if isinstance(subject, subjects.SceneEvent):
            self._scene = subject.scene

    def _hearing(self, subject: Subject | None) -> Visibility:
        if subject:
            return visibility.decide(self.room, subject)
        self._decided = self._decided or visibility.decide(self.room, self._subject)
        return self._decided

    def hearers(self) -> frozenset[int] | None:
        """The players who will hear what is recorded next, or None for everyone."""
        return self._hearing(None).players

    def may_name(self, character: Character, row: HasAudience | None) -> bool:
        knowing = visibility.players_of_audience(self, row.audience if row else GMS)
        return knowing is None or visibility.among(self._hearing(None).players, knowing | players_of(character))

    def record(self, event: ViewModel, subject: Subject | None = None, *, quiet: bool = False) -> None:
        """Journal an event and, unless it is quiet, put it in the reply."""
        heard = self._hearing(subject)
        event = Spoiler(event.store()) if self.under_a_spoiler else event
        told = self._as_heard(event, heard)
        self._events.append((told, visibility.audience(self, heard.players)))
        if told is not event:
            self._events.append((event, GMS))
        self._reply.events.append((told, heard))
        if not quiet:
            self._reply.parts.append((told, heard))

    def _as_heard(self, shown: ViewModel, heard: Visibility) -> ViewModel:
        for_gms_alone = heard.players == visibility.NOBODY and (heard.channel_id is None or self.room.kind == "gms")
        masked = shown if for_gms_alone else shown.masked()
        if masked is not shown and self.is_gm and self.caller.typed_a_command:
            self.hide_options()
        return masked

    def hide_options(self) -> None:
        """Keep what was typed from the channel, where Discord would show it above a public reply."""
        self._reply.hides_options = True

    def tell(self, text: str, subject: Subject | None = None, *, quiet: bool = False) -> None:
        self.record(Remark(text), subject, quiet=quiet)

    def relate(self, text: str, subject: Subject | None = None) -> None:
        """Like `tell`, for something that happens in the story, which the chronicle keeps."""
        self.record(Happening(text), subject)

    def show(self, shown: ViewModel, subject: Subject | None = None) -> None:
        """Put something in the reply only."""
        heard = self._hearing(subject)
        self._reply.parts.append((self._as_heard(shown, heard), heard))

    def whisper(self, shown: ViewModel) -> None:
        self._reply.parts.append((shown, None))

    def advise(self, text: str) -> None:
        """Give advice to the caller alone."""
        self.whisper(Hint(text))

    def hint(self, text: str) -> None:
        self.show(Hint(text))

    def ping(self, member_id: int | None) -> None:
        """Mention a member where this is posted, if they may hear it."""
        if member_id and member_id != self.member_id and member_id not in self._reply.pings:
            self._reply.pings.append(member_id)

    @property
    def prompts_here(self) -> bool:
        return self.campaign.gm_channel_id in (None, self.caller.channel_id) and self.room.has_a_gm

    def prompt_gms(self, prompt: ViewModel) -> None:
        """Ask the GMs to approve something: in their channel, or else right here if they can read it."""
        if self.prompts_here:
            self.show(prompt)
            self.ping(THE_GMS)
        else:
            self.ask_gms(prompt)

    def ask_gms(self, prompt: ViewModel) -> None:
        """Ask the GMs for a ruling on this action, as openly as the action itself."""
        if self._hearing(None).players is None:
            self.mail.send([prompt], subjects.Prompt() if self.campaign.gm_channel_id else self._subject, [THE_GMS])
        elif self.is_gm:
            self.whisper(prompt)
        else:
            self.mail.send([prompt], subjects.Secret(None))

    def reply_by_post(self) -> None:
        """From here on, send the public part of the reply through the outbox, after whatever is already there."""
        self._by_post = self.mail.reply_is_mailed = True

    def send_after(self, pause: timedelta) -> list[Notice]:
        """Hold back the notices of what has been recorded in private. They are in their readers' inboxes at once."""
        return self._reply.send_sealed(pause)

    def afterwards(self, step: Callable[[], None]) -> None:
        """Take this step once the service is done, for a notice that depends on how things come out."""
        self._last_steps.append(step)

    def seal(self) -> tuple[Change, ...]:
        """Stop changing the game, and write the entries if anything happened. Gives every change."""
        for step in self._last_steps:
            step()
        rest = self._capture.finish()
        changed, others = (rest, ()) if self._own is None else (self._own, rest)
        if changed or self._events:
            self._finish_entry(changed)
        entries = [new.entry for new in self._finished]
        if entries:
            # A redelivery is known by the first, since they commit together.
            entries[0].interaction_id = self.caller.interaction_id
            self.campaign.last_entry = entries[-1].number
            undoable = [entry for entry in entries if not entry.final]
            if len(undoable) > 1:
                for entry in undoable:
                    entry.footprint = replace(entry.footprint, batch=undoable[0].number)
            journal_writer.append(self.session, self._finished)
        journaled = [change for entry in entries for change in entry.footprint.changes]
        return (*journaled, *others)

    def _finish_entry(self, changed: tuple[Change, ...]) -> None:
        pointed_at = {row for change in changed for row in changes.referred_to(change.table, change.after)}
        entry = self.entry
        if entry.final:
            # What can never be undone must not stand in the way of undoing what it only looked at.
            self._uses, self._needs = set(), []
        entry.campaign_id, entry.scene_id = self.campaign.id, self._scene_id()
        entry.footprint = replace(
            entry.footprint,
            changes=changed,
            uses=tuple(sorted(self._uses | pointed_at)),
            needs=tuple(dict.fromkeys(self._needs)),
            overflows=tuple(each for each in self._overflows if overflows.is_whole(each, changed)),
        )
        entry.faces = tuple(self._faces) if all(to == PUBLIC for _, to in self._events) else ()
        events = [(event.store(), audience) for event, audience in self._events]
        self._finished.append(journal_writer.NewEntry(entry, events))

    def _scene_id(self) -> int | None:
        """The chronicle heads an entry with its scene's name, which only those in a private scene may read."""
        heard = [each for _, each in self._reply.events]
        elsewhere = next(
            (each.channel_id for each in heard if each.channel_id not in (None, self.room.channel_id)), None
        )
        scene = self._scene or (self.first(Scene, open=True, channel_id=elsewhere) if elsewhere else self.room.scene)
        if scene and scene.private and scene is not self._scene:
            return scene.id if all(visibility.among(each.players, players_in(self, scene)) for each in heard) else None
        return scene.id if scene else None

    def outcome(self) -> Outcome:
        if len(self._replies) > 1:
            return joined_replies.join(self._replies)
        return self._reply.outcome(journaled=self.campaign.last_entry == self.number)
