"""What the Check button goes through."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.notices.readers import Readers, readers_of
from bot.services.spine.rooms import Room
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Shown
from bot.store.models.characters import Character
from bot.store.models.scenes import Scene


@dataclass(frozen=True)
class Used:
    channel_id: int
    # For a private channel: whose it is, and who may read it.
    whose: str = ""
    readers: Readers | None = None
    is_the_tables: bool = False


class Wiring(Shown):
    channels: Sequence[Used]
    gm_role_id: int | None
    # Whether the table's news has a channel that players can read.
    has_a_table: bool


def wiring(seat: Seat) -> Wiring:
    seat.need_gm("check the campaign's channels")
    campaign, room = seat.campaign, Room(seat)
    played_in = (
        *campaign.channels,
        campaign.home_channel_id,
        *(each.channel_id for each in seat.all(Scene, open=True)),
    )
    used = {each: Used(each, is_the_tables=room.is_open(each)) for each in played_in if each}
    for character_id, channel_id in campaign.private_channels.items():
        if character := seat.peek(Character, character_id):
            readers = readers_of(seat, character.member_id, channel_id)
            used[channel_id] = Used(channel_id, f"{character.name}'s channel", readers)
    if channel_id := campaign.gm_channel_id or 0:
        used[channel_id] = Used(channel_id, "the GM channel", readers_of(seat, None, channel_id))
    return Wiring(list(used.values()), campaign.gm_role_id, not room.is_shut(room.table_channel_id))
