"""Housekeeping across all guilds: noting those that removed the bot, purging them, and facts about the installation."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.services.notices.outbox import Shards
from bot.services.server import detached
from bot.store.models.campaigns import Campaign, InstallationFact, Member

PURGE_AFTER = timedelta(days=30)
_IN_A_GUILD = Campaign.guild_id > 0


def guilds(session: Session, shards: Shards) -> dict[int, datetime | None]:
    """Each guild with a campaign on these shards, and when it removed the bot, if it has."""
    found = select(Campaign.guild_id, Campaign.removed_at).where(_IN_A_GUILD, shards.serve())
    return dict(session.execute(found).all())


def _campaigns(session: Session, guild_id: int) -> Collection[Campaign]:
    return session.scalars(select(Campaign).where(Campaign.guild_id == guild_id)).all()


def mark(session: Session, guild_id: int, removed_at: datetime | None) -> None:
    """Note when the guild removed the bot or, with None, that it has it again."""
    for campaign in _campaigns(session, guild_id):
        campaign.removed_at = removed_at


def purge(session: Session, guild_id: int, now: datetime) -> None:
    detached.detach(session, guild_id, Campaign.removed_at <= now - PURGE_AFTER)


def guilds_of(session: Session, user_id: int, leftovers: bool = False) -> list[int]:
    """The guilds whose campaigns name this person. `leftovers` counts those being imported or deleted too."""
    theirs = select(Campaign.guild_id).join(Member, Member.campaign_id == Campaign.id).where(Member.user_id == user_id)
    return sorted({abs(each) for each in session.scalars(theirs if leftovers else theirs.where(_IN_A_GUILD))})


def campaigns(session: Session) -> list[Campaign]:
    return list(session.scalars(select(Campaign).where(_IN_A_GUILD).order_by(Campaign.guild_id, Campaign.name)))


def recall(session: Session, name: str) -> str | None:
    fact = session.get(InstallationFact, name)
    return fact.value if fact else None


def remember(session: Session, name: str, value: str) -> None:
    session.merge(InstallationFact(name=name, value=value))
