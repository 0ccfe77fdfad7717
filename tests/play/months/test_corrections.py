"""A month in which people change their minds, and nothing is charged twice, lost unsaid or left standing."""

from datetime import timedelta

import discord

from bot.services.economy.ledger import TurnTotal
from bot.ui.economy import chart
from tests.play.scenery import confirm, from_more, in_public, realm, refused

HOUR = 3600


async def lord(table, *others):
    players = await realm(table, "Bob", *others)
    await table.gm("domain set", character="Bob", stats="treasury 1000")
    await table.gm("turn open")
    return players


async def smith(table):
    bob, _ = await lord(table, "Mira")
    await table.gm("gm set", character="Bob", stats="rune lore 1")
    await table.gm("item add", name="Hammer", kind="weapon", character="Bob")
    await bob("rune inscribe", item="Hammer", word="Thunder")
    return bob


async def test_a_one_off_cost_is_corrected_by_its_name(table):
    await lord(table)
    gm = table.gm
    await gm("domain expense", character="Bob", name="Timber", amount=3000, once=True)
    corrected = await gm("domain expense", character="Bob", name="timber", amount=300, once=True)
    assert "in place of −3,000" in corrected
    assert "Net −300" in corrected
    assert "Net +0" in await gm("domain expense", character="Bob", name="Timber", amount=0)


async def test_an_income_and_the_news_are_not_lost_unsaid(table):
    await lord(table)
    gm = table.gm
    await gm("domain income", character="Bob", name="Mill", amount=300)
    assert refused(await gm("domain expense", character="Bob", name="Mill", amount=50), "an income of 300")
    await gm("turn news", text="A comet")
    assert "replaced" in await gm("turn news", text="A frost")
    await gm("turn news", text="A thaw", add=True)
    await confirm(gm, "turn close")
    assert "A frost\n\nA thaw" in in_public(table.channel)


async def test_a_rewritten_order_is_resolved_again_and_a_withdrawn_one_costs_nothing(table):
    [bob] = await lord(table)
    gm = table.gm
    await gm("project set", character="Bob", name="Keep", total=6, advance=1)
    await bob("orders", first="Build")
    card = await gm.fill(await gm.press("Cost", await gm("turn resolve")), name="Timber", amount="300")
    card = await gm.fill(await gm.press("Project", card), name="Keep", advance="2")
    card = await gm.fill(await gm.press("Project", card), name="Moat", total="3", cost="50")
    await gm.fill(await gm.press("Outcome", card), outcome="It rises")
    assert "back in the queue" in await gm("orders", first="Build higher", character="Bob")
    assert "1 order left" in await gm("turn resolve")

    assert "goes with it" in await gm("orders", withdraw=True, character="Bob")
    await confirm(gm, "turn close")
    domain = await bob("domain show")
    assert "Treasury 1,000" in domain
    assert "1/6" in domain
    assert "Timber" not in domain
    assert "Moat" not in domain


async def test_a_smith_stays_at_the_forge_unless_the_gm_insists(table):
    bob, gm = await smith(table), table.gm
    assert refused(await bob("orders", second="Hunt", champion="bob"), "a champion is someone else")
    assert "Left out" in await gm("gm call", what="Agility")
    assert "asked to roll" not in await bob("inbox")
    await gm("scene start", name="Ford", who="Mira")
    asked = await gm("scene add", character="Bob")
    assert "Bob" not in await gm("scene status")
    assert "Bob joins" in await gm.press("Bring Bob in anyway", asked)
    assert "rune" not in "".join(str(each.components) for each in table.seat("onlooker").history)


async def test_a_runes_outcome_needs_a_ruling_too(table):
    bob, gm = await smith(table), table.gm
    card = await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome="The rune cracks")
    assert refused(await confirm(gm, "turn close"), "succeeds or fails")
    await gm.press("Rune fails", card)
    await confirm(gm, "turn close")
    assert "Thunder" not in await bob("sheet")


async def test_a_locked_turn_has_no_deadline_and_a_reopened_one_its_reminder(table):
    await lord(table)
    gm = table.gm
    await gm("turn open", deadline="2d")
    await gm("turn lock")
    assert "Orders are due" not in await from_more(gm, "Turn")
    await table.env.advance_time(30 * HOUR)
    await gm("turn open")
    await table.env.advance_time(10 * HOUR)
    assert "A reminder for turn 1" in in_public(table.channel)


async def test_the_reminder_comes_after_a_clock_is_put_back(table, monkeypatch):
    [bob] = await lord(table)
    await table.gm("turn open", deadline="4d")
    ahead = table.env.now() + timedelta(days=10)
    with monkeypatch.context() as wrong:
        wrong.setattr(discord.utils, "utcnow", lambda: ahead)
        await bob("say", text="Is it morning?")
    assert "has come" in in_public(table.channel)
    assert "A reminder" not in in_public(table.channel)
    await bob("say", text="What a long night.")
    await table.env.advance_time(80 * HOUR)
    assert "A reminder for turn 1" in in_public(table.channel)


async def test_a_champion_stays_with_their_action(table):
    [bob] = await lord(table)
    await bob("orders", first="Scout", champion="Tom")
    receipt = await bob.fill(await bob("orders"), first="Scout", second="Trade", champion="Tom")
    assert "First action, by Tom: Scout\nSecond action: Trade" in receipt
    assert "First action, by Tom: Scout far" in await bob("orders", first="Scout far")
    assert "Tom" not in await bob.fill(await bob("orders"), first="", second="Trade", champion="Tom")
    await bob("orders", second="Trade", champion="Ann")
    assert "Ann" not in await bob("orders", second="Trade", champion="none")


async def test_the_retired_get_no_report_but_their_domain_is_paid(table):
    [bob] = await lord(table)
    gm = table.gm
    await gm("domain income", character="Bob", name="Mill", amount=300)
    await gm("character retire", character="Bob")
    preview = await gm("turn close")
    assert "No prose" not in preview
    await gm.press("Confirm", preview)
    assert "report" not in await bob("inbox")
    assert "Treasury 1,300" in await gm("domain show")


async def test_the_ledger_starts_at_the_campaigns_first_turn(table):
    [bob] = await lord(table)
    await table.gm("domain set", character="Bob", stats="treasury 2000")
    await table.gm("turn open", number=40)
    ledger = await bob("domain ledger")
    assert "Turn 40" in ledger
    assert "Turn 1 " not in ledger
    assert chart.turn_positions([TurnTotal(turn, 0, 1000) for turn in (0, 40, 41)]) == [39, 40, 41]
