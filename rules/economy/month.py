"""A domain's accounts for one month: its tax revenue, other income and costs, and the drift of prosperity."""

from dataclasses import dataclass
from functools import cached_property
from operator import not_
from typing import Annotated

from pydantic import Field

from rules.dice import no_dice
from rules.economy.wages import Wage
from rules.notation import formulas
from rules.notation.terms import Node, as_node

STARTING_TAX = 50
STARTING_PROSPERITY = 100
MAX_PROSPERITY = 200
MAX_COIN = 10**11
# The income of a campaign whose house rules give none.
REVENUE = "Revenue"
REVENUE_FORMULA = "(workers * laborer wage + resources) * prosperity * tax / 10000"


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

    def _figure(self, name: str) -> tuple[str, Node]:
        return name, as_node(self.laborer.monthly if name == "laborer wage" else getattr(self, name))

    @cached_property
    def amount(self) -> int:
        return formulas.work_out(REVENUE_FORMULA, self._figure, no_dice).total


@dataclass(frozen=True)
class AccountLine:
    """One labelled amount in a month's accounts. Income is positive, and a cost is negative."""

    label: str
    amount: int
    # For a line of the house rules: how it was worked out, or else why it could not be and counts as 0.
    working: Annotated[str, Field(exclude_if=not_)] = ""
    fault: Annotated[str, Field(exclude_if=not_)] = ""


@dataclass(frozen=True)
class Month:
    """A domain's accounts for one month: its income, and a line for each other gain or cost."""

    # None in a game without tax.
    revenue: Revenue | None
    lines: tuple[AccountLine, ...] = ()
    # The lines of the house rules' Income, which take the place of the revenue. None if they have no such part.
    own_income: Annotated[tuple[AccountLine, ...] | None, Field(exclude_if=lambda lines: lines is None)] = None

    @property
    def income(self) -> tuple[AccountLine, ...]:
        if self.own_income is None and self.revenue:
            return (AccountLine(REVENUE, self.revenue.amount),)
        return self.own_income or ()

    def without_working(self) -> "Month":
        def bare(lines: tuple[AccountLine, ...]) -> tuple[AccountLine, ...]:
            return tuple(AccountLine(line.label, line.amount) for line in lines)

        return Month(self.revenue, bare(self.lines), self.own_income and bare(self.own_income))

    @property
    def net(self) -> int:
        return sum(line.amount for line in (*self.income, *self.lines))


def next_prosperity(prosperity: int, tax: int, fair_tax: int = STARTING_TAX, step: int = 5) -> int:
    """Prosperity moves one point for each `step` points of tax below or above the fair rate. A step of 0 holds it."""
    drift = (fair_tax - tax) // step if step else 0
    return min(MAX_PROSPERITY, max(0, prosperity + drift))
