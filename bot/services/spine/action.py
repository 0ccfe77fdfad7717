"""One change to a campaign: its rows, its events, its notices and its journal entry, in one transaction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy.orm import Session

from bot.services.spine.seat import Caller, Person, R, Seat
from bot.services.spine.shown import Hint, Remark, Shown
from bot.store.history import changes
from bot.store.models.base import Row
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.characters import Character
from bot.store.models.journal import GMS, PUBLIC, Change, Entry, EventRow, Footprint, Need
from bot.store.models.outbox import Notice
from bot.store.models.scenes import Scene
from rules.dice import Dice
from rules.errors import Refusal


@dataclass(frozen=True)
class Outcome:
    """What to reply. `public` goes to the channel, and `private` to the caller alone."""

    public: Sequence[Shown] = ()
    private: Sequence[Shown] = ()
    campaign_id: int = 0
    number: int = 0
    # Whether this made journal entry `number`, rather than showing the campaign as of then.
    journaled: bool = False
    pings: Sequence[int] = ()
    has_mail: bool = False


class Action(Seat):
    def __init__(self, session: Session, caller: Caller, campaign: Campaign, member: Member | None, dice: Dice) -> None:
        self._capture = changes.Capture(session)
        self.session, self.campaign = session, campaign
        self.member = member or self.add(Member(user_id=caller.user_id, name=caller.name))
        self.member.name = caller.name
        super().__init__(session, caller, campaign, self.member)
        self.number = campaign.last_entry + 1
        self.entry = Entry(number=self.number, member_id=self.member_id, at=self.now, footprint=Footprint())
        # Who may see this action's events, unless one says otherwise.
        self.audience = PUBLIC
        # The channel where its public part belongs, if that is not simply where it was asked for.
        self.venue: int | None = None
        self._source = dice
        self._faces: list[tuple[int, int]] = []
        self._events: list[tuple[Shown, int]] = []
        self._public: list[Shown] = []
        self._private: list[Shown] = []
        self._pings: list[int] = []
        self._uses: set[int] = set()
        self._needs: list[Need] = []
        self._aloud = PUBLIC
        self._unread: str | None = None
        self._has_mail = False

    def dice(self, sides: int) -> int:
        face = self._source(sides)
        self._faces.append((sides, face))
        return face

    def use(self, row: R) -> R:
        self._uses.add(row.id)
        return super().use(row)

    def relies_on(self, row: Row, field: str, at_least: int | None = None) -> None:
        """Say that this action is only legal because of that field, so that undo takes the two together."""
        self._needs.append(Need(row.id, field, at_least))

    def add(self, row: R) -> R:
        row.campaign_id, row.id = self.campaign.id, self.campaign.next_id()
        self.session.add(row)
        return row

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

    def keep_private(self, audience: int, unread: str = "") -> None:
        """Keep this action between the audience and the GMs, and let whichever of them is absent know of it."""
        self.audience, self._unread = audience, None if audience == PUBLIC else unread

    def keep_to_the_room(self) -> None:
        """What is said aloud in a private channel stays out of the public log."""
        self.audience = self._aloud = self.listeners

    def record(self, event: Shown, to: int | None = None, *, quiet: bool = False) -> None:
        """Journal an event and, unless it is quiet, put it in the reply."""
        audience = self.audience if to is None else to
        if audience != GMS and (masked := event.masked()) is not event:
            self._events += [(masked, audience), (event, GMS)]
            event = masked
        else:
            self._events.append((event, audience))
        if not quiet:
            self.show(event, audience)

    def tell(self, text: str, to: int | None = None, *, quiet: bool = False) -> None:
        self.record(Remark(text), to, quiet=quiet)

    def show(self, shown: Shown, to: int | None = None) -> None:
        """Put something in the reply only."""
        audience = self.audience if to is None else to
        if audience in (PUBLIC, self._aloud):
            self._public.append(shown)
        elif self.sees(audience):
            self._private.append(shown)

    def whisper(self, shown: Shown) -> None:
        self._private.append(shown)

    def hint(self, text: str) -> None:
        self.show(Hint(text))

    def ping(self, member_id: int | None) -> None:
        """Mention a member above the public part of the reply."""
        if member_id and member_id != self.member_id and member_id not in self._pings:
            self._pings.append(member_id)

    def ping_gms(self) -> None:
        for member in self.all(Member, is_gm=True):
            self.ping(member.id)

    @property
    def table_channel_id(self) -> int:
        """The channel for the table's news: this one, unless it is private or another campaign's."""
        at_home = any(place in self.campaign.channels for place in self.caller.places)
        return self.caller.channel_id if at_home and self.listeners == PUBLIC else self._home

    @property
    def _home(self) -> int:
        return self.campaign.home_channel_id or self.caller.channel_id

    def notify(self, shown: Iterable[Shown], channel_id: int | None, pings: Iterable[int | None] = ()) -> Notice:
        """Post something in a channel once this action has committed."""
        stored = tuple(each.store() for each in shown)
        wanted = tuple(dict.fromkeys(member for member in pings if member))
        self._has_mail = True
        return self.add(
            Notice(entry=self.number, created=self.now, due=self.now, channel_id=channel_id, shown=stored, pings=wanted)
        )

    def send_privately(self, shown: Iterable[Shown], audience: int, unread: str = "") -> Notice:
        """Send something to one member or the GMs. It goes to their private channel, or else they get a bare ping."""
        notice = self.notify(shown, self.table_channel_id, [audience])
        notice.audience, notice.unread, notice.flagged = audience, unread, bool(unread)
        if audience == GMS:
            notice.private_channel_id = self.campaign.gm_channel_id
        else:
            bound = self.campaign.private_channels
            theirs = (bound.get(character.id) for character in self.all(Character, member_id=audience))
            notice.private_channel_id = next(filter(None, theirs), None)
        return notice

    def schedule(self, topic: str, subject: int, channel_id: int | None, delay: timedelta = timedelta()) -> Notice:
        """Have a live notice posted, or brought up to date."""
        notice = self.first(Notice, topic=topic, subject=subject) or self.notify((), channel_id)
        notice.topic, notice.subject, notice.channel_id = topic, subject, channel_id or self._home
        self.resend(notice, delay)
        return notice

    def resend(self, notice: Notice, delay: timedelta = timedelta()) -> None:
        notice.due, notice.attempts, notice.revision = self.now + delay, 0, notice.revision + 1
        self._has_mail = True

    def prompt_gms(self, prompt: Shown) -> None:
        """Ask the GMs for a decision that is no secret: in their channel, or else right here."""
        if self.campaign.gm_channel_id in (None, self.caller.channel_id):
            self.venue = self.caller.channel_id
            self.show(prompt, PUBLIC)
            self.ping_gms()
        else:
            self.notify([prompt], self.campaign.gm_channel_id, [GMS])

    def ask_gms(self, prompt: Shown) -> None:
        """Ask the GMs for a ruling on this action, as openly as the action itself."""
        if self.audience == PUBLIC:
            self.notify([prompt], self.campaign.gm_channel_id or self.venue or self.table_channel_id, [GMS])
        elif self.is_gm:
            self.whisper(prompt)
        else:
            self.send_privately([prompt], GMS)

    def reply_by_post(self) -> None:
        """Send the public part of the reply through the outbox instead, after whatever is already there."""
        if self._public:
            self.notify(self._public, self.caller.channel_id)
            self._public = []

    def seal(self, scene: Scene | None = None) -> tuple[Change, ...]:
        """Stop changing the game, and write the entry if anything happened. `scene` is the one where it did."""
        changed = self._capture.finish()
        if scene:
            self.entry.scene_id = scene.id
        if scene and scene.witnesses is not None:
            self._events = [(event, scene.id if to in (PUBLIC, self._aloud) else to) for event, to in self._events]
        if changed or self._events:
            pointed_at = {row for change in changed for row in changes.referred_to(change.table, change.after)}
            entry = self.entry
            entry.campaign_id, entry.interaction_id = self.campaign.id, self.caller.interaction_id
            entry.footprint = Footprint(changed, tuple(sorted(self._uses | pointed_at)), tuple(self._needs))
            entry.faces = tuple(self._faces) if all(to == PUBLIC for _, to in self._events) else ()
            self.campaign.last_entry = self.number
            self.session.add(entry)
            for position, (event, audience) in enumerate(self._events):
                row = EventRow(entry=self.number, position=position, audience=audience, event=event.store())
                row.campaign_id = self.campaign.id
                self.session.add(row)
        return changed

    def outcome(self) -> Outcome:
        public, private = self._public, self._private
        if self._unread is not None and (events := [event for event, to in self._events if to == self.audience]):
            for absent in {GMS, self.audience} - {GMS if self.is_gm else self.member_id, self.member_id}:
                self.send_privately(events, absent, self._unread)
        venue = self.caller.channel_id if self._aloud != PUBLIC else self.venue or self.table_channel_id
        if public and venue != self.caller.channel_id:
            self.notify(public, venue, self._pings)
            public, private = [], [*public, *private, Hint("The table has been told.")]
        pings = [user for member in self._pings if (user := self.user_id(member))] if public else []
        journaled = self.campaign.last_entry == self.number
        return Outcome(public, private, self.campaign.id, self.campaign.last_entry, journaled, pings, self._has_mail)
