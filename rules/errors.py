"""The one exception that people are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Something cannot be done. The message is plain text that names the cause and what to do next."""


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
