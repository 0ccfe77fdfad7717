import pytest

from tests.play.scenery import demigods, realm, refused


async def paste(gm, text):
    return await gm.fill(await gm("npc add"), npcs=text)


@pytest.mark.parametrize(
    "line",
    [
        "Abilities: Stone Skin 2",
        "Cultist x12: might 2",
        "Hydra: Many Heads rank 3",
        "Hydra: Many Heads (passive) 3",
        "Hydra: might 4 and Many Heads 3",
    ],
)
async def test_a_stray_word_makes_no_npc_and_the_roster_comes_back(table, line):
    await demigods(table)
    assert refused(await paste(table.gm, f"Titan: might 6\n{line}"), "Line 2", "put it in quotes", line)
    assert "Titan" not in await table.gm("npc list")


async def test_a_titled_table_gives_each_npc_their_own_abilities(table):
    await demigods(table)
    rows = "# The Temple\n\n| Name | Might | Abilities |\n|-|-|-|\n| **Titan** | 6 | Stone Skin 2, Flight 1 |"
    assert "Titan is ready, as an enemy: Might 6, Stone Skin rank 2, Flight rank 1." in await paste(table.gm, rows)
    assert "Temple" not in await table.gm("npc list")


async def test_quotes_force_the_name_of_an_npc_and_an_ability(table):
    await demigods(table)
    made = await paste(table.gm, '"Titan (awake)": "Fire and Ice" 2')
    assert "Titan (awake) is ready, as an enemy: Fire and Ice rank 2." in made


async def test_a_weapon_keeps_only_its_name(table):
    await realm(table)
    assert refused(await paste(table.gm, "Ogre: WS 40, weapon Club armor 2"), "Line 1", "“Club armor”")
    assert "Sword and board (SB+1" in await paste(table.gm, 'Ogre: WS 40, weapon "Sword and board" SB+1')
