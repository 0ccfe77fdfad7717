"""Who may read a private channel, and who must not."""

from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character


class Readers(ViewModel):
    """The Discord ids of those who may read a private channel, and of the players who must not."""

    # People and roles: the GMs, the channel's player, and any whom a GM has trusted with it.
    allowed: frozenset[int]
    # The other players, who must be shut out unless they hold the GM role.
    other_players: frozenset[int]
    # All the others who have taken part, such as former GMs.
    bystanders: frozenset[int]
    gm_role_id: int | None


def readers_of(ctx: Context, member_id: int | None, channel_id: int | None) -> Readers:
    """The readers of a player's private channel or, with no player, of the GMs' channel."""
    campaign = ctx.campaign
    members = ctx.all(Member)
    playing = {character.member_id for character in ctx.all(Character, retired=False)}
    allowed = {each.user_id for each in members if each.is_gm or each.id == member_id}
    others = {each.user_id for each in members if each.id in playing} - allowed
    allowed |= {campaign.gm_role_id, *campaign.trusted.get(channel_id or 0, ())}
    bystanders = {each.user_id for each in members} - allowed - others
    return Readers(_known(allowed), _known(others), _known(bystanders), campaign.gm_role_id)


def _known(ids: set[int | None]) -> frozenset[int]:
    return frozenset(filter(None, ids))
