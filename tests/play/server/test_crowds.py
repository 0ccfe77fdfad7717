"""Work on many characters makes no more statements than work on a few."""

import pytest
from sqlalchemy import Engine, event

from tests.play.scenery import demigods, join, realm


class Counter:
    """Counts from a cold start, and with the courier stopped, so that only the command itself is counted."""

    def __init__(self, table):
        self.table, self.counts = table, {}

    async def __call__(self, label, asking):
        await self.table.restart()
        await self.table.env.bot.courier.stop(5)
        statements = []

        def note(_, __, statement, *___):
            statements.append(statement)

        event.listen(Engine, "before_cursor_execute", note)
        try:
            answer = await asking
        finally:
            event.remove(Engine, "before_cursor_execute", note)
        self.counts.setdefault(label, []).append(len(statements))
        return answer

    @property
    def grown(self):
        return {label: counts for label, counts in self.counts.items() if counts[1] > counts[0]}


async def test_lists_and_closes(table):
    await realm(table)
    gm, count = table.gm, Counter(table)
    await gm("turn open")
    await gm.press("Confirm", await gm("turn close"))
    for turn, names in enumerate(("AB", "CDEFGHI"), 2):
        for name in names:
            await join(table, f"Lord {name}", "WS 45")
            await gm("npc add", name=f"Orc {name}", stats="WS 30")
        await gm("gm apply", effects="everyone: population 500; everyone: levy +5; everyone: project Wall 0/4, cost 10")
        await gm("gm apply", effects="everyone: treasury +5; everyone: population +1; everyone: WP +1", turn=turn)
        for command, phrase in (("npc list", "Orc B"), ("party", "Lord B"), ("domain show", "Lord B")):
            assert phrase in await count(command, gm(command))
        assert "Lord B" in await count("holders", suggested(gm, "domain show", "character"))
        preview = await count("preview", gm("turn close"))
        assert "is closed" in await count("close", gm.press("Confirm", preview))
    assert not count.grown


async def suggested(sitter, command, option):
    return [each["name"] for each in await sitter.actor.autocomplete(sitter.channel, command, option, "")]


@pytest.mark.parametrize(
    ("game", "stats", "using", "face"), [(realm, "WS 30", "Unarmed", 90), (demigods, "might 1", "Might", 8)]
)
async def test_a_mob(table, game, stats, using, face):
    await game(table, "Bob")
    gm, count = table.gm, Counter(table)
    await gm("scene start", name="The ford")
    for name, copies in (("Orc", 3), ("Rat", 20)):
        await gm("npc add", name=name, stats=stats)
        assert "join" in await count("add", gm("scene add", character=name, count=copies))
        table.dice.faces.extend([face] * copies)
        assert f"{name} 1" in await count("attack", gm("attack", character=name, target="Bob", using=using))
        assert name in await count("list", gm("npc list"))
    assert not count.grown
