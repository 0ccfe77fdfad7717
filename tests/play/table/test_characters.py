import pytest

from tests.play.scenery import demigods, latest, realm, refused, suggestions


@pytest.mark.parametrize(
    "stats", ["might 4, wits 3", "MIG: 4; wits=3", "- **Might** 4\n- Wits (WIT): 3\n", "WITS 3 might 4"]
)
async def test_stats_as_people_type_them(table, stats):
    await demigods(table)
    assert "Agility 1, Eminence 1, Might 4, Wits 3" in await table.seat("ana")(
        "character create", name="Kara", stats=stats
    )


@pytest.mark.parametrize(
    ("stats", "why"),
    [
        ("might 6", "from 1 to 5"),
        ("might 5, wits 5, agility 2", "9 attribute points"),
        ("mihgt 4", "Did you mean Might?"),
        ("might 4, level 3", "Only the GM sets Level"),
        ("might", "needs one whole number"),
        ("might 4, mig 2", "given twice"),
    ],
)
async def test_a_bad_sheet_is_refused_and_makes_nobody(table, stats, why):
    await demigods(table)
    ana = table.seat("ana")
    assert refused(await ana("character create", name="Kara", stats=stats), why)
    assert "Nobody has a character yet" in await ana("party")


async def test_a_draft_is_edited_frozen_by_play_sent_back_and_approved(table):
    await demigods(table)
    gm, ana = table.gm, table.seat("ana")
    welcome = await ana("character create", name="Kara")
    await ana.fill(await ana.press("Edit stats", welcome), typed="Might 5\nWits 2")
    stale = await gm.press("Approve", welcome)
    assert "was not approved" in stale
    assert "Might 5" in stale
    assert "Kara (draft)" in await ana("sheet")

    await gm("turn open")
    await ana("orders", first="Hunt")
    assert refused(await ana("character edit", stats="might 2"), "frozen")
    assert "frozen until you do" in await gm("inbox")
    await gm.fill(await gm.press("Send back", stale), note="Too strong")
    assert "Too strong" in await ana("inbox")
    assert "Review" not in (await gm("inbox")).buttons

    await ana("character edit", stats="might 4", name="Kara the Bold")
    assert "Too strong" not in await ana("inbox")
    assert refused(await ana.press("Approve"), "Only a GM")
    await gm.press("Approve", await gm.press("Review", await gm("inbox")))
    assert "has approved Kara the Bold" in latest(ana, "has approved")
    assert refused(await ana("character edit", stats="might 3"), "only the GM")
    assert "Wits 2 → 3" in await ana("character edit", stats="wits 3")


async def test_a_second_character_waits_and_then_can_be_switched_to(table):
    [ana] = await realm(table, "Bob")
    await ana("character create", name="Heir")
    assert refused(await ana("roll", what="Agility", character="Heir"), "once the GM approves")
    await table.gm("character approve", character="Heir")
    assert "Bob" in await ana("sheet")
    await ana("character switch", character="heir")
    assert "Heir" in await ana("sheet")
    await ana("character retire", character="Heir")
    assert "Bob" in await ana("sheet")
    assert refused(await ana("roll", what="Agility", character="Heir"), "retired")
    assert "returns" in await table.gm("character retire", character="Heir", back=True)


async def test_a_character_outlasts_their_player_and_is_handed_on(table):
    ana, ben = await realm(table, "Bob", "Mira")
    assert refused(await ben("sheet", character="Bob"), "not your character")
    assert not (await ana("sheet", share=True)).private
    table.guild.remove_member(ana.actor)
    assert "Bob" in await suggestions(table.gm, "character give", "character")
    await table.gm("character give", character="Bob", player=ben.actor)
    assert "Wounds 14/14" in await ben("sheet", character="Bob")


async def test_realm_stats_are_rolled_once_in_public(table):
    await realm(table)
    ana = table.seat("ana")
    welcome = await ana("character create", name="Bob")
    table.dice.will_show(*[5, 5] * 2, 4, 10, 10, 10, *[1, 1] * 4)
    rolled = await ana.press("Roll stats", welcome)
    assert not rolled.private
    assert "Strength 34 · 20 + 4 + 10" in rolled
    sheet = await ana("sheet")
    for phrase in ("Strength 34 (SB 3)", "Toughness 40 (TB 4)", "Wounds 14/14", "Fate 3/3"):
        assert phrase in sheet
    assert refused(await ana.press("Roll stats", welcome), "only once")
    assert refused(await ana("character edit", stats="S 90"), "were rolled")


async def test_the_gm_sets_any_number_and_players_do_not(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    assert refused(await bob("gm set", character="Bob", stats="power 4"), "Only a GM")
    assert refused(await table.seat("new")("character create", name="Wiz", stats="power 2"), "Only the GM sets Power")
    await gm(
        "gm set", character="bob", stats="T 55, max wounds 17, wounds 9, power 3, rune lore 1, fate 2, skill Climb 45"
    )
    sheet = await bob("sheet")
    for phrase in ("Wounds 9/17", "Fate 2/3", "Power 3", "Rune Lore 1", "Climb 45"):
        assert phrase in sheet
    assert refused(await gm("gm set", character="Bob", stats="power 1, toughnes 40"), "Did you mean Toughness?")
    assert refused(await gm("gm set", character="Bob", stats="wounds 30"), "max wounds")
    assert "Power 3" in await bob("sheet")


async def test_an_npc_in_no_scene_appears_nowhere_and_does_not_block_a_name(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    assert (await gm("npc add", name="Traitor", stats="level 2, wits 5, Lies 3")).private
    table.dice.will_show(*[7] * 8)
    assert (await gm("roll", what="Wits + Lies", character="Traitor")).private
    assert "Traitor" not in await kara("log")
    assert "Traitor" not in await kara("party")
    assert await suggestions(kara, "gm set", "character", "tra") == []
    assert (await kara("sheet", character="Traitor")).text.replace("Traitor", "Nobody") == (
        await kara("sheet", character="Nobody")
    ).text

    await table.seat("ben")("character create", name="Traitor")
    assert "Lies 3" in await gm("sheet", character="Traitor (NPC)")
    assert "Level 2" in await gm("npc list")
    assert refused(await gm("npc add", name="Ogre", stats="mihgt 4"), "Did you mean Might?")


async def test_names_stay_text(table):
    await demigods(table)
    name = "@everyone `x` [a](b) \\"
    welcome = await table.seat("ana")("character create", name=name)
    assert f"{name} joins" in welcome
    assert not any(message.mention_everyone for message in table.channel.history())
