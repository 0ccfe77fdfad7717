"""Stores a checked export as a new campaign. It is filled in batches, unseen by any guild, and then appears whole."""

import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import cache, partial
from itertools import chain, islice

from sqlalchemy import Column, Insert, MetaData, Table, Text, bindparam, insert, update
from sqlalchemy.orm import Session

from bot.services import jobs
from bot.services.history.import_checks import ReadyRow
from bot.services.history.import_reader import CheckedExport
from bot.services.notices import live
from bot.services.server import campaigns, detached
from bot.services.spine.action import Action
from bot.services.spine.caller import Caller
from bot.services.spine.progress import WorkProgress
from bot.services.spine.reply import Outcome
from bot.services.spine.view_models import Remark
from bot.services.spine.visit import Visit
from bot.store import tables
from bot.store.database import FAILURES, Database
from bot.store.models.base import Json
from bot.store.models.campaigns import Member
from bot.store.models.scenes import Scene
from rules import names

# What one transaction stores.
_BYTES_AT_ONCE = 2**18
_LINKS_AT_ONCE = 200

Step = Callable[[Session], None]


def allowed(visit: Visit) -> Remark:
    """Refuse unless the caller may add a campaign here."""
    campaigns.prepare_channel(visit)
    return Remark("A campaign can be imported here.")


def _take_up_a_scene(act: Action) -> None:
    """The first open scene that is not private goes on here. The rest wait for the GM to find them a place."""
    scenes = act.all(Scene, open=True)
    here = next((scene for scene in scenes if not scene.private and act.room.is_table), None)
    for scene in scenes:
        if scene is here:
            scene.channel_id = act.caller.channel_id
        else:
            where = "a private thread or channel" if scene.private else "another channel"
            act.advise(f"To go on with “{scene.name}”, use /scene start with that name in {where}.")


def _attach(visit: Visit, campaign_id: int) -> Outcome:
    """Give it this channel, with the caller as its only GM. The journal gains no entry."""
    campaigns.prepare_channel(visit)
    campaign = detached.attach(visit.session, campaign_id)
    stem = campaign.name[: names.MAX_NAME - 5]
    options = (campaign.name, *(f"{stem} ({n})" for n in range(2, campaigns.MAX_CAMPAIGNS + 2)))
    campaign.name = next(each for each in options if not campaigns.name_taken(visit, each))
    visit.session.flush()
    visit.members[campaign] = visit.context(campaign).first(Member, user_id=visit.caller.user_id)
    act = visit.begin(campaign, founding=True)
    entries = names.count(campaign.last_entry, "entry", "entries")
    act.show(Remark(f"{campaign.name} has been imported, with {entries} in its log."))
    _take_up_a_scene(act)
    live.post_all(act)
    return act.outcome()


@cache
def _insert(name: str) -> Insert:
    """An INSERT for this table that takes JSON as text, so that dumping it is no part of the transaction."""
    columns = []
    for column in tables.metadata.tables[name].columns:
        column_type = Text() if isinstance(column.type, Json) else column.type
        columns.append(Column(column.name, column_type, default=getattr(column.default, "arg", None)))
    return insert(Table(name, MetaData(), *columns))


def _store(session: Session, campaign_id: int, batch: list[list[ReadyRow]]) -> None:
    by_table = defaultdict(list)
    for name, row in chain.from_iterable(batch):
        by_table[name].append(row | {"campaign_id": campaign_id})
    for name, rows in by_table.items():
        session.execute(_insert(name), rows)


def _link(session: Session, campaign_id: int, batch: list[tuple[tuple[str, int, str], int]]) -> None:
    by_column = defaultdict(list)
    for (name, row_id, column), target in batch:
        by_column[name, column].append({"row": row_id, "target": target})
    for (name, column), rows in by_column.items():
        table = tables.metadata.tables[name]
        which = update(table).where(table.c.campaign_id == campaign_id, table.c.id == bindparam("row"))
        session.execute(which.values({column: bindparam("target")}), rows)


def _steps(campaign_id: int, file: CheckedExport, progress: WorkProgress) -> Iterator[Step]:
    done = 0
    for batch in file.rows.batches(_BYTES_AT_ONCE):
        progress.report("Storing the campaign", done, len(file.rows))
        done += len(batch)
        yield partial(_store, campaign_id=campaign_id, batch=batch)
    links = iter(file.links.items())
    while batch := list(islice(links, _LINKS_AT_ONCE)):
        yield partial(_link, campaign_id=campaign_id, batch=batch)


@asynccontextmanager
async def arriving(database: Database, caller: Caller, file: CheckedExport) -> AsyncIterator[jobs.Job]:
    """Stores the campaign, and gives the job that hands it to the caller's guild. Without that, it is removed."""
    began = time.monotonic()

    def begin(session: Session) -> int:
        campaign = campaigns.new_campaign(caller, file.name, file.system)
        campaign.settings = file.settings
        campaign.last_entry = file.entries
        campaign.last_id = file.last_id
        detached.begin(session, campaign, caller.now)
        return campaign.id

    def take(step: Step, session: Session) -> None:
        detached.keep_alive(session, campaign_id, caller.now + timedelta(seconds=time.monotonic() - began))
        step(session)

    await detached.clear_abandoned(database, caller.now)
    campaign_id = await database.write(detached.NO_GUILD, begin)
    try:
        for step in _steps(campaign_id, file, caller.progress):
            await database.write(detached.NO_GUILD, partial(take, step))
        yield jobs.visiting(_attach, campaign_id)
    finally:
        # If the database is what failed, housekeeping removes it later.
        with suppress(*FAILURES):
            await detached.clear(database, campaign_id)
