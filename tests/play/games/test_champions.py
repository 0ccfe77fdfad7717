"""Whatever reaches a player's PC reaches the other characters that they run."""

from bot.demo.table import as_opened
from tests.play.scenery import (
    all_that_reaches,
    confirm,
    demigods,
    from_inbox,
    in_public,
    new_thread,
    offered,
    pinged,
    private_channel,
    realm,
    successes,
)


async def with_a_champion(table):
    """Bob's player also runs Hobb, who has 5 of his 12 wounds left. The table has not seen him."""
    bob, mira = await realm(table, "Bob", "Mira")
    await table.gm("npc add", name="Hobb", stats="WS 50, wounds 12")
    await table.gm("gm set", character="Hobb", stats="wounds 5")
    await table.gm("character give", character="Hobb", player=bob.actor)
    return bob, mira


async def test_a_rest_and_healing_for_the_party_reach_a_champion_in_private(table):
    bob, mira = await with_a_champion(table)
    await table.gm("gm heal", amount=2)
    assert "Wounds 7/12" in await bob("sheet", character="Hobb")
    await table.gm("gm rest")
    assert "Wounds 12/12" in await bob("sheet", character="Hobb")
    assert "Hobb" not in await all_that_reaches(mira)
    await confirm(table.gm, "undo")
    assert "Wounds 7/12" in await bob("sheet", character="Hobb")


async def test_a_condition_for_the_party_reaches_a_champion_without_announcing_them(table):
    bob, mira = await with_a_champion(table)
    await table.gm("gm condition", name="Soaked", modifier=-10, ends="turn", announce=True)
    assert "Soaked" in await bob("sheet", character="Hobb")
    assert "Hobb" not in await all_that_reaches(mira)


async def test_a_champion_starts_a_scene_with_the_party_and_play_shows_their_turn(table):
    bob, _ = await with_a_champion(table)
    assert "With Bob, Mira and Hobb" in await table.gm("scene start", name="Ford")
    await bob.press("Bob", await bob.press("I'm done"))
    home = await bob("play")
    assert "Hobb has yet to act in Ford" in home
    assert "Hobb has yet to act" in await bob("inbox")
    await bob.press("I'm done", await bob.press("As Hobb", home))
    assert "yet to act" not in await bob("play")


async def test_a_private_scene_takes_only_the_champions_of_those_who_are_there(table):
    _, mira = await with_a_champion(table)
    thread = await new_thread(table.gm, "Cellar", private=True, members=[table.gm, mira])
    assert "With Mira." in await table.gm.at(thread)("scene start", name="Cellar")


async def test_the_form_for_a_scene_lists_a_champion_with_the_party(table):
    await with_a_champion(table)
    opened = await table.gm.press("Start a scene", await table.gm("play"))
    assert list(offered(opened, "who")) == ["Bob", "Mira", "Hobb"]
    assert "npcs" not in as_opened(opened.result.modal)
    assert "With Bob and Hobb" in await table.gm.fill(opened, name="Ford", who=["Bob", "Hobb"])


async def test_copies_that_a_player_runs_join_without_the_npc_that_they_came_from(table):
    bob, _ = await with_a_champion(table)
    await table.gm("scene start", name="Yard", who="Bob")
    await table.gm("scene add", character="Hobb", count=2)
    await confirm(table.gm, "scene end")
    assert "With Bob, Mira, Hobb 1 and Hobb 2." in await table.gm("scene start", name="Ford")
    assert "Hobb 2 has yet to act in Ford" in await bob("play")


async def test_the_partys_call_asks_a_champion_whom_the_table_knows_and_who_can_roll_it(table):
    await with_a_champion(table)
    await table.gm("gm call", what="Agility")
    assert "Hobb" not in in_public(table.channel)
    await table.gm("scene start", name="Ford")
    assert "Bob, Mira and Hobb" in await table.gm("gm call", what="Toughness")
    for rider in ("Bob", "Mira"):
        await table.gm("gm set", character=rider, stats="skill Riding 40")
    called = await table.gm("gm call", what="Riding")
    assert "Bob and Mira" in called
    assert "without that on their sheet: Hobb" in called


async def test_a_champions_fall_and_death_save_ping_their_player(table):
    bob, _ = await with_a_champion(table)
    await table.gm("scene start", name="Ford")
    before = len(pinged(table))
    await table.gm("gm damage", character="Hobb", amount=30)
    assert set(pinged(table)[before:]) == {bob.actor.id}
    before = len(pinged(table))
    table.dice.will_show(8)
    assert "Hobb lives" in await confirm(table.gm, "scene end")
    assert set(pinged(table)[before:]) == {bob.actor.id}


async def test_a_champions_player_is_sent_changes_to_the_sheet(table):
    bob, mira = await with_a_champion(table)
    own = await private_channel(table, "bob", table.gm, bob)
    await table.gm("campaign private", character="Bob", channel=own)
    await table.gm("gm rest")
    assert "Hobb rests, and is back to full wounds: 5 → 12" in in_public(own)
    assert "Hobb" not in await all_that_reaches(mira)


async def test_the_close_heals_a_champion_and_says_so_in_their_players_report(table):
    bob, mira = await with_a_champion(table)
    await table.gm("turn open")
    await confirm(table.gm, "turn close")
    assert "Hobb: Healed to Wounds 12/12." in await bob("report")
    assert "Wounds 12/12" in await bob("sheet", character="Hobb")
    assert "Hobb" not in await mira("report")


async def test_a_second_pcs_report_goes_to_their_players_private_channel(table):
    [bob] = await realm(table, "Bob")
    await bob("character create", name="Wren")
    await table.gm("character approve", character="Wren")
    own = await private_channel(table, "bob", table.gm, bob)
    await table.gm("campaign private", character="Bob", channel=own)
    await table.gm("turn open")
    await table.gm("turn report", character="Wren", text="The marsh is quiet.")
    await confirm(table.gm, "turn close")
    assert "The marsh is quiet." in in_public(own)


async def test_a_champions_player_chooses_how_they_resist(table):
    [kara] = await demigods(table, "Kara")
    await table.gm("npc add", name="Hound", stats="might 2")
    await table.gm("npc add", name="Titan", stats="might 3")
    await table.gm("character give", character="Hound", player=kara.actor)
    await table.gm("scene start", name="Gate")
    await table.gm("scene add", character="Titan")
    table.dice.will_show(*successes(2, 3))
    await table.gm("attack", character="Titan", target="Hound", using="Might")
    assert "Hound must resist Titan's attack" in await kara("inbox")
    table.dice.will_show(*successes(1, 2))
    assert "2 victories" in await kara.press("Resist with Might", await from_inbox(kara, "Resist"))
