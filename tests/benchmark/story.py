"""Ordinary messages: those that are ignored, those that are kept, catching up on them, and reading them as a book."""

import asyncio
import random
import time
from functools import partial
from itertools import cycle

from tests.benchmark import neighbors, prose, reading
from tests.benchmark.figures import Figure
from tests.benchmark.rig import CHECK, PLAYERS, POOL, Cost, demigod_table, in_turns, median, realm_table, rig
from tests.process.people import until
from tests.process.story import Story

CHATTER = "Did anyone see the match last night? I still can't believe that second half."
# How many posts are really played, to be copied for a long campaign.
PLAYED = 50


async def _amid_chatter(bench, talkers, rate, rates, work):
    """Does the work while messages arrive at that rate, and notes the rate that was reached."""
    busy, started, sent, talking = asyncio.create_task(work()), time.perf_counter(), [], cycle(talkers)
    while not busy.done():
        due = int((time.perf_counter() - started) * rate) - len(sent)
        sent += [await next(talking).write(CHATTER) for _ in range(due)]
        await asyncio.sleep(0.002)
    rates.append(len(sent) / (time.perf_counter() - started))
    bench.discord.chat.forget(sent)
    return await busy


async def _posting(bench, tables, each, ending):
    """Every table writes this many posts at once. It ends when all are kept, and every result has been sent."""

    async def count():
        return (await bench.records.sql("SELECT count(*) FROM posts"))[0][0]

    async def are_kept():
        return await count() == before + total

    chance, total, before = random.Random(0), each * len(tables), await count()
    posts = [(players[turn % PLAYERS], prose.post(chance) + ending) for turn in range(each) for players in tables]
    started, cpu = time.perf_counter(), bench.cpu_seconds
    written = {(await player.write(text)).id for player, text in posts}
    await until(are_kept)
    await bench.records.drained()
    cost = Cost((time.perf_counter() - started) / total, (bench.cpu_seconds - cpu) / total)
    # A refusal would be quick for the wrong reason.
    assert not (refused := await bench.records.sql("SELECT cause FROM refused_actions LIMIT 1")), refused
    assert written & {message.replies_to for message in bench.discord.posted.values()} == (written if ending else set())
    return cost


async def _ignoring(sizes, bare, ours, demigods, realms, lounges):
    plain = [[gm.friend(str(number)) for number in range(PLAYERS)] for gm in bare.gms]
    runs, rates = [partial(bare.drive, plain, sizes.commands, "roll", what=CHECK)], []
    for tables, what in ((demigods, POOL), (realms, CHECK)):
        rolling = partial(ours.drive, tables, sizes.commands, "roll", what=what)
        talkers = [players[0].at(lounges[players[0].place.guild_id]) for players in tables]
        runs += [rolling, partial(_amid_chatter, ours, talkers, sizes.chatter, rates, rolling)]
    baseline, *costs = map(median, await in_turns(min(sizes.rounds, 3), *runs))
    names = [f"{game}{amid}" for game in ("Demigod", "Realm") for amid in ("", ", amid chatter")]
    for name, cost in zip(names, costs, strict=True):
        work = f"/roll in {name}, {sizes.guilds} at once / baseline"
        yield Figure(work, cost.wall * 1000, "ms", baseline.wall * 1000, 1.5)
        yield Figure("  the bot's own processor time", cost.cpu * 1000, "ms", baseline.cpu * 1000)
    yield Figure("Messages of chatter a second, in the slowest round", min(rates), "")
    yield Figure("  kept", (await ours.records.sql("SELECT count(*) FROM posts"))[0][0], "", limit=0)


