"""The chronicle's order, its edits, and its parts."""

import csv
import io
import re
from xml.etree import ElementTree

import pytest

from bot.services.economy.ledger import TurnTotal
from bot.services.history import log
from bot.ui.economy import chart
from bot.ui.spine import layout
from tests.play.scenery import attachment, confirm, entry_of, realm


async def files_of(seen):
    return {each.filename: await each.read() for message in seen.messages for each in message.attachments}


def articles(page):
    return re.findall(r"<article.*?</article>", page.decode(), re.DOTALL)


@pytest.mark.parametrize("batch", [2, log.BATCH])
async def test_scenes_are_gathered_and_an_edit_takes_its_first_versions_place(table, monkeypatch, batch):
    monkeypatch.setattr(log, "BATCH", batch)
    bob, mira = await realm(table, "Bob", "Mira")
    yard = table.guild.create_text_channel("yard")
    await table.gm("scene start", name="The hall")
    await table.gm.at(yard)("scene start", name="The yard")
    first = await bob("say", text="Hall draft")
    await mira.at(yard)("say", text="Yard one")
    await bob("say", text="Hall two")
    await mira.at(yard)("say", text="Yard two")
    for text in ("Hall redraft", "Hall one"):
        await bob.fill(await bob.press("Edit", first), text=text)

    page = (await attachment(await bob("campaign chronicle"))).decode()
    assert re.findall(r"(?:Hall|Yard) \w+", page) == ["Hall one", "Hall two", "Yard one", "Yard two"]


async def test_a_chronicle_past_the_upload_limit_comes_in_parts_that_each_read_alone(table, monkeypatch):
    [bob] = await realm(table, "Bob")
    await table.gm("domain set", character="Bob", stats="treasury 8820")
    await table.gm("turn open")
    await table.gm("scene start", name="The <long> road")
    for day in range(30):
        await bob("say", text=f"Day {day}. " + "龍 & " * 900)
    [whole] = (await files_of(await table.gm("campaign chronicle", edition="gm"))).values()

    monkeypatch.setattr(layout, "MAX_UPLOAD", 20_000)
    seen = await table.gm("campaign chronicle", edition="gm")
    parts = await files_of(seen)
    assert seen.private
    assert f"in {len(parts)} parts" in seen
    assert len(parts) > layout.MAX_FILES
    assert list(parts) == sorted(parts)
    assert [each for part in parts.values() for each in articles(part)] == articles(whole)
    for number, part in enumerate(parts.values(), 1):
        page = part.decode()
        assert len(part) <= 20_000
        assert re.fullmatch(rf"<!DOCTYPE.*<style>.*Part {number} of {len(parts)}.*</html>", page, re.DOTALL)
        assert re.findall('href="#(.*?)"', page) == re.findall('<h2 id="(.*?)"', page) != []
    third, fourth = list(parts)[2:4]
    assert all(each in parts[third].decode() for each in ("Turn 1, continued", "&lt;long&gt; road, continued", fourth))


async def test_a_ledger_past_the_upload_limit_comes_in_parts(table, monkeypatch):
    [bob] = await realm(table, "Bob")
    for treasury in range(1000, 1012):
        await table.gm("domain set", character="Bob", stats=f"treasury {treasury}")

    async def sheets():
        found = await files_of(await bob("domain ledger"))
        return [data for name, data in found.items() if name.endswith(".csv")]

    def rows(data):
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))

    [whole] = await sheets()
    monkeypatch.setattr(layout, "MAX_UPLOAD", 200)
    parts = await sheets()
    assert len(parts) > 1
    assert all(len(part) <= 200 for part in parts)
    assert [row for part in parts for row in rows(part)] == rows(whole)


@pytest.mark.parametrize(
    "totals", [[(0, 0, 0)], [(1, -5, -5), (2, 3, -2)], [(turn, 10**13, turn * 10**13) for turn in range(1, 100)]]
)
def test_a_chart_keeps_its_marks_inside_the_picture(totals):
    totals = [TurnTotal(*each) for each in totals]
    assert chart.png(totals).startswith(b"\x89PNG")
    marks = list(ElementTree.fromstring(chart.svg(totals)))
    points = next(each.get("points") for each in marks if each.tag.endswith("polyline")).split()
    assert len(points) == len(totals)
    for x, y in [*(each.split(",") for each in points), *((it.get("x", 0), it.get("y", 0)) for it in marks)]:
        assert 0 <= float(x) <= 336
        assert 0 <= float(y) <= 224


@pytest.mark.parametrize("batch", [2, log.BATCH])
async def test_play_that_a_second_close_brings_back_follows_that_close(table, monkeypatch, batch):
    monkeypatch.setattr(log, "BATCH", batch)
    [bob], gm = await realm(table, "Bob"), table.gm
    await gm("turn open")
    await gm("turn report", character="Bob", text="The wrong words")
    close = await confirm(gm, "turn close")
    await gm("turn report", character="Bob", text="The right words", turn=1)
    await bob("say", text="Said in the second month")
    await confirm(gm, "undo", entry=entry_of(close))
    await confirm(gm, "turn close")
    await bob("say", text="Said after the second close")

    page = (await attachment(await bob("campaign chronicle", edition="player"))).decode()
    told = ["The right words", ">Turn 2</h2>", "Said in the second month", "Said after the second close"]
    assert sorted(told, key=page.rindex) == told
    assert "The wrong words" not in page
