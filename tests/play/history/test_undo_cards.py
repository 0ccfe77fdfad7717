"""Undo by tapping, and what its cards say."""

from tests.play.games.test_demigod_scenes import arena, clash
from tests.play.scenery import (
    confirm,
    custom_id,
    demigods,
    entry_of,
    from_more,
    in_public,
    realm,
    refused,
    replay,
)

PARTY = ("Bob", "Mira", "Hobb")


async def test_the_home_card_lists_entries_to_pick_from(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    slip = entry_of(await gm("gm set", character="Bob", stats="S 60"))
    for value in range(50, 57):
        newest = entry_of(await gm("gm set", character="Bob", stats=f"WS {value}"))
    first_page = await from_more(gm, "Undo")
    assert first_page.private
    assert first_page.buttons == [*["Undo"] * 6, "Next"]
    assert f"#{newest} ·" in first_page
    assert refused(await replay(bob, custom_id(first_page, "Next")), "Only a GM")

    older = await gm.press("Next", first_page)
    preview = await gm.press("Undo", older, nth=1)
    assert f"Undo #{slip}?" in preview
    await gm.press("Confirm", preview)
    sheet = await bob("sheet")
    assert all(phrase in sheet for phrase in ("Strength 34", "Weapon Skill 56"))

    listed = await from_more(gm, "Undo")
    assert f"#{slip} ·" not in await gm.press("Next", listed)
    await gm.press("Confirm", await gm.press("Undo", await from_more(gm, "Undo"), nth=0))
    assert "Strength 60" in await bob("sheet")


async def test_the_list_says_when_there_is_nothing_to_undo(table):
    await realm(table)
    assert refused(await from_more(table.gm, "Undo"), "nothing to undo")


async def test_the_preview_and_the_result_name_everyone_whom_an_entry_touched(table):
    await realm(table, *PARTY)
    gm = table.gm
    for name in PARTY:
        await gm("gm set", character=name, stats="wounds 4")
    for command in ("gm heal", "gm rest"):
        await gm(command)
        preview = await gm("undo")
        assert all(f"{name}: wounds 14/14 → 4/14" in preview for name in PARTY)
        undone = await gm.press("Confirm", preview)
        assert all(name in undone for name in PARTY)


async def test_an_award_to_the_party_is_taken_back_by_name(table):
    await demigods(table, *PARTY)
    await table.gm("gm xp", amount=5)
    undone = await confirm(table.gm, "undo")
    assert all(name in undone for name in PARTY)


async def test_a_private_entry_is_named_to_the_gm_alone(table):
    await realm(table, *PARTY)
    gm = table.gm
    await gm("gm apply", effects="everyone: WP +3")
    before = in_public(table.channel)
    undone = await confirm(gm, "undo")
    assert undone.private
    assert all(name in undone for name in PARTY)
    assert "Willpower" not in in_public(table.channel).removeprefix(before)


def changes_in(preview):
    """The lines between the question and the entries."""
    return preview.text.partition("\nThis is reversed")[0].splitlines()[1:]


async def test_a_realm_attack_is_previewed_in_the_tables_words(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Rat", stats="T 5, wounds 2")
    await gm("scene start", name="Cellar", who="Bob, Rat")
    table.dice.will_show(10, 9)
    await bob("attack", target="Rat", using="Unarmed")
    assert changes_in(await gm("undo")) == [
        "Rat: wounds 0/2 → 2/2",
        "Rat: down → standing",
        "Bob: has an action back for round 1",
    ]


async def test_a_demigod_defeat_is_previewed_in_the_tables_words(table):
    [kara] = await arena(table, "Kara")
    gm = table.gm
    await gm("gm goal", target="Titan", goal="Topple", kind="nonlethal", threshold=3)
    clash(table, (4, 4), (1, 5))
    await kara("attack", target="Titan", using="Might", goal="Topple")
    assert sorted(changes_in(await gm("undo"))) == [
        "Kara: has an action back for round 1",
        "The goal Topple against Titan: victories 4 → 0",
        "The goal Topple against Titan: won → not yet won",
        "Titan: defeated → in the fight",
    ]
