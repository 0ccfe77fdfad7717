"""Joining a scene, leaving it early, and what takes an action in it."""

from tests.play.games.test_demigod_scenes import arena, clash
from tests.play.scenery import demigods, in_public, realm, refused, successes


async def test_whoever_is_removed_is_settled_as_at_the_end(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Orc", stats="wounds 5")
    await gm("scene start", name="Ford", who="Bob, Orc")
    await gm("gm condition", name="Soaked", modifier=-10, ends="scene", character="Bob")
    await gm("gm damage", character="Orc", amount=20)
    table.dice.will_show(7)
    assert "Orc lives" in await gm("scene remove", character="Orc")
    assert "Bob loses Soaked" in await gm("scene remove", character="Bob")
    assert "Soaked" not in await bob("sheet")


async def test_a_curse_is_settled_when_its_bearer_leaves(table):
    [kara] = await arena(table, "Kara")
    clash(table, (2, 2), (1, 1))
    await kara("attack", target="Titan", using="Eminence", goal="Doubt", kind="curse")
    assert "(curse) stays at 1/3" in await table.gm("scene remove", character="Titan")


async def test_the_round_waits_for_a_champion(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Tom", stats="WS 30")
    await gm("character give", character="Tom", player=bob.actor)
    await gm("scene start", name="Ford", who="Bob, Tom")
    assert "Bob: done" in await bob.press("Bob", await bob.press("I'm done"))
    assert "All the players" not in in_public(table.channel)
    assert "are done" not in await gm("inbox")
    assert "Tom: done" in await bob.press("Tom", await bob.press("I'm done"))
    assert "All the players" in in_public(table.channel)


async def test_the_gm_is_asked_how_an_npc_resists_as_it_joins(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await gm("npc add", name="Golem", stats="might 3, Stone Skin 4")
    await gm("scene start", name="Quarry")
    joined = await gm("scene add", character="Golem", count=2)
    assert "Might + Stone Skin" in await gm.press("Melee and ranged", joined)
    assert "Stone Skin" not in "".join(str(each.components) for each in kara.history)
    clash(table, (1, 4), (0, 7))
    assert "2/9" in await kara("attack", target="Golem 2", using="Might")


async def test_an_attack_that_cannot_score_waits_on_nobody(table):
    [kara] = await arena(table, "Kara")
    table.dice.will_show(*successes(0, 3))
    missed = await table.gm("attack", character="Titan", target="Kara", using="Might")
    assert "nothing to resist" in missed
    assert missed.buttons == []
    assert "resist" not in await kara("inbox")


async def test_changing_armor_says_what_came_off_and_takes_the_action(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("item add", name="Breastplate", kind="armor", value="3", character="Bob")
    await gm("item add", name="Helmet", kind="armor", value="1", character="Bob")
    changed = await bob("item equip", item="Helmet")
    assert "puts away Breastplate" in changed
    assert "Total armor 3 → 1" in changed
    assert "Armor 1" in await bob("sheet")

    await gm("scene start", name="Ford")
    assert "takes Bob's action" in await bob("item equip", item="Helmet", worn=False)
    assert refused(await bob("item equip", item="Breastplate"), "already acted")
