"""The GM's Private threads, which gives each player one, and Write to, which opens one between some players."""

from collections.abc import Sequence
from typing import Annotated

from bot.services.notices import threads
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick
from bot.services.spine.context import Context, check_limit
from bot.services.spine.requests import Form, Request
from bot.services.spine.rooms import Room, players_of
from bot.services.spine.subjects import PREPARATION, BetweenPlayers
from bot.services.story.channels import NO_INTENT
from bot.services.table import roster
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.posts import PrivateThread
from rules import names
from rules.errors import Refusal

MAX_SHARED_THREADS = 200
MOST_WRITTEN_TO = 10


def _channel_for_threads(ctx: Context) -> int:
    """The channel in which to make private threads: the one that has them, or else one of the table's that can."""
    campaign, room = ctx.campaign, Room(ctx)
    for channel_id in (campaign.threads_channel_id, room.table_channel_id, *campaign.table_channels):
        viewers = ctx.caller.viewers(channel_id) if channel_id else None
        if channel_id and viewers and viewers.takes_private_threads and room.is_open(channel_id):
            return channel_id
    raise Refusal(
        "I cannot make a private thread in any of the table's channels. Give me Create Private Threads in a text "
        "channel where you all play. A forum cannot have them."
    )


def give_each_player_one(act: Action) -> None:
    """Asked for again, it makes any that have been deleted, and lets in whoever is missing."""
    act.need_gm("make private threads")
    act.campaign.threads_channel_id = _channel_for_threads(act)
    for thread in act.all(PrivateThread, is_own=True):
        threads.renew(act, thread, repost=True)
    threads.follow_players(act)
    act.entry.final = True
    said = "Each player with no private channel gets a private thread with the GMs, and so will those who join later."
    act.tell(f"{said} Their reports and secrets go there.", PREPARATION)
    act.advise("What is written there is kept, for them and the GMs alone." if act.caller.reads_messages else NO_INTENT)


class WriteTo(Request, route="write-to"):
    """Opens a private thread between the caller, the players of some characters, and the GMs."""

    character: int = 0
    to: Annotated[
        list[int] | None, Pick("Whom", about="The GMs can read it too.", required=True, most=MOST_WRITTEN_TO)
    ] = None

    def _writer(self, ctx: Context) -> list[Character]:
        """The character who writes. A GM may write as nobody."""
        return [roster.mine(ctx, self.character or None)] if self.character or not ctx.is_gm else []

    def form(self, ctx: Context) -> Form:
        own = players_of(*self._writer(ctx))
        _channel_for_threads(ctx)
        ctx.load(Member)
        others = [each for each in roster.party(ctx) if each.member_id not in own and ctx.user_id(each.member_id)]
        if not others:
            raise Refusal("There is no other player to write to yet.")
        form = Form(self, "Write to")
        form.offer("to", roster.as_choices(ctx, others))
        return form

    def carry_out(self, act: Action) -> None:
        characters = [*self._writer(act), *roster.several(act, self.to)]
        members = tuple(sorted(players_of(*characters)))
        name = names.listed(_public_names(act, characters))
        shared = act.all(PrivateThread, is_own=False)
        if thread := next((each for each in shared if each.members == members), None):
            threads.renew(act, thread, repost=True)
            act.advise("You already have a thread with them. I will mention you there.")
            return
        check_limit(shared, MAX_SHARED_THREADS, "threads between players")
        threads.make(act, _channel_for_threads(act), name, members, is_own=False)
        act.entry.final = True
        act.tell(f"A private thread is opened for {name}.", BetweenPlayers(characters), quiet=True)
        act.advise("I will add you to the thread once it is made.")


def _public_names(ctx: Context, characters: Sequence[Character]) -> list[str]:
    """Their names, with a champion's replaced by that of their player's PC, since a champion may be a secret."""
    pcs = {each.member_id: each.name for each in reversed(roster.party(ctx))}
    return [each.name if each.is_pc else pcs.get(each.member_id, "someone") for each in characters]
