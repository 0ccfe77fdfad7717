"""What the Check button goes through."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.notices.readers import Readers, readers_of
from bot.services.spine.context import Context
from bot.services.spine.rooms import Room
from bot.services.spine.view_models import ViewModel
from bot.store.models.characters import Character
from bot.store.models.scenes import Scene


@dataclass(frozen=True)
class Used:
    channel_id: int
    # For a private channel: whose it is, and who may read it.
    whose: str = ""
    readers: Readers | None = None
    is_the_tables: bool = False


class Wiring(ViewModel):
    channels: Sequence[Used]
    gm_role_id: int | None
    # Whether the table's news has a channel that players can read.
    has_a_table: bool


def wiring(ctx: Context) -> Wiring:
    ctx.need_gm("check the campaign's channels")
    campaign, room = ctx.campaign, Room(ctx)
    played_in = (
        *campaign.channels,
        campaign.home_channel_id,
        *(each.channel_id for each in ctx.all(Scene, open=True)),
    )
    used = {each: Used(each, is_the_tables=room.is_open(each)) for each in played_in if each}
    for character_id, channel_id in campaign.private_channels.items():
        if character := ctx.peek(Character, character_id):
            readers = readers_of(ctx, character.member_id, channel_id)
            used[channel_id] = Used(channel_id, f"{character.name}'s channel", readers)
    if channel_id := campaign.gm_channel_id or 0:
        used[channel_id] = Used(channel_id, "the GM channel", readers_of(ctx, None, channel_id))
    return Wiring(list(used.values()), campaign.gm_role_id, not room.is_shut(room.table_channel_id))
