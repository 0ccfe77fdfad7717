"""Finds a page of the log's entries that have some words, newest first.

The index only offers candidates. Each is then drawn as this reader sees it, and that text decides.
"""

from collections.abc import Iterator, Sequence

from bot.services.history import log, search_terms
from bot.services.history.indexing import TextOf
from bot.services.history.log import LogPage, Record
from bot.services.spine.context import Context
from bot.store.history import search_index
from bot.store.models.places import Place

# The index knows the parts of “2d6+3” but not their order, so it may offer many entries that do not match. A press
# stops once it has drawn this many, and Next goes on from there.
MAX_DRAWN = 1000
_MAX_AT_ONCE = 100


def _candidates(ctx: Context, words: Sequence[str], before: int, member_id: int) -> Iterator[Sequence[int]]:
    """Yield batches of entry numbers, newest first: all that are not indexed yet, and then what the index offers."""
    indexed = search_index.last_indexed(ctx.session, ctx.campaign.id)
    query = search_terms.query(words, log.audiences(ctx), member_id)
    # The index's first few offers are often enough. Each later batch asks it for more.
    size = log.PAGE + 1
    while before > 1:
        oldest_unindexed = max(indexed + 1, before - _MAX_AT_ONCE)
        numbers = list(range(before - 1, oldest_unindexed - 1, -1))
        before = min(before, oldest_unindexed)
        if 1 < before <= indexed + 1:
            offered = search_index.find(ctx.session, ctx.campaign.id, query, before, size)
            numbers += offered
            before = offered[-1] if len(offered) == size else 1
        if numbers:
            yield numbers
        size = min(4 * size, _MAX_AT_ONCE)


def _find(ctx: Context, words: Sequence[str], before: int, member_id: int, text_of: TextOf) -> tuple[list[Record], int]:
    """A page of matches, and the `before` of the next page, which is 0 if there is none."""
    found: list[Record] = []
    drawn = 0
    audiences = log.audiences(ctx)
    for numbers in _candidates(ctx, words, before, member_id):
        for record in log.records(ctx, numbers, audiences):
            if member_id and record.member_id != member_id:
                continue
            if search_terms.matches(words, text_of(record.events)):
                if len(found) == log.PAGE:
                    return found, found[-1].number
                found.append(record)
        drawn += len(numbers)
        if drawn >= MAX_DRAWN and numbers[-1] > 1:
            return found, numbers[-1]
    return found, 0


def search(ctx: Context, words: Sequence[str], before: int, member_id: int, text_of: TextOf) -> LogPage:
    """The newest entries below `before` that have all these folded words. With a `member_id`, only that member's."""
    end = ctx.campaign.last_entry + 1
    found, next_before = _find(ctx, words, min(before or end, end), member_id, text_of)
    return LogPage(log.with_users(ctx, found), next_before, member_id, is_first=not before)


def truths(ctx: Context, words: Sequence[str]) -> list[tuple[str, str]]:
    """For a GM, the name and truth of each place that has all these words in those."""
    places = ctx.all(Place) if ctx.is_gm else []
    return [(each.name, each.truth) for each in places if search_terms.matches(words, f"{each.name} {each.truth}")]
