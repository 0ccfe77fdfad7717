"""Decides which of a domain's monthly payments to other domains it can afford."""

from collections.abc import Iterable


def affordable(funds: int, promised: Iterable[int]) -> list[bool]:
    """Whether each payment is made, oldest first.

    Each is paid whole or not at all, since a part would tell what the payer had.
    """
    paid = []
    for amount in promised:
        can_pay = amount <= funds
        paid.append(can_pay)
        if can_pay:
            funds -= amount
    return paid
