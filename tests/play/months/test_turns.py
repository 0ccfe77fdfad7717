import csv
import io

from tests.play.scenery import (
    archive,
    attachment,
    confirm,
    custom_id,
    demigods,
    entry_of,
    from_more,
    in_public,
    intro_of,
    latest,
    new_thread,
    pinged,
    private_channel,
    read_all,
    realm,
    refused,
    replay,
    successes,
)

HOUR = 3600


async def manor(gm, who):
    """The rulebook's example, which nets 2,940."""
    await gm("domain set", character=who, stats="population 500, resources 1 000")
    for role, count in (("levy", 20), ("Archer", 10), ("mason", 2)):
        await gm("domain staff", character=who, role=role, count=count)
    await gm("domain expense", character=who, name="Upkeep", amount=300)


async def test_six_players_through_three_months(table):
    names = ["Bob", "Mira", "Dorn", "Elsa", "Finn", "Greta"]
    players = bob, mira, dorn, elsa, finn, greta = await realm(table, *names)
    gm = table.gm
    for name in names:
        await manor(gm, name)
    await gm("domain set", character="Greta", stats="treasury 12,000")
    await gm("gm set", character="Dorn", stats="rune lore 1, fate 1, wounds 3")
    await gm("item add", name="Hammer", kind="weapon", quality="good", character="Dorn")
    study = await private_channel(table, "study", gm, bob)
    await gm("campaign private", channel=study, character="Bob")

    # The first month: Finn is late, Mira squeezes her people, and Dorn goes to the forge.
    await gm("turn open", number=7, deadline="3d")
    await bob("orders", both="Build a keep")
    await mira.fill(await mira.press("Send orders"), first="Hire knights", second="Poison the well")
    await mira("domain tax", rate=100)
    await dorn("rune inscribe", item="hammer", word="Thunder")
    await elsa("orders", first="Pray")
    await greta("orders", first="Trade")
    assert "Not yet: Finn" in latest(finn, "Orders for turn 7")
    assert "without Finn" in await gm("turn lock")
    assert refused(await finn("orders", first="Wait for me"), "locked")
    await gm("orders", first="Arrive late", character="Finn")
    assert "from next turn" in await mira("domain tax", rate=40)

    card = await gm("turn resolve")
    assert "Bob: order 1 of 7" in card
    card = await gm.fill(await gm.press("Project", card), name="Keep", advance="2", total="4", cost="500")
    card = await gm.fill(await gm.press("Call a roll", card), what="Intelligence", bonuses="good stone +10")
    call = await bob.press("Answer", await bob("inbox"))
    assert "Intelligence 30 + 20 (both actions) + 10 (good stone)" in call
    table.dice.will_show(95, 35)
    roll = await bob.press("Roll", call)
    assert roll.private
    assert (await bob.press("Use fate", roll)).private
    card = await gm.fill(await gm.press("Cost", card), name="Knights' fees", amount="20,000")
    for outcome in ("They come", "Nobody saw"):
        card = await gm.fill(await gm.press("Outcome", card), outcome=outcome)
    card = await gm.fill(await gm.press("Rune succeeds", card), bonus="2", modifier="10")
    for _ in range(3):
        card = await gm.fill(await gm.press("Outcome", card), outcome="Done")
    assert "Intelligence: Success by 2 degrees, 35 vs 60" in card
    card = await gm.fill(await gm.press("Outcome", card), outcome="The walls rise")
    saved = await gm.fill(
        await gm.press("Write Bob's report", card), text="**Wolves** are about.", **{"text+1": "So is @everyone."}
    )
    assert "Turn 7: Bob (draft)" in await gm.press("Preview", saved)
    assert refused(await bob("report"), "no report")
    await gm("turn news", text="A comet!")

    preview = await gm("turn close")
    for phrase in (
        "besides outcomes and figures, for Mira",
        "Bob · Net +2,940 · Treasury 2,940",
        "(in debt)",
        "takes hold on Hammer",
    ):
        assert phrase in preview
    button = custom_id(preview, "Confirm")
    await gm.press("Confirm", preview)
    assert refused(await replay(gm, button), "already been closed")

    report = await bob.press("Read my report")
    for phrase in (
        "Turn 7",
        "Wolves are about.\n\nSo is @everyone.",
        "The walls rise",
        "Keep ▰▰▱▱ 2/4",
        "Revenue: +5,500",
        "20 × levy: −1,200",
        "Fate 3/3",
    ):
        assert phrase in report
    assert "The walls rise" in in_public(study)
    report = await mira("report")
    assert all(phrase in report for phrase in ("Revenue: +11,000", "Treasury −11,560 (in debt)", "Prosperity 100 → 90"))
    sheet = await dorn("sheet")
    assert all(phrase in sheet for phrase in ("rune Thunder (+2, +10 to hit)", "Wounds 14/14", "Fate 2/3"))
    assert "A comet!" in in_public(table.channel)

    # The second month is closed too soon, and undone.
    await gm("project set", character="Bob", name="keep", advance=5)
    closed = await confirm(gm, "turn close")
    await elsa("orders", first="Too early")
    assert "Too early" in await gm("undo", entry=entry_of(closed))
    await gm.press("Confirm")
    assert "Treasury 2,940" in await bob("domain show")
    assert "Correction" in in_public(study)
    assert refused(await bob("report", turn=8), "no report")
    assert "Turn 8" not in await bob("inbox")
    await confirm(gm, "turn close")
    assert "Keep ▰▰▰▰ 4/4 finished" in await bob("report")

    await gm("turn report", character="Bob", turn=7, text="Bears are about.")
    assert "corrected report for turn 7" in await bob("inbox")
    assert "Bears are about." in await bob("report", turn=7)
    assert "corrected" not in await bob("inbox")

    # The third month's notices fail, and are sent again without anyone being paid twice.
    table.env.inject_error("POST", f"/channels/{study.id}/messages", status=403, code=50013, times=None)
    await confirm(gm, "turn close")
    assert "Turn 9 has ended" in in_public(table.channel)
    assert "Send Messages permissions in #study" in await gm("inbox")
    table.env.backend.faults.clear()
    await gm.press("Retry", await gm.press("See to it", await gm("inbox")))
    assert "Turn 9: Bob" in in_public(study)
    assert "not delivered" not in await gm("inbox")
    assert "Treasury 8,320" in await bob("domain show")
    assert "Treasury 20,820" in await greta("domain show")

    ledger = await bob("domain ledger")
    rows = list(csv.DictReader(io.StringIO((await attachment(ledger, 1)).decode("utf-8-sig"))))
    assert sum(int(row["Amount"]) for row in rows) == int(rows[-1]["Treasury"]) == 8320
    assert (await attachment(ledger, 0)).startswith(b"\x89PNG")
    for player in players[2:]:
        seen = await read_all(player, await player("log")) + in_public(table.channel)
        assert not any(secret in seen for secret in ("Poison", "Wolves", "Bears", "Keep", "11,560"))


