"""What is measured at what size, and a line of the report."""

from dataclasses import dataclass

from tests.benchmark.played.cast import LARGE, SMALL, TINY, USUAL, Size


@dataclass(frozen=True)
class Sizes:
    rounds: int = 5
    guilds: int = 25
    # For each guild, in each round.
    commands: int = 48
    burst: int = 500
    endurance: int = 100_000
    journal: int = 1_000_000
    domains: int = 6
    history: int = 2_000
    # Messages a second outside the story, posts written while the bot is down, and posts in a chronicle.
    chatter: int = 1_000
    missed: int = 5_000
    posts: int = 50_000
    # Campaigns made by play, for `rig.played`.
    usual: Size = USUAL
    large: Size = LARGE
    census: tuple[Size, ...] = (USUAL, LARGE)


QUICK = Sizes(
    rounds=1,
    guilds=3,
    commands=12,
    burst=30,
    endurance=120,
    journal=2_000,
    domains=1,
    history=50,
    missed=600,
    posts=1_000,
    usual=TINY,
    large=SMALL,
    census=(TINY,),
)


@dataclass(frozen=True)
class Figure:
    work: str
    ours: float
    unit: str
    # What it is compared with. The limit is then on the ratio, and otherwise on the figure itself.
    beside: float | None = None
    limit: float | None = None

    def __str__(self):
        ratio = self.ours / self.beside if self.beside else None
        cells = [f"{self.work:<58}", self._amount(self.ours), self._amount(self.beside)]
        cells.append(f"{ratio:6.2f} ×" if ratio else " " * 8)
        if self.limit is not None:
            verdict = "met" if (ratio or self.ours) <= self.limit else "MISSED"
            cells.append(f"  at most {self.limit:g} {'×' if ratio else self.unit}".rstrip() + f": {verdict}")
        return " ".join(cells).rstrip()

    def _amount(self, value):
        return " " * 13 if value is None else f"{value:9,.{2 if self.unit else 0}f} {self.unit:<3}"
