"""The operator's commands, beside a running bot."""

import json

from bot.store import tables
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from tests.process import campaigns
from tests.process.conftest import postgres_only
from tests.process.people import until
from tests.process.records import Records


async def test_list_export_import_and_erase(discord, host, records):
    gm, new_gm = discord.guild(), discord.guild()
    cellar = discord.channel(gm.place.guild_id)
    bot = await host.start()
    bob = await campaigns.realm(gm)
    await bob.does("roll", what="Agility", note="for my late aunt")
    await gm.does("turn open")
    await gm.does("scene start", name="The Hall")
    await gm.at(cellar).does("scene start", name="The Cellar")
    await bot.logs("Ready")
    await records.drained()

    campaign_id, *rest = (await host.succeeds("campaigns")).split("\t")
    assert rest == [str(gm.place.guild_id), "realm", "The Marches"]

    file = host.folder / "marches.json"
    await host.succeeds("export", campaign_id, file)
    assert json.loads(file.read_bytes()) == json.loads((await gm("campaign export")).messages[0].files[0])
    code, output = await host.turnwright("export", "The Marshes", host.folder / "other.json")
    assert code == 1
    assert "The Marches" in output

    there = new_gm.place
    imported = await host.succeeds("import", file, "--guild", there.guild_id, "--channel", there.id, "--gm", new_gm.id)
    assert "The Marches has been imported" in imported
    assert "To go on with “The Cellar”" in imported
    # Nothing has happened in Discord to wake the courier.
    await until(lambda: any("Orders for turn 1" in each.text for each in discord.posted_in(there)))
    assert "for my late aunt" in await bob.at(there)("log")

    assert await host.succeeds("erase", bob.id) == "Servers erased from: 2"
    assert not await records.rows(Member, Member.user_id == bob.id)
    for each in (gm, new_gm):
        assert "for my late aunt" not in await each("log")


@postgres_only
async def test_moving_from_sqlite_keeps_old_buttons_working(discord, host, records, database_url):
    gm, sqlite = discord.guild(), f"sqlite:///{host.folder / 'old.db'}"
    bot = await host.start(DATABASE_URL=sqlite, FACES="100=95")
    bob = await campaigns.realm(gm)
    await campaigns.give_domain(gm, "Bob")
    await gm.does("turn open")
    await gm.press("Confirm", await gm("turn close"))
    roll = await bob.does("roll", what="Agility")
    await Records(sqlite).drained()
    await bot.stop()

    assert await host.succeeds("move", database_url, DATABASE_URL=sqlite) == "Campaigns copied: 1"
    for name, model in tables.MODELS.items():
        if name != "facts":
            before, after = await Records(sqlite).rows(model), await records.rows(model)
            assert sorted(map(repr, after)) == sorted(map(repr, before))
    code, output = await host.turnwright("move", database_url, DATABASE_URL=sqlite)
    assert code == 1
    assert "already has campaigns" in output

    await host.start()
    assert (await bob.press("Use fate", roll)).entry == roll.entry + 1
    assert (await records.one(Character)).fate_ready == 2
