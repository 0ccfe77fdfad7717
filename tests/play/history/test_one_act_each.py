"""A form, button or command that does several separate things makes a journal entry for each."""

import re

from tests.play.scenery import (
    aim,
    confirm,
    demigods,
    entry_of,
    exported,
    in_public,
    new_thread,
    private_channel,
    realm,
    refused,
    successes,
)


def numbers_in(text):
    return [int(number) for number in re.findall(r"^Log #(\d+)$", text, re.MULTILINE)]


async def ford(table, **goblin):
    """Bob and Mira have 14 wounds each, and a hit with a 5 takes 6 of them."""
    players = await realm(table, "Bob", "Mira")
    await table.gm("npc add", name="Ogre", stats="WS 50 S 70 T 30, wounds 20")
    await table.gm("npc add", name="Goblin", stats="WS 50 S 70 T 20, wounds 9", **goblin)
    await table.gm("scene start", name="Ford", who="Bob, Mira, Ogre")
    await table.gm("scene add", character="Goblin", count=2)
    return players


async def npcs_attack(table):
    """The Ogre and Goblin 1 hit Bob, Goblin 2 hits Mira, and round 2 begins."""
    table.dice.will_show(10, 5, 10, 5, 10, 5)
    opened = await table.gm.press("NPCs attack", await table.gm("play"))
    return await aim(table.gm, opened, {"Ogre": ["Bob"], "Goblin": ["Bob", "Mira"]}, then=True)


async def mob(table, size=3):
    """Each cultist's attack has 2 successes, and waits for Kara."""
    [kara] = await demigods(table, "Kara")
    await table.gm("npc add", name="Cultist", stats="might 2")
    await table.gm("scene start", name="Cellar")
    await table.gm("scene add", character="Cultist", count=size)
    await table.gm("gm goal", target="Kara", goal="Drag down", kind="nonlethal", threshold=20)
    table.dice.will_show(*successes(2, 2) * size)
    return kara, await table.gm("attack", character="Cultist", target="Kara", using="Might", goal="Drag down")


async def test_one_attack_of_the_npcs_form_is_undone_alone(table):
    bob, mira = await ford(table)
    gm = table.gm
    fought = await npcs_attack(table)
    ogre, first, second, next_round = numbers_in(fought.text)
    assert [first, second, next_round] == [ogre + 1, ogre + 2, ogre + 3]
    parts = re.split(r"^Log #\d+$", fought.text, flags=re.MULTILINE)
    said = ["Ogre hits Bob", "Goblin 1 hits Bob", "Goblin 2 hits Mira", "Round 2"]
    for number, part, phrase in zip(numbers_in(fought.text), parts, said, strict=False):
        logged = await bob("log", entry=number)
        assert [each for each in said if each in part] == [phrase]
        assert [each for each in said if each in logged] == [phrase]
    table.dice.will_show(10, 9)
    await bob("attack", target="Ogre", using="Unarmed")

    preview = await gm("undo", entry=ogre)
    assert "go with it" not in preview
    await gm.press("Confirm", preview)
    board = await gm("scene status")
    assert "round 2" in board.text.lower()
    assert "Wounds 8/14" in await bob("sheet")
    assert "Wounds 8/14" in await mira("sheet")
    assert "Wounds 13/20" in await gm("sheet", character="Ogre")


async def test_all_that_was_sent_together_can_be_undone_at_once_and_brought_back(table):
    await ford(table)
    gm = table.gm
    before = (await exported(gm))["rows"]
    numbers = numbers_in((await npcs_attack(table)).text)
    after = (await exported(gm))["rows"]
    await confirm(gm, "undo", entry=numbers[1])

    preview = await gm.press("Undo all 3", await gm("undo"))
    assert "Undo all 3?" in preview
    assert preview.buttons == ["Confirm"]
    undone = await gm.press("Confirm", preview)
    assert all(phrase in undone for phrase in ("Ogre hits Bob", "Goblin 2 hits Mira", "Round 2"))
    assert (await exported(gm))["rows"] == before
    for number in (entry_of(undone), entry_of(undone) - 1):
        await confirm(gm, "undo", entry=number)
    assert (await exported(gm))["rows"] == after


async def test_a_refusal_partway_leaves_no_entry_at_all(table):
    await ford(table)
    gm = table.gm
    before = await exported(gm)
    table.dice.will_show(90)
    assert refused(await gm("attack", character="Goblin", target="Bob, Goblin 2", using="Unarmed"), "own target")
    assert await exported(gm) == before


