"""Signs add, a group's name means the group, and nothing typed is lost."""

from tests.play.scenery import attachment, demigods, realm, refused, teach


async def test_signs_change_a_sheet(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    assert "Willpower 30 → 47" in await gm("gm set", character="Bob", stats="WP 47")
    assert "Willpower 47 → 50" in await gm("gm set", character="Bob", stats="WP +3")
    assert "Wounds 14 → 13, Max wounds 14 → 15" in await gm("gm set", character="Bob", stats="T +10, wounds -2")
    assert "Wounds 13 → 8, Max wounds 15 → 14" in await gm("gm set", character="Bob", stats="wounds 8/14")
    assert "8 → 14" in await gm("gm heal", character="Bob", amount=20)
    assert refused(await gm("gm set", character="Bob", stats="WS-35"), "two things")
    assert refused(await gm("gm set", character="Bob", stats="skill Dodge +12"), "no value yet")
    assert refused(await bob("character create", name="Al", stats="WS +35"), "no value yet")
    await gm("item add", name="Mail", kind="armor", value="2", character="Bob")
    assert "Mail (armor 2) → Mail (armor 3)" in await gm("item edit", item="Mail", value="+1", character="Bob")


async def test_signs_change_a_demigod(table):
    [kara], gm = await demigods(table, "Kara"), table.gm
    await teach(table, kara, "Kara", Storm=(1, 1), Rain=(1, 1))
    assert "Storm 1 → 2" in await kara("ability buy", ranks="Storm +1")
    assert "97 → 102" in await gm("gm xp", amount=5)
    assert "Points 102 → 100" in await gm("gm set", character="Kara", stats="points -2")
    assert "Level 3" in await gm("npc add", name="Ogre", stats="Lvl 3, Might-5")
    mira = table.seat("mira")
    await mira("character create", name="Mira", stats="might 3")
    assert "Might 3 → 4" in await mira("character edit", stats="might +1")


async def test_signs_change_a_domain(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    await gm("domain set", character="Bob", stats="pop 2k, 4,400 gold, tax 40%, prosperity 90%")
    seen = await gm("domain set", character="Bob", stats="treasury +500, population -10%, tax +5%, resource Iron +200")
    assert "Treasury 4,400 → 4,900, Population 2,000 → 1,800, Tax 40 → 45, resource Iron 0 → 200" in seen
    assert "4,900 → −300" in await gm("domain set", character="Bob", stats="treasury = -300")
    assert refused(await gm("domain set", character="Bob", stats="treasury 50%"), "not a percentage")
    assert "45% → 40%" in await bob("domain tax", rate="-5")
    await gm("domain staff", character="Bob", role="levy", count=20)
    assert "20 → 25" in await gm("domain staff", character="Bob", role="levy", count="+5")
    await gm("project set", character="Bob", name="Wall", total=4)
    assert "Progress 0 → 2" in await gm("project set", character="Bob", name="Wall", advance=2)


async def test_a_pasted_stat_block(table):
    await realm(table)
    seen = await table.gm("npc add", name="Orc", stats="M WS BS S T W I AP 4 35 0 31 42 12 20 1")
    assert "Weapon Skill 35, Ballistic Skill 0, Strength 31, Toughness 42, Wounds 12, Armor 1" in seen
    assert "M and I" in seen


async def test_a_group_of_orcs(table):
    await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Orc", stats="WS 35 W 12")
    await gm("scene start", name="Ford")
    await gm("scene add", character="Orc", count=2)
    seen = await gm("gm set", character="Orc", stats="WS +5, wounds -2")
    assert "Orc: Weapon Skill 35 → 40." in seen
    assert "Orc 2: Weapon Skill 35 → 40, Wounds 12 → 10." in seen
    seen = await gm("gm condition", character="Orc", name="Dazed", modifier=-10, ends="scene")
    assert "Orc 1 gains" in seen
    assert "Orc 2 gains" in seen
    assert "Orc gains" not in seen
    assert "Orc 2 is healed: 10 → 12" in await gm("gm heal", character="Orc")
    assert "Orc 2" in await gm("gm damage", character="Orc", amount=5)
    assert "Orc 2 rests" in await gm("gm rest", character="Orc")
    await gm("item add", name="Axe", kind="weapon", character="Orc")
    assert "Orc 2: Axe (SB, melee) → Axe (SB+1" in await gm("item edit", item="Axe", value="1+SB", character="Orc")
    await gm("scene add", character="Orc", count=2)
    fresh = await gm("sheet", character="Orc 3")
    assert "12/12" in fresh
    assert "SB+1" in fresh
    assert "Dazed" not in fresh
    assert "Orc 2 no longer has" in await gm("item remove", item="Axe", character="Orc")


async def test_a_group_of_harpies(table):
    await demigods(table, "Kara")
    gm = table.gm
    await gm("npc add", name="Harpy", stats="might 2")
    await gm("scene start", name="Cliff")
    await gm("scene add", character="Harpy", count=2)
    assert "Harpy 2 will resist" in await gm("defense", against="melee", using="Might", character="Harpy")
    seen = await gm("gm goal", target="Harpy", goal="Hex", kind="curse", threshold=4)
    assert "against Harpy 1" in seen
    assert "against Harpy 2" in seen
    assert "Victories 0 → 2" in await gm("gm goal", target="Harpy", goal="Hex", victories=2)
    assert "Harpy 2 is cured" in await gm("gm cure", target="Harpy")


async def test_a_refused_post_comes_back_whole(table):
    [bob] = await realm(table, "Bob")
    post = ("I *leap* the wall. " * 315) + "[[Agilty]]"
    seen = await bob("say", text=post)
    assert refused(seen, "What you typed")
    assert (await attachment(seen)).decode() == post


async def test_refused_orders_come_back(table):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    form = await bob("orders")
    await table.gm("turn lock")
    boxes = [each["component"]["custom_id"] for each in form.result.modal["components"]]
    seen = await bob.fill(form, **{box: f"Scout the {box}" for box in boxes})
    assert len(boxes) >= 3
    assert refused(seen, *(f"Scout the {box}" for box in boxes))


async def test_a_change_of_wounds_stops_at_the_maximum_and_at_nothing(table):
    await realm(table, "Bob")
    assert "Wounds 14 → 0" in await table.gm("gm set", character="Bob", stats="wounds -20")
    assert "0 → 14" in await table.gm("gm apply", character="Bob", effects="wounds +20")
    assert refused(await table.gm("gm set", character="Bob", stats="wounds 20"), "from 0 to 14")
