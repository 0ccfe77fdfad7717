"""How large a played campaign is, and who and what is in it. All of it follows from the size."""

from dataclasses import dataclass
from itertools import product

from tests.process.people import Person, Place

GUILD, TABLE, GM, FIRST_PLAYER = (number << 22 for number in (1000, 1001, 2000, 2001))


@dataclass(frozen=True)
class Size:
    name: str
    pcs: int
    npcs: int
    places: int
    # The last one is left open, with everyone's orders in.
    turns: int
    entries: int
    posts: int


TINY = Size("tiny", pcs=3, npcs=4, places=6, turns=2, entries=150, posts=20)
SMALL = Size("small", pcs=7, npcs=12, places=14, turns=3, entries=350, posts=40)
USUAL = Size("usual", pcs=6, npcs=40, places=40, turns=12, entries=3_000, posts=800)
LARGE = Size("large", pcs=60, npcs=400, places=400, turns=120, entries=30_000, posts=8_000)


def _names(count, *syllables):
    """One syllable from each list, with the first changing fastest."""
    lists = [each.split("/") for each in reversed(syllables)]
    return ["".join(reversed(parts)) for parts in product(*lists)][:count]


class Cast:
    """The people of a played campaign, seated at a stand-in. Make it before the bot connects."""

    def __init__(self, discord, system, size):
        self.system, self.size = system, size
        self.pcs = _names(size.pcs, "Al/Ber/Cor/Dun/Ed/Fal/Gar/Hal/Is/Jor", "dric/wyn/mund/eth/ian/ora")
        self.npcs = _names(size.npcs, "Kra/Lug/Mor/Nar/Og/Pra/Rag/Ska/Thu/Urz", "ga/bo/zi/du/ke", "sh/th/rn/x/m/k/g/z")
        self.places = _names(
            size.places,
            "/North /South /Old /High ",
            "Ash/Black/Crow/Deep/Elm/Fox/Grey/Hart/Iron/Raven",
            "ford/fen/hill/wood/mere/dale/moor/gate",
        )
        discord.places[TABLE] = table = Place(TABLE, GUILD)
        self.gm = Person(discord, table, GM, "GM", manager=True)
        # By the name of their character.
        self.players = {
            name: Person(discord, table, FIRST_PLAYER + (index << 22), f"{name}'s player")
            for index, name in enumerate(self.pcs)
        }
