"""Actions in ordinary messages: a whole fight in each game, and what happens when one is refused."""

from bot.demo.table import as_opened
from tests.play.scenery import confirm, entry_of, in_public, latest, new_thread, refused, successes
from tests.play.story.stage import ambush, posts, replies_to, talking, temple


async def test_a_realm_fight_is_played_from_messages_alone(table):
    bob, mira = await ambush(table)
    gm, dice = table.gm, table.dice
    await gm("gm set", character="Ogre", stats="power 1")
    await gm("spell grant", character="Ogre", spell="Firebolt")
    await gm.write("Something heavy wades into the ford.")

    dice.will_show(23, 4)
    swing = await bob.write("I duck under the club and come up swinging. [[attack Ogre]]")
    assert "Bob hits Ogre\nSuccess by 2 degrees · Sword" in replies_to(bob, swing)
    assert "8/12" in replies_to(bob, swing)
    dice.will_show(9, 5)
    spell = await gm.write("Ogre: Burn! [[cast Firebolt at Bob with 1 die]]")
    assert "Ogre casts Firebolt at Bob: Success" in replies_to(bob, spell)
    dice.will_show(9, 4)
    counter = await mira.write("Not today. [[dispel with 2 dice]]")
    assert "Mira dispels Firebolt" in replies_to(mira, counter)
    assert in_public(table.channel).index("Mira dispels") < in_public(table.channel).rindex("have acted")

    await gm("scene next")
    assert "Bob: done for round 2" in replies_to(bob, await bob.write("I catch my breath. [[done]]"))
    dice.will_show(6, 5, 10)
    finish = await mira.write("White flame. [[Cast firebolt on the ogre with two dice]]")
    assert "0/12" in replies_to(mira, finish)
    assert [who for who, _ in await posts(table)] == ["", "Bob", "Ogre", "Mira", "Bob", "Mira"]


async def test_a_demigod_fight_is_played_from_messages_alone(table):
    kara, orin = await temple(table)
    gm, dice = table.gm, table.dice
    dice.will_show(*successes(3, 5), *successes(1, 3))
    first = await kara.write("Thunder! [[attack Titan with Might + Storm Call to Take the crown]]")
    assert "Kara: 3 victories" in replies_to(kara, first)
    assert "Take the crown" in replies_to(kara, first)
    dice.will_show(*successes(2, 3))
    blow = await gm.write("**Titan:** It brings down a fist. [[attack Orin with Might]]")
    assert "How does Orin resist?" in replies_to(orin, blow)
    dice.will_show(*successes(3, 3))
    assert "Titan: 0 victories" in replies_to(orin, await orin.write("I roll aside. [[resist with Agility]]"))
    await orin.write("[[done]]")

    await gm("scene next")
    dice.will_show(*successes(5, 5), *successes(0, 3))
    assert "Titan is defeated" in replies_to(kara, await kara.write("Again. [[attack]]"))


async def test_a_roll_answers_the_call_that_waits_even_if_the_player_may_pick(table):
    bob, _ = await talking(table)
    await table.gm("gm call", what="Agility", character="Bob", bonuses="rope +20")
    table.dice.will_show(45)
    assert "45 vs 50" in replies_to(bob, await bob.write("I jump. [[agility]]"))
    await table.gm("gm call", character="Bob", bonuses="rope +10")
    table.dice.will_show(40)
    assert "40 vs 44" in replies_to(bob, await bob.write("I haul myself up. [[Strength]]"))
    assert "asked to roll" not in await bob("inbox")


async def test_a_secret_call_is_answered_in_private(table):
    bob, mira = await talking(table)
    await table.gm("gm call", what="Agility", character="Bob", secret=True)
    table.dice.will_show(17)
    await bob.write("I tread softly. [[Agility]]")
    assert "17 vs" not in in_public(table.channel) + (await mira("log")).text
    assert "17 vs 30" in await bob.press("Open")


