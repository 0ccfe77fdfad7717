"""Forms and posts as people fill them in on their first evening, and replies that say only what is so."""

import pytest

from tests.play.house.pages import custom, report, resolve
from tests.play.scenery import confirm, demigods, entry_of, from_home, realm, refused, successes
from tests.play.story.stage import ambush, replies_to, temple

KINGDOM = """
Numbers
Unrest

Actions: 2
Hold a feast: Unrest -2

After orders
roll Fortune

Roll Fortune: 2d6
7 or more: "A fat season"
6 or less: "A lean season"
"""


@pytest.mark.parametrize(("game", "slip"), [(demigods, "agilty 3"), (realm, "tough 42")])
async def test_a_slip_in_the_stats_does_not_make_the_new_name_seem_taken(table, game, slip):
    await game(table)
    ana = table.seat("Ana")
    wrong = await ana.fill(await ana.press("Make a character"), name="kara", typed=slip)
    assert refused(wrong, "Did you mean")
    assert "already a character" not in wrong
    await ana.fill(await ana.press("Try again", wrong), typed="")
    assert "kara" in await ana("sheet")


@pytest.mark.parametrize("filler", ["no", "N/A", "-", "–", "None."])
async def test_a_box_that_is_only_filled_makes_no_order_and_no_champion(table, filler):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    sent = await bob.fill(await bob("orders"), first="Dig", second=filler, champion=filler, both=filler)
    assert "First action: Dig\nOne action is unspent" in sent
    assert "Both actions: Mine" in await bob.fill(await bob("orders"), first=filler, both="Mine", champion=filler)
    assert "Second action: Scout" in await bob("orders", second="Scout", champion=filler)


async def test_nothing_is_still_an_order_by_itself_and_nobody_can_be_a_champions_name(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("turn open")
    assert "First action: nothing" in await bob.fill(await bob("orders"), first="nothing", champion="me")
    await gm("npc add", name="Nobody", stats="WS 60")
    await gm("character give", character="Nobody", player=bob.actor)
    assert "by Nobody: Sail" in await bob.fill(await bob("orders"), second="Sail", champion="nobody")


async def test_an_event_is_answered_in_person_if_the_champion_is_no(table):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    await table.gm("gm event", text="Refugees are at the gate.", choices="Let them in | Shut it")
    await bob.press("Open")
    assert "Answer: I hide" in await bob.fill(await bob.press("Something else"), text="I hide", champion="no")


async def test_an_outcome_may_change_nothing_and_a_change_among_its_words_is_pointed_out(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("turn open")
    await bob("orders", first="Dig", second="Rest")
    in_the_words = await resolve(gm, 1, outcome="You strike iron. treasury -1,300 for picks")
    assert "“treasury -1,300” is only words in the report" in in_the_words
    quiet = await resolve(gm, 2, outcome="You sleep 8-9 hours - 2 more than usual.", effects="nothing")
    assert "is resolved" in quiet
    assert "only words" not in quiet
    assert "only words" not in await gm.fill(
        await gm.press("Outcome", await gm.press("Back", in_the_words)), effects="treasury +5"
    )
    assert refused(await gm("gm apply", character="Bob", effects="nothing"))


async def test_an_order_that_is_nearly_a_pick_says_that_it_is_not_one(table):
    [ana] = await custom(table, KINGDOM, Ana="Unrest 3")
    sent = await ana.fill(await ana("orders"), first="hold feast", second="spy on otto")
    assert "“hold feast” is not on the menu, so the GM rules on it. If you meant Hold a feast" in sent
    assert "“spy on otto”" not in sent
    assert "not on the menu" not in await ana("orders", first="hold a feast")


async def test_a_reports_working_says_how_many_dice_were_rolled(table):
    [ana] = await custom(table, KINGDOM, Ana="Unrest 3")
    table.dice.will_show(6, 5)
    await confirm(table.gm, "turn close")
    assert "Fortune: 11\n2d6 (6 5)" in await report(ana)


async def test_a_post_attacks_the_only_foe_whose_name_it_shortens(table):
    [kara] = await demigods(table, "Kara O’Neil")
    gm = table.gm
    await gm.fill(await gm("npc add"), npcs="Cave Troll: might 1\nRed Guard: might 1\nOld Guard: might 1")
    await gm("npc add", name="Storm Giant", stats="might 1")
    await gm("scene start", name="The Bridge", who="Kara O’Neil, Cave Troll, Red Guard, Old Guard")
    await gm("story")
    for unclear in ("guard", "giant", "kara", "trol"):
        assert refused(await kara("say", text=f"[[attack {unclear}]]"), f"no character called “{unclear}”")
    assert refused(await gm("say", text="Red Guard: [[attack troll]]"), "Did you mean Cave Troll?")
    table.dice.will_show(*successes(1, 4), 2)
    assert "to Cave Troll's" in replies_to(kara, await kara.write("[[attack the troll]]"))
    table.dice.will_show(8)
    await gm.write("Red Guard: Halt! [[attack kara]]")
    assert "must resist Red Guard's attack" in await kara("play")


async def test_a_champions_move_under_half_their_name_does_not_fall_to_the_pc(table):
    bob, _ = await ambush(table)
    await table.gm("npc add", name="Sir Hobb", stats="WS 60")
    await table.gm("character give", character="Sir Hobb", player=bob.actor)
    assert refused(await bob("say", text="Hobb: Have at you! [[attack Ogre]]"), "Did you mean Sir Hobb?")
    table.dice.will_show(4)
    assert "Bob: 4" in replies_to(bob, await bob.write("Hobb: [[d6]]"))


async def test_why_names_each_action_as_it_was_read_and_which_one_was_refused(table):
    bob, _ = await ambush(table)
    await bob.write("[[done]] and [[hit Ogre]]")
    why = await bob.press("Why?")
    assert "Action 2, if all before it in the post were made: Bob has already acted" in why
    assert why.buttons == ["2. Attack"]
    assert "or attack, cast, dispel or done." in why


async def test_a_misspelled_verb_is_named_among_the_games_own(table):
    kara, _ = await temple(table)
    await kara.write("[[atack Titan]]")
    why = await kara.press("Why?")
    assert "There is no action called “atack”. Did you mean attack?" in why
    assert "or attack, resist or done." in why
    assert "[[attack Ogre]]" in await table.gm("story")


async def test_a_game_with_no_fights_suggests_none(table):
    [ana] = await custom(table, KINGDOM, Ana="Unrest 3")
    notice = await from_home(table.gm, "Keep the story")
    assert "[[2d6]]" in notice
    assert "attack" not in notice
    await ana.write("[[Unrst]]")
    assert "Brackets hold dice or something on your sheet." in await ana.press("Why?")


async def test_an_opened_notice_says_where_the_log_has_it(table):
    [bob] = await realm(table, "Bob")
    applied = await table.gm("gm apply", character="Bob", effects="treasury +50")
    assert f"This comes from entry #{entry_of(applied)} in /log." in await bob.press("Open")
