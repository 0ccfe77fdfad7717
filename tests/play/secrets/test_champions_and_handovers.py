"""Where champions, handovers and groups meet what is private."""

from tests.play.scenery import confirm, demigods, in_public, new_thread, pinged, realm


async def with_squire(table):
    """Bob runs Squire, whom the table has seen in a scene. Only Bob and the GM are in the cellar."""
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("npc add", name="Squire", stats="WS 40, wounds 9", ally=True)
    await gm("character give", character="Squire", player=bob.actor)
    await gm("scene start", name="Feast")
    await confirm(gm, "scene end")
    return gm, bob, mira, gm.at(await new_thread(gm, "cellar", True, [bob]))


async def test_a_sealed_stance_does_not_reach_the_enemy_commander(table):
    gm, bob, mira, _ = await with_squire(table)
    await gm("gm apply", effects="Bob: population 500; levy 60\nMira: population 500; levy 60")
    await gm("battle start", name="Ford", attackers="Bob", defenders="Mira; Squire: 10 levy")
    await mira.press("Charge")
    details = await bob.press("Details")
    assert "Squire 10/10" in details
    assert "Mira 60/60" not in details


async def test_a_champions_shared_sheet_keeps_private_wounds(table):
    _, bob, mira, cellar = await with_squire(table)
    await cellar("gm set", character="Squire", stats="WS 77, wounds 20/20")
    await cellar("gm damage", character="Squire", amount=8)
    assert "Squire" not in await mira("party")
    assert "9/9" in await confirm(bob, "sheet", character="Squire", share=True)


async def test_a_champions_private_condition_leaves_no_trace_at_the_table(table):
    *_, cellar = await with_squire(table)
    before = in_public(table.channel)
    await cellar("gm condition", name="Vampirism", modifier=10, ends="never", character="Squire")
    assert in_public(table.channel) == before
    assert "Squire gains Vampirism" in in_public(cellar.channel)


async def test_a_former_player_cannot_rewrite_the_characters_post(table):
    bob, mira = await realm(table, "Bob", "Mira")
    await bob("say", text="Good morning")
    await table.gm("character give", character="Bob", player=mira.actor)
    await bob("say", text="I am a traitor", edit=True)
    assert "Good morning" in in_public(table.channel)
    assert "I am a traitor" not in in_public(table.channel)


async def test_a_champion_in_an_open_scene_shares_the_partys_condition_in_the_open(table):
    gm, *_ = await with_squire(table)
    await gm("scene start", name="Storm")
    await gm("gm condition", name="Wet", modifier=-10, ends="never")
    await gm("gm call", what="WS")
    assert "Weapon Skill 40 − 10 (Wet)" in in_public(table.channel)
    assert "Squire gains Wet" in in_public(table.channel)


async def test_a_rest_for_the_party_brings_no_ping_for_a_champion(table):
    gm, bob, *_ = await with_squire(table)
    before = len(pinged(table))
    await gm("gm rest")
    assert pinged(table)[before:] == []
    assert "news of Squire" in await bob("inbox")


async def test_an_edit_does_not_show_a_kept_roll_as_raw_brackets(table):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(3)
    await bob("say", text="Bob speks [[1d6]]")
    await bob("say", text="Bob speaks [[1d6]]", edit=True)
    assert "Bob speaks 🎲 1d6" in in_public(table.channel)


async def test_a_hidden_groups_attack_pings_its_target_once(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await gm("npc add", name="Cultist", stats="might 1", hidden=True)
    await gm("scene start", name="Temple")
    await gm("scene add", character="Cultist", count=3)
    before = len(pinged(table))
    table.dice.will_show(8, 8, 8)
    await gm("attack", character="Cultist", target="Kara", using="Might", goal="Drag down")
    assert pinged(table)[before:] == [kara.actor.id]


async def test_the_erase_preview_names_the_words_of_runes(table):
    [bob] = await realm(table, "Bob")
    assert "rune" in (await bob("privacy erase")).text
