"""The search index finds what drawing every entry would, and holds nothing that was erased or deleted."""

from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import make_url, select, text

from bot.services import jobs
from bot.services.history import erasure, indexing, search_terms, searching
from bot.services.spine.caller import Caller
from bot.store.database import Database
from bot.store.history import search_index
from bot.store.models.campaigns import Campaign
from tests.play.scenery import attachment, confirm, exported, new_thread, realm
from tests.servers import ON_POSTGRES

NOTHING = "Nothing that you can see"


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(indexing, "BATCH", 1)


async def unindexed(table):
    """For each campaign, how many of its entries are not in the index."""

    def count(session):
        campaigns = session.scalars(select(Campaign)).all()
        return [each.last_entry - search_index.last_indexed(session, each.id) for each in campaigns]

    return await table.env.bot.database.read(count)


async def is_stored(table, word):
    """Whether it is anywhere in SQLite's files, or in PostgreSQL's index."""
    if ON_POSTGRES:
        terms = text("SELECT CAST(terms AS text) FROM search_terms")
        return word in await table.env.bot.database.read(lambda session: " ".join(session.scalars(terms)))
    file = Path(make_url(table.database_url).database)
    return any(word.encode() in each.read_bytes() for each in file.parent.glob(f"{file.name}*"))


# The index has words in lower case, and nothing else has this one so. FTS5 stores a term as what it adds to the one
# before it, so a word is only seen in the file by a letter that takes several bytes.
SHOUTED, INDEXED = "\U00010400", "\U00010428"


@pytest.mark.parametrize("batch", [1, 1000], ids=["indexed", "not indexed"])
async def test_a_word_is_found_whole_or_by_its_start(table, monkeypatch, batch):
    monkeypatch.setattr(indexing, "BATCH", batch)
    [bob] = await realm(table, "Bob")
    await bob(
        "say", text='Éowyn’s "wyvern" took 1,200 ИВАНОВ to 東の龍門へ🐉, antidisestablishmentarianism a\\b f_x:* नमस्ते'
    )
    found = ["ÉOWYN'S", "wyv", '"wyvern"', "1200", "1,200 иван", "龍門", "🐉", "antidisestablishmentarian", "a\\b"]
    for search in [*found, "f_x:*", "नमस्ते"]:
        assert "took 1,200" in await bob("log", search=search), search
    for search in ("vern", "wyverns", "1300", "門龍", "wyvern OR elf", "antidisestablishmentx", "' | !"):
        assert NOTHING in await bob("log", search=search), search


async def test_the_index_offers_nothing_for_words_that_the_reader_cannot_see(table, monkeypatch):
    bob, mira, cleo = await realm(table, "Bob", "Mira", "Cleo")
    den = await new_thread(table.gm, "den", private=True, members=[bob, mira])
    await bob.at(den)("say", text="The password is swordfish")
    await table.gm("gm note", character="Bob", text="A changeling")
    assert "password" in await mira("log", search="swordfish")
    assert "password" in await table.gm("log", search="swordfish")

    # A single candidate would now end the press, and its card would say how far it had looked.
    monkeypatch.setattr(searching, "MAX_DRAWN", 1)
    for search in ("swordfish", "changeling"):
        assert NOTHING in await cleo("log", search=search)
    assert NOTHING in await bob("log", search="changeling")
    assert NOTHING in await table.seat("onlooker", table.channel)("log", search="changeling")


async def test_one_press_looks_back_through_the_whole_log(table, monkeypatch):
    [bob] = await realm(table, "Bob")
    await bob("say", text="We meet Gríma")
    for day in range(20):
        await bob("say", text=f"Day {day}")
    monkeypatch.setattr(indexing, "BATCH", 4)
    monkeypatch.setattr(searching, "MAX_DRAWN", 5)
    assert "We meet" in await bob("log", search="GRÍMA")
    assert NOTHING in await bob("log", search="wyvern")


