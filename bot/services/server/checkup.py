"""Lists the channels and the GM role that a campaign relies on, for the Check button to test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.services.notices.readers import Readers, readers_of
from bot.services.spine.context import Context
from bot.services.spine.rooms import Room
from bot.services.spine.view_models import ViewModel
from bot.store.models.characters import Character
from bot.store.models.scenes import Scene


@dataclass(frozen=True)
class UsedChannel:
    """A channel that the campaign uses, and whether it should be private or open to the table."""

    channel_id: int
    # For a private channel: whose it is, and who may read it.
    whose: str = ""
    readers: Readers | None = None
    is_the_tables: bool = False
    has_story: bool = False


class ChannelSetup(ViewModel):
    """A campaign's channels and GM role, as the Check button needs them."""

    channels: Sequence[UsedChannel]
    gm_role_id: int | None
    # Whether the table's news has a channel that players can read.
    has_a_table: bool
    # Where private threads are made, or would be, and whether the GM has asked for them.
    threads_channel_id: int
    uses_threads: bool
    # Whether the story is on anywhere, and Discord does not give the bot its messages.
    lacks_the_intent: bool


def channel_setup(ctx: Context) -> ChannelSetup:
    ctx.need_gm("check the campaign's channels")
    campaign = ctx.campaign
    room = Room(ctx)
    scene_channels = [scene.channel_id for scene in ctx.all(Scene, open=True)]
    played_in = [*campaign.channels, campaign.home_channel_id, *scene_channels, *campaign.story_channels]
    used = {each: UsedChannel(each, is_the_tables=room.is_open(each)) for each in played_in if each}
    for character_id, channel_id in campaign.private_channels.items():
        if character := ctx.peek(Character, character_id):
            readers = readers_of(ctx, character.member_id, channel_id)
            used[channel_id] = UsedChannel(channel_id, f"{character.name}'s channel", readers)
    if gm_channel_id := campaign.gm_channel_id:
        used[gm_channel_id] = UsedChannel(gm_channel_id, "the GM channel", readers_of(ctx, None, gm_channel_id))
    has_a_table = not room.is_shut(room.table_channel_id)
    channels = [replace(each, has_story=each.channel_id in campaign.story_channels) for each in used.values()]
    return ChannelSetup(
        channels,
        campaign.gm_role_id,
        has_a_table,
        threads_channel_id=campaign.threads_channel_id or room.table_channel_id,
        uses_threads=campaign.threads_channel_id is not None,
        lacks_the_intent=bool(campaign.story_channels) and not ctx.caller.reads_messages,
    )
