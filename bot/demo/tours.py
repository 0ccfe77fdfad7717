"""What the guide asks of a visitor in each game. A tour takes up where that game's story ends."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.demo.stories import tap
from bot.demo.table import SimulatedTable, SimulatedUser


@dataclass(frozen=True)
class Step:
    """One thing for the visitor to do: a post to write, or else buttons to press."""

    title: str
    about: str
    who: SimulatedUser
    # What to notice once it is done. The guide waits here, so that the next step does not push the result away.
    result: str = ""
    post: str = ""
    # The buttons that lead to the last one, which is the point of the step. Any that is not needed is passed over.
    buttons: tuple[str, ...] = ()
    # Other buttons that will do in place of the last.
    alternatives: tuple[str, ...] = ()
    # Whether the last button is on a card so tall that a phone cannot show it along with the guide.
    needs_scrolling: bool = False
    # What someone else at the table does as the step begins, through the bot's real commands.
    cue: Callable[[], Awaitable[object]] | None = None


@dataclass(frozen=True)
class Tour:
    """A game's name and situation for the welcome, its steps, and what else there is to try afterwards."""

    game: str
    situation: str
    steps: tuple[Step, ...]
    extras: tuple[str, ...]


async def read_the_news(player: SimulatedUser) -> None:
    """Open whatever waits for a player, so that the next thing to come has its card to itself."""
    while "Open" in (inbox := await player("inbox")).buttons:
        await player.press("Open", inbox)


def _post(gm: SimulatedUser, player: SimulatedUser, narration: str, post: str) -> Step:
    about = "Players write ordinary messages, and what is in double brackets is rolled."
    return Step(
        "A post that rolls", about, player, "Your post made that roll.", post=post, cue=partial(gm.write, narration)
    )


def _newcomer(table: SimulatedTable, name: str, stats: str) -> Step:
    async def join() -> None:
        await table.seat("Cy")("character create", name=name, stats=stats)

    about = f"A new player has made {name}."
    return Step("Approve a sheet", about, table.gm, "That is all that a ruling takes.", buttons=("Approve",), cue=join)


def _month(gm: SimulatedUser, player: SimulatedUser, character: str, event: str, choices: dict[str, str]) -> list[Step]:
    """The steps that end every tour: an event with these choices and their effects, the close, and the report."""
    lines = " | ".join(f"{label}: {effects}" for label, effects in choices.items())
    first, *others = choices
    return [
        Step(
            "Answer an event",
            f"The GM has put a choice to {character}, in secret.",
            player,
            "The answer is sealed until the month closes.",
            buttons=("Open", first),
            alternatives=tuple(others),
            cue=partial(gm, "gm event", text=event, choices=lines, character=character),
        ),
        Step(
            "Close the month",
            "The GM previews it first.",
            gm,
            buttons=("Play", "More", "Month", "Close turn", "Confirm"),
            needs_scrolling=True,
        ),
        Step("Read the report", "Each player gets their own.", player, buttons=("Read my report",)),
    ]


_AN_EVENT = "Your own event: as GM, Play › More › Month › Event."
_THE_MAP = "The map: as Ben, Play › Map."
_A_BATTLE = "A battle: as GM, Play › Battle › Fight the round."


async def demigod(table: SimulatedTable, gm: SimulatedUser, ana: SimulatedUser, _: SimulatedUser) -> Tour:
    await read_the_news(ana)
    await gm("turn report", character="Kara", text="Sailors have begun to swear by your name.")
    await gm.fill(await tap(gm, "Start a scene"), name="The Storm Cliff", mobs="2 Cultists")
    steps = (
        _post(gm, ana, "Two cultists are dragging a net of stolen offerings to the edge.", "Stop! [[attack Cultist]]"),
        Step(
            "Give a tier",
            "Ana has invented an ability.",
            gm,
            "Ana can now buy ranks in it.",
            buttons=("Tier 2",),
            needs_scrolling=True,
            cue=partial(ana, "ability propose", name="Sea Speech", description="Waves and tides obey my voice"),
            alternatives=("Tier 0", "Tier 1", "Tier 3", "Tier 4", "Reject"),
        ),
        *_month(
            gm,
            ana,
            "Kara",
            "A fisherman begs you to calm the sea for his daughter's boat.",
            {"Calm the sea": "points +3; item Black pearl", "Let it rage": "points +1"},
        ),
    )
    situation = "It is month 2. Ana plays Kara, who faces two cultists in the scene The Storm Cliff."
    return Tour("Demigod", situation, steps, (_AN_EVENT, _THE_MAP, _A_BATTLE))


async def realm(table: SimulatedTable, gm: SimulatedUser, _: SimulatedUser, ben: SimulatedUser) -> Tour:
    await read_the_news(ben)
    await gm("turn report", character="Bob", text="The ford is yours, but the goblins will be back.")
    await tap(gm, "Next round")
    steps = (
        _post(gm, ben, "The first goblin finds its feet, and lowers its spear.", "Again! [[attack Goblin]]"),
        _newcomer(table, "Dorn", "WS 40 S 38 T 41"),
        *_month(
            gm,
            ben,
            "Bob",
            "Refugees from the burned valley are at your gate.",
            {"Let them in": "population +80; treasury -200 for Grain", "Turn them away": "prosperity -3"},
        ),
    )
    situation = "It is month 2. Ben plays Bob, who is fighting in the scene Ambush at the Ford."
    return Tour("Realm", situation, steps, (_AN_EVENT, _THE_MAP, _A_BATTLE))


async def custom(table: SimulatedTable, gm: SimulatedUser, ana: SimulatedUser, ben: SimulatedUser) -> Tour:
    await ana("orders", first="Raise troops")
    await ben("orders", first="Build a market")
    await gm("turn report", character="Isolde", text="Aldric's keep now overlooks the bridge.")
    situation = "Its rules are the Kingdom starter page. It is turn 2, Summer 1200, and Ana plays Queen Isolde."
    steps = (
        _post(gm, ana, "Aldric's envoy waits in the hall, and does not kneel.", "Welcome! [[Diplomacy]]"),
        _newcomer(table, "Maud", "Trade 3, treasury 12"),
        *_month(
            gm,
            ana,
            "Isolde",
            "The river towns offer you their oath, if you will pay their debts.",
            {"Pay the debts": "treasury -6 for Debts; Provinces +1", "Refuse them": "Unrest +1"},
        ),
    )
    extras = (_AN_EVENT, "The rules: as GM, Play › More › Campaign › House rules.", "Orders: as Ana, Play › Orders.")
    return Tour("a custom game", situation, steps, extras)


TOURS = {"demigod": demigod, "realm": realm, "custom": custom}
