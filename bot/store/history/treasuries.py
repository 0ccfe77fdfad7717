"""A treasury is the sum of its ledger, so an entry that set one outright rests on every line ahead of it."""

from collections import Counter
from dataclasses import replace

from bot.store.models.domains import LedgerLine
from bot.store.models.journal import Footprint


def moved(footprint: Footprint) -> Counter[int]:
    """What an entry added to each."""
    coin = Counter[int]()
    for change in (each for each in footprint.changes if each.table == LedgerLine.__tablename__):
        if change.before is None and change.after:
            coin[change.after["domain_id"]] += change.after["amount"]
        elif change.after is None and change.before:
            coin[change.before["domain_id"]] -= change.before["amount"]
    return coin


def balanced(footprint: Footprint, held: Counter[int]) -> Footprint:
    """The entry on top of these treasuries: any that it set has the same figure, by whatever amount that takes."""
    if not (figures := dict(footprint.balances)):
        return footprint
    restated = (
        replace(each, after=each.after | {"amount": figures[each.row] - held[each.after["domain_id"]]})
        if each.row in figures and each.table == LedgerLine.__tablename__ and each.after and each.before is None
        else each
        for each in footprint.changes
    )
    return replace(footprint, changes=tuple(restated))
