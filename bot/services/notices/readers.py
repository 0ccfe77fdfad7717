"""Who may read a private channel, and who must not."""

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import Secret
from bot.services.spine.view_models import Remark, ViewModel
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.posts import PrivateThread

_LOOK_OVER_THREADS = (
    "Someone has erased their data, so I cannot tell whether they are in a private thread that you made yourself. "
    "Secrets for any such thread wait behind a button. Look over its members, and give it to "
    "/campaign private again."
)


class Readers(ViewModel):
    """The Discord ids of those who may read a private channel, and of the players who must not."""

    # People and roles: the GMs, the channel's player, and any whom a GM has trusted with it.
    allowed: frozenset[int]
    # The other players, who must be shut out unless they hold the GM role.
    other_players: frozenset[int]
    # All the others who have taken part, such as former GMs.
    bystanders: frozenset[int]
    gm_role_id: int | None
    # Someone has erased their data since the channel was chosen, so Discord cannot be asked whether they are in it.
    is_unchecked: bool


def readers_of(ctx: Context, member_id: int | None, channel_id: int | None) -> Readers:
    """The readers of a player's private channel or, with no player, of the GMs' channel."""
    campaign = ctx.campaign
    members = ctx.all(Member)
    playing = {character.member_id for character in ctx.all(Character, retired=False)}
    allowed = {each.user_id for each in members if each.is_gm or each.id == member_id}
    others = {each.user_id for each in members if each.id in playing} - allowed
    allowed |= {campaign.gm_role_id, *campaign.trusted.get(channel_id or 0, ())}
    bystanders = {each.user_id for each in members} - allowed - others
    is_unchecked = channel_id in campaign.unchecked_channels
    return Readers(_known(allowed), _known(others), _known(bystanders), campaign.gm_role_id, is_unchecked)


def lose_track_of(act: Action, user_id: int) -> None:
    """For an erasure: stops trusting that person, and has the GMs look over the channels that they chose by hand."""
    campaign = act.campaign
    campaign.trusted = {
        channel_id: tuple(each for each in trusted if each != user_id)
        for channel_id, trusted in campaign.trusted.items()
    }
    chosen = {campaign.gm_channel_id, *campaign.private_channels.values()}
    made_by_the_bot = {each.channel_id for each in act.all(PrivateThread)}
    campaign.unchecked_channels = tuple(sorted(_known(chosen - made_by_the_bot)))
    if campaign.unchecked_channels:
        act.mail.send([Remark(_LOOK_OVER_THREADS)], Secret(None, "Your private threads"))


def _known(ids: set[int | None]) -> frozenset[int]:
    return frozenset(filter(None, ids))
