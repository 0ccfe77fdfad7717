"""Notes who holds each campaign's GM role, so that they are in its private threads for as long as they do."""

from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from bot.services import jobs
from bot.services.notices import threads
from bot.services.spine.action import Action
from bot.services.spine.caller import Caller
from bot.services.spine.reply import Outcome
from bot.services.spine.visit import Visit
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.posts import PrivateThread


@dataclass(frozen=True)
class GmRole:
    """One campaign's GM role, with the Discord ids of its known holders and of the campaign's private threads."""

    id: int
    holders: frozenset[int]
    thread_ids: frozenset[int]

    def is_wrong_about(self, caller: Caller) -> bool:
        return (self.id in caller.role_ids) != (caller.user_id in self.holders)


def by_guild(session: Session, which: ColumnElement[bool]) -> dict[int, list[GmRole]]:
    """The GM roles in each guild that has any, for the campaigns that pass this test."""
    guilds: dict[int, list[GmRole]] = {}
    campaigns = select(Campaign.id, Campaign.guild_id, Campaign.gm_role_id).where(which, Campaign.gm_role_id > 0)
    for campaign_id, guild_id, role_id in session.execute(campaigns).all():
        holders = select(Member.user_id).where(Member.campaign_id == campaign_id, Member.has_gm_role)
        made = select(PrivateThread.channel_id).where(PrivateThread.campaign_id == campaign_id)
        holder_ids, thread_ids = (frozenset(filter(None, session.scalars(each))) for each in (holders, made))
        guilds.setdefault(guild_id, []).append(GmRole(role_id or 0, holder_ids, thread_ids))
    return guilds


def possible_holders(session: Session, guild_id: int) -> set[int]:
    """The Discord ids of all who have taken part in one of the guild's campaigns that has a GM role."""
    campaigns = select(Campaign.id).where(Campaign.guild_id == guild_id, Campaign.gm_role_id > 0)
    return set(filter(None, session.scalars(select(Member.user_id).where(Member.campaign_id.in_(campaigns)))))


def note(visit: Visit) -> Outcome:
    """Notes which campaigns' GM roles the caller holds, and lets them into those threads or shuts them out."""
    has_mail = False
    for campaign, member in visit.members.items():
        holds_it = campaign.gm_role_id in visit.caller.role_ids
        if holds_it != bool(member and member.has_gm_role):
            caller = replace(visit.caller, name=member.name) if member else visit.caller
            act = Action(visit.session, caller, campaign, member, visit.dice)
            act.member.has_gm_role = holds_it
            threads.follow_gm(act, act.member)
            has_mail |= jobs.conclude(act).has_mail
    return Outcome(has_mail=has_mail)
