"""Undo takes the least that it must, all of what the GM pointed at, and leaves a state that play could reach."""

import json

from tests.play.games.test_demigod_scenes import arena, clash
from tests.play.scenery import confirm, demigods, entry_of, exported, latest, new_thread, realm, refused, successes


async def test_the_second_of_two_actions_in_a_round_stands(table):
    [kara] = await arena(table, "Kara")
    gm = table.gm
    await gm("scene grant", character="Kara")
    clash(table, (3, 4), (1, 5))
    first = await kara("attack", target="Titan", using="Might", goal="Topple")
    clash(table, (2, 4), (1, 5))
    await kara("attack", target="Titan", using="Might", goal="Blind")
    assert "go with it" not in await gm("undo", entry=entry_of(first))
    await gm.press("Confirm")
    board = await gm("scene status")
    assert "Blind" in board
    assert "Topple" not in board
    clash(table, (1, 4), (1, 5))
    await kara("attack", target="Titan", using="Might", goal="Blind")
    assert refused(await kara("attack", target="Titan", using="Might"), "already acted")


async def test_an_allys_victories_stand_though_the_undone_attack_made_the_goal(table):
    kara, orin = await arena(table, "Kara", "Orin")
    gm = table.gm
    clash(table, (3, 4), (1, 5))
    first = await kara("attack", target="Titan", using="Might", goal="Topple")
    clash(table, (2, 4), (1, 5))
    second = await orin("attack", target="Titan", using="Might", goal="Topple")

    preview = await gm("undo", entry=entry_of(first))
    assert "The goal Topple against Titan: victories 5 → 2" in preview
    assert f"These are kept\n#{entry_of(second)}" in preview
    undone = await gm.press("Confirm")
    assert "2/7" in await gm("scene status")

    await confirm(gm, "undo", entry=entry_of(undone))
    assert "5/7" in await gm("scene status")
    for attack in (first, second):
        await confirm(gm, "undo", entry=entry_of(attack))
    assert "Topple" not in await gm("scene status")


async def test_later_wounds_stand_unless_a_fall_a_cap_or_a_set_hung_on_them(table):
    await realm(table)
    gm = table.gm
    await gm("npc add", name="Ogre", stats="T 5, wounds 20")

    async def hit(amount):
        return entry_of(await gm("gm damage", character="Ogre", amount=amount))

    first, second = await hit(5), await hit(3)
    assert "Ogre: wounds 12/20 → 17/20" in await gm("undo", entry=first)
    await gm.press("Confirm")
    assert "Wounds 17/20" in await gm("sheet", character="Ogre")

    await hit(17)
    assert "1 other entry will go with it" in await gm("undo", entry=second)
    await confirm(gm, "undo")
    await gm("gm heal", character="Ogre", amount=2)
    assert "1 other entry will go with it" in await gm("undo", entry=second)
    await confirm(gm, "undo")
    await gm("gm set", character="Ogre", stats="wounds 9")
    assert "1 other entry will go with it" in await gm("undo", entry=second)


