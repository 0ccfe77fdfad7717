"""Every table, in one place for migrations, undo, export and deletion."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from sqlalchemy import Column, Table
from sqlalchemy.orm import Session

from bot.store import models
from bot.store.models.base import Base, CampaignOwned, Row

for _module in pkgutil.iter_modules(models.__path__, f"{models.__name__}."):
    importlib.import_module(_module.name)

metadata = Base.metadata
MODELS: dict[str, type[Base]] = dict(sorted((m.class_.__tablename__, m.class_) for m in Base.registry.mappers))
OWNED: dict[str, type[CampaignOwned]] = {
    name: model for name, model in MODELS.items() if issubclass(model, CampaignOwned)
}

# Each table comes after those that it refers to.
ROWS: list[type[Row]] = [model for each in metadata.sorted_tables if issubclass(model := MODELS[each.name], Row)]
# The members come before anything that could hold their words, so that erasure can find those in half a campaign.
PARENTS_FIRST = sorted(
    (table for table in metadata.sorted_tables if table.name in OWNED), key=lambda table: table.name != "members"
)


@cache
def references(table: Table) -> dict[Column[Any], Table]:
    """Each column that refers to a row of the same campaign, with that row's table."""
    keys = sorted(table.foreign_keys, key=lambda key: key.parent.name)
    return {key.parent: key.column.table for key in keys if key.parent.name != "campaign_id"}


def links(table: Table) -> list[Column[Any]]:
    """The columns that refer to another row of the same table, which no order of the tables can put first."""
    return [column for column, target in references(table).items() if target is table]


def scrub(session: Session) -> None:
    """Have SQLite's write-ahead log emptied after this transaction, since deleted text stays there until it is."""
    session.info["scrub"] = True
