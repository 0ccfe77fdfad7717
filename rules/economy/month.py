"""A domain's accounts for one month: its tax revenue, other income and costs, and the drift of prosperity."""

from dataclasses import dataclass

from rules.economy.wages import Wage

STARTING_TAX = 50
STARTING_PROSPERITY = 100
MAX_PROSPERITY = 200


@dataclass(frozen=True)
class Revenue:
    """A domain's tax revenue for one month, with the figures that it is worked out from."""

    population: int
    laborer: Wage
    resources: int
    prosperity: int = STARTING_PROSPERITY
    tax: int = STARTING_TAX
    working_share: int = 50

    @property
    def workers(self) -> int:
        return self.population * self.working_share // 100

    @property
    def base(self) -> int:
        return self.workers * self.laborer.monthly + self.resources

    @property
    def amount(self) -> int:
        return self.base * self.prosperity * self.tax // 10_000


@dataclass(frozen=True)
class AccountLine:
    """One labelled amount in a month's accounts. Income is positive, and a cost is negative."""

    label: str
    amount: int


@dataclass(frozen=True)
class Month:
    """A domain's accounts for one month: its tax revenue, and a line for each other income or cost."""

    revenue: Revenue
    lines: tuple[AccountLine, ...] = ()

    @property
    def net(self) -> int:
        return self.revenue.amount + sum(line.amount for line in self.lines)


def next_prosperity(prosperity: int, tax: int, fair_tax: int = STARTING_TAX, step: int = 5) -> int:
    """Prosperity moves one point for each `step` points of tax below or above the fair rate. A step of 0 holds it."""
    drift = (fair_tax - tax) // step if step else 0
    return min(MAX_PROSPERITY, max(0, prosperity + drift))
