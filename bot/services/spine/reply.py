"""Sorts what an action has to show into its public reply, its private reply and mail for those who are elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.services.spine.mail import Mail
from bot.services.spine.rooms import Room
from bot.services.spine.subjects import Speech
from bot.services.spine.view_models import Hint, ViewModel
from bot.services.spine.visibility import Visibility
from bot.store.models.audiences import GMS
from bot.store.models.campaigns import Member
from bot.store.models.outbox import Notice
from bot.store.models.scenes import Scene

_KEPT_HERE = Hint("This place is private, so this is not in the table's log. If it should be, a GM can /campaign bind.")


@dataclass(frozen=True)
class Outcome:
    """What a job replies with. `public` goes to the channel, and `private` to the caller alone."""

    public: Sequence[ViewModel] = ()
    private: Sequence[ViewModel] = ()
    campaign_id: int = 0
    number: int = 0
    # Whether this made journal entry `number`, rather than showing the campaign as of then.
    journaled: bool = False
    pings: Sequence[int] = ()
    role_pings: Sequence[int] = ()
    has_mail: bool = False
    # Whether the public part is for a private place, so that its ping must not say what it is.
    in_private: bool = False


class Reply:
    """Collects what one journal entry has to show, and turns it into an `Outcome` and mail."""

    def __init__(self, room: Room, mail: Mail) -> None:
        self._room = room
        self._ctx = room.ctx
        self._mail = mail
        # Each with its visibility, or None if it is for the caller alone.
        self.parts: list[tuple[ViewModel, Visibility | None]] = []
        # The events among them, which are all that someone who is sent them in private needs.
        self.events: list[tuple[ViewModel, Visibility]] = []
        self.pings: list[int] = []
        # Send the public part through the outbox, since anyone can read the options of a command answered in public.
        self.hides_options = False

    def outcome(self, journaled: bool) -> Outcome:
        """Build the reply, and mail whatever the reply cannot carry."""
        ctx = self._ctx
        by_post = self.hides_options or self._mail.reply_is_mailed
        # What is for this channel goes in the public reply. What is for any other is mailed.
        direct: set[Visibility] = set()
        mailed: dict[Visibility, list[ViewModel]] = {}
        public: list[ViewModel] = []
        private: list[ViewModel] = []
        for shown, heard in self.parts:
            if heard and heard.channel_id:
                if heard.channel_id == self._room.channel_id and not by_post:
                    direct.add(heard)
                    public.append(shown)
                    continue
                mailed.setdefault(heard, []).append(shown)
            if self._is_echoed(heard):
                private.append(shown)

        pings: list[int] = []
        mailed_pings: list[int] = []
        for member in self.pings:
            if any(heard.includes(member) for heard in direct):
                pings.append(member)
            else:
                mailed_pings.append(member)

        if ctx.caller.message_id:
            self._send_to_author()
        on_its_way = self._send(mailed, mailed_pings)
        private += on_its_way
        is_answered_here = any(heard.channel_id == self._room.channel_id for heard in mailed)
        if ctx.caller.message_id and on_its_way and not (self._room.is_table or is_answered_here):
            self._mail.send(on_its_way, Speech())
        for notice, _, members in self._mail.for_the_reply:
            public += notice
            pings += members
        if self._is_kept_here():
            if public:
                public.append(_KEPT_HERE)
            else:
                private.append(_KEPT_HERE)
        if ctx.caller.obstacle and journaled:
            private.append(Hint(ctx.caller.obstacle))

        users, roles = self._mentions(pings)
        return Outcome(
            public=public,
            private=private,
            campaign_id=ctx.campaign.id,
            number=ctx.campaign.last_entry,
            journaled=journaled,
            pings=users,
            role_pings=roles,
            has_mail=self._mail.any,
            in_private=any(heard.players is not None for heard in direct),
        )

    def _is_echoed(self, heard: Visibility | None) -> bool:
        """Whether the caller gets a private copy of something that is not in the public reply."""
        if heard is None:
            return True
        follows_a_post = self._mail.reply_is_mailed and heard.channel_id == self._room.channel_id
        return not follows_a_post and (self._ctx.is_gm or heard.includes(self._ctx.member_id))

    def _send_to_author(self) -> None:
        """An ordinary message has no private reply, so what is for its author alone is sent as a private notice."""
        unposted = [(shown, heard) for shown, heard in self.parts if not (heard and heard.channel_id)]
        theirs = [shown for shown, heard in unposted if self._is_echoed(heard) and not isinstance(shown, Hint)]
        if theirs:
            author = frozenset([GMS if self._ctx.is_gm else self._ctx.member_id])
            self._mail.deliver(theirs, Visibility(self._room.speaker, None, author, "What came of your post"))

    def _send(self, posted: dict[Visibility, list[ViewModel]], pings: list[int]) -> list[Hint]:
        """Mail these and the private events. Returns hints that tell the caller only where they are going."""
        hints = set()
        following, self._mail.for_the_reply = self._mail.for_the_reply, []
        self._mail.reply_is_mailed = False
        for heard, shown in posted.items():
            self._mail.deliver(shown, heard, pings)
            pings = [member for member in pings if not heard.includes(member)]
            if heard.channel_id != self._room.channel_id:
                where = "the table" if heard.players is None else "its private place"
                hints.add(f"This is on its way to {where}.")
        for later, heard, members in following:
            self._mail.deliver(later, heard, members)
        self.send_sealed()
        if any(heard.unannounced and heard.recipients for _, heard in self.events):
            hints.add("This is private. The people involved will find it on /play, or in their private channel.")
        elif any(heard.recipients - {GMS} for _, heard in self.events):
            hints.add("This is private. It is being sent only to the people involved.")
        return [Hint(text) for text in sorted(hints)]

    def send_sealed(self, pause: timedelta = timedelta()) -> list[Notice]:
        """Send the private events so far to those who are absent, unless they have been sent something already."""
        sealed = dict.fromkeys(heard for _, heard in self.events if heard.recipients)
        unsent = [heard for heard in sealed if (heard.players, None) not in self._mail.reached]
        notices: list[Notice] = []
        for heard in unsent:
            self._mail.reached.add((heard.players, None))
            events = [event for event, each in self.events if each == heard]
            notices += self._mail.deliver(events, heard, pause=pause)
        return notices

    def _is_kept_here(self) -> bool:
        """Whether to warn that this place is private, and so out of the table's log.

        A private scene needs no warning, since it says so once as it starts.
        """
        room = self._room
        if room.kind != "unregistered" or room.scene:
            return False
        if not any(heard.players is not None and heard.channel_id == room.channel_id for _, heard in self.events):
            return False
        return self._ctx.first(Scene, open=True, channel_id=room.channel_id) is None

    def _mentions(self, members: list[int]) -> tuple[list[int], list[int]]:
        """The Discord ids of the users and the roles to ping for these members. The caller is left out."""
        ctx = self._ctx
        if len(members) > 1:
            ctx.load(Member)
        gms: list[int] = []
        roles: list[int] = []
        if GMS in members:
            gms = [each.id for each in ctx.all(Member, is_gm=True)]
            # Mentioning a role in a private thread would add all of its holders.
            may_ping_role = self._room.kind == "gms" or not ctx.caller.in_private_thread
            if ctx.campaign.gm_role_id and may_ping_role:
                roles.append(ctx.campaign.gm_role_id)
        users = []
        for member in dict.fromkeys(members + gms):
            if member in (GMS, ctx.member_id):
                continue
            if user_id := ctx.user_id(member):
                users.append(user_id)
        return users, roles