async def test_a_refusal_gives_no_reason_and_why_opens_the_form_filled_in(table):
    bob, mira = await ambush(table)
    slip = await bob.write("I swing. [[attack Oger with unarmed +10]]")
    assert replies_to(bob, slip) == "Nothing was rolled for that."
    assert refused(await mira.press("Why?"), "Only the post's author")
    await table.restart()
    why = await bob.press("Why?")
    assert why.private
    assert "Did you mean Ogre?" in why
    form = await bob.press("Try again", why)
    assert as_opened(form.result.modal) == {"using": "Unarmed", "modifier": "10"}
    table.dice.will_show(99)
    assert "Bob misses Ogre" in await bob.fill(form, target="Ogre")
    assert await posts(table) == [("Bob", "I swing. [attack Oger with unarmed +10]")]


async def test_what_was_written_for_a_later_page_of_the_form_is_not_lost(table):
    kara, _ = await temple(table)
    await kara.write("[[attack Titna with Might +2]]")
    form = await kara.press("Try again", await kara.press("Why?"))
    second_page = await kara.press("More options", await kara.fill(form, target="Titan"))
    assert as_opened(second_page.result.modal) == {"modifier": "2"}


async def test_one_refused_action_stops_the_others_in_its_post(table):
    bob, _ = await ambush(table)
    await bob.write("[[done]] and then [[attack Ogre]]")
    why = await bob.press("Why?")
    assert "already acted" in why
    assert "None of that post's actions was made" in why
    assert "Bob has yet to act" in await bob("inbox")


async def test_brackets_that_only_name_or_show_something_do_nothing(table):
    bob, mira = await ambush(table)
    await table.gm("gm apply", effects='Bob: reveal "Oakford": A market')
    for words in (
        "To [[Oakford]], with [[mira]].",
        "Write `[[attack Ogre]]`",
        "> I swing [[2d6]]\nDo you?",
        "Hm ((try [[done]]))",
    ):
        assert not replies_to(bob, await bob.write(words))
    assert (await posts(table))[0] == ("Bob", "To Oakford, with mira.")
    assert "Nothing was rolled" in replies_to(mira, await mira.write("To [[Oakford]]!"))
    assert "no stat or skill called “Oakford”" in await mira.press("Why?")


async def test_a_champion_acts_by_name_or_when_only_they_can(table):
    bob, _ = await ambush(table)
    gm = table.gm
    await gm("npc add", name="Hedge Witch", stats="WS 20, power 1")
    await gm("spell grant", character="Hedge Witch", spell="Firebolt")
    await gm("character give", character="Hedge Witch", player=bob.actor)
    await gm("scene add", character="Hedge Witch")
    table.dice.will_show(2)
    assert "Hedge Witch casts" in replies_to(bob, await bob.write("I nod to her. [[cast Firebolt]]"))
    await gm("scene next")
    table.dice.will_show(99)
    assert "Hedge Witch misses" in replies_to(bob, await bob.write("hedge witch: Have at you! [[attack Ogre]]"))
    await bob.write("Mira: is that you?")
    assert (await posts(table))[1:] == [("Hedge Witch", "Have at you! [[attack Ogre]]"), ("Bob", "Mira: is that you?")]


async def test_a_gm_who_names_a_pc_narrates_and_may_act_for_them(table):
    bob, _ = await ambush(table)
    assert "Bob: done" in replies_to(bob, await table.gm.write("Bob: you are frozen with fear. [[done]]"))
    assert await posts(table) == [("", "Bob: you are frozen with fear. [[done]]")]
    await table.gm.write("It swings. [[attack Bob]]")
    assert "nobody is there to act" in await table.gm.press("Why?")


async def test_a_group_attacks_from_one_message_and_one_resist_answers_them_all(table):
    kara, _ = await temple(table)
    await table.gm("npc add", name="Cultist", stats="might 1")
    await table.gm("scene add", character="Cultist", count=2)
    table.dice.will_show(8, 8)
    await table.gm.write("Cultist: They rush her. [[attack Kara with Might]]")
    table.dice.will_show(*successes(4, 4), *successes(4, 4))
    assert replies_to(kara, await kara.write("[[resist]]")).count("0 victories") == 2
    await kara.write("[[resist]]")
    assert "nothing to resist" in await kara.press("Why?")


