"""The wages of workers and troops, and the rulebook's wage chart."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from pydantic import Field


@dataclass(frozen=True)
class Wage:
    """One line of a wage chart: a role, its pay for a day, and the days that it is paid for in a month."""

    role: str
    day_wage: int | Annotated[Decimal, Field(ge=0, max_digits=12, decimal_places=2)]
    days: int

    def __str__(self) -> str:
        return f"{self.role}: {self.day_wage} a day × {self.days} days = {self.day_wage * self.days}"

    @property
    def monthly(self) -> Fraction:
        return Fraction(self.day_wage) * self.days

    def payroll(self, count: int) -> int:
        """A month's pay for so many, without any fraction of a coin."""
        return int(count * self.monthly)

    @property
    def is_for_troops(self) -> bool:
        """Whether the role fights. A chart does not say so, but only troops are paid for every day of the month."""
        return self.days >= 30


LABORER = "laborer"


WAGES = (
    Wage(LABORER, 2, 20),
    Wage("carpenter", 3, 20),
    Wage("mason", 4, 20),
    Wage("levy", 2, 30),
    Wage("archer", 3, 30),
    Wage("crossbowman", 4, 30),
    Wage("man-at-arms", 12, 30),
    Wage("knight", 24, 30),
)