async def test_one_defense_of_resisting_all_is_undone_alone_and_takes_its_own_attack(table):
    kara, attacked = await mob(table)
    gm = table.gm
    table.dice.will_show(*successes(0, 4), *successes(1, 4), *successes(2, 4))
    resisted = await kara.press(attacked.buttons[-1], attacked)
    assert "6/20" in resisted
    attacks, defenses = numbers_in(attacked.text), numbers_in(resisted.text)
    assert (len(attacks), len(defenses)) == (3, 3)

    undone = await confirm(gm, "undo", entry=defenses[1])
    assert f"undoes #{attacks[1]} and #{defenses[1]}." in undone
    assert "4/20" in await gm("scene status")
    await confirm(gm, "undo", entry=attacks[0])
    assert "1/20" in await gm("scene status")


async def test_a_standing_defense_stays_when_an_attack_that_it_answered_is_undone(table):
    kara, _ = await mob(table, size=2)
    table.dice.will_show(*successes(0, 3), *successes(1, 3))
    answered = await kara("defense", against="melee", using="Agility")
    await confirm(table.gm, "undo", entry=numbers_in(answered.text)[0])
    assert "2/20" in await table.gm("scene status")
    table.dice.will_show(*successes(2, 2), *successes(2, 3))
    assert "2 successes to Kara's 2" in await table.gm("attack", character="Cultist 1", target="Kara", using="Might")


async def test_fate_reaches_each_defense_by_its_own_number(table):
    kara, attacked = await mob(table, size=2)
    await table.gm("campaign set", setting="fate dice", value="on")
    table.dice.will_show(*successes(0, 4), *successes(1, 4))
    first, second = numbers_in((await kara.press(attacked.buttons[-1], attacked)).text)
    table.dice.will_show(*successes(4, 4))
    rerolled = await kara("fate use", entry=first)
    assert all(phrase in rerolled for phrase in (f"fate on #{first}", "Cultist 1", "2/20"))
    table.dice.will_show(*successes(4, 4))
    rerolled = await kara("fate use", entry=second)
    assert all(phrase in rerolled for phrase in (f"fate on #{second}", "Cultist 2", "0/20"))


async def test_attacks_sent_from_elsewhere_are_posted_and_corrected_one_by_one(table):
    await ford(table, hidden=True)
    gm = table.gm
    den = await private_channel(table, "den", gm)
    await gm("campaign private", channel=den)
    table.dice.will_show(10, 7, 90)
    echo = await gm.at(den)("attack", character="Goblin", target="Bob, Mira", using="Unarmed")
    first, second = numbers_in(echo.text)
    assert echo.text.count("on its way") == 1
    assert re.search(
        rf"Goblin 1 hits Bob.*\nLog #{first}\n.*Goblin 2 misses Mira.*\nLog #{second}",
        in_public(table.channel),
        re.DOTALL,
    )
    assert "vs 50" not in in_public(table.channel)
    await confirm(gm.at(den), "undo", entry=second)
    assert f"the GM has undone #{second}. Disregard" in in_public(table.channel)


async def test_every_entry_of_a_private_scene_stays_private(table):
    bob, mira = await realm(table, "Bob", "Mira")
    await table.gm("npc add", name="Goblin", stats="WS 50")
    gm = table.gm.at(await new_thread(table.gm, "cave", private=True, members=[bob]))
    await gm("scene start", name="Cave", who="Bob")
    await gm("scene add", character="Goblin", count=2)
    table.dice.will_show(90, 90)
    numbers = numbers_in((await gm("attack", character="Goblin", target="Bob", using="Unarmed")).text)
    assert len(numbers) == 2
    for number in numbers:
        assert "misses Bob" in await bob("log", entry=number)
        assert refused(await mira("log", entry=number), "no entry")


async def test_a_wrong_mob_is_undone_without_its_scene(table):
    await realm(table, "Bob")
    gm = table.gm
    made = await gm.fill(await gm("npc add"), npcs="Ogre: WS 40\nGoblin: WS 30")
    await gm.fill(await gm.press("Start a scene", made), name="Ford", mobs="20 Goblins")
    await confirm(gm, "undo")
    board = await gm("scene status")
    assert "Ogre" in board
    assert "Goblin" not in board


async def test_undoing_all_the_defenses_takes_their_attacks(table):
    kara, attacked = await mob(table)
    table.dice.will_show(*successes(0, 4) * 3)
    await kara.press(attacked.buttons[-1], attacked)
    preview = await table.gm.press("Undo all 3", await table.gm("undo"))
    assert "3 other entries will go with them" in preview
    await table.gm.press("Confirm", preview)
    assert "0/20" in await table.gm("scene status")
    assert "must resist" not in await kara("inbox")