async def test_the_same_actions_work_in_say_where_a_refusal_posts_nothing(table):
    bob, _ = await ambush(table)
    assert refused(await bob("say", text="Ha! [[attack Oger]]"), "Did you mean Ogre?", "Ha! [[attack Oger]]")
    table.dice.will_show(99)
    await bob("say", text="Ha! [[attack Ogre]]")
    assert "Bob misses Ogre" in in_public(table.channel)
    assert await posts(table) == [("Bob", "Ha! 🎲 attack Ogre")]


async def test_the_gm_narrates_by_button_or_by_say(table):
    await ambush(table)
    gm = table.gm
    await gm.fill(await gm.press("Narrate", await gm("play")), text="Rain falls.")
    await gm("say", text="It falls harder.")
    table.dice.will_show(99)
    await gm.fill(await gm("say"), text="Ogre: Hrrr. [[attack Bob]]")
    sent = [(each.author.name, each.content) for each in table.channel.history() if each.content]
    assert sent == [("Narrator", "Rain falls."), ("Narrator", "It falls harder."), ("Ogre", "Hrrr. 🎲 attack Bob")]


async def test_undo_takes_the_action_and_leaves_its_post_which_blocks_nothing(table):
    bob, _ = await ambush(table)
    gm = table.gm
    newcomer = table.seat("Cleo")
    made = await newcomer("character create", name="Dorn")
    await newcomer.write("I am new here.")
    table.dice.will_show(23, 4)
    await bob.write("Take that! [[attack Ogre]]")
    await bob.write("And stay down.")
    assert "Bob hits Ogre" in await confirm(gm, "undo")
    assert "12/12" in await gm("sheet", character="Ogre")
    await confirm(gm, "undo", entry=entry_of(made))
    assert refused(await gm("undo", entry=entry_of(made) + 1), "is a post")
    assert [who for who, _ in await posts(table)] == ["Dorn", "Bob", "Bob"]


async def test_a_post_in_a_private_thread_is_as_private_as_its_place(table):
    bob, mira = await talking(table)
    aside = bob.at(await new_thread(table.gm, "aside", private=True, members=[table.gm, bob]))
    table.dice.will_show(3, 4)
    assert "Bob: 7" in replies_to(aside, await aside.write("I poison the well. [[2d6]]"))
    assert "poison" in await bob("log")
    assert "poison" not in await mira("log")


async def test_a_roll_in_a_spoiler_is_answered_in_one(table):
    bob, _ = await talking(table)
    table.dice.will_show(5)
    await bob.write("I guess. ||[[d6]]||")
    assert "||Bob: 5||" in latest(bob, "Bob: 5")


async def test_a_name_on_a_later_line_takes_over_and_a_groups_name_means_one_of_it(table):
    bob, _ = await ambush(table)
    gm = table.gm
    await gm("npc add", name="Goblin", stats="WS 20")
    await gm("scene add", character="Goblin", count=2)
    table.dice.will_show(99, 99, 99)
    said = replies_to(gm, await gm.write("Ogre: Hrr [[attack Bob]]\nGoblin 2: Eek\n[[attack Mira]]"))
    assert "Ogre misses Bob" in said
    assert "Goblin 2 misses Mira" in said
    assert "Bob misses Goblin 1" in replies_to(bob, await bob.write("[[**I attack the goblin**]]"))


async def test_a_move_in_a_private_thread_is_not_shown_in_a_scene_elsewhere(table):
    _, mira = await ambush(table)
    aside = mira.at(await new_thread(table.gm, "aside", private=True, members=[table.gm, mira]))
    await aside.write("Secretly [[cast Firebolt at Bob]]")
    assert "Write it there" in await aside.press("Why?")
    assert "casts" not in in_public(table.channel)
