"""Closing a turn under a long page of house rules, for a few realms and for many."""

import statistics
import time
from functools import partial

from tests.benchmark.figures import Figure
from tests.benchmark.rig import in_turns, rig

STATS = ["Economy", "Loyalty", "Stability", "Culture", "Faith", "Trade", "Arms", "Lore", "Roads", "Grain"]
KINDS = ["Farm", "Mine", "Mill", "Shrine", "Market", "Keep", "Docks", "School", "Forge", "Granary", "Tavern", "Tower"]


def _table(name, stat):
    return [
        f"Roll {name}: d20 + {stat} - Unrest - DC",
        f'10 or more: "A golden month"; treasury +2d6; {stat} +1',
        "5 to 9: treasury +d6; Unrest -1",
        "0 to 4: treasury +1 if Unrest = 0",
        '-4 to -1: "Grumbling"; Unrest +1',
        f"-9 to -5: Unrest +d4; {stat} -1",
        f'-10 or less: "Riots"; Unrest +d6; treasury -10% of {stat}',
    ]


LINES = [
    "Calendar: Spring, Summer, Autumn, Winter; year 1204",
    "Coin: crowns",
    "Numbers",
    *(f"{stat}: 0 to 200, starts at 25" for stat in STATS),
    "Size, Districts: at least 1, public",
    "Unrest: 0 to 20, public",
    "DC = 20 + Size + Districts",
    "Consumption = max(0, Size + Districts - Grain / 5)",
    "Fame = (Culture + Faith + Lore) / 3",
    "Holdings",
    *(f"{kind}: {STATS[n % 10]} +2, {STATS[(n + 3) % 10]} -1" for n, kind in enumerate(KINDS)),
    "Actions: 3",
    *(f"{kind}: treasury -{n + 2}; holding {kind}" for n, kind in enumerate(KINDS)),
    "Income",
    "Rents: Economy * Size / 4",
    "Tolls: Trade / 2 + Roads / 5",
    "Tithe: -10% of Rents",
    "Garrison: -Arms / 5",
    "Before orders",
    "roll Order",
    "treasury -Consumption for Upkeep",
    "Unrest +2 if treasury < 0",
    "Loyalty -1 if Unrest > 10",
    "Grain +Farm - 1",
    "After orders",
    "treasury +(d20 + Economy - Unrest) / 3 for Taxes",
    "roll Harvest",
    "roll Borders if d4 = 1",
    "Size +1 if Fame > 20 * Size",
    "Unrest -1 if Loyalty > 30 and treasury > 0",
    "Every 4 turns",
    "roll Court",
    "roll Omens",
    "Culture +d4",
    *_table("Order", "Stability"),
    *_table("Harvest", "Grain"),
    *_table("Borders", "Arms"),
    *_table("Court", "Loyalty"),
    *_table("Omens", "Faith"),
]
PAGE = "\n".join(LINES)


async def found(gm, realms):
    """A custom campaign in which each realm has standing orders for three buildings."""
    await gm.does("campaign create", name="The Stolen Lands", system="custom")
    await gm.press("Confirm", await gm("campaign rules", text=PAGE))
    for number in range(realms):
        player = gm.friend(f"Lord {number}")
        await player.does("character create", name=f"Lord {number}", stats="treasury 100")
        first, second, third = (KINDS[(number + step) % len(KINDS)] for step in (0, 5, 7))
        await player.does("orders", first=first, second=second, third=third, standing=True)
    await gm.does("turn open")


async def closing(sizes):
    async def close(gm):
        await bench.records.drained()
        started = time.perf_counter()
        preview = await gm("turn close")
        previewed = time.perf_counter()
        confirm = await gm.button("Confirm", preview)
        confirming = time.perf_counter()
        answer = await (await gm.tap(confirm)).answer()
        assert "is closed" in answer, answer
        return (previewed - started) * 1000, (time.perf_counter() - confirming) * 1000

    few, many = sizes.domains, 10 * sizes.domains
    async with rig(2) as bench:
        await found(bench.gms[0], few)
        await found(bench.gms[1], many)
        timings = await in_turns(sizes.rounds, *(partial(close, gm) for gm in bench.gms))
    (_, small), (preview, large) = ([statistics.median(each) for each in zip(*runs, strict=True)] for runs in timings)
    yield Figure(f"Previewing a close of {many} realms, under {len(LINES)} lines", preview, "ms", limit=500)
    yield Figure(f"Closing {many} realms, under {len(LINES)} lines", large, "ms", limit=500)
    yield Figure(f"Closing {many} realms / {few}", large, "ms", small, 12)
