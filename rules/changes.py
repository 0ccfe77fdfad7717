"""Changes to numbers: what was asked for, such as `+3`, and what came of it, such as `47 → 50`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from rules.errors import Refusal

# What is said beside a number that a change has taken as far as it can go.
AT_ITS_LIMIT = "its limit"


@dataclass(frozen=True)
class NumberChange:
    """A change that someone asks for in a number.

    `35` sets and `+3` adds. The `dash` of `WS-35` or `Might - 4` may be a minus, or may only separate.
    """

    kind: Literal["set", "add", "dash"]
    amount: int
    percent: bool = False

    def apply(self, name: str, old: int | None, *, rate: bool = False) -> int:
        """The new value, where `old` is None if there is none yet.

        A `rate`, such as tax, is itself a percentage, so `+5%` adds 5 to it. Anything else moves by a share of itself.
        """
        shown = name[:40]
        if self.kind == "add":
            if old is None:
                raise Refusal(f"{shown} has no value yet for {self.amount:+,} to change. Give it without a sign.")
            if self.percent and not rate:
                return old + self._share_of(old)
            return old + self.amount
        if self.kind == "dash" and old is not None:
            raise Refusal(
                f"That dash could mean two things. Write “{shown} {self.amount}” to set it, "
                f"or “{shown} -{self.amount}” to take {self.amount:,} off."
            )
        if self.percent and not rate:
            raise Refusal(f"{shown} is not a percentage. Give a number, or a change such as -{abs(self.amount)}%.")
        return self.amount

    def _share_of(self, old: int) -> int:
        """This percentage of `old`, to the nearest whole, with a half rounded up. A minus lowers even a debt."""
        size = (abs(old * self.amount) + 50) // 100
        return size if self.amount > 0 else -size


class ClampedChange(NumberChange):
    """A change that stops at the number's bound if it adds too much. Effects use it, where a command is refused."""

    @classmethod
    def like(cls, change: NumberChange) -> "ClampedChange":
        return cls(change.kind, change.amount, change.percent)


Changes = Mapping[str, NumberChange]


@dataclass(frozen=True)
class ChangeResult:
    """The result of a change: a number's name, with its old and new values."""

    name: str
    old: int | None
    new: int

    def __str__(self) -> str:
        return f"{self.name} {arrow(self.old, self.new)}"


class ClampedResult(ChangeResult):
    """The result of a change that met the number's bound, and so moved it less than was asked."""


class Clamper:
    """Clamps the numbers of one sheet or domain to their bounds, and remembers which of them met one."""

    def __init__(self) -> None:
        self._names: set[str] = set()

    def limit(self, name: str, change: NumberChange, value: int, low: int, high: int | None = None) -> int:
        """The value that the change came to, or the bound that it stops at. The caller still refuses any other."""
        if not isinstance(change, ClampedChange) or change.kind != "add":
            return value
        capped = value if high is None else min(high, value)
        limited = max(low, capped)
        if limited != value:
            self._names.add(name)
        return limited

    def mark(self, changed: ChangeResult) -> ChangeResult:
        return ClampedResult(changed.name, changed.old, changed.new) if changed.name in self._names else changed

    def marked(self, changed: Iterable[ChangeResult]) -> list[ChangeResult]:
        return [self.mark(each) for each in changed]


def arrow(old: int | None, new: int) -> str:
    """`47 → 50`, or the one number if it is new or has not moved."""
    text = f"{new:,}" if old is None or old == new else f"{old:,} → {new:,}"
    return text.replace("-", "−")


def between(before: Mapping[str, int], after: Mapping[str, int], asked: Iterable[str] = ()) -> list[ChangeResult]:
    """The numbers that were asked for, and then any that moved with them. One that is gone counts as 0."""
    moved = (name for name in before if before[name] != after.get(name, 0))
    return [ChangeResult(name, before.get(name), after.get(name, 0)) for name in dict.fromkeys([*asked, *moved])]


def listed(changed: Iterable[ChangeResult]) -> str:
    return ", ".join(map(str, changed))
