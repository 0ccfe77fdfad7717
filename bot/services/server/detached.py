"""Hides a campaign from its guild while it is imported or deleted, and removes the rows of a deleted one.

Either takes many short transactions, so that no other guild waits.

Such a campaign holds its guild's id negated, so that no command finds it, and has a `removed_at`, so that the courier
leaves it alone. While an import fills it, `removed_at` is when that import was last heard from.
"""

import time
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.orm import Session

from bot.store import tables
from bot.store.database import Database
from bot.store.history import search_index
from bot.store.models.campaigns import Campaign, Member
from rules.errors import Refusal

# The id under which these campaigns are written.
NO_GUILD = 0
# An import that has been silent for this long was killed.
SILENCE = timedelta(minutes=2)
_CONDEMNED = datetime(2000, 1, 1, tzinfo=UTC)
_IS_DETACHED = Campaign.guild_id < 0
_ROWS_AT_ONCE = 200
_SECONDS_AT_ONCE = 0.025

Place = tuple[int, int]
"""How far a removal has come: the tables that are empty, and the key that the next is empty up to."""


def _change(session: Session, *which: ColumnElement[bool], **values: Any) -> bool:
    return bool(session.scalars(update(Campaign).where(*which).values(values).returning(Campaign.id)).all())


def begin(session: Session, campaign: Campaign, now: datetime) -> None:
    """Add a new campaign, detached, for an import to fill."""
    campaign.guild_id = -campaign.guild_id
    campaign.removed_at = now
    session.add(campaign)


def _claim(session: Session, campaign_id: int, **values: Any) -> None:
    if not _change(session, Campaign.id == campaign_id, _IS_DETACHED, Campaign.removed_at > _CONDEMNED, **values):
        raise Refusal(
            "Nothing was imported, because someone in that export erased their data meanwhile, or the import stalled."
        )


def keep_alive(session: Session, campaign_id: int, now: datetime) -> None:
    _claim(session, campaign_id, removed_at=now)


def attach(session: Session, campaign_id: int) -> Campaign:
    _claim(session, campaign_id, guild_id=-Campaign.guild_id, removed_at=None)
    return session.get_one(Campaign, campaign_id)


def detach(session: Session, guild_id: int, *which: ColumnElement[bool]) -> None:
    """Take a campaign from its guild for good. `clear` then removes what it held."""
    _change(session, Campaign.guild_id == guild_id, *which, guild_id=-guild_id, removed_at=_CONDEMNED)


def in_transit(session: Session) -> Collection[int]:
    return session.scalars(select(Campaign.id).where(_IS_DETACHED)).all()


def _remove_some(session: Session, campaign_id: int, place: Place) -> Place | None:
    """Delete rows for a short while, and say where to go on from, or None once nothing is left.

    Children go before their parents, so every reference holds at each commit.
    """
    emptied, after = place
    until = time.perf_counter() + _SECONDS_AT_ONCE
    while emptied < len(tables.PARENTS_FIRST):
        table = tables.PARENTS_FIRST[-1 - emptied]
        ours, key = table.c.campaign_id == campaign_id, table.primary_key.columns[1]
        if after < 0:
            for link in tables.links(table):
                session.execute(update(table).where(ours, link.is_not(None)).values({link: None}))
        batch = select(key).where(ours, key > after).order_by(key).limit(_ROWS_AT_ONCE).subquery()
        last = session.scalar(select(func.max(batch.c[0])))
        if last is None:
            emptied, after = emptied + 1, -1
        else:
            session.execute(delete(table).where(ours, key > after, key <= last))
            after = last
        if time.perf_counter() > until:
            return emptied, after
    session.execute(delete(Campaign).where(Campaign.id == campaign_id))
    tables.scrub(session)
    return None


def _condemn(session: Session, which: Collection[ColumnElement[bool]]) -> bool:
    return _change(session, _IS_DETACHED, *which, removed_at=_CONDEMNED)


async def _remove(database: Database, *which: ColumnElement[bool]) -> None:
    wanted = select(Campaign.id).where(_IS_DETACHED, *which)
    for campaign_id in await database.read(lambda db: db.scalars(wanted).all()):
        # Its import may be at work, or have just finished. It cannot go on once this has committed.
        if await database.write(NO_GUILD, partial(_condemn, which=(Campaign.id == campaign_id, *which))):
            await database.write(NO_GUILD, partial(search_index.drop, campaign_id=campaign_id))
            place: Place | None = (0, -1)
            while place:
                place = await database.write(NO_GUILD, partial(_remove_some, campaign_id=campaign_id, place=place))


async def clear(database: Database, campaign_id: int) -> None:
    """Remove the campaign, unless it belongs to a guild."""
    await _remove(database, Campaign.id == campaign_id)


async def clear_abandoned(database: Database, now: datetime) -> None:
    await _remove(database, Campaign.removed_at < now - SILENCE)


async def clear_for_erasure(database: Database, guild_id: int, user_id: int) -> None:
    """Remove the guild's detached campaigns that name this person.

    An import that was killed a moment ago looks like one that is running, so both go.
    """
    theirs = select(Member.campaign_id).where(Member.campaign_id == Campaign.id, Member.user_id == user_id).exists()
    await _remove(database, Campaign.guild_id == -guild_id, theirs)
