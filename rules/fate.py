"""Fate dice. Either game may use them."""

from dataclasses import dataclass

from rules.errors import Refusal

STARTING_FATE = 3


@dataclass(frozen=True)
class Fate:
    ready: int
    most: int

    def __str__(self) -> str:
        return f"{self.ready}/{self.most}"

    def use(self) -> "Fate":
        if not self.ready:
            advice = "One comes back when the turn closes." if self.most else "They are all burnt."
            raise Refusal(f"There is no fate die ready to use. {advice}")
        return Fate(self.ready - 1, self.most)

    def burn(self) -> "Fate":
        """An exhausted die goes first."""
        if not self.most:
            raise Refusal("There is no fate die left to burn.")
        return Fate(min(self.ready, self.most - 1), self.most - 1)

    def recover(self) -> "Fate":
        return Fate(min(self.ready + 1, self.most), self.most)
