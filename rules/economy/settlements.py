"""Spreads a change in a domain's people or resources over its settlements."""

from collections.abc import Sequence


def spread(own: int, settled: Sequence[int], total: int, evenly: bool) -> tuple[int, list[int]]:
    """The domain's own share and each settlement's, once they come to `total`.

    The domain's own share takes the whole change if it can. Otherwise, or if it is to fall `evenly`, every share
    keeps its proportion, and what rounding leaves goes to those that it cost the most.
    """
    before = own + sum(settled)
    if not before or (not evenly and total >= sum(settled)):
        return total - sum(settled), list(settled)
    parts = [divmod(each * total, before) for each in (own, *settled)]
    shares = [whole for whole, _ in parts]
    remainders = [remainder for _, remainder in parts]
    largest_first = sorted(range(len(parts)), key=lambda index: -remainders[index])
    left_over = total - sum(shares)
    for index in largest_first[:left_over]:
        shares[index] += 1
    return shares[0], shares[1:]
