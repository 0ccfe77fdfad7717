"""Classifies the caller's channel as the table's, the GMs', a player's or unregistered, and says who reads it.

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
    """Whether the caller may see what happens in the scene."""
    return ctx.is_gm or not scene.private or ctx.member_id in players_in(ctx, scene)


class Room:
    """The channel or thread that the caller is in: what kind it is, and which players can read it."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.channel_id = ctx.caller.channel_id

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
        # A public thread is judged by its channel, unless it is bound itself.
        channel_id = self.channel_id
        if caller.parent_id and channel_id not in campaign.table_channels:
            channel_id = caller.parent_id
        if self.is_open(channel_id):
            return "table"
        return "gms" if channel_id in campaign.table_channels else "unregistered"

    @property
    def is_table(self) -> bool:
        return self.kind == "table"

    @cached_property
    def _owner(self) -> Character | None:
        """The character whose private channel this is, or is a thread of."""
        here = self.ctx.caller.places[:2]
        for character_id, channel_id in self.ctx.campaign.private_channels.items():
            if channel_id in here and (character := self.ctx.peek(Character, character_id)):
                return character
        return None

    def is_open(self, channel_id: int) -> bool:
        """Whether the channel is open to the whole table: it is bound, or is as open as one that is.

        A bound channel that only GMs can view is not open, and no other is compared with it, until players are let in.
        """
        viewers_of = self.ctx.caller.viewers
        bound = self.ctx.campaign.table_channels
        viewers = viewers_of(channel_id)
        if channel_id in bound:
            return viewers is None or self._admits_players(viewers)
        if viewers is None:
            return False
        if viewers.everyone and not viewers.barred:
            return True
        for bound_id in bound:
            table = viewers_of(bound_id)
            if table and self._admits_players(table) and self._is_as_open(viewers, table):
                return True
        return False

    @cached_property
    def _gms(self) -> set[int | None]:
        """The Discord ids of the GMs and of their role."""
        return {self.ctx.campaign.gm_role_id, *(each.user_id for each in self.ctx.all(Member, is_gm=True))}

    def _admits_players(self, viewers: Viewers) -> bool:
        roles = viewers.roles - viewers.managers - {self.ctx.campaign.gm_role_id}
        return bool(viewers.everyone or roles or viewers.users - self._gms)

    def _is_as_open(self, ours: Viewers, table: Viewers) -> bool:
        """Whether everyone who can view the table's channel, GMs aside, can view ours."""
        if not ours.barred <= table.barred:
            return False
        if ours.everyone:
            return True
        if table.everyone:
            return False
        left_out = (table.roles - ours.roles) | (table.users - ours.users)
        return left_out <= self._gms

    @cached_property
    def scene(self) -> Scene | None:
        """The newest open scene in this channel."""
        scenes = self.ctx.all(Scene, open=True, channel_id=self.channel_id)
        return scenes[-1] if scenes else None

    @property
    def speaker(self) -> Players:
        """The caller as a set of players, which is empty for a GM."""
        return frozenset() if self.ctx.is_gm else frozenset([self.ctx.member_id])

    @cached_property
    def _others_here(self) -> list[Member]:
        """The other members who can read this place. Raises `WhoIsHere` if Discord has yet to be asked."""
        others = {each.user_id: each for each in self.ctx.all(Member) if each.user_id}
        others.pop(self.ctx.caller.user_id, None)
        found = self.ctx.caller.present
        if others and found is None:
            raise WhoIsHere(others)
        return [others[user_id] for user_id in found or () if user_id in others]

    @property
    def present(self) -> Players | None:
        """The players who can read this place, or None for everyone."""
        if self.is_table:
            return None
        if self.kind == "unregistered":
            return self.speaker | {each.id for each in self._others_here if not each.is_gm}
        if self._owner:
            return self.speaker | players_of(self._owner)
        return self.speaker

    @property
    def has_a_gm(self) -> bool:
        return self.kind != "unregistered" or self.ctx.is_gm or any(each.is_gm for each in self._others_here)

    @property
    def listeners(self) -> Players | None:
        """The players whose logs get what is said here, or None for all. In a private scene, they are its players."""
        if self.kind == "unregistered" and self.scene:
            return self.speaker | players_in(self.ctx, self.scene)
        return self.present

    def is_shut(self, channel_id: int) -> bool:
        """Whether the channel is known to be unfit for the table's news: it is private, or takes no posts."""
        viewers = self.ctx.caller.viewers(channel_id)
        return viewers is not None and not (viewers.takes_posts and self.is_open(channel_id))

    @property
    def table_channel_id(self) -> int:
        """The channel for the table's news: this one, unless it is private or another campaign's."""
        campaign = self.ctx.campaign
        if self.is_table and any(place in campaign.channels for place in self.ctx.caller.places):
            return self.channel_id
        for channel_id in (campaign.home_channel_id, *campaign.table_channels, *campaign.channels):
            if not channel_id:
                continue
            usable = channel_id == campaign.home_channel_id or self.ctx.caller.viewers(channel_id)
            if usable and not self.is_shut(channel_id):
                return channel_id
        return campaign.home_channel_id or self.channel_id
