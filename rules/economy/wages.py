"""What workers and troops are paid."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Wage:
    role: str
    day_wage: int
    days: int

    def __str__(self) -> str:
        return f"{self.role}: {self.day_wage} a day × {self.days} days = {self.monthly}"

    @property
    def monthly(self) -> int:
        return self.day_wage * self.days

    @property
    def is_for_troops(self) -> bool:
        """A chart does not say who fights, but troops are paid for every day of the month and workers are not."""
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
