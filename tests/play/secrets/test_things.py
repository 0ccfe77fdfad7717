"""What is made in private stays with those who heard of it: later, elsewhere and after an export."""

import pytest

from bot.demo.table import markdown_of, text_of
from tests.play.games.test_realm_magic import wizards
from tests.play.history.test_leaving import moved
from tests.play.scenery import (
    all_that_reaches,
    attachment,
    confirm,
    decide,
    demigods,
    entry_of,
    from_more,
    in_public,
    new_thread,
    pinged,
    private_channel,
    realm,
    refused,
    rule_on_curse,
    suggestions,
)


async def crypt(table):
    """Mira, a wizard, in a private scene with a witch. Bob is outside."""
    mira, bob = await wizards(table, scene=False)
    thread = await new_thread(table.gm, "crypt", private=True, members=[mira])
    await table.gm.at(thread)("scene start", name="Crypt", who="Mira, Witch")
    return table.gm.at(thread), mira.at(thread), bob


async def test_what_a_private_scene_left_waiting_is_settled_in_private(table):
    gm, mira, bob = await crypt(table)
    table.dice.will_show(2, 2)
    cast = await mira("cast", spell="Bolt", dice=2)
    await gm("gm call", what="WP", reason="Resist her whisper")
    await confirm(gm, "scene end")

    await rule_on_curse(table.gm, "Your hair turns to snakes")
    table.dice.will_show(12, 9, 8)
    await mira.at(table.channel)("answer")
    await mira.at(table.channel)("fate use", entry=entry_of(cast))
    await decide(table.gm, "Decide", "Grant")

    secrets = ("snakes", "her whisper", "asks the GM", "uses fate", "casts Bolt")
    assert all(each in in_public(gm.channel) for each in secrets)
    reached = await all_that_reaches(bob)
    assert [each for each in secrets if each in reached] == []


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm call", {"what": "WP", "reason": "Hush"}),
        ("gm condition", {"name": "Hush", "modifier": -10, "ends": "never"}),
        ("gm talent", {"name": "Hush", "modifier": 5}),
        ("item add", {"name": "Hush", "kind": "other"}),
    ],
)
async def test_what_the_gm_gives_one_character_from_a_private_place_goes_to_that_player(table, command, options):
    bob, mira = await realm(table, "Bob", "Mira")
    study = await private_channel(table, "study", table.gm)
    await table.gm("campaign private", channel=study)
    assert "This is private" in await table.gm.at(study)(command, character="Bob", **options)
    assert pinged(table)[-1] == bob.actor.id
    assert "Hush" in await bob.press("Open")

    table.dice.will_show(50)
    await bob("roll", what="Agility")
    shared = await bob("sheet", share=True)
    if command != "gm call":
        await bob.press("Confirm", shared)
    assert "Hush" not in await all_that_reaches(mira)

    await table.gm.at(study)(
        command,
        character="Bob",
        announce=True,
        **(options | {key: "Hark" for key in options if options[key] == "Hush"}),
    )
    assert "Hark" in in_public(table.channel)


async def test_the_gm_channel_reaches_a_character_in_their_private_scene(table):
    gm, _, bob = await crypt(table)
    study = await private_channel(table, "study", table.gm)
    await table.gm("campaign private", channel=study)
    await gm.at(study)("gm condition", name="Bewitched", modifier=-10, ends="never", character="Mira")
    assert "Bewitched" in in_public(gm.channel)
    assert "Bewitched" not in await all_that_reaches(bob)


async def test_a_private_thing_is_not_named_when_it_is_worn_given_or_lifted_at_the_table(table):
    bob, mira, dorn = await realm(table, "Bob", "Mira", "Dorn")
    gm = table.gm.at(await private_channel(table, "den", table.gm, bob))
    await gm("item add", name="Stolen mail", kind="armor", character="Bob")
    await gm("gm condition", name="Lycanthropy", modifier=5, ends="scene", character="Bob")
    await gm("gm talent", name="Wolf sense", reroll=True, character="Bob")
    await table.gm("scene start", name="Feast")
    table.dice.will_show(90)
    roll = await bob("roll", what="Agility")
    assert "+ 5 (a condition)" in roll
    assert "Reroll: a talent" in roll.buttons
    await confirm(table.gm, "scene end")
    await bob("item equip", item="Stolen mail", worn=False)
    await bob("item give", item="Stolen mail", to="Mira")
    await table.gm("gm lift", character="Bob", name="Wolf sense")
    assert "Stolen mail" in await mira.press("Open")
    assert "Stolen mail" in await mira("sheet")
    reached = await all_that_reaches(dorn)
    assert [each for each in ("Stolen", "Lycanthropy", "Wolf sense") if each in reached] == []


