"""Lets anyone stop their ordinary messages being kept, which also deletes those that were."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from bot.services import jobs
from bot.services.posts import posts
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.services.spine.visit import Visit
from bot.services.story import refusals
from bot.store import tables
from bot.store.history.bulk_edits import BulkEdits
from bot.store.models.campaigns import Member
from bot.store.models.posts import Post
from rules import names


class StoryChoice(ViewModel):
    """Whether the caller has opted out of a campaign's story, and how many posts opting out would delete."""

    campaign: str
    opted_out: bool
    posts: int


@dataclass(frozen=True)
class _Deletions:
    """The edits that delete someone's ordinary posts, with how many those are and the entry of the first."""

    edits: BulkEdits
    posts: int
    first_entry: int


def _theirs(ctx: Context) -> tuple[ColumnElement[bool], ...]:
    return Post.campaign_id == ctx.campaign.id, Post.member_id == ctx.member_id, Post.is_ordinary.is_(True)


def choice(ctx: Context) -> StoryChoice:
    member = ctx.peek(Member, ctx.member_id)
    kept = ctx.session.scalar(select(func.count()).where(*_theirs(ctx), Post.text != ""))
    return StoryChoice(ctx.campaign.name, bool(member and member.opted_out), kept or 0)


def opt_out() -> jobs.Job:
    return jobs.planned(_plan, lambda planned: jobs.doing_even_if_archived(_carry_out, planned))


def _plan(visit: Visit) -> _Deletions:
    ctx = visit.context()
    theirs = ctx.query(Post, *_theirs(ctx))
    edits = posts.rewritten_events(ctx, theirs, text="")
    for post in theirs:
        edits.set(Post, (post.id,), **posts.WIPED)
    return _Deletions(edits, sum(bool(post.text) for post in theirs), theirs[0].entry if theirs else 0)


def _carry_out(act: Action, planned: _Deletions) -> None:
    act.member.opted_out = True
    refusals.forget_own(act)
    planned.edits.write(act.session)
    if planned.first_entry:
        posts.drop_stale_index(act, planned.first_entry)
        tables.scrub(act.session)
    deleted = f"I have deleted {names.count(planned.posts, 'post')} of yours. " if planned.posts else ""
    act.advise(f"You have opted out. {deleted}I keep none of your messages now, and actions in brackets still work.")


def opt_in(act: Action) -> None:
    act.member.opted_out = False
    act.advise("What you write in the story's channels is kept again, from now on.")
