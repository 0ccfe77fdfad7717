"""Progress reports for long work, such as an export."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class ProgressStep(NamedTuple):
    """What long work is doing now, and how much of that is done."""

    doing: str
    done: int = 0
    # 0 if it is not known.
    total: int = 0


class WorkProgress:
    """Holds the current step of long work. One thread at a time reports to it, and any other may read it."""

    def __init__(self) -> None:
        # Replaced whole, so whoever looks never sees half of a change. None until the work says something.
        self.step: ProgressStep | None = None

    def report(self, doing: str, done: int = 0, total: int = 0) -> None:
        """Set the current step. `doing` is shown as it is, as in "Writing the log"."""
        self.step = ProgressStep(doing, done, total)

    def through(self, doing: str, things: Iterable[T], total: int) -> Iterator[T]:
        """Yield the things, and count each as done when the next is asked for."""
        self.report(doing, 0, total)
        for done, thing in enumerate(things, 1):
            yield thing
            self.report(doing, done, total)
