"""Each stated limit, at its value and just past it. What could exhaust a machine is tried under a cap."""

import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from bot.services.history import parts
from bot.services.months import reports
from bot.services.parsing import json_stream, spreadsheets, wage_chart
from bot.services.table import common_boxes, orders, roster
from bot.ui.months.reports import MAX_REPORT_BYTES
from bot.ui.spine import interactions
from rules import names
from tests.play.scenery import attachment, entry_of, realm, refused

MB = 2**20
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[2]) * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60,) * 2)
from bot import cogs
from bot.services.parsing import wage_chart
from rules import notation
from rules.errors import Refusal
from tests.store import leaving
cogs.commands()
READERS = {
    "export": leaving.check,
    "chart": wage_chart.read_chart,
    "dice": lambda data: notation.roll(data.decode(), lambda sides: sides),
}
for path in sys.argv[3:]:
    try:
        READERS[sys.argv[1]](open(path, "rb").read())
        print("read")
    except Refusal as refusal:
        print(refusal)
"""


def check_under_a_cap(tmp_path, reader, cases, mebibytes=1200):
    """Each case is a file and a phrase of what must come of it."""
    paths = [tmp_path / str(number) for number in range(len(cases))]
    for path, (data, _) in zip(paths, cases, strict=True):
        path.write_bytes(data)
    child = subprocess.run(
        [sys.executable, "-c", CAPPED, reader, str(mebibytes), *paths],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[2],
        # Numeric libraries reserve address space for each core.
        env={"OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"},
    )
    assert child.returncode == 0, child.stderr
    answers = child.stdout.splitlines()
    assert [phrase for _, phrase in cases] == [
        phrase if phrase in answer else answer for answer, (_, phrase) in zip(answers, cases, strict=True)
    ]


only_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce a cap on memory")


@only_linux
def test_dice(tmp_path):
    cases = {
        "1000d10000": "read",
        "1001d6": "1,000",
        "1d10001": "10,000",
        "20 500d100": "read",
        "20 501d100": "10,000",
        "21 1d6": "1 to 20",
        "(" * 20 + "1d6" + ")" * 20: "read",
        "(" * 21 + "1d6" + ")" * 21: "limit is 20",
        "1d6+" + "9" * 9: "read",
        "1d6+" + "9" * 400: "limit is 9",
        "5000000d5000000": "1 to 1,000",
        "1000d2!": "limit",
    }
    check_under_a_cap(tmp_path, "dice", [(text.encode(), phrase) for text, phrase in cases.items()])


@only_linux
async def test_the_size_of_an_export(table, tmp_path):
    await realm(table, "Bob")
    export, limit = await attachment(await table.gm("campaign export")), parts.ALWAYS_UNPACKED

    def with_extra(value):
        return gzip.compress(export[:-1] + b',"extra":' + value + b"}", 1)

    def with_journal(entries):
        return gzip.compress(export[:-1] + b',"journal":[' + entries + b"]}", 1)

    text, marks = b'"' + b"x" * (json_stream.MAX_TEXT_BYTES - 2) + b'"', json_stream.MAX_ITEM_MARKS
    cases = [
        (gzip.compress(export.ljust(limit), 1), "read"),
        (gzip.compress(export.ljust(limit + 6 * MB)), "limit of 50 times its size"),
        (export.ljust(limit + 6 * MB), "read"),
        # Four gigabytes, in members of a megabyte each.
        (gzip.compress(bytes(MB)) * 4096, "limit of 50 times its size"),
        (with_extra(text), "read"),
        (with_extra(text[:-1] + b"x" * (MB // 4) + b'"'), "limit of 2 MB"),
        (with_extra(b"[" + b",".join([text] * 15) + b"]"), "read"),
        (with_extra(b"[" + b",".join([text] * 17) + b"]"), "limit of 32 MB"),
        (with_extra(b"[" * 51 + b"]" * 51), "read"),
        (with_extra(b"[" * 52 + b"]" * 52), "limit of 50"),
        (with_extra(b"[" * (limit // 2)), "limit of 50"),
        (with_extra(b"9" * 10**5), "not a Turnwright export"),
        (with_extra(b"[" + b'"ab",' * (marks - 20_000) + b"0]"), "read"),
        (with_extra(b"[" + b'"ab",' * marks + b"0]"), "too many values"),
        (with_journal(b"[" + b"[[[[]]]]," * (limit // 10) + b"0]"), "too many values"),
        (with_journal(b'{"footprint":{"changes":[' + b"{}," * (marks // 2 - 50_000) + b"{}]}}"), "at journal.0"),
        (with_journal(b"{" + b"".join(b'"%d":0,' % key for key in range(marks // 2 - 50_000)) + b'"":0}'), "faults"),
        (
            with_extra(b'0,"settings":{' + b"".join(b'"%d":null,' % key for key in range(marks // 3)) + b'"":0}'),
            "at settings",
        ),
        (with_journal(b'"ab",' * MB + b"0"), "at journal.0"),
        (with_journal(b'{"a":"ab"},' * (MB // 4) + b"0"), "at journal.0"),
        (gzip.compress(b"[" + b'{"a":"ab"},' * (limit // 25) + b"0]", 1), "not a Turnwright export"),
    ]
    check_under_a_cap(tmp_path, "export", cases, 400)


def workbook_that_unpacks_to(size):
    book, saved = Workbook(), io.BytesIO()
    for row in (("Role", "Day wage", "Days"), ("laborer", 2, 20)):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.bin", bytes(size - sum(part.file_size for part in archive.infolist())))
    return saved.getvalue()


@only_linux
def test_the_size_of_a_wage_chart(tmp_path):
    unpacked, chart = spreadsheets.MAX_UNPACKED_BYTES, b"Role,Day wage,Days\nlaborer,2,20\n"
    cases = [
        (workbook_that_unpacks_to(unpacked), "read"),
        (workbook_that_unpacks_to(unpacked + 1), "limit of 20 MB"),
        (chart.ljust(wage_chart.MAX_BYTES, b"\n"), "read"),
        (chart.ljust(wage_chart.MAX_BYTES + 1, b"\n"), "limit"),
    ]
    check_under_a_cap(tmp_path, "chart", cases)


async def test_text(table):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    table.dice.otherwise = lambda sides: 1

    async def from_a_file(text):
        read = await table.gm("turn report", character="Bob", file=("r.txt", text.encode()))
        return await table.gm.press("Confirm", read) if "Confirm" in read.buttons else read

    moves = {
        names.MAX_NAME: lambda text: table.gm("npc add", name=text, stats="S 30"),
        common_boxes.MAX_NOTE: lambda text: bob("roll", what="1d6", note=text),
        orders.MAX_ORDER: lambda text: bob("orders", first=text),
        reports.MAX_REPORT: from_a_file,
    }
    for limit, move in moves.items():
        assert refused(await move("😀" * (limit + 1)), f"limit is {limit:,}")
        assert entry_of(await move("😀" * limit))


async def test_uploads(table):
    await realm(table, "Bob")
    await table.gm("turn open")
    gm = table.gm
    assert refused(
        await gm("turn report", character="Bob", file=("r.txt", b"Hail".ljust(MAX_REPORT_BYTES + 1))), "limit"
    )
    assert "Save this" in await gm("turn report", character="Bob", file=("r.txt", b"Hail".ljust(MAX_REPORT_BYTES)))


async def test_characters_in_a_campaign(table):
    await realm(table)
    gm, left = table.gm, roster.MAX_CHARACTERS - 1
    await gm("npc add", name="Rat", stats="S 5")
    while left:
        field = gm.at(table.guild.create_text_channel(f"field-{left}"))
        await field("scene start", name=f"Field {left}")
        assert "join the scene" in await field("scene add", character="Rat", count=min(left, 100))
        left -= min(left, 100)
    assert refused(await gm("npc add", name="One more", stats="S 5"), "limit is 500 characters")
    assert refused(await table.seat("late")("character create", name="Late"), "limit is 500 characters")
    assert "499" in await field("scene status")


async def test_commands_a_minute(table):
    """The count starts afresh as the clock's minute turns, so a slow machine may be allowed more, but never fewer."""
    hasty, patient = table.seat("hasty"), table.seat("patient")

    answered = 0
    while answered < 3 * interactions.PER_MINUTE and "a minute" not in await hasty("privacy show"):
        answered += 1
    assert 120 <= interactions.PER_MINUTE <= answered < 3 * interactions.PER_MINUTE
    assert "a minute" not in await patient("privacy show")
    await table.env.advance_time(60)
    assert "a minute" not in await hasty("privacy show")
