"""Runs a service for a Discord interaction and answers it. Commands come in by `act` and `look`."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.services import jobs
from bot.services.jobs import Job, Runner
from bot.services.spine.action import Action
from bot.services.spine.caller import Caller, Person, WhoIsHere
from bot.services.spine.context import Context
from bot.services.spine.progress import WorkProgress
from bot.services.spine.reply import Outcome
from bot.services.spine.view_models import ViewModel
from bot.ui.spine import channels, deferral, replies
from bot.ui.spine.drafts import Drafts
from bot.ui.spine.replies import Answer, Then
from rules import names
from rules.errors import Refusal

P = ParamSpec("P")
S = TypeVar("S")

PER_MINUTE = 600
Interaction = discord.Interaction[Any]


@dataclass
class Runtime:
    """The running bot's state that interactions share: the job runner, the courier and the rate limit."""

    runner: Runner
    wake_courier: Callable[[], None]
    reads_messages: bool
    recent: dict[int, list[str]] = field(default_factory=dict)
    drafts: Drafts = field(default_factory=Drafts)
    busy: set[asyncio.Task[Any]] = field(default_factory=set)
    # Whole campaigns and workbooks take memory, so only two are worked on at once.
    heavy: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(2))
    _minute: int = 0
    _asked: Counter[int] = field(default_factory=Counter)

    def admit(self, user_id: int) -> None:
        """Count an interaction against its user's rate limit, and refuse it if that is passed."""
        minute = int(discord.utils.utcnow().timestamp() // 60)
        if minute != self._minute:
            self._minute = minute
            self._asked = Counter()
        self._asked[user_id] += 1
        if self._asked[user_id] > PER_MINUTE:
            raise Refusal(f"The limit is {PER_MINUTE} commands and presses a minute. Wait a moment, then try again.")

    async def run(self, caller: Caller, job: Job, channel: object) -> Outcome:
        """Run a job for a caller in this channel, and wake the courier if it left mail."""
        try:
            outcome = await self.runner.run(caller, job)
        except WhoIsHere as question:
            # Discord is never called inside a transaction, so that one was rolled back, and the job starts again.
            present = await channels.present(channel, question.user_ids)
            outcome = await self.runner.run(replace(caller, present=present), job)
        if outcome.has_mail:
            self.wake_courier()
        return outcome


def runtime_of(interaction: Interaction) -> Runtime:
    runtime: Runtime = interaction.client.runtime
    return runtime


def progress_of(interaction: Interaction) -> WorkProgress:
    """Where the interaction's work reports its progress. Autocomplete cannot be deferred, so nobody sees its."""
    return deferral.of(interaction).progress if "wait" in interaction.extras else WorkProgress()


def person(user: discord.User | discord.Member | None) -> Person | None:
    return Person(user.id, names.line(user.display_name, 100), user.bot) if user else None


def _role_ids(user: discord.User | discord.Member) -> frozenset[int]:
    """The roles that came with the interaction, of those that the gateway has told of. Outside a guild, none."""
    if not isinstance(user, discord.Member):
        return frozenset()
    return frozenset(role.id for role in user.roles)


def caller_in(guild_id: int, channel: Any, user: discord.User | discord.Member, **rest: Any) -> Caller:
    """The caller who is this user in this channel, with any further fields."""
    thread = channel if isinstance(channel, discord.Thread) else None
    return Caller(
        guild_id=guild_id,
        channel_id=channel.id if channel else 0,
        now=discord.utils.utcnow(),
        user_id=user.id,
        name=names.line(user.display_name, 100),
        parent_id=thread.parent_id if thread else None,
        category_id=getattr(thread.parent if thread else channel, "category_id", None),
        in_private_thread=bool(thread and thread.is_private()),
        role_ids=_role_ids(user),
        viewers=partial(channels.viewers, getattr(channel, "guild", None)),
        **rest,
    )


def caller_of(interaction: Interaction, campaign_id: int | None = None) -> Caller:
    return caller_in(
        interaction.guild_id or 0,
        interaction.channel,
        interaction.user,
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        interaction_id=interaction.extras.get("opening", interaction.id),
        reads_messages=runtime_of(interaction).reads_messages,
        actor_id=interaction.extras.get("actor", 0),
        campaign_id=campaign_id or None,
        progress=progress_of(interaction),
    )


async def run(interaction: Interaction, job: Job, campaign_id: int | None = None) -> Outcome:
    """Run a job as the interaction's caller."""
    runtime = runtime_of(interaction)
    channel = interaction.channel
    caller = caller_of(interaction, campaign_id)
    if job.writes and interaction.guild_id:
        caller = replace(caller, obstacle=await channels.obstacle(channel, interaction.app_permissions))
    outcome = await runtime.run(caller, job, channel)
    if outcome.pings:
        outcome = replace(outcome, pings=await channels.pingable(channel, outcome.pings))
    return outcome


async def fetch(interaction: Interaction, service: Callable[[Context], S], campaign_id: int | None = None) -> S:
    """Read something that a command needs to know before it can act, without answering."""
    caller = caller_of(interaction, campaign_id)
    return await runtime_of(interaction).runner.read(caller, lambda visit: service(visit.context()))


async def serve(interaction: Interaction, work: Callable[[], Awaitable[Answer]]) -> None:
    """Do the work and send its answer, within the rate limit. The task counts as busy until then."""
    runtime = runtime_of(interaction)
    task = asyncio.current_task()
    assert task

    async def admitted() -> Answer:
        runtime.admit(interaction.user.id)
        return await work()

    runtime.busy.add(task)
    try:
        await replies.respond(interaction, admitted)
    finally:
        runtime.busy.discard(task)


async def answer(interaction: Interaction, job: Job, campaign_id: int | None = None, then: Then = "reply") -> Answer:
    """Run a job, and draw its outcome as an answer that has yet to be sent."""
    return replies.answer_of(await run(interaction, job, campaign_id), then)


async def do(interaction: Interaction, job: Job) -> None:
    """Run a job, and send its answer."""
    await serve(interaction, lambda: answer(interaction, job))


async def act(
    interaction: Interaction, service: Callable[Concatenate[Action, P], object], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Change the campaign of this channel, and reply with what happened."""
    await do(interaction, jobs.doing(service, *args, **kwargs))


async def look(
    interaction: Interaction, service: Callable[Concatenate[Context, P], ViewModel], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Show the caller, and nobody else, how something stands."""
    await do(interaction, jobs.viewing(service, *args, **kwargs))


async def download(file: discord.Attachment, limit: int) -> bytes:
    if file.size > limit:
        raise Refusal(f"That file is {file.size / 10**6:,.1f} MB, and the limit is {limit / 10**6:,.1f} MB.")
    try:
        return await file.read()
    except channels.UNREACHABLE:
        raise Refusal("Discord would not give me that file. Please upload it again.") from None
