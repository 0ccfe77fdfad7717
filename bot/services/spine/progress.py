"""How far long work has come. One thread at a time reports it, and any other may look."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Step(NamedTuple):
    doing: str
    done: int = 0
    # 0 if it is not known.
    total: int = 0


class WorkProgress:
    def __init__(self) -> None:
        # Replaced whole, so whoever looks never sees half of a change. None until the work says something.
        self.step: Step | None = None

    def report(self, doing: str, done: int = 0, total: int = 0) -> None:
        """`doing` is shown as it is, as in "Writing the log"."""
        self.step = Step(doing, done, total)

    def through(self, doing: str, things: Iterable[T], total: int) -> Iterator[T]:
        """The things, each counted as done when the next is asked for."""
        self.report(doing, 0, total)
        for done, thing in enumerate(things, 1):
            yield thing
            self.report(doing, done, total)
