"""What kind of place the caller is in, and who is listening.

A place is the table's only if a GM bound it, or it is as open as a channel that one did. Any other is private.
"""

from functools import cached_property
from typing import Literal

from bot.services.spine.caller import Viewers, WhoIsHere
from bot.services.spine.context import Context
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.scenes import Presence, Scene

Players = frozenset[int]
"""Member ids. The GMs hear everything, and are left out."""


def players_of(*characters: Character) -> Players:
    return frozenset(each.member_id for each in characters if each.member_id)


def players_in(ctx: Context, scene: Scene) -> Players:
    present = (ctx.peek(Character, each.character_id) for each in ctx.all(Presence, scene_id=scene.id))
    return players_of(*filter(None, present))


def can_watch(ctx: Context, scene: Scene) -> bool:
    return ctx.is_gm or not scene.private or ctx.member_id in players_in(ctx, scene)


class Room:
    def __init__(self, ctx: Context) -> None:
        self.ctx, self.channel_id = ctx, ctx.caller.channel_id

    @cached_property
    def kind(self) -> Literal["table", "gms", "player", "unregistered"]:
        caller, campaign = self.ctx.caller, self.ctx.campaign
        here = caller.places[:2]
        if campaign.gm_channel_id in here:
            return "gms"
        if self._owner:
            return "player"
        if caller.in_private_thread:
            return "table" if self.channel_id in campaign.table_channels else "unregistered"
        channel_id = self.channel_id if self.channel_id in campaign.table_channels else caller.parent_id
        if self.is_open(channel_id := channel_id or self.channel_id):
            return "table"
        return "gms" if channel_id in campaign.table_channels else "unregistered"

    @property
    def is_table(self) -> bool:
        return self.kind == "table"

    @cached_property
    def _owner(self) -> Character | None:
        bound, here = self.ctx.campaign.private_channels, self.ctx.caller.places[:2]
        return next(filter(None, (self.ctx.peek(Character, who) for who in bound if bound[who] in here)), None)

    def is_open(self, channel_id: int) -> bool:
        """A bound channel that only GMs can view is no table, and no measure of one, until players are let in."""
        viewers, bound = self.ctx.caller.viewers, self.ctx.campaign.table_channels
        ours = viewers(channel_id)
        if channel_id in bound:
            return ours is None or self._admits_players(ours)
        if ours is None or (ours.everyone and not ours.barred):
            return ours is not None
        measures = filter(None, map(viewers, bound))
        return any(self._admits_players(each) and self._is_as_open(ours, each) for each in measures)

    @cached_property
    def _gms(self) -> set[int | None]:
        return {self.ctx.campaign.gm_role_id, *(each.user_id for each in self.ctx.all(Member, is_gm=True))}

    def _admits_players(self, viewers: Viewers) -> bool:
        roles = viewers.roles - viewers.managers - {self.ctx.campaign.gm_role_id}
        return bool(viewers.everyone or roles or viewers.users - self._gms)

    def _is_as_open(self, ours: Viewers, table: Viewers) -> bool:
        left_out = (table.roles - ours.roles) | (table.users - ours.users)
        return ours.barred <= table.barred and (ours.everyone or (not table.everyone and left_out <= self._gms))

    @cached_property
    def scene(self) -> Scene | None:
        return next(reversed(self.ctx.all(Scene, open=True, channel_id=self.channel_id)), None)

    @property
    def speaker(self) -> Players:
        return frozenset() if self.ctx.is_gm else frozenset([self.ctx.member_id])

    @cached_property
    def _others_here(self) -> list[Member]:
        others = {each.user_id: each for each in self.ctx.all(Member) if each.user_id}
        others.pop(self.ctx.caller.user_id, None)
        found = self.ctx.caller.present
        if others and found is None:
            raise WhoIsHere(others)
        return [others[user_id] for user_id in found or () if user_id in others]

    @property
    def present(self) -> Players | None:
        """The players who can read this place, or None for everyone."""
        if self.kind != "unregistered":
            return None if self.is_table else self.speaker | players_of(*filter(None, [self._owner]))
        return self.speaker | {each.id for each in self._others_here if not each.is_gm}

    @property
    def has_a_gm(self) -> bool:
        return self.kind != "unregistered" or self.ctx.is_gm or any(each.is_gm for each in self._others_here)

    @property
    def listeners(self) -> Players | None:
        """Those whose logs get what is said here. While a private scene is on, they are the players in it."""
        if self.kind == "unregistered" and self.scene:
            return self.speaker | players_in(self.ctx, self.scene)
        return self.present

    def is_shut(self, channel_id: int) -> bool:
        """Whether it is known to be no place for the table's news."""
        viewers = self.ctx.caller.viewers(channel_id)
        return viewers is not None and not (viewers.takes_posts and self.is_open(channel_id))

    @property
    def table_channel_id(self) -> int:
        """The channel for the table's news: this one, unless it is private or another campaign's."""
        campaign = self.ctx.campaign
        if self.is_table and any(place in campaign.channels for place in self.ctx.caller.places):
            return self.channel_id
        known = filter(None, (campaign.home_channel_id, *campaign.table_channels, *campaign.channels))
        usable = (each for each in known if each == campaign.home_channel_id or self.ctx.caller.viewers(each))
        return next((each for each in usable if not self.is_shut(each)), campaign.home_channel_id or self.channel_id)
