"""A long campaign leaves in parts, and comes back whole or not at all."""

import gzip
import io
import json
import random
from datetime import timedelta

import discord
import pytest

from bot.services.history import imports, parts
from bot.services.server import detached, upkeep
from bot.services.spine.caller import Caller
from bot.services.spine.progress import WorkProgress
from rules.errors import Refusal
from tests.play.history.test_leaving import mid_fight, stored_text
from tests.play.scenery import attachment, confirm, exported, realm, refused
from tests.store import leaving

LIMIT = 4000


@pytest.fixture
def small_uploads(monkeypatch):
    """Discord says with each interaction how large a file may be."""
    read = discord.Interaction._from_data
    return lambda limit=LIMIT: monkeypatch.setattr(
        discord.Interaction, "_from_data", lambda self, data: read(self, data | {"attachment_size_limit": limit})
    )


async def files_of(seen):
    return [(each.filename, await each.read()) for message in seen.messages for each in message.attachments]


def options(files):
    return dict(zip(["file", *(f"part{number}" for number in range(2, 11))], files, strict=False))


def abroad(table):
    return table.seat("other", table.new_server("Elsewhere")[1], manager=True)


async def test_an_export_in_parts_comes_back_in_any_order_and_under_any_names(table, small_uploads):
    await mid_fight(table)
    whole = await attachment(await table.gm("campaign export"))
    small_uploads()
    answer = await table.gm("campaign export")
    files = await files_of(answer)
    assert f"in {len(files)} parts" in answer
    assert files[0][0] == f"the-marches-1-of-{len(files)}.json.gz"
    assert len(files) > 2
    assert max(len(data) for _, data in files) <= LIMIT
    joined = b"".join(data for _, data in files)
    assert gzip.decompress(joined) == whole

    gm, other = abroad(table), abroad(table)
    renamed = [("download", data) for _, data in reversed(files)]
    assert "has been imported" in await gm("campaign import", **options(renamed))
    assert "has been imported" in await other("campaign import", file=("joined.gz", joined))
    small_uploads(len(whole) * 2)
    assert (await exported(gm))["journal"] == json.loads(whole)["journal"]
    small_uploads(len(whole) - 1)
    [(name, data)] = await files_of(await table.gm("campaign export"))
    assert (name, gzip.decompress(data)) == ("the-marches.json.gz", whole)


async def test_the_wrong_parts_are_refused_by_name(table, small_uploads):
    bob, _, _ = await mid_fight(table)
    small_uploads()
    first, second, *rest = await files_of(await table.gm("campaign export"))
    await bob("say", text="One more word")
    later = ("later.gz", (await files_of(await table.gm("campaign export")))[1][1])
    flipped = ("flipped.gz", second[1][:99] + bytes([second[1][99] ^ 1]) + second[1][100:])
    gm = abroad(table)
    for files, why in (
        ([first, *rest], "part 2 is missing"),
        (rest, "parts 1 and 2 are missing"),
        ([first, second, ("again.gz", second[1]), *rest], f"“{second[0]}” and “again.gz” are both part 2"),
        ([first, later, *rest], f"“later.gz” and “{first[0]}” are parts of different exports"),
        ([first, ("short.gz", second[1][:-99]), *rest], "“short.gz” is not one of the parts"),
        ([first, flipped, *rest], "“flipped.gz” is damaged"),
    ):
        assert refused(await gm("campaign import", **options(files)), why)
    assert refused(await gm("log"), "no campaign here yet")


async def test_more_parts_than_one_command_takes_are_all_delivered(table, small_uploads):
    bob, _, _ = await mid_fight(table)
    own = await attachment(await bob("privacy export"))
    small_uploads(600)
    answer = await table.gm("campaign export")
    assert "turnwright import" in answer
    assert f"in {len(await files_of(answer))} parts" in answer
    assert b"".join(gzip.decompress(data) for _, data in await files_of(await bob("privacy export"))) == own


def test_what_repeats_itself_is_not_packed_into_a_zip_bomb():
    size = parts.ALWAYS_UNPACKED + 16 * 2**20
    made = parts.split(io.BytesIO(b"a" * size), 2**20, io.BytesIO, WorkProgress())
    assert sum(map(len, parts.unpacked(parts.in_order([parts.ExportFile("part", each) for each in made])))) == size


def reordered(value, chance):
    if isinstance(value, dict):
        return {key: reordered(value[key], chance) for key in chance.sample(list(value), len(value))}
    return [reordered(each, chance) for each in value] if isinstance(value, list) else value


async def test_an_export_that_another_program_saved_again_is_the_same_campaign(table):
    bob, _, _ = await mid_fight(table)
    await bob("say", text="Ünï 😀 \\ud800 \\\\ud800")
    original = await exported(table.gm)
    original["rows"]["members"].append(
        {"id": 9999, "user_id": str(table.gm.actor.id + 1), "name": "", "reminders": True, "opted_out": False}
    )
    for data in (
        json.dumps(original, indent=4, ensure_ascii=False).replace("\n", "\r\n").encode("utf-8-sig"),
        json.dumps(original, ensure_ascii=False).encode("utf-16"),
        json.dumps(original, sort_keys=True).encode("utf-16-be"),
        json.dumps(reordered(original, random.Random(1)) | {"saved_by": [{}]}).replace('r": 1,', 'r": 1.0,').encode(),
    ):
        gm = table.gm.at(table.guild.create_text_channel("copy"))
        assert "has been imported" in await gm("campaign import", file=("c.json", data))
        assert await exported(gm) | {"name": original["name"]} == original


