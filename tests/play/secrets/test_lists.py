"""In any list, whatever is private is marked, and is neither first nor the default in the open."""

import pytest

from bot.demo.table import as_opened
from tests.play.scenery import new_thread, offered, realm, suggestions


async def tap(player, label):
    return await player.press(label, await player("play"))


@pytest.fixture
async def players(table):
    return await realm(table, "Bob", "Mira")


@pytest.fixture
async def thread(table, players):
    return await new_thread(table.gm, "aside", private=True, members=[table.gm, players[0]])


async def teach(gm, spell):
    await gm("spell add", name=spell, casting_value=3)
    await gm("spell grant", character="Bob", spell=spell)


async def test_a_private_spell_is_marked_and_comes_last_even_if_it_was_cast_last(table, players, thread):
    bob, _ = players
    await table.gm("gm set", character="Bob", stats="power 2")
    await teach(table.gm.at(thread), "Blight")
    only = await tap(bob, "Cast")
    assert not only.result.modal
    assert only.buttons == ["Cast Blight (private)"]

    await teach(table.gm, "Light")
    table.dice.will_show(5)
    await bob.at(thread)("cast", spell="Blight", dice=1)
    book = await tap(bob, "Cast")
    assert book.buttons == ["Cast Light", "Cast Blight (private)"]
    assert (await bob.press("Cast Blight (private)", book)).result.modal["title"] == "Bob: Blight (private)"
    assert await suggestions(bob, "cast", "spell") == ["Light", "Blight (private)"]


async def test_a_private_skill_is_marked_and_is_the_default_only_where_it_was_rolled(table, players, thread):
    bob, mira = players
    await table.gm.at(thread)("gm set", character="Bob", stats="skill Poison 45")
    await table.gm("gm set", character="Bob", stats="skill Climb 40")
    table.dice.will_show(50)
    await bob.at(thread)("roll", what="Poison")
    assert as_opened((await tap(bob.at(thread), "Roll")).result.modal) == {"what": ["Poison"]}

    with_mira = await new_thread(table.gm, "camp", private=True, members=[table.gm, bob, mira])
    for place in (table.channel, with_mira):
        opened = await tap(bob.at(place), "Roll")
        assert as_opened(opened.result.modal) == {"what": ["Weapon Skill"]}
        assert list(offered(opened, "what").items())[-2:] == [("Climb", ""), ("Poison", "Private")]


async def test_a_private_skill_is_marked_among_suggestions_and_a_calls_buttons(table, players, thread):
    bob, _ = players
    await table.gm.at(thread)("gm set", character="Bob", stats="skill Poison 45")
    table.dice.will_show(50, 50)
    await bob.at(thread)("roll", what="Poison")
    assert (await suggestions(bob, "roll", "what"))[-1] == "Poison (private)"
    assert (await suggestions(table.gm, "gm call", "what", character="Bob"))[-1] == "Poison (private)"
    # A client may send the label in place of the value.
    assert "Poison 45" in await bob.at(thread)("roll", what="Poison (private)")
    await table.gm("gm call", character="Bob")
    [pick] = (await bob("inbox")).buttons
    card = await bob.press(pick)
    assert list(offered(await bob.press(card.buttons[0], card), "using").items())[-1] == ("Poison", "Private")


@pytest.mark.parametrize("who", ["Bob", "Hobb"])
async def test_a_private_weapon_is_marked_and_last_for_a_pc_and_a_champion(table, players, thread, who):
    bob, _ = players
    await table.gm("npc add", name="Hobb", stats="WS 40")
    await table.gm("character give", character="Hobb", player=bob.actor)
    await table.gm.at(thread)("item add", name="Stiletto", kind="weapon", character=who)
    await table.gm("item add", name="Club", kind="weapon", character=who)
    assert await suggestions(bob, "attack", "using", character=who) == ["Club", "Unarmed", "Stiletto (private)"]
    assert await suggestions(bob, "item give", "item", character=who) == ["Club", "Stiletto (private)"]


async def test_a_champion_is_among_a_spells_targets_outside_a_scene(table, players):
    bob, _ = players
    await table.gm("gm set", character="Bob", stats="power 2")
    await teach(table.gm, "Light")
    await table.gm("npc add", name="Hobb", stats="WS 40")
    await table.gm("npc add", name="Spy", stats="WS 40")
    await table.gm("character give", character="Hobb", player=bob.actor)
    assert set(offered(await tap(bob, "Cast"), "target")) == {"Bob", "Mira", "Hobb"}
