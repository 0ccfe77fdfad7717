"""A spell as a month's order, and one that is cast in secret."""

from tests.play.house.pages import report
from tests.play.scenery import all_that_reaches, confirm, realm, refused


async def wizard(table):
    bob, eve = await realm(table, "Bob", "Eve")
    await table.gm("gm set", character="Bob", stats="power 3, wounds 2")
    await table.gm("spell add", name="Mend", casting_value=7, does="wounds +4")
    await table.gm("gm apply", effects="Bob: spell Mend")
    await table.gm("turn open")
    return bob, eve


async def test_the_gm_casts_for_an_order_with_its_curse_and_fate_can_change_it(table):
    bob, eve = await wizard(table)
    gm = table.gm
    await bob("orders", first="Mend the old king")
    card = await gm("turn resolve")
    assert "Spells: Mend" in card
    assert refused(await gm.fill(await gm.press("Roll for them", card), what="Cast: Mend"), "how many dice")
    table.dice.will_show(2, 2)
    card = await gm.fill(await gm.press("Roll for them", card), what="Cast: Mend", dice="2 dice")
    assert "→ Mend: fails on 2 dice, with the Curse of the Magi (double)" in card
    await gm.fill(await gm.press("Rule on it", card), ruling="Hair turns white.", effects="Fel -2")
    await gm.fill(await gm.press("Outcome", card), outcome="He lingers.")

    table.dice.will_show(50, 9, 3)
    await bob("roll", what="WS")
    await bob.press("Use fate", await bob.press("Open", await bob("inbox"), 0), 0)
    assert "→ Mend: works on 2 dice\n" in await gm("turn resolve")
    assert "Wounds 2/14" in await bob("play")
    await confirm(gm, "turn close")
    assert "Mend: works" in await report(bob)
    heard = await all_that_reaches(eve)
    assert "Mend" not in heard
    assert "Curse" not in heard


async def test_a_secret_spell_reaches_only_its_wizard_and_the_gms(table):
    bob, eve = await wizard(table)
    assert refused(await bob("cast", spell="Mend", dice="2", target="Eve", secret=True), "Cast it openly")
    table.dice.will_show(4, 4)
    cast = await bob("cast", spell="Mend", dice="2", secret=True)
    assert cast.private
    assert "Wounds 6/14" in await bob("play")
    assert "Curse of the Magi" in await table.gm("inbox")
    assert "Mend" not in await all_that_reaches(eve)
    await table.gm("scene start", name="Ambush")
    assert refused(await bob("cast", spell="Mend", dice="1", secret=True), "in a scene")