@pytest.mark.parametrize("shift", range(12))
async def test_half_a_character_is_found_wherever_the_file_is_cut_for_reading(shift):
    def ending_in(text):
        return b'{"format":"other","version":1,"x":"'.ljust(2**16 - shift, b"x") + text + b'"}'

    with pytest.raises(Refusal, match="cut short"):
        leaving.check(ending_in(rb"\\\ud83d"))
    with pytest.raises(Refusal, match="Import the file that a GM gets"):
        leaving.check(ending_in(rb"\ud83d\ude00\\ud83d"))


def test_a_fault_far_into_a_file_is_given_its_line_and_column():
    with pytest.raises(Refusal, match="line 30002, column 9"):
        leaving.check(b'{"journal": [\n' + b'{"a": 1},\n' * 30_000 + '{"é": 1,}]}'.encode())


async def test_a_copy_may_come_before_its_original_and_be_deleted_with_it(table, monkeypatch):
    monkeypatch.setattr(imports, "_BYTES_AT_ONCE", 1)
    monkeypatch.setattr(detached, "_ROWS_AT_ONCE", 1)
    monkeypatch.setattr(detached, "_SECONDS_AT_ONCE", 0)
    await realm(table)
    await table.gm("npc add", name="Rat", stats="S 5")
    await table.gm("scene start", name="The Cellar")
    await table.gm("scene add", character="Rat", count=3)
    file, gm = await exported(table.gm), abroad(table)
    characters = file["rows"]["characters"]
    assert characters[-1]["template_id"] == characters[0]["id"]
    backwards = file | {"rows": file["rows"] | {"characters": characters[::-1]}}
    assert "has been imported" in await gm("campaign import", file=("c.json", json.dumps(backwards).encode()))
    assert (await exported(gm))["rows"]["characters"] == characters
    for each in (gm, table.gm):
        assert "has been deleted" in await confirm(each, "campaign delete")
    assert "Rat" not in await stored_text(table)


class Halfway:
    """An import of the table's campaign into another server, stopped with everything stored and nothing attached."""

    def __init__(self, table, file):
        self.gm, self.runner, self.now = abroad(table), table.env.bot.runtime.runner, table.env.now()
        place = self.gm.channel
        self.caller = Caller(place.guild.id, self.now, self.gm.actor.id, "GM", place.id, manages_server=True)
        self._file = leaving.checked(file)

    async def __aenter__(self):
        self._arriving = imports.arriving(self.runner.database, self.caller, self._file.__enter__())
        self._attach = await self._arriving.__aenter__()
        return self

    async def __aexit__(self, *error):
        with self._file:
            await self._arriving.__aexit__(*error)

    async def finish(self):
        return await self.runner.run(self.caller, self._attach)


@pytest.fixture
async def halfway(table):
    bob, _, _ = await mid_fight(table)
    file = await attachment(await table.gm("campaign export"))
    await confirm(table.gm, "campaign delete")
    async with Halfway(table, file) as stopped:
        stopped.bob = type(bob)(table, stopped.gm.channel.guild.add_member(bob.actor.user), stopped.gm.channel)
        assert "Bob's sealed plan" in await stored_text(table)
        yield stopped


async def test_an_import_under_way_is_unseen_and_housekeeping_leaves_it_alone(halfway):
    database = halfway.runner.database
    assert refused(await halfway.gm("log"), "no campaign here yet")
    assert await database.read(upkeep.campaigns) == []
    await detached.clear_abandoned(database, halfway.now + detached.SILENCE - timedelta(seconds=1))
    await halfway.finish()
    assert "Bob's sealed plan" in await halfway.bob("report", turn=1)


async def test_housekeeping_removes_an_import_that_has_fallen_silent(table, halfway):
    await table.env.advance_time(25 * 3600)
    assert "Bob" not in await stored_text(table)
    with pytest.raises(Refusal, match="Nothing was imported"):
        await halfway.finish()


@pytest.mark.parametrize("plays_there", [False, True])
async def test_an_erasure_reaches_half_a_campaign(table, halfway, plays_there):
    if plays_there:
        await halfway.gm("campaign create", name="Another", system="realm")
        await halfway.bob("character create", name="Ann")
        assert "has been erased" in await confirm(halfway.bob, "privacy erase")
    else:
        assert refused(await halfway.bob("privacy erase"), "Nothing is stored")
    assert "Bob's sealed plan" not in await stored_text(table)


async def test_an_import_that_loses_its_channel_meanwhile_leaves_nothing(table):
    await mid_fight(table)
    file = await attachment(await table.gm("campaign export"))
    await confirm(table.gm, "campaign delete")
    async with Halfway(table, file) as stopped:
        await stopped.gm("campaign create", name="Quicker", system="realm")
        with pytest.raises(Refusal, match="Quicker already plays there"):
            await stopped.finish()
    assert "Bob" not in await stored_text(table)


async def test_parts_that_were_decompressed_are_refused_with_the_cure(table, small_uploads):
    await mid_fight(table)
    small_uploads()
    files = [(name[:-3], gzip.decompress(data)) for name, data in await files_of(await table.gm("campaign export"))]
    assert refused(await abroad(table)("campaign import", **options(files)), "decompressed", "as they came")


def with_numbers_as_text(value):
    if isinstance(value, dict):
        return {key: with_numbers_as_text(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(with_numbers_as_text, value))
    return str(value) if type(value) is int else value


async def test_an_export_with_its_numbers_written_as_text_comes_back_clean(table):
    await mid_fight(table)
    clean, gm = await exported(table.gm), abroad(table)
    file = json.dumps(with_numbers_as_text(clean)).encode()
    assert "has been imported" in await gm("campaign import", file=("c.json", file))
    assert (await exported(gm))["journal"] == clean["journal"]
