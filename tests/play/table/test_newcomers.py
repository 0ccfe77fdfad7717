"""What someone types who has read only the README."""

import pytest

from bot.demo.table import boxes_of
from tests.play.house.pages import custom, numbers, write
from tests.play.scenery import confirm, demigods, realm, refused, successes
from tests.play.story.stage import ambush, replies_to, temple

ARMIES = "Numbers\nSoldiers, Spy, Unrest\nUpkept = Soldiers / 2\n\nHoldings\nBarracks: soldier +2"


async def paste(gm, text):
    return await gm.fill(await gm("npc add"), npcs=text)


async def test_an_npc_needs_no_colon_where_its_name_plainly_ends(table):
    await realm(table)
    made = await paste(
        table.gm,
        "Ogre 3 wounds\nCave Troll WS 40, max wounds 20\ngiant rat - WS: 15\nOld guard, T 35\nBandit weapon Club SB+2\n"
        '"Unit 7" WS 20\nWolf: WS 35, 8 wounds',
    )
    assert "Ogre is ready, as an enemy: Wounds 3" in made
    assert "Cave Troll is ready, as an enemy: Weapon Skill 40, Max wounds 20" in made
    assert "giant rat is ready, as an enemy: Weapon Skill 15" in made
    assert "Old guard is ready, as an enemy: Toughness 35" in made
    assert "Bandit is ready, as an enemy: Club (SB+2" in made
    assert "Unit 7 is ready" in made
    assert "Wolf is ready, as an enemy: Weapon Skill 35, Wounds 8" in made


async def test_a_demigod_npc_with_no_colon_keeps_its_abilities(table):
    await demigods(table)
    made = await paste(table.gm, "Titan Might 6, Stone Skin 2\nCave Troll - agility 4")
    assert "Titan is ready, as an enemy: Might 6, Stone Skin rank 2." in made
    assert "Cave Troll is ready, as an enemy: Agility 4." in made


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Might 4", "has no name before it"),
        ("Hydra Many Heads 3", "put a colon after the name"),
        ("Hydra Many Heads 3, might 4", "all of “Hydra Many Heads 3”"),
        ("Hydra Giant Might 3", "all of “Hydra Giant”"),
        ("Hydra Quick wits 3", "all of “Hydra Quick”"),
        ("Hydra huge might 4", "all of “Hydra huge”"),
        ("Hydra, huge, might 4", "all of “Hydra, huge”"),
        ("Hydra level 3: might 4", "Put a colon right after the name"),
        ("Hydra might 4, abilities: Many Heads 3", "abilities"),
        ("Hydra", "put a colon after the name"),
    ],
)
async def test_a_line_whose_name_could_end_elsewhere_makes_nobody(table, line, said):
    await demigods(table)
    assert refused(await paste(table.gm, f"Titan: might 6\n{line}"), "Line 2", said)
    assert "Titan" not in await table.gm("npc list")


async def test_a_custom_game_takes_the_npcs_that_its_form_suggests(table):
    await custom(table, ARMIES)
    opened = await table.gm("npc add")
    made = await table.gm.fill(opened, npcs=boxes_of(opened.result.modal)["npcs"]["placeholder"])
    assert "The Baron is ready" in made
    assert "The Abbess is ready" in made
    assert "Red Duke is ready, as an enemy: Soldiers 1" in await paste(table.gm, "Red Duke 1 soldier")
    assert refused(await paste(table.gm, "Northern Court\nQueen: Spy 2"), "Line 1")
    assert refused(await paste(table.gm, "Queen\nA cruel woman"), "Line 1")


@pytest.mark.parametrize("shape", ["{} - {}", "{}—{}", "{} = {}", "{} ({})", '"{}" {}', "- **{}** {}"])
async def test_an_abilitys_name_may_be_set_off_without_a_colon(table, shape):
    [kara] = await demigods(table, "Kara")
    lines = [shape.format("Fire Breath", "I breathe white-hot fire"), shape.format("Flight", "I ride the gale")]
    await kara.fill(await kara("ability propose"), text="\n".join(lines))
    sheet = await kara("sheet")
    assert all(words in sheet for words in ("Fire Breath 0", "I breathe white-hot fire", "Flight 0"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Fire breath tier 2", "the GM sets its tier"),
        ("Fire breath I breathe fire", "as in “Storm Call: I summon"),
        ("Fire breath tier 2 - I breathe fire", "write numbers as words"),
        ("Fire breath: I breathe fire\nVery hot - It melts iron", "If line 2 is part of Fire breath"),
    ],
)
async def test_an_ability_that_could_be_misread_is_not_proposed(table, text, said):
    [kara] = await demigods(table, "Kara")
    assert refused(await kara.fill(await kara("ability propose"), text=text), said)
    assert "Fire breath" not in await kara("sheet")


