"""Opening private notices, retrying or dismissing failed ones, and withdrawing those of undone entries."""

from collections.abc import Iterator, Sequence

from sqlalchemy import ColumnElement, select, true

from bot.services.spine import sources, visibility
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import Correction
from bot.services.spine.view_models import InboxLine, Remark, ViewModel, load
from bot.store.models.audiences import GMS
from bot.store.models.outbox import Notice
from rules.errors import Refusal

# How many private notices the inbox lists.
LISTED = 5
# How many one press opens.
OPENED = 20


class MoreNotices(ViewModel):
    """Tells the reader that older private notices are still unopened, with a button to open them."""

    notice_id: int


def withdraw(act: Action, entries: Sequence[int]) -> None:
    """Cancel the unsent notices of undone entries, and correct the sent ones where they were read."""
    sent: dict[int, list[Notice]] = {}
    cancelled = []
    for notice in act.query(Notice, Notice.entry.in_(entries), Notice.topic == ""):
        if notice.message_ids and notice.sealed and notice.sent_to != notice.private_channel_id:
            _take_down(act, notice)
            continue
        if notice.sent_to and notice.message_ids:
            sent.setdefault(notice.sent_to, []).append(notice)
        cancelled.append(notice)
    act.remove(*cancelled)
    for notices in sent.values():
        undone = ", ".join(f"#{number}" for number in sorted({notice.entry for notice in notices}))
        said = Remark(f"Correction: the GM has undone {undone}. Disregard what was posted here for it.")
        act.mail.send([said], Correction(notices[0]))


def _take_down(act: Action, notice: Notice) -> None:
    """Have the ping that stands in for a private notice deleted. Its recipient is told of the undo in private."""
    notice.shown = ()
    notice.pings = ()
    notice.unread = ""
    notice.private_channel_id = None
    notice.sealed = False
    notice.unopened = False
    notice.flag()
    act.mail.resend(notice)


def _own_audiences(ctx: Context) -> list[int]:
    """The audiences whose private notices are addressed to the caller."""
    return [ctx.member_id, GMS] if ctx.is_gm else [ctx.member_id]


def _is_for(ctx: Context, notice: Notice) -> bool:
    return notice.sealed and notice.audience in _own_audiences(ctx)


def _sealed_for(ctx: Context) -> tuple[ColumnElement[bool], ...]:
    """The SQL conditions that find the caller's private notices that may still need attention."""
    theirs = Notice.audience.in_(_own_audiences(ctx))
    return Notice.campaign_id == ctx.campaign.id, Notice.flagged == true(), Notice.sealed == true(), theirs


def open_notice(act: Action, notice_id: int) -> None:
    """Show the caller their newest unopened private notices, even if the button was for someone else's."""
    pressed = act.peek(Notice, notice_id)
    newest = act.query(Notice, *_sealed_for(act), Notice.unopened, newest=OPENED + 2)
    notices = list(reversed(newest[:OPENED]))
    if pressed and pressed.sealed and pressed not in notices:
        # A GM with none of their own to open may read a player's.
        may_read = _is_for(act, pressed) or (act.is_gm and not notices)
        if may_read:
            notices = [pressed, *notices]
    if not notices:
        why = "is for someone else" if pressed and pressed.sealed else "has been withdrawn"
        raise Refusal(f"That notice {why}. /inbox lists what waits on you.")
    for notice in notices:
        for stored in notice.shown:
            act.whisper(load(stored))
        act.advise(f"This comes from entry #{notice.entry} in /log.")
        if _is_for(act, notice):
            notice.unread = ""
            notice.unopened = False
            notice.flag()
            # Its ping was being held back, and is no longer needed.
            if notice.due and notice.due > act.now and not notice.attempts:
                notice.due = None
    if earlier := [each for each in newest if each not in notices]:
        act.whisper(MoreNotices(earlier[0].id))


class Undelivered(ViewModel):
    """A GM's view of a notice that could not be delivered, and why."""

    notice_id: int
    entry: int
    channel_id: int | None
    failure: str


def _failed(ctx: Context, notice_id: int) -> Notice:
    ctx.need_gm("see to failed deliveries")
    notice = ctx.peek(Notice, notice_id)
    if notice is None or not notice.failure:
        raise Refusal("That notice no longer needs you: it was delivered, dismissed or withdrawn.")
    return notice


def undelivered(ctx: Context, notice_id: int) -> Undelivered:
    notice = _failed(ctx, notice_id)
    return Undelivered(notice.id, notice.entry, notice.channel_id or notice.private_channel_id, notice.failure)


def retry(act: Action, notice_id: int, here: int = 0) -> None:
    """Send it again. `here` moves it to this channel, where a sealed notice is only a ping."""
    notice = _failed(act, notice_id)
    if here:
        _move_here(act, notice)
    act.mail.resend(notice)
    notice.failure = ""
    notice.flag()
    act.whisper(Remark("Sending it again. If it fails, it will be back in your /inbox."))


def _move_here(act: Action, notice: Notice) -> None:
    if notice.sealed:
        notice.unopened = True
    elif not visibility.among(act.room.present, visibility.players_of_audience(act, notice.audience)):
        raise Refusal("That notice is private, and others can read this place. Retry it, or post it where they cannot.")
    notice.channel_id = act.caller.channel_id
    notice.private_channel_id = None


def dismiss(act: Action, notice_id: int) -> None:
    notice = _failed(act, notice_id)
    notice.due = None
    notice.failure = ""
    notice.flag()
    act.whisper(Remark("Dismissed. What it said is still in /log."))


@sources.inbox
def waiting(ctx: Context) -> Iterator[InboxLine]:
    """The inbox lines for unread private notices and, for a GM, for failed ones.

    Past the newest few, private notices share a line, since one press opens them together.
    """
    unread = select(Notice.unread, Notice.created, Notice.id).where(*_sealed_for(ctx), Notice.unread != "")
    found = ctx.session.execute(unread.order_by(Notice.id)).all()
    if len(found) > LISTED:
        # The shared line takes the place of one of those listed.
        first_listed = len(found) - (LISTED - 1)
        older, found = found[:first_listed], found[first_listed:]
        yield InboxLine("notice", f"{len(older):,} earlier private notices", older[0].created, (older[0].id,))
    for text, created, notice_id in found:
        yield InboxLine("notice", text, created, (notice_id,))
    if not ctx.is_gm:
        return
    for notice in ctx.query(Notice, Notice.flagged == true(), Notice.failure != ""):
        text = f"A notice for #{notice.entry} was not delivered. {notice.failure}"
        yield InboxLine("undelivered", text, notice.created, (notice.id,))
