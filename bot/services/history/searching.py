"""Walks back through the reader's log for a page of matches, and stops when one press has done its share of work."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter

from sqlalchemy import select

from bot.services.history import log
from bot.services.history.log import LogPage, Record
from bot.services.spine.context import Context
from bot.store.models.campaigns import Member
from bot.store.models.journal import Entry, EventRow

# The characters of stored events that one press sifts.
REACH = 10_000_000
# In the same measure: fetching one entry, making one query, and drawing each character that gets through the sieve.
_ROW, _QUERY, _DRAWING = 200, 100_000, 20
# The entries that are sifted at a time, and the work that is put off so that one query serves several.
_SPAN, _PUT_OFF = 500, 600_000


def _stored(ctx: Context, span: range, member_id: int) -> Iterator[tuple[int, list[str]]]:
    """Each entry's number and the JSON of its events that the reader may see, newest first."""
    query = select(EventRow.entry, log.STORED).where(*log.visible(ctx, span))
    if member_id:
        theirs = select(Entry.number).filter_by(campaign_id=ctx.campaign.id, member_id=member_id)
        query = query.where(EventRow.entry.in_(theirs.where(Entry.number.between(span[0], span[-1]))))
    rows = ctx.session.connection().execute(query.order_by(EventRow.entry.desc())).all()
    for number, events in groupby(rows, itemgetter(0)):
        yield number, [text for _, text in events]


def _candidates(
    ctx: Context, before: int, member_id: int, sieve: Callable[[Sequence[str]], bool]
) -> Iterator[tuple[list[int], int]]:
    """Batches of entries that get through the sieve, each with how far back the looking has come."""
    spent = 0
    for end in range(before, 1, -_SPAN):
        span = range(max(1, end - _SPAN), end)
        batch, owed = [], 0
        for number, events in _stored(ctx, span, member_id):
            size = _ROW + sum(map(len, events))
            spent += size
            if sieve(events):
                batch.append(number)
                owed += _DRAWING * size
            if owed > _PUT_OFF or spent + owed > REACH:
                yield batch, number
                batch, spent, owed = [], spent + owed + _QUERY, 0
                if spent > REACH:
                    return
        yield batch, span.start
        spent += owed + _QUERY * (2 if batch else 1)
        if spent > REACH:
            return


def search(
    ctx: Context, before: int, member_id: int, sieve: Callable[[Sequence[str]], bool], matches: Callable[[Record], bool]
) -> LogPage:
    """`matches` decides. `sieve` is quick, is given an entry's stored events, and must pass all that would match."""
    found: list[Record] = []
    reached, end = 1, ctx.campaign.last_entry + 1
    for batch, reached in _candidates(ctx, min(before or end, end), member_id, sieve):  # noqa: B007
        records = log.records(ctx, batch, log.audiences(ctx)) if batch else ()
        found += islice(filter(matches, records), log.PAGE + 1 - len(found))
        if len(found) > log.PAGE:
            break
    resume = found[log.PAGE - 1].number if len(found) > log.PAGE else reached if reached > 1 else 0
    ctx.load(Member)
    return LogPage([(each, ctx.user_id(each.member_id)) for each in found[: log.PAGE]], resume, member_id, not before)