async def test_a_house_number_may_be_named_in_the_singular_or_the_plural(table):
    [ana] = await custom(table, f"{ARMIES}\n\nActions: 1\nLevy: soldier +1", Ana="soldier 4, spies 1")
    gm = table.gm
    await gm("gm apply", character="Ana", effects="+3 soldier; lose 1 soldier; Spies +2; holding Barracks")
    await gm("gm set", character="Ana", stats="soldier +1")
    await ana("orders", first="Levy")
    await confirm(gm, "turn close")
    assert await numbers(ana) == {"Soldiers": 10, "Spy": 3, "Unrest": 0, "Upkept": 5}
    assert refused(await gm("gm set", character="Ana", stats="soldier +1, Soldiers +2"), "Soldiers is given twice")


async def test_a_number_of_just_that_name_comes_before_a_house_numbers_plural(table):
    [bob] = await realm(table, "Bob")
    await write(table.gm, "Numbers\nWound")
    await table.gm("gm apply", character="Bob", effects="wounds -2")
    await table.gm("gm set", character="Bob", stats="wounds -1")
    sheet = await bob("sheet")
    assert "Wounds 11/14" in sheet
    assert "Wound 0" in sheet


async def test_a_custom_game_gives_its_own_numbers_as_examples(table):
    [ana] = await custom(table, f"Coin: marks\n{ARMIES}", Ana="Spy 1")
    gm = table.gm
    for effects, said in {
        "they rejoice": "“Soldiers +3”, “Spy -5” or “marks -300 for Timber”",
        "Ana:": "such as “Soldiers +3”",
        "wounds -2": "This campaign has Soldiers, Spy and Unrest.",
        "Unrest +1 each turn": "“Unrest +10 each turn for 6 turns”",
        "item": "“item Signet ring”",
        "talent": "“talent Steady: +1”",
    }.items():
        assert refused(await gm("gm apply", character="Ana", effects=effects), said)
    assert refused(await gm("gm set", character="Ana", stats="WS 30"), "This campaign has Soldiers, Spy and Unrest.")
    assert refused(await gm("campaign rules", text=f"{ARMIES}\n\nAfter orders\nAna:"), "“Soldiers +3”")
    assert refused(await ana("roll", what="2d6 + Spy >"), "like 2d6 + Soldiers")
    for command, box in (("gm apply", "effects"), ("gm event", "choices")):
        assert "Soldiers +1" in boxes_of((await gm(command)).result.modal)[box]["placeholder"]


async def test_goals_that_nobody_named_are_told_apart_and_answer_to_what_they_are_called(table):
    kara, orin = await temple(table)
    gm, dice = table.gm, table.dice
    dice.will_show(*successes(1, 5), *successes(1, 3))
    assert "Overcome Titan\n" in replies_to(kara, await kara.write("[[attack Titan]]"))
    dice.will_show(*successes(1, 4), *successes(1, 3))
    assert "2/5" in replies_to(orin, await orin.write("[[attack Titan to overcome the Titan]]"))
    dice.will_show(*successes(1, 3))
    await gm.write("Titan: Hrrr! [[attack Kara]]")
    board = (await gm("scene status")).text
    assert (board.count("Overcome"), board.count("Overcome Titan"), board.count("Overcome Kara")) == (2, 1, 1)
    assert "2/9" in await gm("gm goal", target="Titan", goal="Overcome Titan", threshold=9)
    assert "Overcome Titan (nonlethal) clears" in await gm("scene end")


async def test_a_setting_is_explained_with_each_value_that_it_takes(table):
    await demigods(table)
    shown = await table.gm("campaign show")
    assert "ladder: whole\nWhich ranks need another ability one rank below them: all (whole), or the highest" in shown
    opened = await table.gm.press("Change a setting", shown)
    assert "is now Europe/Berlin" in await table.gm.fill(opened, value="Europe/Berlin")


@pytest.mark.parametrize(
    ("written", "against"),
    [
        ("hit Ogre", "vs 45"),
        ("I strike the ogre with my Sword", "vs 45"),
        ("attack Ogre +10 with Sword", "vs 55"),
        ("hit Ogre -10 with Sword", "vs 35"),
        ("attack +10 with Sword", "vs 55"),
    ],
)
async def test_an_attack_is_read_in_other_words_and_with_its_modifier_anywhere(table, written, against):
    bob, _ = await ambush(table)
    table.dice.will_show(23, 4)
    result = replies_to(bob, await bob.write(f"[[{written}]]"))
    assert "Bob hits Ogre" in result
    assert against in result


async def test_a_name_that_starts_like_an_attack_is_still_a_roll(table):
    bob, _ = await ambush(table)
    assert refused(await bob("say", text="[[hit points]]"), "called “hit points”")
    assert refused(await bob("say", text="[[hit Orge]]"), "Did you mean Ogre?")
    assert refused(await bob("say", text="[[attack Ogre +10 with Sword +5]]"), "more than one modifier")
    await write(table.gm, 'Dice: d20\nNumbers\nHit points\n\nRoll Hit location:\n"Head"\n"Leg"')
    table.dice.will_show(2)
    assert "Leg" in replies_to(bob, await bob.write("[[Hit location]]"))
    table.dice.will_show(17)
    await bob.write("[[hit points]]")
    assert "d20 + Hit points" in await bob("log")
