"""What the caller has done lately, so that a list can start with their last choice."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from sqlalchemy import Text, select, type_coerce

from bot.services.spine import visibility
from bot.services.spine.context import Context
from bot.services.spine.rooms import Room
from bot.services.spine.view_models import Choice, ViewModel, led_by, read
from bot.store.models.audiences import PUBLIC
from bot.store.models.characters import Character
from bot.store.models.journal import Entry, EventRow
from bot.store.models.scenes import Presence

S = TypeVar("S", bound=ViewModel)

ENTRIES = 30


def recent(ctx: Context, kind: type[S]) -> Iterator[tuple[S, int]]:
    """Their own latest events of that kind, newest first, with the audience of each. At the table, only public ones."""
    ours, stored = ctx.campaign.id, type_coerce(EventRow.event, Text)
    theirs = select(Entry.number).filter_by(campaign_id=ours, member_id=ctx.member_id)
    latest = theirs.order_by(Entry.number.desc()).limit(ENTRIES)
    told = select(stored, EventRow.audience).where(EventRow.campaign_id == ours, EventRow.entry.in_(latest))
    told = told.where(EventRow.audience == PUBLIC) if Room(ctx).is_table else told
    told = told.where(stored.contains(f'"{kind.stored_as[0]}"')).order_by(EventRow.entry.desc())
    for text, audience in ctx.session.execute(told).all():
        if isinstance(event := read(text), kind):
            yield event, audience


def last_roll_first(ctx: Context, choices: Sequence[Choice], last: str, audience: int) -> list[Choice]:
    """If the last roll was of something private, it leads only where every player present is in its audience."""
    if any(each.private for each in choices if each.value == last):
        heard_it = visibility.players_behind(ctx, audience)
        if heard_it is not None and not visibility.among(Room(ctx).present, heard_it):
            return led_by("", choices)
    return led_by(last, choices)


def attacks_by_last_use(
    ctx: Context, attacker: Character, choices: Sequence[Choice], last: str, row_id: int
) -> list[Choice]:
    """The last means of attack first. If it is private, that holds only in the scene that has seen it."""
    # Rows take their ids from one counter, so this attack's is higher if it was made since they came in.
    seen_here = any(each.id < row_id for each in ctx.all(Presence, character_id=attacker.id))
    is_private = any(each.private for each in choices if each.value == last)
    return led_by(last if seen_here or not is_private else "", choices)
