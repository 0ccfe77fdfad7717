import json

from tests.play.scenery import all_that_reaches, confirm, exported, in_public, new_thread, read_all, refused
from tests.play.war.field import details, lords, steady


async def test_one_player_against_another_learns_only_what_is_on_the_field(table):
    gm, (bob, mira) = table.gm, await lords(table, Bob="levy 7913; knight 41", Mira="levy 6000")
    steady(table, d10=2)
    started = await gm("battle start", name="The Feud", attackers="Bob: 7913 levy, 41 knights", defenders="Mira")
    assert started.private

    async def deploy(label="Deploy", **wings):
        return await bob.fill(
            await bob.press(label, await details(bob)), **{"left": "", "center": "", "right": ""} | wings
        )

    assert refused(await deploy(center="41 knights"), "At most a third")
    assert refused(await deploy(center="7914 levy"), "has 7,913")
    assert "Reserve: 41 knight" in await deploy(left="4567 levy", center="3346 levy")
    await bob.fill(await bob.press("By wing", await details(bob)), left="Skirmish")
    await mira.press("Charge")

    seen = await all_that_reaches(mira) + (await details(mira)).text
    assert [each for each in ("4,567", "7,913", "knight", "Skirmish (left)", "skirmish") if each in seen] == []
    for reader in (gm, bob):
        assert "kirmish" not in await read_all(reader, await reader("log"))

    assert "4,567 attackers skirmish" in await gm("battle next")
    assert "knight" not in await all_that_reaches(mira) + (await details(mira)).text + (await mira.press("Dice")).text
    await deploy("Send reserves", center="41 knights")
    assert "knight" not in await details(mira)
    await gm("battle next")
    assert "knight" in await details(mira)


async def test_a_private_battle_stays_private_through_an_export_and_an_erasure(table):
    gm, (bob, mira) = table.gm, await lords(table, Bob="levy 90", Mira="levy 9")
    steady(table)
    thread = await new_thread(gm, "aside", private=True, members=[gm, bob])
    sides = {"name": "Nightfall", "defenders": "Wolves: 60 levy"}
    assert refused(await gm.at(thread)("battle start", attackers="Mira", **sides), "can read it")
    await gm.at(thread)("battle start", attackers="Bob", **sides)
    await bob.at(thread).press("Charge")
    await gm("battle next")
    assert "Round 1 is fought" in in_public(thread)
    await bob.at(thread).press("Skirmish")
    assert "Nightfall" not in await all_that_reaches(mira)

    file = json.dumps(await exported(gm)).encode()
    _, abroad = table.new_server("Elsewhere")
    host = table.seat("host", abroad, manager=True)
    await host("campaign import", file=("export.json", file))
    assert refused(await host.press("Go on here", await host("inbox")), "private place")
    assert "Nightfall" not in in_public(abroad)
    there = host.at(await new_thread(host, "aside", private=True, members=[host]))
    assert "attackers skirmish" in await there("battle next")

    await confirm(bob, "privacy erase")
    await gm.at(thread)("battle next", to_the_end=True)
    await confirm(gm, "battle end")
    assert "Nightfall ends" in in_public(thread)
    assert "Nightfall" not in await all_that_reaches(mira)
