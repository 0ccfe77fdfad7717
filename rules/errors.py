"""`Refusal`, the one exception whose message is shown to users, and two helpers that raise it."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Raised when a request cannot be carried out. Its message tells the user, in plain text, why and what to do."""


def within(what: str, value: int, low: int, high: int) -> int:
    """Return the value, or refuse it with the range that is allowed."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Puts the line's number before any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Line {number}: {refusal}") from None
