"""What the caller has done lately, so that a list can start with their last choice."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from sqlalchemy import Text, select, type_coerce

from bot.services.spine import hearing
from bot.services.spine.rooms import Room
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Choice, Shown, led_by, read
from bot.store.models.audiences import PUBLIC
from bot.store.models.characters import Character
from bot.store.models.journal import Entry, EventRow
from bot.store.models.scenes import Presence

S = TypeVar("S", bound=Shown)

ENTRIES = 30


def recent(seat: Seat, kind: type[S]) -> Iterator[tuple[S, int]]:
    """Their own latest events of that kind, newest first, with the audience of each. At the table, only public ones."""
    ours, stored = seat.campaign.id, type_coerce(EventRow.event, Text)
    theirs = select(Entry.number).filter_by(campaign_id=ours, member_id=seat.member_id)
    latest = theirs.order_by(Entry.number.desc()).limit(ENTRIES)
    told = select(stored, EventRow.audience).where(EventRow.campaign_id == ours, EventRow.entry.in_(latest))
    told = told.where(EventRow.audience == PUBLIC) if Room(seat).is_table else told
    told = told.where(stored.contains(f'"{kind.stored_as[0]}"')).order_by(EventRow.entry.desc())
    for text, audience in seat.session.execute(told).all():
        if isinstance(event := read(text), kind):
            yield event, audience


def last_roll_first(seat: Seat, choices: Sequence[Choice], last: str, audience: int) -> list[Choice]:
    """If the last roll was of something private, it leads only where every player present is in its audience."""
    if any(each.private for each in choices if each.value == last):
        heard_it = hearing.players_behind(seat, audience)
        if heard_it is not None and not hearing.among(Room(seat).present, heard_it):
            return led_by("", choices)
    return led_by(last, choices)


def armed(seat: Seat, attacker: Character, choices: Sequence[Choice], last: str, row_id: int) -> list[Choice]:
    """The last means of attack first. If it is private, that holds only in the scene that has seen it."""
    # Rows take their ids from one counter, so this attack's is higher if it was made since they came in.
    seen_here = any(each.id < row_id for each in seat.all(Presence, character_id=attacker.id))
    is_private = any(each.private for each in choices if each.value == last)
    return led_by(last if seen_here or not is_private else "", choices)
