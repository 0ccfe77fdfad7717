"""Sorts what an action has to show into its public reply, its private reply and mail for those who are elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.services.spine.mail import Mail
from bot.services.spine.rooms import Room
from bot.services.spine.view_models import Hint, ViewModel
from bot.services.spine.visibility import Visibility
from bot.store.models.audiences import GMS
from bot.store.models.campaigns import Member
from bot.store.models.outbox import Notice
from bot.store.models.scenes import Scene

_KEPT_HERE = Hint("This place is private, so this is not in the table's log. If it should be, a GM can /campaign bind.")


@dataclass(frozen=True)
class Outcome:
    """What to reply. `public` goes to the channel, and `private` to the caller alone."""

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
    def __init__(self, room: Room, mail: Mail) -> None:
        self._room, self._ctx, self._mail = room, room.ctx, mail
        # Each with its hearing, or None if it is for the caller alone.
        self.parts: list[tuple[ViewModel, Visibility | None]] = []
        # The events among them, which are all that someone who is sent them in private needs.
        self.events: list[tuple[ViewModel, Visibility]] = []
        self.pings: list[int] = []
        # Send the public part through the outbox, after whatever is there already.
        self.by_post = False
        # The same, because anyone can read the options of a command that is answered in public.
        self.hides_options = False

    def outcome(self, journaled: bool) -> Outcome:
        ctx, here = self._ctx, self._room.channel_id
        posted: dict[Visibility, list[ViewModel]] = {}
        for shown, heard in self.parts:
            if heard and heard.channel_id:
                posted.setdefault(heard, []).append(shown)
        by_post = self.hides_options or self.by_post
        direct = [heard for heard in posted if heard.channel_id == here and not by_post]
        public = [shown for shown, heard in self.parts if heard in direct]
        private = [shown for shown, heard in self.parts if heard not in direct and self._is_echoed(heard)]
        pings = [member for member in self.pings if any(heard.includes(member) for heard in direct)]
        mailed = {heard: shown for heard, shown in posted.items() if heard not in direct}
        private += self._send(mailed, [member for member in self.pings if member not in pings])
        for notice, members in self._mail.for_the_reply:
            public, pings = [*public, *notice], [*pings, *members]
        if self._is_kept_here():
            (public or private).append(_KEPT_HERE)
        if ctx.caller.obstacle and journaled:
            private.append(Hint(ctx.caller.obstacle))
        users, roles = self._mentions(pings)
        campaign, in_private = ctx.campaign, any(heard.players is not None for heard in direct)
        return Outcome(
            public, private, campaign.id, campaign.last_entry, journaled, users, roles, self._mail.any, in_private
        )

    def _is_echoed(self, heard: Visibility | None) -> bool:
        """Whether the caller gets a private copy of something that is not in the public reply."""
        if heard is None:
            return True
        follows_a_post = self.by_post and heard.channel_id == self._room.channel_id
        return not follows_a_post and (self._ctx.is_gm or heard.includes(self._ctx.member_id))

    def _send(self, posted: dict[Visibility, list[ViewModel]], pings: list[int]) -> list[Hint]:
        """Gives what the caller may be told of it, which is only where it is bound for."""
        hints = set()
        for heard, shown in posted.items():
            self._mail.deliver(shown, heard, pings)
            pings = [member for member in pings if not heard.includes(member)]
            if heard.channel_id != self._room.channel_id:
                hints.add(f"This is on its way to {'the table' if heard.players is None else 'its private place'}.")
        self.send_sealed()
        if any(heard.unannounced and heard.recipients for _, heard in self.events):
            hints.add("This is private. Those whom it concerns have it on /play, or in their private channel.")
        elif any(heard.recipients - {GMS} for _, heard in self.events):
            hints.add("This is private. Only those whom it concerns are being sent it.")
        return [Hint(text) for text in sorted(hints)]

    def send_sealed(self, pause: timedelta = timedelta()) -> list[Notice]:
        """Send the private events so far to those who are absent, unless they have been sent something already."""
        sealed = dict.fromkeys(heard for _, heard in self.events if heard.recipients)
        unsent = [heard for heard in sealed if (heard.players, None) not in self._mail.reached]
        notices: list[Notice] = []
        for heard in unsent:
            self._mail.reached.add((heard.players, None))
            notices += self._mail.deliver([event for event, each in self.events if each == heard], heard, pause=pause)
        return notices

    def _is_kept_here(self) -> bool:
        """A private scene says so once, as it starts."""
        room = self._room
        said_here = (heard.players is not None and heard.channel_id == room.channel_id for _, heard in self.events)
        if room.kind != "unregistered" or room.scene or not any(said_here):
            return False
        return self._ctx.first(Scene, open=True, channel_id=room.channel_id) is None

    def _mentions(self, members: list[int]) -> tuple[list[int], list[int]]:
        ctx, role = self._ctx, self._ctx.campaign.gm_role_id
        if members[1:]:
            ctx.load(Member)
        gms = [each.id for each in ctx.all(Member, is_gm=True)] if GMS in members else []
        others = (member for member in dict.fromkeys([*members, *gms]) if member not in (GMS, ctx.member_id))
        # Mentioning a role in a private thread would add all of its holders.
        may_ping_role = self._room.kind == "gms" or not ctx.caller.in_private_thread
        roles = [role] if role and GMS in members and may_ping_role else []
        return [user for member in others if (user := ctx.user_id(member))], roles
