"""Brings back the play that was set aside when a close was undone, once that turn is closed again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import select

from bot.services.games.registry import sheet_judge
from bot.services.months import earlier_closes, turns, waiting_corrections
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PREPARATION, Secret
from bot.services.spine.view_models import Remark, ViewModel
from bot.services.table import standing_orders
from bot.store.history import order
from bot.store.history.set_aside import Resumption
from bot.store.models.base import Row
from bot.store.models.battles import Battle
from bot.store.models.domains import Domain
from bot.store.models.journal import Change, EventRow, Stored, Values
from bot.store.models.orders import Order
from bot.store.models.questions import GmPlan, Question
from bot.store.models.reports import Report
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn
from rules import names

Lost = Sequence[tuple[int, tuple[Stored, ...]]]
"""The entries that no longer fit, each with its first event if it has any."""


class PlayResumed(ViewModel):
    """Tells the GM how many set-aside entries came back, and which no longer fit."""

    back: int
    lost: Lost


def described(ctx: Context, lost: Sequence[int]) -> Lost:
    ours = (EventRow.campaign_id == ctx.campaign.id, EventRow.entry.in_(lost), EventRow.position == 0)
    firsts = {row.entry: (row.event,) for row in ctx.session.scalars(select(EventRow).where(*ours))}
    return [(number, firsts.get(number, ())) for number in lost]


def outlook(ctx: Context, turn: Turn) -> list[str]:
    waiting = order.waiting(ctx.session, ctx.campaign.id, turn.id)
    count = names.count(len(waiting), "entry", "entries")
    return [f"Turn {turn.number + 1}'s play ({count}) comes back, as far as it still fits."] if waiting else []


# By table, the columns that make a row which a close has made the same one again.
_SAME_BY = {
    Turn.__tablename__: ("number",),
    Domain.__tablename__: ("character_id",),
    Report.__tablename__: ("character_id",),
    Order.__tablename__: ("member_id", "slot", "text", "question_id"),
    Question.__tablename__: ("character_id", "turn", "text"),
    GmPlan.__tablename__: ("character_id", "turn", "text"),
}


def _thing(table: str, row: Values) -> tuple[object, ...] | None:
    """What makes a row of those tables, or anything with a name, the same one."""
    if table in _SAME_BY:
        return table, *(row[column] for column in _SAME_BY[table])
    if "name" in row:
        return table, row.get("character_id"), row.get("domain_id"), names.key(row["name"])
    return None


def keep_ids(act: Action, turn: Turn) -> None:
    """Has the rows that this close makes take the ids that they had at the undone close.

    What an effect gives again is the same item, project or holding, so the later play that used it still fits.
    """
    made = reversed(earlier_closes.rows_made(act, turn))
    ids = {}
    for change in made:
        if thing := _thing(change.table, change.after or {}):
            ids[thing] = change.row

    def former_id(row: Row) -> int | None:
        thing = _thing(row.__tablename__, vars(row))
        return ids.pop(thing, None) if thing else None

    act.former_id = former_id


def next_turn(act: Action, turn: Turn, channel_id: int | None) -> Turn:
    """Opens the turn that follows a close, with its standing orders.

    If the turn has been closed before, the one that follows is the same month, so its orders and buttons fit.
    """
    following = turns.begin(act, turn.number + 1, channel_id)
    for change in earlier_closes.rows_made(act, turn):
        if change.row == following.id:
            following.entry = (change.after or {})["entry"]
            break
    standing_orders.enter(act, following)
    return following


def resume(act: Action, turn: Turn) -> None:
    """Brings back each set-aside entry that still fits. It is the last step of a close."""
    if not (waiting := order.waiting(act.session, act.campaign.id, turn.id)):
        return
    act.stop_journaling()
    resumption = Resumption(act.session, act.campaign, sheet_judge(act), act.number, waiting)
    resumption.run()
    one_to_a_channel(act, (change for entry in resumption.back for change in entry.footprint.changes))
    waiting_corrections.record_reports(act, resumption.back)
    act.entry.footprint = replace(act.entry.footprint, resumed=tuple(each.number for each in resumption.back))
    lost = [each.number for each in resumption.lost]
    act.whisper(PlayResumed(len(resumption.back), described(act, lost)))
    if lost:
        act.tell(_not_back(resumption.lost), PREPARATION, quiet=True)
    for author in sorted({each.member_id for each in resumption.lost} - {act.member_id}):
        said = Remark(_not_back([each for each in resumption.lost if each.member_id == author]))
        act.mail.send([said], Secret(author, "The GM has undone something of yours"))


def _not_back(lost: Sequence[order.EntryData]) -> str:
    numbers = names.listed(f"#{each.number}" for each in lost)
    return f"The corrected month left no room for {numbers}. /log shows what that was."


def one_to_a_channel(act: Action, changes: Iterable[Change]) -> None:
    """Leaves each channel with one open scene and one open battle at most, and tells the GM of any that has none.

    Channels are not journaled, so a scene or battle that comes back may find a newer one in its place.

    One that ended before an import has no channel at all.
    """
    reopened = {change.row for change in changes if (change.after or {}).get("open")}
    for scene in _without_a_channel(act.all(Scene, open=True), reopened):
        act.advise(f"To go on with “{scene.name}”, use /scene start with that name in a free channel.")
    for battle in _without_a_channel(act.all(Battle, open=True), reopened):
        act.advise(f"To go on with “{battle.name}”, open /inbox in a free channel.")


def _without_a_channel(going: Sequence[Scene | Battle], reopened: set[int]) -> list[Scene | Battle]:
    """Leaves each channel to the newest. Gives those that lost theirs, and those that were reopened with none."""
    taken: set[int] = set()
    homeless = []
    for each in reversed(going):
        if each.channel_id in taken:
            each.channel_id = None
            homeless.append(each)
        elif each.channel_id:
            taken.add(each.channel_id)
        elif each.id in reopened:
            homeless.append(each)
    return homeless