async def test_an_ability_a_task_and_a_wound_from_a_private_thread_stay_there(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    thread = await new_thread(table.gm, "alley", private=True, members=[kara])
    gm, inside = table.gm.at(thread), kara.at(thread)
    await inside("ability propose", name="Shadow Step", description="I slip between shadows")
    await table.gm.press("Tier 1", await from_more(table.gm, "Proposals"))
    await kara("ability buy", ranks="Shadow Step 1")
    await gm("task set", name="Forge the will", total=5, character="Kara")
    await gm("npc add", name="Assassin", stats="agility 2")
    await gm("scene start", name="Alley", who="Kara, Assassin")
    await gm("gm goal", target="Kara", goal="Poisoned blade", kind="lethal", threshold=6, victories=4)
    await confirm(gm, "scene end")
    await table.gm("gm rest")
    await table.gm("gm call")
    await confirm(kara, "sheet", share=True)

    sheet = await kara("sheet")
    assert all(each in sheet for each in ("Shadow Step", "Poisoned blade"))
    reached = await all_that_reaches(orin) + (await from_more(orin, "Tasks")).text
    reached += str([await suggestions(orin, "attack", "goal"), await suggestions(orin, "task attempt", "name")])
    assert [each for each in ("Shadow", "Forge", "Poisoned", "Assassin") if each in reached] == []


async def test_an_edition_of_the_chronicle_holds_only_what_its_reader_could_see(table):
    dorn, mira = await realm(table, "Dorn", "Mira")
    gm = table.gm
    await gm("gm set", character="Dorn", stats="rune lore 1")
    await gm("item add", name="Hammer", kind="weapon", character="Dorn")
    await gm("turn open")
    await dorn("rune inscribe", item="Hammer", word="Kinslayer")
    await confirm(gm, "turn close")
    await dorn("item equip", item="Hammer", worn=False)
    public = (await attachment(await mira("campaign chronicle"))).decode()
    assert "Wounds 14/14" in public
    assert "Weapon Skill 45" not in public
    assert "Kinslayer" not in public + await all_that_reaches(mira)
    assert "Kinslayer" in (await attachment(await dorn("campaign chronicle", edition="player"))).decode()


async def test_a_private_scene_waits_after_an_import_until_it_is_taken_up_in_private(table):
    gm, mira, bob = await crypt(table)
    await gm("gm call", what="WP", reason="Resist her whisper")
    file = await attachment(await gm("campaign export"))
    table.guild, table.channel = table.new_server("Elsewhere")
    gm, mira, bob = (
        moved(table, gm, table.channel, manager=True),
        *(moved(table, each, table.channel) for each in (mira, bob)),
    )

    assert "a private thread or channel" in await gm("campaign import", file=("c.json", file))
    assert refused(await gm("scene start", name="Crypt"), "is private")
    table.dice.will_show(12)
    assert (await mira("answer")).private
    thread = await new_thread(gm, "crypt", private=True, members=[mira])
    await gm.at(thread)("scene start", name="Crypt")
    assert "Crypt · Round 1" in in_public(thread)
    reached = await all_that_reaches(bob)
    assert [each for each in ("Crypt", "whisper", "Witch") if each in reached] == []


async def test_a_hidden_npcs_card_is_not_the_answer_to_the_command(table):
    await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Shade", stats="WS 83", hidden=True)
    await gm("scene start", name="Ford", who="Bob, Shade")
    table.dice.will_show(99, 99)
    assert (await gm("attack", character="Shade", target="Bob", using="Unarmed", modifier=-7)).private
    assert (await gm("roll", character="Shade", what="WS", modifier=-7)).private
    posted = [text_of(each) for each in table.channel.history() if not each.interaction_metadata]
    assert [each.partition("\n")[0] for each in posted[-2:]] == ["Shade misses Bob", "Shade: Failure"]


@pytest.mark.parametrize("faces", [(9, 8), (1, 2)])
async def test_a_dispel_does_not_give_away_a_hidden_casters_value(table, faces):
    mira, bob = await wizards(table)
    await table.gm("npc edit", character="Witch", hidden=True)
    table.dice.will_show(9, 8)
    await table.gm("cast", spell="Bolt", dice=2, character="Witch")
    table.dice.will_show(*faces)
    dispel = await mira("dispel", dice=2)
    assert f"{sum(faces)} vs a hidden value" in dispel
    reached = await all_that_reaches(bob)
    assert not any(each in reached for each in ("vs 12", "exceed 12", '"casting_value":12'))
    assert "must exceed 12" in await table.gm("log", entry=entry_of(dispel))


async def test_a_roll_under_a_spoiler_has_its_result_under_one(table):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(12, 4)
    said = await bob("say", text="I creep closer ||[[Agility]]|| and hum [[d6]]")
    logged = [(await bob("log", entry=entry_of(said) - back)).messages[0] for back in (1, 0)]
    for messages in (table.channel.history()[-2:], logged):
        lines = "\n".join(map(markdown_of, messages)).splitlines()
        results = [line for line in lines if "Success" in line or "12 vs" in line or "= 4" in line]
        assert [line.endswith("||") for line in results] == [True, True, False]
