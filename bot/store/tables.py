"""Every table, in one place for migrations, undo, export and deletion."""

import importlib
import pkgutil

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.store import models
from bot.store.models.base import Base, Owned, Row
from bot.store.models.campaigns import Campaign

for _module in pkgutil.iter_modules(models.__path__, f"{models.__name__}."):
    importlib.import_module(_module.name)

metadata = Base.metadata
MODELS: dict[str, type[Base]] = dict(sorted((m.class_.__tablename__, m.class_) for m in Base.registry.mappers))
OWNED: dict[str, type[Owned]] = {name: model for name, model in MODELS.items() if issubclass(model, Owned)}

# Each table comes after those that it refers to.
ROWS: list[type[Row]] = [model for each in metadata.sorted_tables if issubclass(model := MODELS[each.name], Row)]


def purge(session: Session, campaign: Campaign) -> None:
    """Delete a campaign and its journal together. Nothing else may delete journaled rows in bulk."""
    for model in OWNED.values():
        session.execute(delete(model).where(model.campaign_id == campaign.id))
    session.delete(campaign)
    scrub(session)


def scrub(session: Session) -> None:
    """Have SQLite's write-ahead log emptied after this transaction, since deleted text stays there until it is."""
    session.info["scrub"] = True
