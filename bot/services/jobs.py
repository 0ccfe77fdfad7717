"""Runs a service in its transaction. Commands and buttons both come through here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from bot.services.notices import live
from bot.services.spine.action import Action
from bot.services.spine.caller import Caller
from bot.services.spine.reply import Outcome
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Shown
from bot.services.spine.visit import Visit
from bot.store.database import Database
from rules.dice import Dice
from rules.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Job:
    work: Callable[[Visit], Outcome]
    writes: bool = False


def conclude(act: Action) -> Outcome:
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


def unless(answered: Callable[[Visit], Outcome | None], job: Job) -> Job:
    """The job, unless there is an answer without it."""
    return Job(lambda visit: answered(visit) or job.work(visit), job.writes)


def viewing(service: Callable[Concatenate[Seat, P], Shown], *args: P.args, **kwargs: P.kwargs) -> Job:
    """A private look at that campaign."""

    def work(visit: Visit) -> Outcome:
        seat = visit.seat()
        return Outcome((), [service(seat, *args, **kwargs)], seat.campaign.id, seat.campaign.last_entry)

    return Job(work)


def visiting(service: Callable[Concatenate[Visit, P], Outcome], *args: P.args, **kwargs: P.kwargs) -> Job:
    """A change that may need no campaign, or that spans the guild's."""
    return Job(lambda visit: service(visit, *args, **kwargs), writes=True)


def browsing(service: Callable[Concatenate[Visit, P], Shown], *args: P.args, **kwargs: P.kwargs) -> Job:
    """A private look that may need no campaign."""
    return Job(lambda visit: Outcome(private=[service(visit, *args, **kwargs)]))


@dataclass(frozen=True)
class Runner:
    database: Database
    dice: Dice

    async def run(self, caller: Caller, job: Job) -> Outcome:
        if job.writes:
            return await self.database.write(caller.guild_id, lambda db: job.work(Visit(db, caller, self.dice)))
        return await self.read(caller, job.work)

    async def read(self, caller: Caller, work: Callable[[Visit], T]) -> T:
        return await self.database.read(lambda db: work(Visit(db, caller, self.dice)))
