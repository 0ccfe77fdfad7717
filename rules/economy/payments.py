"""Coin that one domain pays another every month."""

from collections.abc import Iterable


def met(funds: int, promised: Iterable[int]) -> list[bool]:
    """Which are paid, oldest first. Each is paid whole or not at all, since a part would tell what the payer had."""
    paid = []
    for amount in promised:
        paid.append(amount <= funds)
        funds -= amount if paid[-1] else 0
    return paid
