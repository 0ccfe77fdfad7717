"""The preview of a close. If play is set aside, the close is tried and taken back, to learn what will not fit."""

from contextlib import suppress
from dataclasses import replace

from bot.services.months import closing, resuming
from bot.services.months.closing import Closing
from bot.services.spine.reply import Outcome
from bot.services.spine.shown import Shown
from bot.services.spine.visit import Visit
from bot.store.history import order
from rules import names
from rules.errors import Refusal


class Unfit(Shown):
    lost: resuming.Lost


def preview(visit: Visit) -> Outcome:
    seat = visit.seat()
    shown = closing.preview(seat)
    parts: list[Shown] = [shown]
    if lost := _unfit(visit, seat.campaign.id, shown):
        warning = f"{names.count(len(lost), 'entry', 'entries')} of the later play will not fit. See below."
        parts = [replace(shown, loose_ends=[warning, *shown.loose_ends]), Unfit(resuming.described(seat, lost))]
    return Outcome((), parts, seat.campaign.id, seat.campaign.last_entry)


def _unfit(visit: Visit, campaign_id: int, shown: Closing) -> list[int]:
    if not (waiting := [each.number for each in order.waiting(visit.session, campaign_id, shown.turn_id)]):
        return []
    lost = []
    # A close that would be refused has nothing to tell yet, and the preview already says what it lacks.
    with visit.session.begin_nested() as trial, suppress(Refusal):
        try:
            act = visit.begin()
            closing.close(act, shown.turn_id, shown.mark)
            act.seal()
            lost = [each.number for each in order.entries(visit.session, campaign_id, waiting) if each.undone_by]
        finally:
            trial.rollback()
    return lost
