"""Private threads, which the outbox makes: one for each player, and any between several.

A thread's live notice is its first message. Sending that makes the thread, and lets its people in.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import LiveContent, ViewModel
from bot.store import tables
from bot.store.models.audiences import GMS
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.outbox import Notice
from bot.store.models.posts import PrivateThread
from rules import names

TOPIC = "thread"


class ThreadWelcome(ViewModel):
    """A private thread's first message, with the Discord users who belong in the thread and those who no longer do."""

    name: str
    is_own: bool
    keeps_story: bool
    let_in: Sequence[int]
    shut_out: Sequence[int]


@dataclass(frozen=True)
class Guests:
    """The Discord users in a private thread who must be gone, or be asked about, before anything is sent there."""

    # None until the thread has been made.
    channel_id: int | None
    leaving: Sequence[int]
    # Those who are there only for holding the GM role.
    by_role: Sequence[int]
    role_id: int | None


def _belongs(member: Member, thread: PrivateThread) -> bool:
    return member.is_gm or member.has_gm_role or member.id in thread.members


def guests_at(ctx: Context, notice: Notice) -> Guests | None:
    """The guests of the private thread that a notice is for, if the bot made that thread."""
    channel_id = notice.private_channel_id or notice.channel_id
    if notice.topic == TOPIC:
        thread = ctx.peek(PrivateThread, notice.subject)
    else:
        thread = ctx.first(PrivateThread, channel_id=channel_id) if channel_id else None
    if thread is None:
        return None
    holders = ctx.all(Member, has_gm_role=True, is_gm=False)
    by_role = [each.user_id for each in holders if each.user_id and each.id not in thread.members]
    return Guests(thread.channel_id, thread.leaving, by_role, ctx.campaign.gm_role_id)


def make(act: Action, channel_id: int, name: str, members: Collection[int], *, is_own: bool) -> None:
    """Has a thread made in that channel. Its story is kept if the channel's is, or with Private threads."""
    is_asked_for = act.campaign.threads_channel_id is not None or channel_id in act.campaign.story_channels
    thread = PrivateThread(
        name=names.cut(name, names.MAX_NAME),
        members=tuple(sorted(members)),
        is_own=is_own,
        keeps_story=is_asked_for and act.caller.reads_messages,
    )
    act.mail.schedule_in(channel_id, TOPIC, act.add(thread).id)


def renew(act: Action, thread: PrivateThread, *, repost: bool = False) -> None:
    """Has the thread's people brought up to date. With `repost` they are pinged, and a deleted one is made again."""
    for notice in act.all(Notice, topic=TOPIC, subject=thread.id):
        notice.repost = notice.repost or repost
        act.mail.resend(notice)


def follow_gm(act: Action, member: Member) -> None:
    """Lets a new GM into every thread, or shuts one out who has stopped being a GM."""
    for thread in act.all(PrivateThread):
        others = tuple(each for each in thread.leaving if each != member.user_id)
        is_leaving = not _belongs(member, thread)
        thread.leaving = (*others, member.user_id) if is_leaving and member.user_id else others
        renew(act, thread)


def drop_gm_role(act: Action) -> None:
    """Shuts out those who were GMs by a role, now that the campaign has none."""
    for member in act.all(Member, has_gm_role=True):
        member.has_gm_role = False
        follow_gm(act, member)


def follow_players(act: Action) -> None:
    """Gives a thread to each player who has no private channel, if the GM has asked for those."""
    campaign = act.campaign
    _use_as_private_channels(act)
    if campaign.threads_channel_id is None:
        return
    served = {thread.members[0] for thread in act.all(PrivateThread, is_own=True)} | _with_a_channel(act)
    act.load(Member)
    for character in sorted(act.all(Character, retired=False), key=lambda each: not each.is_pc):
        player = act.peek(Member, character.member_id)
        if player and player.user_id and not player.is_gm and player.id not in served:
            served.add(player.id)
            make(act, campaign.threads_channel_id, f"{character.name} and the GM", [player.id], is_own=True)


def _with_a_channel(ctx: Context) -> set[int | None]:
    """The players who have a private channel."""
    ctx.load(Character)
    characters = (ctx.peek(Character, each) for each in ctx.campaign.private_channels)
    return {each.member_id for each in characters if each}


def _use_as_private_channels(ctx: Context) -> None:
    """A thread is its player's, so it stays with them when a character changes hands."""
    players = {each.channel_id: each.members[0] for each in ctx.all(PrivateThread, is_own=True) if each.channel_id}
    if not players:
        return
    campaign = ctx.campaign
    player_of = {each.id: each.member_id for each in ctx.all(Character)}
    campaign.private_channels = {
        character_id: channel_id
        for character_id, channel_id in campaign.private_channels.items()
        if channel_id not in players or players[channel_id] == player_of.get(character_id)
    }
    served = _with_a_channel(ctx)
    for channel_id, member_id in players.items():
        theirs = sorted(ctx.all(Character, member_id=member_id), key=lambda each: (each.retired, not each.is_pc))
        if theirs and member_id not in served:
            campaign.private_channels = {**campaign.private_channels, theirs[0].id: channel_id}


def record(ctx: Context, thread_id: int, channel_id: int, sent: Sequence[ViewModel]) -> None:
    """Notes who has left a thread, and the channel that Discord has given it, in place of any that was deleted."""
    thread, campaign = ctx.get(PrivateThread, thread_id), ctx.campaign
    left = {user_id for each in sent if isinstance(each, ThreadWelcome) for user_id in each.shut_out}
    if left:
        thread.leaving = tuple(each for each in thread.leaving if each not in left)
        # They may have erased their data.
        tables.scrub(ctx.session)
    if thread.channel_id == channel_id:
        return
    gone, thread.channel_id = thread.channel_id, channel_id
    campaign.stop_reading(gone)
    campaign.private_channels = {who: each for who, each in campaign.private_channels.items() if each != gone}
    if thread.keeps_story:
        campaign.story_channels = {**campaign.story_channels, channel_id: channel_id}
    _use_as_private_channels(ctx)


@sources.topic(TOPIC)
def live(ctx: Context, thread_id: int) -> LiveContent | None:
    thread = ctx.peek(PrivateThread, thread_id)
    if thread is None:
        return None
    let_in = [each.user_id for each in ctx.all(Member) if each.user_id and _belongs(each, thread)]
    welcome = ThreadWelcome(thread.name, thread.is_own, thread.keeps_story, let_in, thread.leaving)
    return LiveContent((welcome,), (*thread.members, GMS))