async def test_points_staff_and_progress_move_by_the_difference(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await gm("domain set", character="Kara", stats="population 500")
    await gm("project set", character="Kara", name="Wall", total=9)
    slips = []
    for amount in (2, 3):
        slips.append(await gm("gm xp", character="Kara", amount=amount))
        slips.append(await gm("domain staff", character="Kara", role="levy", count=amount, change="hire"))
        slips.append(await gm("project set", character="Kara", name="Wall", advance=amount))
    for slip in slips[:3]:
        await confirm(gm, "undo", entry=entry_of(slip))
    assert "103 points left" in await kara("sheet")
    domain = await kara("domain show")
    assert "3 × levy" in domain
    assert "3/9" in domain


async def test_a_signed_change_stands_and_a_later_set_goes(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("domain set", character="Bob", stats="population 500")
    slips = []
    for amount in (3, 4):
        slips.append(await gm("gm set", character="Bob", stats=f"WS +{amount}, wounds -{amount}"))
        slips.append(await gm("domain set", character="Bob", stats=f"population +{amount}, treasury +{amount}"))
    assert "Bob: Weapon Skill 52 → 49" in await gm("undo", entry=entry_of(slips[0]))
    await gm.press("Confirm")
    assert "Wounds 10/14" in await bob("sheet")
    await confirm(gm, "undo", entry=entry_of(slips[1]))
    assert "Treasury 4\nPopulation 504" in await bob("domain show")
    await gm("domain set", character="Bob", stats="treasury 100")
    assert "1 other entry will go with it" in await gm("undo", entry=entry_of(slips[3]))


async def test_undoing_a_defense_takes_its_attack(table):
    [kara] = await arena(table, "Kara")
    table.dice.will_show(*successes(3, 3))
    attack = await table.gm("attack", character="Titan", target="Kara", using="Might")
    number = entry_of(attack)
    table.dice.will_show(*successes(1, 4))
    resisted = await kara.press(attack.buttons[0], attack)
    assert f"These are undone too\n#{number}" in await table.gm("undo", entry=entry_of(resisted))
    await table.gm.press("Confirm")
    assert "must resist" not in await kara("inbox")


async def test_a_draft_stays_frozen_while_any_of_its_actions_stands(table):
    await arena(table, "Kara")
    gm, orin = table.gm, table.seat("orin")
    await orin("character create", name="Orin", stats="might 4")
    await gm("scene add", character="Orin")
    attacks = []
    for goal in ("Topple", "Blind"):
        clash(table, (2, 4), (1, 5))
        attacks.append(entry_of(await orin("attack", target="Titan", using="Might", goal=goal)))
        await gm("scene next")
    await confirm(gm, "undo", entry=attacks[0])
    assert refused(await orin("character edit", stats="might 3"), "frozen")
    await confirm(gm, "undo", entry=attacks[1])
    assert "frozen" not in await orin("character edit", stats="might 3")


async def test_nobody_is_left_both_retired_and_in_a_scene(table):
    await arena(table, "Kara")
    gm = table.gm
    removed = entry_of(await gm("scene remove", character="Titan"))
    retired = entry_of(await gm("character retire", character="Titan"))
    assert f"These are undone too\n#{retired}" in await gm("undo", entry=removed)
    await gm.press("Confirm")

    ended = entry_of(await confirm(gm, "scene end"))
    await gm("character retire", character="Titan")
    await confirm(gm, "undo", entry=ended)
    assert "Titan" in await gm("scene status")

    await gm("scene remove", character="Titan")
    await gm("character retire", character="Titan")
    returned = entry_of(await gm("character retire", character="Titan", back=True))
    await gm("scene add", character="Titan")
    await confirm(gm, "undo", entry=returned)
    assert "Titan" not in await gm("scene status")


async def test_a_scene_that_comes_back_does_not_share_its_channel(table):
    await demigods(table, "Kara", "Orin")
    gm = table.gm
    await gm("scene start", name="Temple", who="Kara")
    ended = entry_of(await confirm(gm, "scene end"))
    await gm("scene start", name="Market", who="Orin")
    await confirm(gm, "undo", entry=ended)
    assert latest(gm, "To go on with “Temple”")
    assert "Market" in await gm("scene status")
    aside = gm.at(await new_thread(gm, "aside"))
    await aside("scene start", name="Temple")
    assert "Kara" in await aside("scene status")


async def test_undoing_one_defense_leaves_the_rest_of_a_groups_attack(table):
    kara, leo = await demigods(table, "Kara", "Leo")
    gm = table.gm
    await gm("npc add", name="Cultist", stats="might 2")
    await gm("scene start", name="Cellar")
    await gm("scene add", character="Cultist", count=2)
    table.dice.will_show(*successes(2, 2), *successes(2, 2), *successes(0, 4), *successes(1, 4))
    await gm("attack", character="Cultist", target="Kara, Leo", using="Might", goal="Drag down")
    mistaken = entry_of(await kara("answer"))
    stands = entry_of(await leo("answer"))

    undone = await confirm(gm, "undo", entry=mistaken)
    assert "Cultist 1 attacks Kara" in undone
    assert "Cultist 2" not in undone
    assert "undone" not in await leo("log", entry=stands)
    assert "must resist" not in await gm("inbox")


def as_one_entry(document):
    """Move the last entry's doings into the one before, as earlier releases journaled a group's attack."""
    first, second = document["journal"][-2:]
    first["events"] += second["events"]
    first["footprint"]["changes"] += second["footprint"]["changes"]
    second["events"], second["footprint"] = [], {}
    first["footprint"]["batch"] = 0
    return json.dumps(document).encode()


async def test_undoing_one_defense_leaves_an_older_entry_that_holds_several_attacks(table):
    await demigods(table, "Kara", "Leo")
    gm = table.gm
    await gm("npc add", name="Cultist", stats="might 2")
    await gm("scene start", name="Cellar")
    await gm("scene add", character="Cultist", count=2)
    table.dice.will_show(*successes(2, 2), *successes(2, 2), *successes(0, 4), *successes(1, 4))
    attack = entry_of(await gm("attack", character="Cultist", target="Kara, Leo", using="Might", goal="Drag down")) - 1
    older = as_one_entry(await exported(gm))
    gm = table.seat("other", table.new_server("Elsewhere")[1], manager=True)
    await gm("campaign import", file=("c.json", older))
    mistaken = entry_of(await gm("answer", character="Kara"))
    stands = entry_of(await gm("answer", character="Leo"))

    preview = await gm("undo", entry=mistaken)
    assert f"#{attack} made other attacks too, so it is kept" in preview
    await gm.press("Confirm", preview)
    assert "undone" not in await gm("log", entry=stands)
    assert "Kara must resist Cultist 1's attack" in await gm("inbox")
    table.dice.will_show(*successes(2, 4))
    assert "2 successes to Kara's 2" in await gm("answer", character="Kara")
