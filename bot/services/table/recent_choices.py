"""Finds the caller's recent choices, so that a list can start with their last one."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from sqlalchemy import Text, select, type_coerce

from bot.services.spine import visibility
from bot.services.spine.context import Context
from bot.services.spine.rooms import Room
from bot.services.spine.view_models import Choice, ViewModel, last_used_first, read
from bot.store.models.audiences import PUBLIC
from bot.store.models.characters import Character
from bot.store.models.journal import Entry, EventRow
from bot.store.models.scenes import Presence

S = TypeVar("S", bound=ViewModel)

ENTRIES = 30


def recent(ctx: Context, kind: type[S]) -> Iterator[tuple[S, int]]:
    """The caller's latest events of that kind, newest first, with each one's audience.

    At the table, it gives only public ones.
    """
    campaign_id = ctx.campaign.id
    their_entries = select(Entry.number).filter_by(campaign_id=campaign_id, member_id=ctx.member_id)
    latest_entries = their_entries.order_by(Entry.number.desc()).limit(ENTRIES)
    stored = type_coerce(EventRow.event, Text)
    query = select(stored, EventRow.audience)
    query = query.where(EventRow.campaign_id == campaign_id, EventRow.entry.in_(latest_entries))
    if Room(ctx).is_table:
        query = query.where(EventRow.audience == PUBLIC)
    # This only saves parsing events of other kinds. The `isinstance` below decides.
    query = query.where(stored.contains(f'"{kind.stored_as[0]}"'))
    for text, audience in ctx.session.execute(query.order_by(EventRow.entry.desc())).all():
        if isinstance(event := read(text), kind):
            yield event, audience


def last_roll_first(ctx: Context, choices: Sequence[Choice], last: str, audience: int) -> list[Choice]:
    """Puts the last roll first. A private one leads only where every player present is in its audience."""
    if any(each.private for each in choices if each.value == last):
        heard_it = visibility.players_of_audience(ctx, audience)
        if heard_it is not None and not visibility.among(Room(ctx).present, heard_it):
            return last_used_first("", choices)
    return last_used_first(last, choices)


def attacks_by_last_use(
    ctx: Context, attacker: Character, choices: Sequence[Choice], last: str, row_id: int
) -> list[Choice]:
    """Puts the last weapon or pool first. A private one leads only in the scene that has seen it used."""
    # Rows take their ids from one counter, so this attack's is higher if it was made since they came in.
    seen_here = any(each.id < row_id for each in ctx.all(Presence, character_id=attacker.id))
    is_private = any(each.private for each in choices if each.value == last)
    return last_used_first(last if seen_here or not is_private else "", choices)
