"""Features that cross each other in an order that nobody planned."""

from tests.play.games.test_realm_magic import wizards
from tests.play.scenery import (
    attachment,
    confirm,
    demigods,
    entry_of,
    in_public,
    latest,
    new_thread,
    pinged,
    private_channel,
    read_all,
    realm,
    refused,
    successes,
    suggestions,
)


async def test_a_character_takes_their_orders_to_a_new_player(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm, eve = table.gm, table.seat("eve")
    await gm("turn open")
    await bob("orders", both="Dig")
    await mira("orders", first="Pray")
    assert refused(await gm("character give", character="Bob", player=mira.actor), "two actions")
    await gm("character give", character="Bob", player=eve.actor)
    assert "Nothing waits" in await eve("inbox")
    await eve("orders", first="Fill it in")
    assert "order 1 of 2" in await gm("turn resolve")


async def test_healing_the_party_leaves_the_dying_to_choose(table):
    [bob] = await realm(table, "Bob")
    await table.gm("gm set", character="Bob", stats="wounds 0")
    table.dice.will_show(10)
    await table.gm("gm damage", character="Bob", amount=9)
    assert "left to choose" in await table.gm("gm heal")
    await bob.press("Confirm", await bob.press("Accept death"))
    assert "Make your character" in await bob("help")


async def test_fate_is_not_wasted_on_a_spell_that_was_dispelled(table):
    mira, _ = await wizards(table)
    table.dice.will_show(9, 8, 5, 10, 9)
    cast = await mira("cast", spell="Bolt", dice=2, target="Witch")
    await table.gm("dispel", dice=2, character="Witch")
    assert refused(await mira.press("Use fate", cast), "taken back")
    assert "Fate 3/3" in await mira("sheet")


async def test_fate_after_the_outcome_puts_the_order_back_in_the_queue(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("turn open")
    await bob("orders", first="Lift the gate")
    card = await gm.fill(await gm.press("Call a roll", await gm("turn resolve")), what="Strength")
    table.dice.will_show(90, 5)
    await bob("answer")
    assert "secret roll" not in await gm("inbox")
    await gm.fill(await gm.press("Outcome", card), outcome="It will not budge")
    await bob("fate use")
    assert "Unresolved orders from Bob" in await gm("turn close")
    assert "It will not budge" in await gm("turn resolve")


async def test_undoing_a_close_sets_aside_the_next_months_tax_and_orders_and_says_so(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("domain set", character="Bob", stats="population 500, resources 1000")
    await gm("turn open")
    closed = await confirm(gm, "turn close")
    await bob("domain tax", rate=40)
    await bob("orders", first="A secret errand")
    preview = await gm("undo", entry=entry_of(closed))
    assert "This reopens turn 1" in preview
    assert "~~Turn 1 has ended~~" in await gm.press("Confirm", preview)
    assert "errand" not in in_public(table.channel)
    assert "Net +5,500" in await gm("turn close")
    await gm.press("Confirm")
    assert "A secret errand" in await gm("turn resolve")


async def test_a_campaign_set_up_in_the_gms_room_moves_to_the_table(table):
    backstage = await private_channel(table, "backstage", table.gm)
    gm, ben = table.gm.at(backstage), table.seat("ben")
    await gm("campaign create", name="The Marches", system="realm")
    await gm("turn open")
    await gm("campaign private", channel=backstage)
    await ben("character create", name="Bob")
    await confirm(gm, "turn close")
    assert "Turn 1 has ended" in in_public(table.channel)

    court = table.guild.create_text_channel("court")
    await table.gm.at(court)("turn open")
    await confirm(gm, "turn close")
    assert "Turn 2 has ended" in in_public(court)


async def test_a_channel_that_another_player_can_read_is_not_bound(table):
    bob, _ = await realm(table, "Bob", "Mira")
    study = await private_channel(table, "study", table.gm, bob)
    assert refused(await table.gm("campaign private", channel=study, character="Mira"), "Another player can read")
    assert refused(await table.gm("campaign private", channel=study), "Another player can read")
    await table.gm("campaign private", channel=study, character="Bob")
    assert f"Bob's channel <#{study.id}>" in await bob("campaign show")


async def test_a_scene_in_a_private_thread_is_only_for_those_who_were_in_it(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    thread = await new_thread(table.gm, "alley", private=True, members=[kara])
    gm, inside = table.gm.at(thread), kara.at(thread)
    await gm("npc add", name="Assassin", stats="agility 2")
    assert "This place is private" in await gm("scene start", name="A meeting", who="Kara, Assassin")
    table.dice.will_show(*successes(2, 4), *successes(1, 2))
    assert not (await inside("attack", target="Assassin", using="Might", goal="Unmask him")).private
    assert await suggestions(orin, "gm set", "character", "ass") == []
    await confirm(gm, "scene end")

    assert "Unmask him" in await read_all(kara, await kara("log"))
    elsewhere = await read_all(orin, await orin("log")) + in_public(table.channel)
    elsewhere += (await attachment(await orin("campaign chronicle", edition="player"))).decode()
    assert not any(secret in elsewhere for secret in ("Assassin", "A meeting", "Unmask"))


async def test_typing_the_called_roll_answers_it_and_a_champion_is_found(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("gm call", what="Agility", bonuses="rope +10")
    table.dice.will_show(35, 35, 90)
    assert "35 vs 40" in await bob("roll", what="ag")
    assert "Nothing waits" in await bob("inbox")

    await gm("npc add", name="Hugo", stats="S 50")
    await gm("character give", character="Hugo", player=bob.actor)
    await gm("gm call", what="S", character="Hugo")
    assert "Hugo: Success" in await bob("answer")
    await gm("npc add", name="Wolf", stats="S 20")
    await gm("scene start", name="Woods", who="Hugo, Wolf")
    assert "Hugo misses Wolf" in await bob("attack", target="Wolf", using="unarmed")


async def test_a_mob_is_resisted_with_one_tap(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await gm("npc add", name="Imp", stats="might 1")
    await gm("scene start", name="Pit")
    await gm("scene add", character="Imp", count=3)
    table.dice.will_show(8, 8, 8)
    await gm("attack", character="Imp", target="Kara", using="Might")
    assert pinged(table)[-1] == kara.actor.id
    table.dice.will_show(*successes(1, 4) * 3)
    assert "3/6" in await kara.press("Kara: resist all 3")
    assert refused(await kara.press("Kara: resist all 3"), "No attack waits")


async def test_a_smith_who_goes_to_the_forge_is_seen_to_leave_the_scene(table):
    [dorn] = await realm(table, "Dorn")
    gm = table.gm
    await gm("gm set", character="Dorn", stats="rune lore 1")
    assert "Longbow (3, ranged)" in await gm("item add", name="Longbow", kind="weapon", character="Dorn")
    await gm("turn open")
    await gm("scene start", name="Feast")
    assert (await dorn("rune inscribe", item="Longbow", word="Wind")).private
    assert "Wind" not in latest(gm, "leaves the scene")


async def test_the_gm_sees_every_domain_and_may_write_roles_in_the_plural(table):
    await realm(table, "Bob", "Mira")
    gm = table.gm
    for name in ("Bob", "Mira"):
        await gm("domain set", character=name, stats="population 500, resources 1000")
    for role in ("levies", "Archers", "men-at-arms"):
        await gm("domain staff", character="Mira", role=role, count=1)
    every = await gm("domain show")
    assert "Net +5,500" in every
    assert "Net +4,990" in every
    assert "1 × man-at-arms: −360" in await gm.press("Show", every)


async def test_a_post_in_an_archived_thread_is_sent_again_when_it_cannot_be_edited(table):
    [kara] = await demigods(table, "Kara")
    await kara("say", text="Before")
    table.env.inject_error("PATCH", "/webhooks/*/messages/[0-9]*", status=400, code=50083)
    await kara("say", text="After", edit=True)
    assert [each.content for each in table.channel.history() if each.content] == ["After"]


async def test_what_the_gm_does_in_a_private_scene_stays_there(table):
    mira, bob = await wizards(table, scene=False)
    thread = await new_thread(table.gm, "crypt", private=True, members=[bob])
    gm = table.gm.at(thread)
    await gm("spell add", name="Fog", casting_value=5, lasting=True)
    await gm("spell grant", character="Witch", spell="Fog")
    await gm("scene start", name="Crypt", who="Bob, Witch")
    await gm("gm call", what="WP", character="Bob", reason="Resist her whisper")
    table.dice.will_show(12, 9)
    assert not (await bob.at(thread).press("Roll")).private
    await gm("gm condition", name="Bewitched", modifier=-10, ends="scene", character="Bob")
    await gm("cast", spell="Fog", dice=1, character="Witch")

    assert all(phrase in in_public(thread) for phrase in ("whisper", "12 vs 30", "Bewitched"))
    elsewhere = in_public(table.channel) + await read_all(mira, await mira("log"))
    assert not any(phrase in elsewhere for phrase in ("whisper", "12 vs 30", "Bewitched"))
    assert await suggestions(mira, "dispel", "spell") == []
    assert refused(await mira("dispel", dice=1), "no enemy spell")
