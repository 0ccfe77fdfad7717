"""Finds the campaign that a caller means, and opens a Context to read it or an Action to change it."""

from sqlalchemy import and_, bindparam, select

from bot.services.spine.action import Action
from bot.services.spine.caller import Caller
from bot.services.spine.context import Context
from bot.services.spine.subjects import SceneEvent
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.journal import Entry
from bot.store.row_cache import CachingSession
from rules.dice import Dice
from rules.errors import Refusal

_DONE_BEFORE = select(Entry.number).where(Entry.interaction_id == bindparam("interaction_id")).scalar_subquery()
_GUILD = (
    select(Campaign, Member, _DONE_BEFORE)
    .outerjoin(Member, and_(Member.campaign_id == Campaign.id, Member.user_id == bindparam("user_id")))
    .where(Campaign.guild_id == bindparam("guild_id"))
)


class Visit:
    """A caller in a guild, before any campaign is chosen. No other guild's campaigns are ever loaded."""

    def __init__(self, session: CachingSession, caller: Caller, dice: Dice) -> None:
        self.session, self.caller, self.dice = session, caller, dice
        asked = {"guild_id": caller.guild_id, "user_id": caller.user_id, "interaction_id": caller.interaction_id}
        rows = session.execute(_GUILD, asked).all()
        self.members: dict[Campaign, Member | None] = {campaign: member for campaign, member, _ in rows}
        self._done_before: int | None = rows[0][2] if rows else None

    @property
    def campaigns(self) -> list[Campaign]:
        return sorted(self.members, key=lambda campaign: campaign.name)

    def bound_to(self, place: int) -> Campaign | None:
        """The campaign that plays in a channel or category, or else one that keeps it as a private channel."""
        playing = (each for each in self.members if place in each.channels)
        private = (each for each in self.members if place in (each.gm_channel_id, *each.private_channels.values()))
        return next(playing, None) or next(private, None)

    def here(self) -> Campaign | None:
        if self.caller.campaign_id is not None:
            return next((campaign for campaign in self.members if campaign.id == self.caller.campaign_id), None)
        if bound := next(filter(None, map(self.bound_to, self.caller.places)), None):
            return bound
        candidates = [campaign for campaign in self.members if not campaign.archived] or list(self.members)
        return candidates[0] if len(candidates) == 1 else None

    def _need_campaign(self) -> Campaign:
        if campaign := self.here():
            return campaign
        if self.caller.campaign_id is not None:
            raise Refusal("That belongs to a campaign that is no longer here.")
        if self.members:
            raise Refusal(
                "No campaign plays in this channel. Go to one of its channels, or have its GM use /campaign bind."
            )
        raise Refusal("There is no campaign here yet. Someone with Manage Server can start one with /campaign create.")

    def context(self, campaign: Campaign | None = None) -> Context:
        campaign = campaign or self._need_campaign()
        return Context(self.session, self.caller, campaign, self.members.get(campaign))

    @property
    def is_a_repeat(self) -> bool:
        return self._done_before is not None

    def check_fresh(self) -> None:
        if self.is_a_repeat:
            raise Refusal(
                f"That has already been done, as #{self._done_before}, so this copy of it changed nothing. "
                "To do it again, start afresh."
            )

    def begin(self, campaign: Campaign | None = None, founding: bool = False) -> Action:
        self.check_fresh()
        campaign = campaign or self._need_campaign()
        act = Action(self.session, self.caller, campaign, self.members.get(campaign), self.dice)
        if founding:
            act.member.is_gm = act.is_gm = True
        campaign.removed_at = None
        if self.caller.campaign_id is None and not any(map(self.bound_to, self.caller.places)):
            # A guild's only campaign plays everywhere, and keeps the channels that it has used if another is made.
            campaign.channels += (self.caller.parent_id or self.caller.channel_id,)
        if campaign.home_channel_id is None and act.room.is_table:
            campaign.home_channel_id = self.caller.channel_id
        scene = act.room.scene if not act.room.is_table else None
        if scene and not scene.private:
            # Its channel has been closed since it began. That is an entry of its own, since a post changes nothing.
            scene.private = True
            act.tell(f"“{scene.name}” is private from here on, as its channel is.", SceneEvent(scene), quiet=True)
            act.next_entry()
        return act
