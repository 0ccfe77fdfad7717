"""Every table, in one place for migrations, undo, export and deletion."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.store.models import (
    campaigns,
    characters,
    demigod,
    domains,
    journal,
    outbox,
    posts,
    realm,
    rolls,
    scenes,
    turns,
)
from bot.store.models.base import Base, Owned

__all__ = [
    "campaigns",
    "characters",
    "demigod",
    "domains",
    "journal",
    "outbox",
    "posts",
    "realm",
    "rolls",
    "scenes",
    "turns",
]

metadata = Base.metadata
MODELS: dict[str, type[Base]] = dict(sorted((m.class_.__tablename__, m.class_) for m in Base.registry.mappers))
OWNED: dict[str, type[Owned]] = {name: model for name, model in MODELS.items() if issubclass(model, Owned)}


def purge(session: Session, campaign: campaigns.Campaign) -> None:
    """Delete a campaign and its journal together. Nothing else may delete journaled rows in bulk."""
    for model in OWNED.values():
        session.execute(delete(model).where(model.campaign_id == campaign.id))
    session.delete(campaign)
    session.info["scrub"] = True
