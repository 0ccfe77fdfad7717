"""/story, by which a GM chooses the channels whose ordinary messages are kept."""

from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from bot.services.games.registry import game
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.reply import Outcome
from bot.services.spine.view_models import ViewModel
from bot.services.spine.visit import Visit
from bot.store.models.campaigns import Campaign
from bot.store.models.posts import PrivateThread
from rules.errors import Refusal

NO_INTENT = (
    "I cannot read ordinary messages yet. Whoever hosts this bot turns on Message Content Intent, on its Bot page in "
    "Discord's developer portal, and restarts it. Until then, hold or right-click a message and pick Apps, then "
    "Add to story."
)


# In the place of the last message read, while the bot runs without the intent.
PAUSED = 2**63 - 1


class StoryNotice(ViewModel, kind="story"):
    """The notice that ordinary messages are kept in a place, with what is kept and how to opt out."""

    where: str


@dataclass
class StoryChannels:
    """The channels and threads of one guild that the bot listens to."""

    # Where the story is on, each with the Discord id up to which it has been read.
    read_to: dict[int, int] = field(default_factory=dict)
    # Where messages have been kept, or /say has posted.
    with_posts: set[int] = field(default_factory=set)


def by_guild(session: Session, which: ColumnElement[bool]) -> dict[int, StoryChannels]:
    """The story's channels in each guild that has any, for the campaigns that pass this test."""
    columns = Campaign.guild_id, Campaign.story_channels, Campaign.story_read, Campaign.post_channels
    guilds: dict[int, StoryChannels] = {}
    for guild_id, story, read, with_posts in session.execute(select(*columns).where(which)):
        if story or with_posts:
            channels = guilds.setdefault(guild_id, StoryChannels())
            channels.read_to |= {channel_id: max(since, read) for channel_id, since in story.items()}
            channels.with_posts.update(with_posts)
    return guilds


def pause(visit: Visit) -> Outcome:
    """What is written now is never read. Play goes on by command, so its actions would be made twice."""
    for campaign in visit.members:
        if campaign.story_channels:
            campaign.story_read = PAUSED
    return Outcome()


def resume(visit: Visit, from_id: int) -> Outcome:
    for campaign in visit.members:
        if campaign.story_read == PAUSED:
            campaign.story_read = from_id
    return Outcome()


def _place(ctx: Context) -> tuple[int, str]:
    """The channel that /story is about, and words for it. A forum has no place to type but its posts."""
    caller = ctx.caller
    if caller.parent_id is None:
        return caller.channel_id, "this channel and its threads"
    parent = caller.viewers(caller.parent_id)
    if parent and not parent.takes_posts:
        return caller.parent_id, "this forum"
    return caller.channel_id, "this thread"


def turn_on(act: Action) -> None:
    """Keeps what the table writes here from now on. If it already does, the notice is posted again."""
    act.need_gm("choose where the story is kept. /privacy show has your own choices")
    caller, campaign = act.caller, act.campaign
    if not caller.reads_messages:
        raise Refusal(NO_INTENT)
    if caller.obstacle:
        raise Refusal(f"{caller.obstacle} Then try again.")
    viewers = caller.viewers(caller.parent_id or caller.channel_id)
    if not (viewers and viewers.has_history):
        raise Refusal("Give me Read Message History here, so that I can reply to posts and catch up on them.")
    place, where = _place(act)
    if not any(each in campaign.story_channels for each in (place, caller.parent_id)):
        campaign.story_channels = {**campaign.story_channels, place: caller.interaction_id or 0}
    act.entry.final = True
    act.record(StoryNotice(where))
    if game(act).fights:
        act.hint("In a fight, put your move in double brackets, as in [[attack Ogre]].")


def turn_off(act: Action) -> None:
    act.need_gm("choose where the story is kept. /privacy show has your own choices")
    place, where = _place(act)
    campaign, parent_id = act.campaign, act.caller.parent_id
    if parent_id != place and parent_id in campaign.story_channels:
        raise Refusal("This thread is kept along with its channel. Turn the story off there, or start posts with //.")
    if place not in campaign.story_channels:
        raise Refusal("The story is not being kept here. /campaign show lists where it is.")
    campaign.stop_reading(place)
    act.entry.final = True
    act.tell(f"I no longer read {where}. What I have kept stays, and I still follow its edits and deletions.")
    if any(each.channel_id in campaign.story_channels for each in act.all(PrivateThread)):
        act.advise("I still read the private threads that I made. To stop, do the same in each.")
