from tests.play.games.test_realm_magic import wizards
from tests.play.history.test_leaving import moved
from tests.play.scenery import all_that_reaches, attachment, confirm, entry_of, from_more, new_thread, refused


async def spellbook(table, scene=True, **spells):
    """Mira and the Witch know each of these, at casting value 5."""
    mira, bob = await wizards(table, scene)
    for name, does in spells.items():
        await table.gm("spell add", name=name, casting_value=5, does=does)
        for wizard in ("Mira", "Witch"):
            await table.gm("spell grant", character=wizard, spell=name)
    return mira, bob


async def cast(sitter, spell, face=9, **options):
    sitter.table.dice.will_show(face)
    return await sitter("cast", spell=spell, dice=1, **options)


async def dispel(sitter, **options):
    sitter.table.dice.will_show(9)
    return await sitter("dispel", dice=1, **options)


async def hurt(table, who, amount):
    return await table.gm("gm damage", character=who, amount=amount, ignore_armor=True, ignore_toughness=True)


async def test_healing_stops_at_the_maximum_and_a_dispel_takes_back_only_that(table):
    mira, bob = await spellbook(table, Mend="wounds +4")
    assert "Wounds 14 → 11" in await hurt(table, "Bob", 3)
    assert "Bob: Wounds 11 → 14" in await cast(mira, "Mend", target="Bob")
    await hurt(table, "Bob", 5)
    assert "Bob: Wounds 9 → 6" in await dispel(table.gm, character="Witch")
    await confirm(table.gm, "undo")
    assert "Wounds 9/14" in await bob("sheet")


async def test_fate_turns_a_failed_spell_into_its_effects_on_the_caster(table):
    mira, _ = await spellbook(table, Mend="wounds +4")
    await hurt(table, "Mira", 6)
    failed = await cast(mira, "Mend", face=2)
    assert "Wounds" not in failed
    await table.gm("spell add", name="Mend", casting_value=5, does="wounds +1")
    table.dice.will_show(8)
    assert "Mira: Wounds 8 → 12" in await mira.press("Use fate", failed)


async def test_healing_raises_the_downed_but_cannot_reach_the_dying(table):
    mira, _ = await spellbook(table, Mend="wounds +4")
    gm = table.gm
    await gm("npc add", name="Squire", stats="wounds 6")
    await gm("scene add", character="Squire")
    await hurt(table, "Squire", 9)
    await hurt(table, "Bob", 14)
    table.dice.will_show(10)
    assert "Bob is dying" in await hurt(table, "Bob", 5)
    assert refused(await mira("cast", spell="Mend", dice=1, target="Bob"), "Bob is already dying")
    assert "Squire: Wounds 0 → 4, back on their feet" in await cast(mira, "Mend", target="Squire")
    assert "Squire: Wounds 4 → 0, down" in await dispel(gm, character="Witch", spell="Mend")


async def test_a_ward_lasts_never_stacks_and_ends_by_the_difference(table):
    mira, _ = await spellbook(table, scene=False, Ward="wounds +2, armor +2; condition Heavy: Ag -10")
    gm = table.gm
    assert "Armor +2, Wounds +2, Heavy (−10 to Agility, until the GM lifts it), lasting" in await from_more(
        mira, "Spells"
    )
    await hurt(table, "Mira", 5)
    assert "Mira: Wounds 9 → 11, Armor 0 → 2, gains Heavy (−10 to Agility" in await cast(mira, "Ward")
    again = await cast(mira, "Ward")
    assert "Wounds 11 → 13" in again
    assert "armor" not in again.text.lower()
    await confirm(gm, "undo")
    await gm("gm set", character="Mira", stats="armor +1")
    assert "Under Ward (Armor +2)" in await mira("sheet")

    file = await attachment(await gm("campaign export"))
    gm = moved(table, gm, table.new_server("Elsewhere")[1], manager=True)
    await gm("campaign import", file=("c.json", file))
    assert "Mira: Armor 3 → 1, loses Heavy" in await gm("spell end", spell="Ward")
    assert "Wounds 11/14" in await gm("sheet", character="Mira")


async def test_undoing_a_spell_leaves_a_later_hit(table):
    mira, bob = await spellbook(table, scene=False, Mend="wounds +4")
    await hurt(table, "Bob", 6)
    mended = await cast(mira, "Mend", target="Bob")
    await hurt(table, "Bob", 1)
    await confirm(table.gm, "undo", entry=entry_of(mended))
    assert "Wounds 7/14" in await bob("sheet")


async def test_a_group_is_hindered_each_as_far_as_it_can_be_and_hidden_numbers_stay_hidden(table):
    mira, bob = await spellbook(table, Wither="WS -23; condition Slowed: -17 until scene")
    gm = table.gm
    await gm("npc add", name="Shade", stats="WS 67", hidden=True)
    await gm("scene add", character="Shade", count=2)
    await gm("gm set", character="Shade 2", stats="WS 11")
    withered = await cast(gm, "Wither", character="Witch", target="Shade")
    assert all(f"Shade {n}: gains Slowed" in withered for n in (1, 2))
    assert "Weapon Skill 44" in await gm("sheet", character="Shade 1")
    assert "Weapon Skill 0" in await gm("sheet", character="Shade 2")
    assert "Shade 2: loses Slowed" in await dispel(mira)
    assert "Weapon Skill 11" in await gm("sheet", character="Shade 2")
    heard = await all_that_reaches(bob)
    assert not any(secret in heard for secret in ("67 → 44", "44 → 67", "11 → 0", "−17"))


async def test_a_spell_in_a_private_scene_stays_there(table):
    mira, bob = await spellbook(table, scene=False, Hex="condition Marked: -10")
    thread = await new_thread(table.gm, "crypt", private=True, members=[mira])
    await table.gm.at(thread)("scene start", name="Crypt", who="Mira, Witch")
    assert "Mira: gains Marked" in await cast(table.gm.at(thread), "Hex", character="Witch", target="Mira")
    await confirm(table.gm.at(thread), "scene end")
    table.dice.will_show(50)
    assert "10 (a condition)" in await mira("roll", what="WP")
    assert "Marked" not in await all_that_reaches(bob)


async def test_what_a_spell_cannot_do_is_refused_when_it_is_written(table):
    await wizards(table, scene=False)
    for does, why in {
        "item Rope": "A spell cannot do “item Rope”",
        "talent Keen: +5": "A spell cannot do",
        "treasury +5": "no number that a spell can change",
        "fate +1": "cannot change Fate",
        "armor 2": "with a sign",
        "wounds -3": "damage option",
        "Bob: wounds +3": "cannot name whom",
        "condition Slow: Agilty -10": "Agility",
    }.items():
        assert refused(await table.gm("spell add", name="Odd", casting_value=5, does=does), why)
    assert refused(await table.gm("spell add", name="Odd", casting_value=5, does="armor +1", lasting=False), "lasting")
    assert refused(await table.gm("spell add", name="Bolt", casting_value=5, does="wounds +1"), "both")
    assert "Odd" not in await from_more(table.gm, "Spells")


async def test_a_call_or_an_offer_to_a_group_says_what_to_do_instead(table):
    await wizards(table)
    await table.gm("npc add", name="Imp", stats="power 1")
    await table.gm("scene add", character="Imp", count=2)
    assert refused(await table.gm("gm call", what="WP", character="Imp"), "Imp is a group", "/roll")
    assert refused(await table.gm("spell offer", character="Imp", choices="Bolt"), "Imp is a group", "/spell grant")
