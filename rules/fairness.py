"""Whether a run of dice looks fair: each face's count against what is expected, with Pearson's chi-squared test."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import erfc, exp, lgamma, log, sqrt

# The test is only sound when each face is expected about this often.
ENOUGH = 5
TALLIED = (4, 6, 8, 10, 12, 20, 100)


@dataclass(frozen=True)
class Tally:
    """How often each face of one kind of die has come up. A d100 is counted in ten bands."""

    sides: int
    counts: tuple[int, ...]

    @property
    def expected(self) -> float:
        return sum(self.counts) / len(self.counts)

    @property
    def chance(self) -> float | None:
        """How often fair dice are at least this uneven, or None if there are too few to say."""
        if self.expected < ENOUGH:
            return None
        chi_squared = sum((count - self.expected) ** 2 for count in self.counts) / self.expected
        return _upper_tail(chi_squared, freedom=len(self.counts) - 1)


def _upper_tail(statistic: float, freedom: int) -> float:
    """The chance that a chi-squared variable is at least `statistic`.

    Every die here has an even number of faces, so the degrees of freedom are odd, and this sum is exact.
    """
    half = statistic / 2
    if not half:
        return 1.0
    return erfc(sqrt(half)) + sum(exp((k + 0.5) * log(half) - half - lgamma(k + 1.5)) for k in range(freedom // 2))


def tally(thrown: Mapping[tuple[int, int], int]) -> list[Tally]:
    """A tally for each kind of die that was rolled, given how often each (sides, face) came up."""
    tallies = []
    for sides in TALLIED:
        band = 10 if sides == 100 else 1
        counts = []
        for low in range(1, sides + 1, band):
            faces = range(low, low + band)
            counts.append(sum(thrown.get((sides, face), 0) for face in faces))
        if any(counts):
            tallies.append(Tally(sides, tuple(counts)))
    return tallies