async def test_next_goes_on_when_a_press_has_drawn_too_many_near_misses(table, monkeypatch):
    [bob] = await realm(table, "Bob")
    await bob("say", text="Meet at 龍門")
    for day in range(9):
        await bob("say", text=f"Day {day} at 門龍")
    monkeypatch.setattr(indexing, "BATCH", 1)
    monkeypatch.setattr(searching, "MAX_DRAWN", 8)
    far = await bob("log", search="龍門")
    assert "Next looks further" in far
    assert "Meet at" in await bob.press("Next", far)


async def test_an_entry_with_too_many_words_to_index_is_still_found(table, monkeypatch):
    [bob] = await realm(table, "Bob")
    monkeypatch.setattr(search_terms, "MAX_TERMS", 3)
    await bob("say", text="A wyvern lands by the ford")
    assert "lands by" in await bob("log", search="wyvern")
    assert NOTHING in await bob("log", search="dragon")


async def test_erased_words_leave_the_index_and_the_rest_are_still_found(table):
    bob, mira = await realm(table, "Bob", "Mira")
    await bob("say", text=f"Regrettable {SHOUTED}")
    await mira("say", text="Harmless words")
    assert "Regrettable" in await mira("log", search=SHOUTED)
    assert await is_stored(table, INDEXED)

    await confirm(bob, "privacy erase")
    assert not await is_stored(table, INDEXED)
    assert NOTHING in await mira("log", search="regrettable")
    assert "Harmless words" in await mira("log", search="harmless")
    assert not await is_stored(table, INDEXED)


async def test_words_that_another_process_erases_while_they_are_read_are_not_indexed(table, monkeypatch):
    bob, mira = await realm(table, "Bob", "Mira")
    await mira("log", search="anything")
    await bob("say", text=f"Regrettable {SHOUTED}")
    database, other = table.env.bot.database, Database(table.database_url)
    write_planned = database.write_planned

    async def erase_in_between(guild_id, plan, work):
        monkeypatch.setattr(database, "write_planned", write_planned)
        planned = await database.read(plan)
        await jobs.Runner(other, table.dice).run(Caller(guild_id, datetime.now(UTC), bob.actor.id), erasure.erase())
        await other.close()
        return await database.write(guild_id, lambda session: work(session, planned))

    monkeypatch.setattr(database, "write_planned", erase_in_between)
    assert NOTHING in await mira("log", search="regrettable")
    assert not await is_stored(table, INDEXED)


async def test_a_deleted_campaign_takes_its_index_along_and_leaves_the_others(table):
    [bob] = await realm(table, "Bob")
    await bob("say", text="A wyvern lands")
    saved = await attachment(await table.gm("campaign export"))
    abroad = table.seat("abroad", table.new_server("Elsewhere")[1], manager=True)
    await abroad("campaign import", file=("campaign.json", saved))
    await bob("say", text=f"Doomed {SHOUTED}")
    assert "Doomed" in await bob("log", search="doomed")
    assert "wyvern lands" in await abroad("log", search="wyvern")
    assert NOTHING in await abroad("log", search="doomed")

    await confirm(table.gm, "campaign delete")
    assert not await is_stored(table, INDEXED)
    assert await unindexed(table) == [0]
    assert "wyvern lands" in await abroad("log", search="wyvern")


async def test_the_bot_indexes_what_is_behind_when_it_starts_and_exports_none_of_it(table):
    [bob] = await realm(table, "Bob")
    await bob("say", text="A wyvern lands")
    before = await exported(table.gm)
    assert await unindexed(table) != [0]
    await table.restart()
    await table.env.settle()
    assert await unindexed(table) == [0]
    assert await exported(table.gm) == before


async def test_emptying_the_progress_table_has_the_index_made_again(table):
    [bob] = await realm(table, "Bob")
    await bob("say", text="A wyvern lands")
    await bob("log", search="wyvern")
    await table.env.bot.database.write(0, lambda session: session.execute(text("DELETE FROM search_progress")))
    assert "wyvern lands" in await bob("log", search="wyvern")
