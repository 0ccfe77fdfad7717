"""The preview of a close. If play is set aside, the close is tried and taken back, to learn what will not fit."""

from contextlib import suppress
from dataclasses import replace

from bot.services.months import resumed_play, turn_close, waiting_corrections
from bot.services.months.turn_close import ClosePreview
from bot.services.months.waiting_corrections import WaitingCorrections
from bot.services.spine.reply import Outcome
from bot.services.spine.view_models import Hint, ViewModel
from bot.services.spine.visit import Visit
from bot.store.history import order
from bot.store.models.turns import Turn
from bot.store.row_cache import scratch_session
from rules import names
from rules.errors import Refusal


class UnfitLaterPlay(ViewModel):
    """The set-aside entries that would not come back if the turn were closed now."""

    lost: resumed_play.Lost


def preview(visit: Visit, *remarks: str) -> Outcome:
    """Answers /turn close with the preview, and with what would become of any play that is set aside."""
    ctx = visit.context()
    shown = turn_close.preview(ctx, visit.dice)
    waiting = order.waiting(ctx.session, ctx.campaign.id)
    due = [entry.number for entry in waiting if entry.footprint.waits_for == shown.turn_id]
    lost = _unfit(visit, ctx.campaign.id, shown, due) if due else []
    kept = [entry for entry in waiting if entry.number not in lost]
    corrections = waiting_corrections.for_close(ctx, ctx.get(Turn, shown.turn_id), kept) if kept else []

    warnings: list[str] = []
    details: list[ViewModel] = []
    if lost:
        warnings.append(f"{names.count(len(lost), 'entry', 'entries')} on hold will not fit. See below.")
        details.append(UnfitLaterPlay(resumed_play.described(ctx, lost)))
    if corrections:
        numbers = names.listed(f"#{correction.entry}" for correction in corrections)
        warnings.append(f"What you corrected in {numbers} is kept, on top of these figures. See below.")
        details.append(WaitingCorrections(corrections))
    shown = replace(shown, loose_ends=[*warnings, *shown.loose_ends])
    return Outcome((), [*map(Hint, remarks), shown, *details], ctx.campaign.id, ctx.campaign.last_entry)


def _unfit(visit: Visit, campaign_id: int, shown: ClosePreview, waiting: list[int]) -> list[int]:
    """The set-aside entries that would not come back. The close is journaled too, as only that brings them back."""
    # A close that would be refused has nothing to tell yet, and the preview already says what it lacks.
    with scratch_session(visit.session) as session, suppress(Refusal):
        act = Visit(session, visit.caller, visit.dice).begin()
        turn_close.close(act, shown.turn_id, shown.mark)
        act.seal()
        return [each.number for each in order.entries(session, campaign_id, waiting) if each.undone_by]
    return []
