"""Corrections to a closed month, which are set aside when a close is undone and come back with the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from bot.services.months import reports
from bot.services.months.events import EffectsApplied
from bot.services.months.reports import ReportView
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel, load
from bot.store.history.order import EntryData
from bot.store.models.characters import Character
from bot.store.models.journal import EventRow
from bot.store.models.reports import Report
from bot.store.models.turns import Turn


@dataclass(frozen=True)
class WaitingCorrection:
    """One set-aside correction to a closed month, as the preview of a close lists it."""

    entry: int
    # The number of the turn that it corrects.
    turn: int
    # Whether it comes back with this close, or has to wait for a later month's.
    is_due: bool
    whose: Sequence[str]
    # Empty for a correction of the prose alone.
    effects: Sequence[EffectsApplied]


class WaitingCorrections(ViewModel):
    """The set-aside corrections that the preview of a close lists."""

    corrections: Sequence[WaitingCorrection]


def _edited_reports(entry: EntryData) -> set[int]:
    edits = [change for change in entry.footprint.changes if change.before and change.after]
    return {change.row for change in edits if change.table == Report.__tablename__}


def for_close(ctx: Context, closing: Turn, waiting: Sequence[EntryData]) -> list[WaitingCorrection]:
    """Those of the waiting entries that correct this turn, or that correct another and come back with its close."""
    events: dict[int, list[ViewModel]] = {entry.number: [] for entry in waiting if _edited_reports(entry)}
    query = select(EventRow).where(EventRow.campaign_id == ctx.campaign.id, EventRow.entry.in_(events))
    for row in ctx.session.scalars(query.order_by(EventRow.entry, EventRow.position)):
        events[row.entry].append(load(row.event))

    found = []
    for entry in waiting:
        told = events.get(entry.number, [])
        published = [event for event in told if isinstance(event, ReportView) and event.corrected]
        is_due = entry.footprint.waits_for == closing.id
        if published and (is_due or published[0].turn == closing.number):
            effects = [event for event in told if isinstance(event, EffectsApplied)]
            whose = [report.who for report in published]
            found.append(WaitingCorrection(entry.number, published[0].turn, is_due, whose, effects))
    return found


def record_reports(act: Action, returned: Sequence[EntryData]) -> None:
    """Journals again the reports that the returned entries corrected.

    The close recorded its reports before these entries came back to correct them, so the log gets them again.

    Their posts are edited by `posted_reports`.
    """
    ids = {report_id for entry in returned for report_id in _edited_reports(entry)}
    for report in act.query(Report, Report.id.in_(ids), Report.corrected):
        turn, character = act.get(Turn, report.turn_id), act.get(Character, report.character_id)
        reports.record(act, turn, character, report)
