from tests.play.scenery import (
    confirm,
    custom_id,
    demigods,
    in_public,
    latest,
    new_thread,
    private_channel,
    realm,
    refused,
    replay,
    suggestions,
)


async def test_only_a_server_manager_starts_a_campaign(table):
    ana = table.seat("ana")
    assert refused(await ana("campaign create", name="Mine", system="realm"), "Manage Server")
    assert refused(await ana("sheet"), "no campaign here yet")


async def test_one_campaign_plays_everywhere_and_keeps_its_channels_when_a_second_comes(table):
    [kara] = await demigods(table, "Kara")
    tavern, keep, unused = (table.guild.create_text_channel(name) for name in ("tavern", "keep", "unused"))
    table.dice.will_show(3)
    await kara.at(tavern)("roll", what="d6")
    assert refused(await table.gm.at(tavern)("campaign create", name="Second", system="realm"), "Olympus already plays")
    await table.gm.at(keep)("campaign create", name="Second", system="realm")

    assert "Kara" in await kara.at(tavern)("sheet")
    assert refused(await kara.at(keep)("sheet", character="Kara"), "no character called")
    assert "Kara" not in await kara.at(keep)("log")
    assert refused(await kara.at(unused)("sheet"), "No campaign plays in this channel")

    assert refused(await kara.at(unused)("campaign bind"), "Only a GM")
    assert refused(await table.gm.at(unused)("campaign bind"), "Olympus or Second")
    await table.gm.at(unused)("campaign bind", name="olympus")
    assert "Kara" in await kara.at(unused)("sheet")
    await table.gm.at(unused)("campaign bind", remove=True)
    assert refused(await kara.at(unused)("sheet"), "No campaign plays")


async def test_categories_threads_and_forum_posts_inherit(table):
    [kara] = await demigods(table, "Kara")
    await table.gm.at(table.guild.create_text_channel("other"))("campaign create", name="Other", system="realm")
    category = table.guild.create_category("Olympus")
    hall, forum = table.guild.create_text_channel("hall", category=category), table.guild.create_forum_channel("tales")
    await table.gm("campaign bind", place=category)
    await table.gm("campaign bind", place=forum)
    for place in (
        hall,
        await new_thread(kara, "aside"),
        await new_thread(kara.at(hall), "deep"),
        await new_thread(kara.at(forum), "post"),
    ):
        assert "Level 1" in await kara.at(place)("sheet")


async def test_another_guild_sees_nothing_even_with_a_copied_button(table):
    [kara] = await demigods(table, "Kara")
    prompt = await kara("ability propose", name="Storm Call", description="Lightning")
    rival = table.seat("rival", table.new_server("Elsewhere")[1], manager=True)
    await rival("campaign create", name="Olympus", system="demigod")
    assert refused(await replay(rival, custom_id(prompt, "Tier 1")), "no longer here")
    assert await suggestions(rival, "gm set", "character") == []


async def test_co_gms_a_gm_role_and_a_manager_who_rescues_a_campaign(table):
    [kara] = await demigods(table, "Kara")
    role = table.guild.create_role("Storytellers")
    helper, boss = table.seat("helper"), table.seat("boss", manager=True)
    assert refused(await kara("campaign gm", user=kara.actor), "Only a GM")
    assert refused(await boss("gm xp", amount=1), "Only a GM")
    assert refused(await table.gm("campaign gm", user=table.gm.actor, remove=True), "without a GM")
    assert refused(await table.gm("campaign gm", role=table.guild.default_role), "everyone")

    await table.gm("campaign gm", role=role)
    table.env.backend.add_member_role(table.guild.id, helper.actor.id, role.id)
    assert "gains 1 XP" in await helper("gm xp", amount=1)

    table.guild.remove_member(table.gm.actor)
    named = await boss("campaign gm", user=boss.actor)
    assert "gains 2 XP" in await boss("gm xp", amount=2)
    assert refused(await boss("undo", entry=int(named.text.rpartition("#")[2])), "cannot be undone")


