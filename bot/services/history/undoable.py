"""The entries that a GM can pick from to undo."""

from collections.abc import Sequence

from sqlalchemy import select

from bot.services.history import log
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.store.models.journal import Entry
from rules.errors import Refusal

PAGE = 6


class UndoList(ViewModel):
    """One page of the entries that can be undone."""

    # The newest first, each with the Discord user who made it.
    records: Sequence[tuple[log.Record, int | None]]
    # Where the next page starts, or 0 on the last.
    before: int
    is_first: bool


def recent(ctx: Context, before: int = 0) -> UndoList:
    """A page of the latest entries that stand. Undos are among them, since undoing one brings back what it took."""
    ctx.need_gm("undo")
    query = select(Entry.number).where(Entry.campaign_id == ctx.campaign.id, Entry.undone_by.is_(None), ~Entry.final)
    if before:
        query = query.where(Entry.number < before)
    numbers = list(ctx.session.scalars(query.order_by(Entry.number.desc()).limit(PAGE + 1)))
    if not numbers:
        raise Refusal("There is nothing older to undo." if before else "There is nothing to undo.")
    records = log.with_users(ctx, log.records(ctx, numbers[:PAGE], None))
    next_page = numbers[PAGE - 1] if len(numbers) > PAGE else 0
    return UndoList(records, next_page, is_first=not before)
