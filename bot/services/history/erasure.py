"""Erases a person's data from a guild's campaigns. It rewrites the journal, and cannot be undone."""

from collections.abc import Mapping
from dataclasses import replace

from bot.services import jobs
from bot.services.history import erasure_plan
from bot.services.notices import readers, threads
from bot.services.spine.action import Action
from bot.services.spine.reply import Outcome
from bot.services.spine.subjects import PREPARATION
from bot.services.spine.view_models import Remark, ViewModel
from bot.services.spine.visit import Visit
from bot.store import tables
from bot.store.history import search_index
from bot.store.models.characters import Character
from rules import names
from rules.errors import Refusal


class ErasureWarning(ViewModel):
    """The warning that a person must confirm before their data is erased, with the campaigns that hold it."""

    campaigns: tuple[str, ...]


def erasing(visit: Visit) -> ErasureWarning:
    if known := tuple(campaign.name for campaign in visit.campaigns if visit.members[campaign]):
        return ErasureWarning(known)
    raise Refusal("Nothing is stored about you in this server.")


def erase() -> jobs.Job:
    """The caller's id, name and words go from every campaign in the guild. The dice and the story stay."""
    return jobs.planned(_plan, lambda plans: jobs.visiting(_carry_out, plans))


def _plan(visit: Visit) -> dict[int, erasure_plan.ErasurePlan]:
    return {each.id: erasure_plan.plan(visit.context(each)) for each in visit.campaigns if visit.members[each]}


def _carry_out(visit: Visit, plans: Mapping[int, erasure_plan.ErasurePlan]) -> Outcome:
    known = erasing(visit).campaigns
    for campaign in (each for each in visit.campaigns if visit.members[each]):
        caller = replace(visit.caller, interaction_id=None)
        act = Action(visit.session, caller, campaign, visit.members[campaign], visit.dice)
        characters = act.all(Character, member_id=act.member_id)
        notice = "A player has erased their data."
        if characters:
            notice += f" {names.listed(each.name for each in characters)} can be handed on or retired."
        act.entry.final = True
        act.tell(notice, PREPARATION, quiet=True)
        if act.member.is_gm or act.member.has_gm_role:
            act.is_gm = act.member.is_gm = act.member.has_gm_role = False
            threads.follow_gm(act, act.member)
        readers.lose_track_of(act, caller.user_id)
        jobs.conclude(act)
        erasure_plan.carry_out(act, plans[campaign.id])
        # The index is made again from what is left, before the next search.
        search_index.drop(visit.session, campaign.id)
        act.member.user_id = None
        act.member.name = ""
    tables.scrub(visit.session)
    return Outcome(private=[Remark(f"Your data has been erased from {names.listed(known)}.")], has_mail=True)