async def _keeping(sizes, bench, tables):
    for gm in bench.gms[sizes.guilds :]:
        # So tough that the fight outlasts the measurement.
        await gm.does("npc add", name="Ogre", stats="WS 40 S 40 T 99, wounds 500")
        await gm.does("scene start", name="The Ford", who=", ".join(["Ogre", *(f"Lord {n}" for n in range(PLAYERS))]))
    await bench.records.drained()

    async def a_round_of_attacks():
        cost = await _posting(bench, tables, PLAYERS, " [[attack Ogre]]")
        await asyncio.gather(*(gm.does("scene next") for gm in bench.gms[sizes.guilds :]))
        await bench.records.drained()
        return cost

    limits = {"A kept post": 1, "A post with a roll": None, "A post with an attack": None}
    runs = (
        partial(_posting, bench, tables, sizes.commands, ""),
        partial(_posting, bench, tables, 2 * PLAYERS, f" [[{CHECK}]]"),
        a_round_of_attacks,
    )
    rolling = partial(bench.drive, tables, sizes.commands // 2, "roll", what=CHECK)
    roll, *costs = map(median, await in_turns(min(sizes.rounds, 3), rolling, *runs))
    for (name, limit), cost in zip(limits.items(), costs, strict=True):
        yield Figure(f"{name} / a /roll", cost.wall * 1000, "ms", roll.wall * 1000, limit)
        yield Figure("  the bot's own processor time", cost.cpu * 1000, "ms", roll.cpu * 1000)


async def crowd(sizes):
    async with rig(sizes.guilds, module="tests.benchmark.baseline") as bare, rig(2 * sizes.guilds) as ours:
        lounges = {gm.place.guild_id: ours.discord.channel(gm.place.guild_id) for gm in ours.gms}
        for guild_id, lounge in lounges.items():
            await ours.discord.gateway.dispatch(guild_id, "CHANNEL_CREATE", ours.discord.chat.channel(lounge))
        demigods = await asyncio.gather(*map(demigod_table, ours.gms[: sizes.guilds]))
        realms = await asyncio.gather(*map(realm_table, ours.gms[sizes.guilds :]))
        await asyncio.gather(*(gm.does("story") for gm in ours.gms))
        async for figure in _ignoring(sizes, bare, ours, demigods, realms, lounges):
            yield figure
        async for figure in _keeping(sizes, ours, realms):
            yield figure


async def _story(bench):
    story = Story(bench.gms[0], bench.records, rolls_every=10)
    thread = bench.discord.chat.channel(story.thread)
    await bench.discord.gateway.dispatch(story.thread.guild_id, "THREAD_CREATE", thread)
    await story.begin()
    return story


async def catching_up(sizes):
    """The time is from each of the two connections, and so includes discord.py's wait for its guilds."""
    async with rig(2) as bench:
        story, players = await _story(bench), await realm_table(bench.gms[1])
        await bench.bot.kill()
        await story.write(sizes.missed, words=partial(prose.post, random.Random(0)))
        seconds, waits = 0, []

        async def has_stopped_reading():
            pages = bench.discord.chat.pages_read
            await asyncio.sleep(0.5)
            return pages == bench.discord.chat.pages_read

        async def read(posts):
            nonlocal seconds
            await story.kept(posts, patience=600)
            seconds += time.perf_counter() - started
            if posts < sizes.missed:
                return
            await bench.records.drained()
            # The kept posts are then compared with the history.
            await until(has_stopped_reading)

        for posts in (sizes.missed // 2, sizes.missed):
            bench.bot, started = await bench.host.start(), time.perf_counter()
            # A process's first roll is slow whatever else it is doing.
            await players[0].does("roll", what=CHECK)
            waits.append(await neighbors.longest_roll(players, read(posts)))
            await bench.bot.kill()
            assert posts == sizes.missed or await story.count() < sizes.missed, "the kill came too late"
            assert "ERROR" not in bench.bot.output, bench.bot.output
        await story.check()
    yield Figure(f"Catching up on {sizes.missed:,} posts through a kill, each once", seconds, "s")
    yield Figure("  another guild's longest roll meanwhile", max(waits), "s", limit=neighbors.SECONDS)


async def book(sizes):
    """Each size is the first chronicle of a process of its own."""
    rises = []
    for posts in (sizes.posts // 10, sizes.posts):
        async with rig(1) as bench:
            story = await _story(bench)
            await story.write(PLAYED, words=partial(prose.post, random.Random(0)))
            await story.kept()
            await bench.records.drained()
            await asyncio.to_thread(prose.lengthen, bench.records.url.database, story.id, posts)
            seconds, cpu, mebibytes = await reading.written(bench, story.gm, "public", at_least=300 * posts)
        rises.append(mebibytes)
        yield Figure(f"Chronicle of {posts:,} posts", seconds, "s", limit=10)
        yield Figure("  the bot's own processor time", cpu, "s")
    yield Figure(f"  memory's rise / with {sizes.posts // 10:,} posts", rises[1], "MiB", rises[0])


async def measure(sizes):
    for part in (crowd, catching_up, book):
        async for figure in part(sizes):
            yield figure
