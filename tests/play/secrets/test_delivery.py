"""What is private still reaches whoever needs it."""

from bot.demo.table import markdown_of
from tests.play.scenery import (
    all_that_reaches,
    confirm,
    demigods,
    entry_of,
    in_public,
    join,
    labels,
    new_thread,
    pinged,
    private_channel,
    realm,
    successes,
)


async def in_the_study(table):
    study = await private_channel(table, "study", table.gm)
    await table.gm("campaign private", channel=study)
    return table.gm.at(study)


async def test_the_tables_news_never_goes_to_a_room_that_only_the_gm_can_read(table):
    gm = table.gm.at(await private_channel(table, "study", table.gm))
    assert "No player can read this channel" in await gm("campaign create", name="The Marches", system="realm")
    await gm("turn open")
    assert "No player can read it" in await gm.press("Check", await gm("campaign show"))
    await join(table, "Bob", "WS 40")
    await gm("gm call", what="WP", reason="Stand firm")
    await confirm(gm, "turn close")
    assert all(each in in_public(table.channel) for each in ("Stand firm", "Turn 1 has ended"))


async def test_a_characters_old_player_does_not_hear_the_new_ones_answer(table):
    old, _ = await realm(table, "Bob", "Mira")
    gm, new = await in_the_study(table), table.seat("new")
    await gm("gm call", what="WP", character="Bob")
    await gm("character give", character="Bob", player=new.actor)
    table.dice.will_show(17)
    assert "17 vs 30" in await new("answer")
    assert "17 vs 30" in in_public(gm.channel)
    assert "17 vs 30" not in await all_that_reaches(old) + (await old.press("Open")).text


async def test_a_player_is_told_in_private_of_what_is_undone_brought_back_or_ends(table):
    [bob] = await realm(table, "Bob")
    gm = await in_the_study(table)
    await gm("gm condition", name="Marked", modifier=-10, ends="scene", character="Bob")
    undone = await confirm(gm, "undo")
    assert "Correction" not in in_public(table.channel)
    assert labels(bob).count("Open") == 1
    assert "has undone" in await bob.press("Open")
    await confirm(gm, "undo", entry=entry_of(undone))
    assert "has brought back" in await bob.press("Open")
    await table.gm("scene start", name="Ford")
    await confirm(table.gm, "scene end")
    assert "Bob loses Marked" in await bob.press("Open")


async def test_a_proposal_made_where_no_gm_can_read_it_is_sent_to_them(table):
    [kara] = await demigods(table, "Kara")
    alone = kara.at(await new_thread(kara, "notes", private=True))
    assert "Tier 1" not in (await alone("ability propose", name="Flight", description="I ride the gale")).buttons
    assert pinged(table)[-1] == table.gm.actor.id
    assert "Flight is Tier 1" in await table.gm.press("Tier 1", await table.gm.press("Open"))


async def test_a_call_reaches_a_player_who_is_in_the_scene_but_not_in_its_thread(table):
    _, mira = await realm(table, "Bob", "Mira")
    gm = table.gm.at(await new_thread(table.gm, "crypt", private=True))
    await gm("scene start", name="Crypt", who="Mira")
    await gm("gm call", what="WP", reason="Stand firm")
    assert "Stand firm" in await mira.press("Open")


async def test_a_standing_defense_does_not_name_a_private_ability(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    den = await private_channel(table, "den", table.gm, kara)
    await kara.at(den)("ability propose", name="Shadow Step", description="I slip away")
    await table.gm.at(den).press("Tier 1")
    await kara("ability buy", ranks="Shadow Step 1")
    await kara("defense", against="melee", using="Might + Shadow Step")
    await table.gm("npc add", name="Titan", stats="might 2")
    await table.gm("scene start", name="Temple", who="Kara, Titan")
    table.dice.will_show(*successes(1, 2), *successes(2, 5))
    assert "Might 4 + an ability 1" in await table.gm("attack", character="Titan", target="Kara", using="Might")
    assert "Shadow" not in await all_that_reaches(orin)


async def test_a_reroll_stays_under_the_first_rolls_spoiler(table):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(95, 2)
    await bob("say", text="||[[Agility]]||")
    *lines, _ = markdown_of((await bob.press("Use fate")).messages[0]).splitlines()
    assert len(lines) == 3
    assert all(line.endswith("||") for line in lines)


async def test_a_backlog_of_private_notices_shares_a_line_and_opens_a_score_at_a_time(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    table.dice.otherwise = lambda sides: 1
    for number in range(23):
        await bob("roll", what="1d6", secret=True, note=f"whisper {number}.")
    inbox = await gm("inbox")
    assert inbox.buttons == ["Open"] * 5
    assert "19 earlier private notices" in inbox
    latest = await gm.press("Open", inbox)
    assert [number for number in range(23) if f"whisper {number}." in latest] == list(range(3, 23))
    rest = await gm.press("Open more", latest)
    assert [number for number in range(23) if f"whisper {number}." in rest] == [0, 1, 2]
    assert "Open more" not in rest.buttons
    assert "Nothing waits" in await gm("inbox")
