"""Housekeeping for the whole installation."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.services.notices.outbox import Shards
from bot.store import tables
from bot.store.models.campaigns import Campaign, Fact, Member

PURGE_AFTER = timedelta(days=30)


def guilds(session: Session, shards: Shards) -> dict[int, datetime | None]:
    """Each guild with a campaign on these shards, and when it removed the bot, if it has."""
    found = select(Campaign.guild_id, Campaign.removed_at).where(shards.serve())
    return dict(session.execute(found).all())


def _campaigns(session: Session, guild_id: int) -> Collection[Campaign]:
    return session.scalars(select(Campaign).where(Campaign.guild_id == guild_id)).all()


def mark(session: Session, guild_id: int, removed_at: datetime | None) -> None:
    for campaign in _campaigns(session, guild_id):
        campaign.removed_at = removed_at


def purge(session: Session, guild_id: int, now: datetime) -> None:
    for campaign in _campaigns(session, guild_id):
        if campaign.removed_at and now - campaign.removed_at >= PURGE_AFTER:
            tables.purge(session, campaign)


def guilds_of(session: Session, user_id: int) -> list[int]:
    theirs = select(Campaign.guild_id).join(Member, Member.campaign_id == Campaign.id).where(Member.user_id == user_id)
    return list(session.scalars(theirs.distinct()))


def campaigns(session: Session) -> list[Campaign]:
    return list(session.scalars(select(Campaign).order_by(Campaign.guild_id, Campaign.name)))


def recall(session: Session, name: str) -> str | None:
    fact = session.get(Fact, name)
    return fact.value if fact else None


def remember(session: Session, name: str, value: str) -> None:
    session.merge(Fact(name=name, value=value))
