"""Runs a service in its transaction. Commands and buttons both come through here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from bot.services.notices import live
from bot.services.spine.action import Action
from bot.services.spine.caller import Caller
from bot.services.spine.context import Context
from bot.services.spine.reply import Outcome
from bot.services.spine.view_models import ViewModel
from bot.services.spine.visit import Visit
from bot.store.database import Database
from bot.store.row_cache import CachingSession
from rules.dice import Dice
from rules.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

# How often a plan is made with the write lock free, before another process has to wait for it instead.
PLANS = 3


@dataclass(frozen=True)
class Job:
    """A service with its arguments, ready to be run in a transaction."""

    work: Callable[[Visit], Outcome]
    writes: bool = False
    # Does the long part of the work in a read, and gives what is left of it.
    plan: "Callable[[Visit], Job] | None" = None


def conclude(act: Action) -> Outcome:
    """Journal the action, mark the live notices that it affects as due, and give its outcome."""
    live.follow(act, act.seal())
    return act.outcome()


def doing(service: Callable[Concatenate[Action, P], object], *args: P.args, **kwargs: P.kwargs) -> Job:
    """A change to the campaign of this channel or button."""

    def work(visit: Visit) -> Outcome:
        act = visit.begin()
        if act.campaign.archived:
            raise Refusal(
                "This campaign is archived, so it can only be read. A GM can reopen it with /campaign archive."
            )
        service(act, *args, **kwargs)
        return conclude(act)

    return Job(work, writes=True)


def doing_even_if_archived(service: Callable[Concatenate[Action, P], object], *args: P.args, **kwargs: P.kwargs) -> Job:
    """The same, for taking someone's words out, which an archived campaign must allow."""

    def work(visit: Visit) -> Outcome:
        act = visit.begin()
        service(act, *args, **kwargs)
        return conclude(act)

    return Job(work, writes=True)


def unless(answered: Callable[[Visit], Outcome | None], job: Job) -> Job:
    """The job, unless there is an answer without it."""
    return Job(lambda visit: answered(visit) or job.work(visit), job.writes)


def viewing(service: Callable[Concatenate[Context, P], ViewModel], *args: P.args, **kwargs: P.kwargs) -> Job:
    """A private look at that campaign."""

    def work(visit: Visit) -> Outcome:
        ctx = visit.context()
        return Outcome((), [service(ctx, *args, **kwargs)], ctx.campaign.id, ctx.campaign.last_entry)

    return Job(work)


def previewing(service: Callable[Concatenate[Context, P], ViewModel], *args: P.args, **kwargs: P.kwargs) -> Job:
    """A private look that makes a trial, and so holds the write lock."""
    return Job(viewing(service, *args, **kwargs).work, writes=True)


def visiting(service: Callable[Concatenate[Visit, P], Outcome], *args: P.args, **kwargs: P.kwargs) -> Job:
    """A change that may need no campaign, or that spans the guild's."""
    return Job(lambda visit: service(visit, *args, **kwargs), writes=True)


def browsing(service: Callable[Concatenate[Visit, P], ViewModel], *args: P.args, **kwargs: P.kwargs) -> Job:
    """A private look that may need no campaign."""
    return Job(lambda visit: Outcome(private=[service(visit, *args, **kwargs)]))


def planned(plan: Callable[[Visit], T], then: Callable[[T], Job]) -> Job:
    """A change that takes long to work out, which other guilds should not wait for.

    The plan is made in one session and carried out in another, so it must be plain data. It is only carried out if
    no campaign of the guild has gained an entry or a row in between.
    """
    return Job(lambda visit: then(plan(visit)).work(visit), writes=True, plan=lambda visit: then(plan(visit)))


def _progress(visit: Visit) -> set[tuple[int, int, int]]:
    return {(campaign.id, campaign.last_entry, campaign.last_id) for campaign in visit.members}


@dataclass(frozen=True)
class Runner:
    """Runs jobs against the database, each in the kind of transaction that it needs."""

    database: Database
    dice: Dice

    async def run(self, caller: Caller, job: Job) -> Outcome:
        if job.plan:
            for _ in range(PLANS):
                if outcome := await self._try_plan(caller, job.plan):
                    return outcome
        if job.writes:
            return await self.database.write(caller.guild_id, lambda db: job.work(Visit(db, caller, self.dice)))
        return await self.read(caller, job.work)

    async def _try_plan(self, caller: Caller, plan: Callable[[Visit], Job]) -> Outcome | None:
        """Plan a job and carry it out. None if another process, such as the command line, wrote in between."""

        def look(db: CachingSession) -> tuple[object, Job]:
            visit = Visit(db, caller, self.dice)
            return _progress(visit), plan(visit)

        def write(db: CachingSession, found: tuple[object, Job]) -> Outcome | None:
            visit = Visit(db, caller, self.dice)
            progress, rest = found
            return rest.work(visit) if _progress(visit) == progress else None

        return await self.database.write_planned(caller.guild_id, look, write)

    async def read(self, caller: Caller, work: Callable[[Visit], T]) -> T:
        return await self.database.read(lambda db: work(Visit(db, caller, self.dice)))
