"""Format 3 adds a payment's months and audience, the NPCs whom players have seen, and a condition's turns.

Each part is a function of its own, since a migration runs just the part that goes with its columns.
"""

from collections.abc import Callable, Iterable, MutableMapping
from typing import Any

Json = dict[str, Any]
Notes = MutableMapping[Any, Any]

GMS = -1


def upgrade(
    document: Json, keep: Callable[[Iterable[Json]], object] = list, notes: Callable[..., Notes] = dict
) -> None:
    upgrade_payments(document, notes)
    document["rows"]["sightings"] = keep(())
    upgrade_traits(document)


def upgrade_traits(document: Json) -> None:
    """An old condition that ends with a turn ends with the next close."""
    for entry in document["journal"]:
        for change in entry["footprint"]["changes"]:
            is_a_whole_row = change["before"] is None or change["after"] is None
            if change["table"] == "traits" and is_a_whole_row:
                (change["before"] or change["after"])["turns"] = 1
    for trait in document["rows"]["traits"]:
        trait["turns"] = 1


def upgrade_payments(document: Json, notes: Callable[..., Notes] = dict) -> None:
    """An old monthly payment has no end, and any old payment belongs to those who were told when it was made."""
    audiences = notes()
    for entry in document["journal"]:
        for change in entry["footprint"]["changes"]:
            if change["table"] == "payments":
                audience = audiences.setdefault(change["row"], _audience_of(entry))
                _upgrade_payment_change(change, audience)
    for payment in document["rows"]["payments"]:
        _fill_in_payment(payment, audiences.get(payment["id"], GMS))


def _audience_of(entry: Json) -> int:
    """Who was told of the payment that this entry made, which is its only event."""
    if not entry["events"]:
        return GMS
    return int(entry["events"][0]["audience"])


def _upgrade_payment_change(change: Json, audience: int) -> None:
    # Format 2 allowed one monthly payment from one domain to another, and this was how undo kept to that.
    change["claims"] = []
    if change["before"] is None:
        _fill_in_payment(change["after"], audience)
    elif change["after"] is None:
        _fill_in_payment(change["before"], audience)


def _fill_in_payment(payment: Json, audience: int) -> None:
    payment["months"] = None
    payment["audience"] = audience
