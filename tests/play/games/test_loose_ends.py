"""What a fight leaves open is settled, and whoever it concerns is told."""

from tests.play.games.test_realm_fights import dave_hits, skirmish
from tests.play.games.test_spell_effects import cast, dispel, spellbook
from tests.play.scenery import (
    all_that_reaches,
    confirm,
    from_inbox,
    in_public,
    labels,
    new_thread,
    pinged,
    private_channel,
    realm,
    refused,
)


async def bob_is_dying(table):
    [bob] = await skirmish(table, "Bob")
    await table.gm("gm set", character="Bob", stats="wounds 0")
    await dave_hits(table, "Bob", 6, 9)
    return bob


async def gm_channel(table):
    channel = await private_channel(table, "gms", table.gm)
    await table.gm("campaign private", channel=channel)
    return channel


async def test_a_death_can_be_settled_from_the_preview_of_a_scenes_end(table):
    bob = await bob_is_dying(table)
    preview = await table.gm("scene end")
    assert preview.buttons == ["Confirm", "Death saves", "Use fate", "Burn fate", "Accept death"]
    await table.gm.press("Burn fate", preview)
    assert "Bob wakes with 1 wound" in await confirm(table.gm, "scene end")
    assert "Wounds 1/14 · Fate 2/2" in await bob("sheet")


async def test_a_scenes_end_waits_for_the_dying_and_asks_them_again(table):
    bob = await bob_is_dying(table)
    before = len(pinged(table))
    assert "has not ended" in await confirm(table.gm, "scene end")
    assert set(pinged(table)[before:]) == {bob.actor.id}
    assert "Wounds 0/14 · Fate 3/3" in await bob("sheet")
    await bob.press("Burn fate")
    assert "Bob wakes with 1 wound" in await confirm(table.gm, "scene end")
    assert "Wounds 1/14 · Fate 2/2" in await bob("sheet")


async def test_someone_whom_fate_fells_after_the_scene_rolls_their_death_save(table):
    [bob] = await skirmish(table, "Bob", stats="T 10, wounds 2")
    table.dice.will_show(90)
    await bob("attack", target="Dave", using="Sword")
    await confirm(table.gm, "scene end")
    await bob("fate use")
    table.dice.will_show(10, 9, 2)
    await table.gm.press("Grant")
    assert "Dave dies · death save 2 vs 5" in in_public(table.channel)
    await confirm(table.gm, "undo")
    assert "Wounds 2/2" in await table.gm("sheet", character="Dave")


async def test_a_change_to_armor_shows_the_sheets_total(table):
    mira, bob = await spellbook(table, Ward="armor +2")
    await table.gm("item add", name="Mail", kind="armor", value="3", character="Bob")
    assert "Bob: Armor 3 → 5" in await cast(mira, "Ward", target="Bob")
    assert "Armor 5" in await bob("sheet")
    assert "Bob: Armor 5 → 3" in await dispel(table.gm, character="Witch")
    assert "Armor 3 → 4" in await table.gm("gm set", character="Bob", stats="armor +1")
    assert "4 → 6" in await table.gm("gm apply", effects="Bob: armor +2")


async def test_armor_that_was_given_in_private_is_left_out_of_a_public_total(table):
    mira, bob = await spellbook(table, scene=False, Ward="armor +2")
    aside = table.gm.at(await new_thread(table.gm, "Aside", private=True, members=[table.gm, bob]))
    await aside("item add", name="Mithril", kind="armor", value="4", character="Bob")
    assert "Bob: Armor 0 → 2" in await cast(mira, "Ward", target="Bob")
    assert "Armor 6 → 7" in await aside("gm set", character="Bob", stats="armor +1")


async def test_the_gm_is_told_when_a_player_dispels_an_npcs_spell(table):
    mira, _ = await spellbook(table, Ward="armor +2")
    gms = await gm_channel(table)
    await cast(table.gm, "Ward", character="Witch")
    table.dice.will_show(2)
    await mira("dispel", dice=1)
    assert "dispelled" not in in_public(gms)
    table.dice.will_show(9)
    await mira("fate use")
    assert "Mira has dispelled Ward by Witch." in in_public(gms)


async def test_a_player_learns_that_their_spell_was_dispelled_in_private_but_not_by_whom(table):
    mira, bob = await spellbook(table, scene=False, Ward="armor +2")
    await table.gm("gm set", character="Bob", stats="power 1")
    await cast(mira, "Ward")
    aside = await new_thread(table.gm, "Aside", private=True, members=[table.gm, bob])
    await dispel(bob.at(aside), spell="Ward")
    news = await from_inbox(mira, "Open")
    assert "Ward by Mira has been dispelled." in news
    assert "Bob" not in news


async def test_the_gm_is_told_of_a_condition_that_a_secret_opposed_roll_used_up(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gms = await gm_channel(table)
    await table.gm("gm condition", character="Mira", name="Alert", modifier=10, ends="check")
    table.dice.will_show(20, 80)
    rolled = await bob("roll", what="Agility", against="Mira", secret=True)
    assert "used up" not in rolled
    assert "Mira has used up Alert against Bob's private roll. Their player has not been told." in in_public(gms)
    assert "Alert" not in await mira("sheet")
    assert "Bob's private roll" not in await all_that_reaches(mira)


async def test_a_sheet_that_is_sent_back_can_be_changed_from_its_notice(table):
    await realm(table)
    ann = table.seat("ann")
    await ann("character create", name="Ann", stats="WS 90")
    await table.gm.fill(await table.gm.press("Send back"), note="Too strong")
    assert "The GM sends Ann's sheet back\nToo strong" in in_public(table.channel)
    assert labels(ann)[-5:] == ["Edit stats", "Roll stats", "Add gear", "Sheet", "Send to the GM"]
    await ann.fill(await ann.press("Edit stats"), typed="WS 40")
    assert "Review Ann's sheet" in await table.gm("inbox")


async def test_a_sheet_whose_stats_stay_goes_back_to_the_gm_once(table):
    await realm(table)
    ann = table.seat("ann")
    await ann("character create", name="Ann", stats="WS 40")
    await table.gm.fill(await table.gm.press("Send back"), note="Bring a sword")
    card = await from_inbox(ann, "Change it")
    assert "Ann's sheet goes back to the GM" in await ann.press("Send to the GM", card)
    assert "Review Ann's sheet" in await table.gm("inbox")
    assert refused(await ann.press("Send to the GM", card), "not waiting for changes")
