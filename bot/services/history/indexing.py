"""Adds a campaign's new entries to the search index, in batches.

No action waits for this. It is done before a search and once a day, which also fills the index after an upgrade, an
import, a move or an erasure.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.services.history import log, search_terms
from bot.services.notices.outbox import Shards
from bot.services.spine.progress import WorkProgress
from bot.services.spine.view_models import ViewModel, read
from bot.store.database import Database
from bot.store.history import search_index
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Entry, EventRow

TextOf = Callable[[Sequence[ViewModel]], str]
"""Gives the text of these events, as their card draws them. The ui supplies it."""

# Only whole batches are indexed. A search draws the newer entries, of which there are fewer than this.
BATCH = 100


@dataclass(frozen=True)
class _Position:
    """How far a campaign's index and its journal each go."""

    indexed: int
    last_entry: int


@dataclass(frozen=True)
class _Batch:
    """The terms of the next entries by their numbers, and where things stood when those were read."""

    position: _Position
    terms: dict[int, set[str]]


def _position(session: Session, guild_id: int, campaign_id: int) -> _Position:
    """A campaign that has left its guild, to be deleted, counts as having no entries."""
    ours = select(Campaign.last_entry).where(Campaign.id == campaign_id, Campaign.guild_id == guild_id)
    return _Position(search_index.last_indexed(session, campaign_id), session.scalar(ours) or 0)


def _read_batch(session: Session, guild_id: int, campaign_id: int, text_of: TextOf) -> _Batch | None:
    position = _position(session, guild_id, campaign_id)
    first, last = position.indexed + 1, position.indexed + BATCH
    if last > position.last_entry:
        return None

    stored_events = (
        select(EventRow.entry, EventRow.audience, log.STORED)
        .where(EventRow.campaign_id == campaign_id, EventRow.entry.between(first, last))
        .order_by(EventRow.entry, EventRow.position)
    )
    events: dict[int, dict[int, list[ViewModel]]] = defaultdict(lambda: defaultdict(list))
    for number, audience, stored in session.execute(stored_events):
        events[number][audience].append(read(stored))

    authors = (
        select(Entry.number, Entry.member_id)
        .where(Entry.campaign_id == campaign_id, Entry.number.between(first, last))
        .order_by(Entry.number)
    )
    terms = {}
    for number, member_id in session.execute(authors):
        texts = {audience: text_of(heard) for audience, heard in events[number].items()}
        terms[number] = search_terms.of_entry(member_id, texts)
    return _Batch(position, terms)


def _write_batch(session: Session, batch: _Batch | None, guild_id: int, campaign_id: int) -> _Position:
    """Store the batch, unless another process has written since it was read. That may have erased its words."""
    if batch and batch.position == _position(session, guild_id, campaign_id):
        search_index.add(session, campaign_id, batch.terms)
    return _position(session, guild_id, campaign_id)


async def catch_up(
    database: Database, guild_id: int, campaign_id: int, text_of: TextOf, progress: WorkProgress
) -> None:
    """Index the campaign until less than a batch is left. The guild's own writes take turns with the batches."""
    read_batch = partial(_read_batch, guild_id=guild_id, campaign_id=campaign_id, text_of=text_of)
    write_batch = partial(_write_batch, guild_id=guild_id, campaign_id=campaign_id)
    position = await database.read(lambda session: _position(session, guild_id, campaign_id))
    while position.last_entry - position.indexed >= BATCH:
        progress.report("Indexing the log", position.indexed, position.last_entry)
        position = await database.write_planned(guild_id, read_batch, write_batch)


async def catch_up_all(database: Database, shards: Shards, text_of: TextOf) -> None:
    """Index every campaign on these shards that is a batch or more behind."""
    progress = search_index.PROGRESS
    unindexed = Campaign.last_entry - func.coalesce(progress.c.last_entry, 0)
    behind = (
        select(Campaign.guild_id, Campaign.id)
        .outerjoin(progress, progress.c.campaign_id == Campaign.id)
        .where(Campaign.guild_id > 0, shards.serve(), unindexed >= BATCH)
    )
    for guild_id, campaign_id in await database.read(lambda session: session.execute(behind).all()):
        await catch_up(database, guild_id, campaign_id, text_of, WorkProgress())
