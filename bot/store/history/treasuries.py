"""Works out what entries do to treasuries, for undo.

A treasury is the sum of its ledger, so an entry that set one outright rests on every line ahead of it.
"""

from collections import Counter
from dataclasses import replace

from bot.store.models.domains import LedgerLine
from bot.store.models.journal import Footprint


def moved(footprint: Footprint) -> Counter[int]:
    """What an entry added to each domain's treasury."""
    coin = Counter[int]()
    for change in footprint.changes:
        if change.table != LedgerLine.__tablename__:
            continue
        if change.before is None and change.after:
            coin[change.after["domain_id"]] += change.after["amount"]
        elif change.after is None and change.before:
            coin[change.before["domain_id"]] -= change.before["amount"]
    return coin


def balanced(footprint: Footprint, held: Counter[int]) -> Footprint:
    """The entry on top of these treasuries: any that it set has the same figure, by whatever amount that takes."""
    if not footprint.balances:
        return footprint
    figures = dict(footprint.balances)
    restated = []
    for change in footprint.changes:
        is_a_new_line = change.table == LedgerLine.__tablename__ and change.before is None
        if is_a_new_line and change.after and change.row in figures:
            amount = figures[change.row] - held[change.after["domain_id"]]
            restated.append(replace(change, after=change.after | {"amount": amount}))
        else:
            restated.append(change)
    return replace(footprint, changes=tuple(restated))
