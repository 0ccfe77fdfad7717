"""Lets a GM preview an undo and confirm it, and tells the players whom it affects."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from bot.services import jobs
from bot.services.games.registry import sheet_judge
from bot.services.history import differences, log
from bot.services.months.resumed_play import one_to_a_channel
from bot.services.notices import actions
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PREPARATION, News, Secret
from bot.services.spine.view_models import Remark, ViewModel, fingerprint
from bot.services.spine.visibility import players_of_audience
from bot.services.spine.visit import Visit
from bot.store.history import order, undo
from bot.store.models.audiences import PUBLIC
from bot.store.models.battles import Commander
from bot.store.models.journal import Entry, Stored
from bot.store.models.posts import Post
from rules import names
from rules.errors import Refusal

SHOWN = 5
# How many undone entries the result shows struck through. It gives the numbers of all.
STRUCK = 20


class UndoPreview(ViewModel):
    """The preview of an undo, for the GM to confirm."""

    number: int
    # A fingerprint of the plan, which Confirm carries.
    mark: int
    # The entries that it takes out, and those that it brings back.
    down: Sequence[log.Record]
    up: Sequence[log.Record]
    # Those of `down` that a close will bring back.
    aside: frozenset[int]
    # Entries that are set aside already, and that no close will now bring back.
    abandoned: Sequence[log.Record]
    # Attacks on several, which stand while the one that was resisted waits again.
    unfinished: Sequence[int]
    # Later entries that touched the same things, and stand.
    kept: Sequence[log.Record]
    differences: Sequence[differences.Difference]
    # The standing entries that one command, button or form made, with this one among them.
    batch: Sequence[int]
    # Whether the GM has asked to undo them all.
    takes_the_batch: bool


class Undone(ViewModel, kind="undone"):
    """The event of an undo, with the numbers of the entries that it took out and brought back."""

    down: tuple[int, ...]
    up: tuple[int, ...]


class SetAside(ViewModel, kind="set aside"):
    """The event that lists the entries which wait, after a close is undone, for the turn to close again."""

    entries: tuple[int, ...]


class Reversed(ViewModel, kind="reversed"):
    """The leading events of the entries that were undone, to be shown struck through."""

    events: tuple[Stored, ...]


@dataclass(frozen=True)
class _Worked:
    """All that an undo has to read from the journal."""

    plan: undo.UndoPlan
    shown: UndoPreview
    in_public: Reversed
    in_private: Reversed


def _latest(ctx: Context) -> int:
    """The number of the latest entry that stands and is no undo, so that undoing again and again walks backwards."""
    standing = select(Entry.number).where(Entry.campaign_id == ctx.campaign.id, Entry.undone_by.is_(None), ~Entry.final)
    latest = standing.where(Entry.undid == (), Entry.redid == ()).order_by(Entry.number.desc()).limit(1)
    if number := ctx.session.scalar(latest):
        return number
    raise Refusal("There is nothing to undo.")


def _target(ctx: Context, number: int) -> order.EntryData:
    entry = next(iter(order.entries(ctx.session, ctx.campaign.id, [number])), None)
    if entry is None:
        raise Refusal(f"There is no entry #{number}. Each card shows its number, and /log lists them.")
    if entry.footprint.waits_for:
        raise Refusal(f"#{number} is on hold until the turn before it closes again. It can be undone after that.")
    if entry.undone_by:
        raise Refusal(f"#{number} has already been undone, by #{entry.undone_by}. Undo that to bring it back.")
    if entry.final:
        if ctx.query(Post, Post.entry == number, newest=1):
            raise Refusal(f"#{number} is a post, which cannot be undone. To delete it, use /log with that entry.")
        raise Refusal(f"#{number} cannot be undone, as it is about who runs the campaign or where. Use /campaign.")
    return entry


def _since_a_restore(ctx: Context, plan: undo.UndoPlan) -> list[str]:
    """What the fingerprint also needs in a restored campaign, which is the time of the target.

    Such a campaign gives out its lost entries' numbers again, and only their times tell them apart.
    """
    if not ctx.campaign.was_restored:
        return []
    when = select(Entry.at).filter_by(campaign_id=ctx.campaign.id, number=plan.target.number)
    return [ctx.session.scalars(when).one().isoformat()]


def _plan(ctx: Context, number: int | None, takes_the_batch: bool) -> tuple[undo.UndoPlan, UndoPreview]:
    ctx.need_gm("undo")
    target = _target(ctx, _latest(ctx) if number is None else number)
    batch = order.batch_of(ctx.session, ctx.campaign, target)
    plan = undo.plan(ctx.session, ctx.campaign, target, sheet_judge(ctx), batch if takes_the_batch else ())
    down = [entry.number for entry in plan.down]
    up = [entry.number for entry in plan.up]
    abandoned = [entry.number for entry in plan.abandoned]
    kept = [entry.number for entry in plan.rebased if entry.stands]
    return plan, UndoPreview(
        number=plan.target.number,
        mark=fingerprint(down, up, *abandoned, *_since_a_restore(ctx, plan)),
        down=log.records(ctx, down, None),
        up=log.records(ctx, up, None),
        aside=frozenset(entry.number for entry in plan.aside),
        abandoned=log.records(ctx, abandoned, None),
        unfinished=[entry.number for entry in plan.unfinished],
        kept=log.records(ctx, kept[:SHOWN], None),
        differences=differences.ahead(ctx, plan.changes),
        batch=[entry.number for entry in batch],
        takes_the_batch=takes_the_batch,
    )


def preview(ctx: Context, number: int | None = None, takes_the_batch: bool = False) -> UndoPreview:
    return _plan(ctx, number, takes_the_batch)[1]


def _check_armies(act: Action, plan: undo.UndoPlan) -> None:
    """Refuse to bring back a commander whose men are needed elsewhere."""
    for change in plan.changes:
        if change.table != Commander.__tablename__ or change.before is not None:
            continue
        commander = act.peek(Commander, change.row)
        if commander and not commander.fits(act.session):
            raise Refusal(f"{commander.name}'s men are no longer free for that battle, so nothing was changed.")


def confirm(number: int, mark: int, takes_the_batch: bool = False) -> jobs.Job:
    """The job that undoes an entry, if its plan still has the fingerprint that was previewed."""
    return jobs.planned(
        lambda visit: _work_out(visit, number, takes_the_batch), lambda worked: jobs.doing(_carry_out, worked, mark)
    )


def _work_out(visit: Visit, number: int, takes_the_batch: bool) -> _Worked:
    visit.check_fresh()
    ctx = visit.context()
    plan, shown = _plan(ctx, number, takes_the_batch)
    gone = [record for record in shown.down if record.number not in shown.aside][:STRUCK]
    public = log.records(ctx, [record.number for record in gone], [PUBLIC])
    private = [record for record in gone if record.private]
    return _Worked(plan, shown, _struck(public), _struck(private))


def _struck(records: Sequence[log.Record]) -> Reversed:
    return Reversed(tuple(event.store() for record in records for event in record.leading_events))


def _carry_out(act: Action, worked: _Worked, mark: int) -> None:
    plan, current = worked.plan, worked.shown
    if current.mark != mark:
        act.advise("More depends on that now than when you looked, so nothing was undone. Here it is again.")
        act.whisper(current)
        return
    undo.carry_out(act.session, act.campaign, plan, act.number)
    _check_armies(act, plan)
    one_to_a_channel(act, plan.changes)
    act.entry.undid = tuple(entry.number for entry in plan.down)
    act.entry.redid = tuple(entry.number for entry in plan.up)
    gone = tuple(number for number in act.entry.undid if number not in current.aside)
    actions.withdraw(act, gone)
    was_public = not all(record.private for record in (*current.down, *current.up))
    act.about(News() if was_public else PREPARATION)
    act.record(Undone(gone, act.entry.redid))
    if current.aside:
        act.record(SetAside(tuple(sorted(current.aside))))
    if worked.in_public.events:
        act.show(worked.in_public)
    if worked.in_private.events:
        act.whisper(worked.in_private)
    if current.abandoned:
        numbers = names.listed(f"#{record.number}" for record in current.abandoned[:SHOWN])
        more = " and the rest" if len(current.abandoned) > SHOWN else ""
        act.tell(f"What was on hold will now stay undone: {numbers}{more}.", PREPARATION)
    lost = [*(record for record in current.down if record.number in gone), *current.abandoned]
    _tell_those_concerned(act, lost, "undone")
    _tell_those_concerned(act, current.up, "brought back")


def _tell_those_concerned(act: Action, records: Sequence[log.Record], what: str) -> None:
    """Ping those who made or heard these entries, and write to them of any that were private.

    A player whose orders, secret roll or private condition went would otherwise never know.
    """
    private: dict[int, list[int]] = {}
    for record in records:
        hearers = (player for each in record.audiences for player in players_of_audience(act, each) or ())
        for member_id in {record.member_id, *hearers} - {act.member_id}:
            if record.private:
                private.setdefault(member_id, []).append(record.number)
            else:
                act.ping(member_id)
    for member_id, numbers in private.items():
        said = Remark(f"The GM has {what} {names.listed(f'#{each}' for each in numbers)}. /log shows what that was.")
        # Pings for several players at once would show the table who had been dealing with whom.
        label = f"The GM has {what} something of yours"
        act.mail.send([said], Secret(member_id, label, between_players=len(private) > 1))