async def test_orders_are_edited_until_the_gm_starts_on_them(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    assert refused(await bob("orders", first="Early"), "No turn is open")
    await gm("turn open")
    assert refused(await bob("orders", first="One", both="All"), "two actions")
    assert "One action is unspent" in await bob("orders", first="Scout")
    receipt = await bob("orders", second="Trade", champion="Old Tom")
    assert "First action: Scout" in receipt
    assert "Second action, by Old Tom: Trade" in receipt
    card = await gm("turn resolve")
    form = await gm.press("Outcome", card)

    receipt = await bob.fill(await bob.press("Edit orders", receipt), first="Raid", second="", champion="")
    assert "Trade" not in receipt
    assert refused(await gm.fill(form, outcome="Nothing found"), "Something has changed", "Raid")
    await gm.fill(await gm.press("Outcome", await gm.press("Resolve", await gm("inbox"))), outcome="Loot")
    assert refused(await bob("orders", both="Sleep"), "begun to resolve")
    assert "Loot" not in await bob("orders", second="Feast")

    await gm("turn lock")
    assert "They are locked" in await bob("orders")
    await gm("turn open")
    assert "Second action: Fish" in await bob("orders", second="Fish")


async def test_the_two_actions_belong_to_the_player(table):
    [bob] = await realm(table, "Bob")
    await bob("character create", name="Heir")
    await table.gm("character approve", character="Heir")
    await table.gm("turn open")
    await bob("orders", first="One", second="Two")
    await bob("orders", first="Three", character="Heir")
    assert "order 1 of 2" in await table.gm("turn resolve")
    await confirm(table.gm, "turn close")
    report = await bob.press("Read my report")
    assert "Two" in report
    assert "Three" in await bob.press("Read Heir's", report)


async def test_both_actions_give_two_dice_in_demigod(table):
    [kara] = await demigods(table, "Kara")
    await table.gm("turn open")
    await kara("orders", both="Tame the hydra")
    await table.gm.fill(
        await table.gm.press("Call a roll", await table.gm("turn resolve")), what="Might", difficulty="3"
    )
    assert "hydra" not in in_public(table.channel)
    table.dice.will_show(*successes(3, 6))
    assert "Might 4 + 2 (both actions) = 6 dice" in await kara.press("Roll", await kara.press("Open"))
    await confirm(table.gm, "turn close")
    assert "Might: Success, 3 successes" in await kara("report")


async def test_a_close_that_has_changed_since_its_preview_is_shown_again(table):
    [bob] = await realm(table, "Bob")
    await manor(table.gm, "Bob")
    await table.gm("turn open")
    preview = await table.gm("turn close")
    await bob("domain tax", rate=60)
    again = await table.gm.press("Confirm", preview)
    assert "still open" in again
    assert "Net +4,040" in again
    assert "Treasury 0" in await bob("domain show")


async def test_a_report_file_is_shown_as_it_was_read_before_it_is_saved(table):
    [bob] = await realm(table, "Bob")
    gm, text = table.gm, "Зима была долгой, и лучники вернулись домой без добычи."
    await gm("turn open")
    read = await gm("turn report", character="Bob", file=("report.txt", text.encode("cp1251")))
    assert read.private
    assert text in read
    assert text not in await gm("report", character="Bob")
    await gm.press("Confirm", read)
    await confirm(gm, "turn close")
    assert text in await bob("report")


async def test_a_long_report_comes_from_a_file_or_in_parts_and_is_paged(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("turn open")
    paragraphs = [f"Paragraph {n}: “café” " + "word " * 76 + "end." for n in range(30)]
    await confirm(
        gm, "turn report", character="Bob", file=("report.txt", "\r\n\r\n".join(paragraphs[:20]).encode("cp1252"))
    )
    saved = await gm("turn report", character="Bob", text="\n\n".join(paragraphs[20:25]), add=True)
    await gm.fill(await gm.press("Add more", saved), text="\n\n".join(paragraphs[25:]))
    form = await gm("turn report", character="Bob")
    assert "Paragraph 29" in str(form.result.modal)
    await confirm(gm, "turn close")
    assert refused(await gm.fill(form, text="Too late"), "Something has changed")

    whole = await read_all(bob, await bob("report"))
    assert "page 4 of 4" in whole
    assert all(paragraph in whole for paragraph in paragraphs)


async def test_reports_can_be_public_from_now_on(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("turn open")
    await gm("turn report", character="Bob", text="Old secret")
    await confirm(gm, "turn close")
    await gm("campaign set", setting="reports", value="public")
    await gm("turn report", character="Bob", text="Open news")
    await confirm(gm, "turn close")
    assert "Open news" in in_public(table.channel)
    assert "Open news" in await mira("report", character="Bob")
    assert refused(await mira("report", character="Bob", turn=1), "alone")
    assert "Old secret" in await bob("report", turn=1)


async def test_a_report_is_held_back_from_a_thread_that_another_player_has_joined(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    assert refused(await gm("campaign private", channel=await new_thread(gm, "open"), character="Bob"), "Everyone")
    thread = await new_thread(gm, "letters", private=True, members=[bob])
    table.env.backend.add_thread_member(thread.id, table.env.bot.user.id)
    await gm("campaign private", channel=thread, character="Bob")
    await gm("turn open")
    await gm("turn report", character="Bob", text="First secret")
    await confirm(gm, "turn close")
    assert "First secret" in in_public(thread)

    table.env.backend.add_thread_member(thread.id, mira.actor.id)
    await gm("turn report", character="Bob", text="Second secret")
    await confirm(gm, "turn close")
    assert "Second secret" not in in_public(thread)
    trouble = await gm.press("See to it", await gm("inbox"))
    assert "Others may now be able to read its channel" in trouble
    await gm.press("Post it here", trouble)
    assert "Second secret" not in in_public(table.channel)
    assert "Second secret" in await bob.press("Open")


async def test_one_reminder_survives_a_restart_and_the_gm_is_told_at_the_deadline(table):
    bob, mira, dorn = await realm(table, "Bob", "Mira", "Dorn")
    gm = table.gm
    await gm("campaign set", setting="time zone", value="America/New_York")
    assert refused(await gm("turn open", deadline="03/04/2026"), "03/04")
    assert refused(await gm("turn open", deadline="2025-01-01 10:00"), "passed")
    assert "<t:1767394800:f>" in await gm("turn open", deadline="friday 18:00")
    await gm("turn open", deadline="4d")
    await bob("orders", first="Early")
    await from_more(dorn, "Stop reminding me")
    await table.restart()

    before = len(pinged(table))
    await table.env.advance_time(71 * HOUR)
    assert "reminder" not in in_public(table.channel)
    await table.env.advance_time(2 * HOUR)
    assert pinged(table)[before:] == [mira.actor.id]
    await table.env.advance_time(24 * HOUR)
    assert "No orders yet from Mira and Dorn" in latest(gm, "has come")
    await table.env.advance_time(100 * HOUR)
    assert pinged(table)[before:] == [mira.actor.id, gm.actor.id]
    assert "First action: Late" in await mira("orders", first="Late")


async def test_a_failed_notice_is_retried_by_itself(table):
    await realm(table, "Bob")
    await table.gm("turn open")
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", times=2)
    await confirm(table.gm, "turn close")
    assert "has ended" not in in_public(table.channel)
    await table.env.advance_time(60)
    assert in_public(table.channel).count("Turn 1 has ended") == 1


async def test_a_deleted_channel_loses_nothing(table):
    [bob] = await realm(table, "Bob")
    court = table.guild.create_text_channel("court")
    await table.gm.at(court)("turn open")
    table.env.backend.delete_channel(court.id)
    await confirm(table.gm, "turn close")
    assert "Its channel has been deleted" in await table.gm("inbox")
    assert "Turn 1" in await bob.press("Read", await bob("inbox"))
    await bob("orders", first="Carry on")
    assert "Orders for turn 2" in in_public(table.channel)


async def test_a_notice_reaches_a_thread_that_has_been_archived(table):
    [bob] = await realm(table, "Bob")
    thread = await new_thread(table.gm, "council")
    await table.gm.at(thread)("turn open")
    await archive(table, thread)
    await table.env.settle()
    assert table.env.bot.get_channel(thread.id) is None
    await bob("orders", first="Wake the council")
    assert "Sent: Bob" in latest(bob.at(thread), "Orders for turn 1")


async def test_an_outcome_says_whose_its_effects_are_when_a_champion_acts(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Sir Hans", stats="WS 50")
    await gm("character give", character="Sir Hans", player=bob.actor)
    await gm("turn open")
    await bob("orders", first="Spy", champion="Sir Hans")
    form = await gm.press("Outcome", await gm("turn resolve"))
    assert form.result.modal["title"] == "Outcome for Bob"
    assert "At the close, for Bob" in await gm.fill(form, outcome="Caught", effects="Ag +2\nSir Hans: WS -5")


async def test_a_second_pcs_form_says_that_it_holds_the_firsts_orders(table):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    await bob("character create", name="Tuck")
    await table.gm("character approve", character="Tuck")
    await bob("orders", first="Build", character="Bob")
    assert "Rewriting one from Bob replaces it" in intro_of(await bob("orders", character="Tuck"))
    assert not intro_of(await bob("orders", character="Bob"))


async def test_found_domains_stays_on_the_home_card_if_the_turn_is_opened_first(table):
    await realm(table, "Bob")
    await table.gm("turn open")
    assert "Found domains" in (await table.gm("play")).buttons
    await table.gm("domain set", character="Bob", stats="population 500")
    assert "Found domains" not in (await table.gm("play")).buttons