async def test_a_gm_channel_takes_the_prompts_and_keeps_its_rolls(table):
    [kara] = await demigods(table, "Kara")
    backstage = await private_channel(table, "backstage", table.gm)
    assert refused(await table.gm("campaign private", channel=table.channel), "Everyone in the server can read")
    await table.gm("campaign private", channel=backstage)
    gm = table.gm.at(backstage)

    assert "Tier 2" not in (await kara("ability propose", name="Storm Call", description="Lightning")).buttons
    await gm.press("Tier 2")
    assert "Storm Call is Tier 2" in in_public(table.channel)

    table.dice.will_show(4, 5)
    await kara("roll", what="d6", note="pick his pocket", secret=True)
    assert "pick his pocket" in in_public(backstage)
    await gm("roll", what="d6", note="wandering monster")
    assert "wandering monster" not in await kara("log")

    await gm("gm xp", amount=3)
    assert "Kara gains 3 XP" in in_public(table.channel)
    assert "pocket" not in in_public(table.channel)


async def test_settings_are_checked_shown_and_undone(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    assert refused(await bob("campaign set", setting="reports", value="public"), "Only a GM")
    assert refused(await gm("campaign set", setting="reports", value="loud"), "private or public")
    assert refused(await gm("campaign set", setting="fair tax", value="140"), "100")
    assert refused(await gm("campaign set", setting="ladder", value="top"), "no setting called")
    assert await suggestions(gm, "campaign set", "value", setting="monthly healing") == ["default", "on", "off"]

    assert "Europe/Berlin" in await gm("campaign set", setting="Time Zone", value="berlin")
    await gm("campaign set", setting="monthly_healing", value="OFF")
    assert "monthly healing: off (changed)" in await bob("campaign show")
    assert "This campaign: Only the GM heals" in await bob("rules", topic="fights")
    await confirm(gm, "undo")
    assert "monthly healing: on\n" in await bob("campaign show")
    assert "House rule: Closing a turn heals" in await bob("rules", topic="Fights")


async def test_an_archived_campaign_is_read_only_and_a_deleted_one_is_gone(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("campaign archive")
    assert refused(await bob("roll", what="Agility"), "archived")
    assert "Wounds 14/14" in await bob("sheet")
    await gm("campaign archive", reopen=True)

    assert refused(await bob("campaign delete"), "Only a GM")
    warning = await gm("campaign delete")
    await gm("gm heal")
    again = await gm.press("Confirm", warning)
    assert "nothing was deleted" in again
    assert "has been deleted" in await gm.press("Confirm", again)
    assert refused(await bob("sheet"), "no campaign here yet")
    assert refused(await bob.press("Make a character"), "no longer here")


async def test_help_gives_each_reader_their_next_step(table):
    gm, ana = table.gm, table.seat("ana")
    assert "Someone with Manage Server can start one" in await ana("help")
    assert "Start one with /campaign create" in await gm("help")
    await gm("campaign create", name="The Marches", system="realm")
    assert "Ask your players" in await gm("help")
    assert len((await gm("help")).text) < 350
    for_gms = await gm.press("GM commands", await gm("help"))
    assert "/npc add" in for_gms
    assert "/battle start" in for_gms

    welcome = await ana("help")
    assert "GM commands" not in welcome.buttons
    for_players = await ana.press("Commands", welcome)
    assert "/cast" in for_players
    assert "/npc add" not in for_players
    await ana.fill(await ana.press("Make a character", welcome), name="Mira", typed="WS 40\nT 35")
    assert "Mira" in latest(gm, "joins")
    assert "what waits on you" in await ana("help")


async def test_rules_are_found_by_topic_word_or_button(table):
    ana = table.seat("ana")
    assert "Realm: Runes" in await suggestions(ana, "rules", "topic", "run")
    await demigods(table)
    assert "3/3/2/1" in await ana.press("The ladder", await ana("rules"))
    assert "Harm and curses" in await ana("rules", topic="extended rest")
    assert refused(await ana("rules", topic="Victorise"), "Did you mean Victories?")
