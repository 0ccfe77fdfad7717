"""Fifty presses at once have the effect of one."""

import asyncio

from bot.store.models.abilities import Ability
from bot.store.models.battles import BattlePlan
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.journal import Entry
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn
from bot.store.models.wages import WageChart
from tests.process import campaigns
from tests.process.people import until

CROWD = 50


async def only_one_counts(records, person, send):
    """The lock is held until all are on their way, so none can be over before the last is sent."""
    async with records.locked(person.place.guild_id):
        sent = [await send(index) for index in range(CROWD)]
    await asyncio.gather(*(each.answer() for each in sent))
    [entry] = await records.entries_for(*sent)
    for each in sent:
        assert "on my side" not in each
        assert "my records" not in each
        assert each.id == entry.interaction_id or (each.private and not each.entry), each
    return next(each for each in sent if each.id == entry.interaction_id)


async def mash(records, person, label, on=None):
    button = await person.button(label, on)
    return await only_one_counts(records, person, lambda _: person.tap(button))


async def test_tiers_approval_purchases_and_undo(discord, host, records):
    gm = discord.guild()
    await host.start()
    ana = await campaigns.demigod(gm)

    async def ability(name):
        return await records.one(Ability, Ability.name == name)

    await mash(records, gm, "Tier 1", await ana("ability propose", name="Flight", description="I ride the gale"))
    assert (await ability("Flight")).tier == 1

    asked = await gm.press("Tier 4", await ana("ability propose", name="Fiat", description="What I say is so"))
    await mash(records, gm, "Confirm", asked)
    assert (await ability("Fiat")).tier == 4

    await only_one_counts(records, ana, lambda _: ana.send("ability buy", ranks="Flight 2"))
    assert (await ability("Flight")).ranks == 2

    await mash(records, gm, "Approve", await gm.friend("Ben")("character create", name="Orin", stats="agility 5"))
    orin = await records.one(Character, Character.name == "Orin")
    assert orin.standing == "approved"

    await gm.does("gm xp", amount=5)
    await gm.does("gm xp", amount=7)
    await mash(records, gm, "Confirm", await gm("undo"))
    assert (await records.one(Character, Character.name == "Orin")).points == orin.points + 5


async def test_fate_scene_end_wages_and_turn_close(discord, host, records):
    gm = discord.guild()
    await host.start(FACES="100=95,10=10")
    bob = await campaigns.realm(gm)

    await mash(records, bob, "Use fate", await bob("roll", what="Agility"))
    assert (await records.one(Character)).fate_ready == 2

    await gm.does("scene start", name="The Ford")
    await gm.does("gm damage", character="Bob", amount=40)
    await gm("gm damage", character="Bob", amount=40)
    await mash(records, bob, "Burn fate")
    assert (await records.one(Character)).fate_most == 2

    await mash(records, gm, "Confirm", await gm("scene end"))
    assert not (await records.one(Scene)).open

    form = await gm.press("Edit", await gm("domain wages"))
    await mash(records, gm, "Confirm", await gm.fill(form, text="laborer,1,20\nlevy,2,30"))
    assert len((await records.one(WageChart)).wages) == 2

    await campaigns.give_domain(gm, "Bob")
    await gm.does("turn open")
    await mash(records, gm, "Confirm", await gm("turn close"))
    assert sorted((turn.number, turn.state) for turn in await records.rows(Turn)) == [(1, "closed"), (2, "open")]
    assert [line.amount for line in await records.rows(LedgerLine, LedgerLine.kind == "cost")] == [-20 * 2 * 30]
    await records.drained()
    assert sum("Read my report" in each.buttons for each in discord.posted.values()) == 1


async def test_two_gms_choose_different_tiers_at_once(discord, host, records):
    gm = discord.guild()
    await host.start()
    ana, other = await campaigns.demigod(gm), gm.friend("Other GM")
    await gm.does("campaign gm", user=other)
    prompt = await ana("ability propose", name="Flight", description="I ride the gale")
    choices = [(gm, await gm.button("Tier 1", prompt)), (other, await other.button("Tier 3", prompt))]

    winner = await only_one_counts(records, gm, lambda index: choices[index % 2][0].tap(choices[index % 2][1]))

    tier = (await records.one(Ability, Ability.name == "Flight")).tier
    assert tier == (1 if winner.payload["member"]["user"]["id"] == str(gm.id) else 3)
    assert all(f"Flight is Tier {tier}" in each for each in list(discord.exchanges.values())[-CROWD:])


async def test_a_redelivered_interaction_changes_nothing(discord, host, records):
    gm = discord.guild()
    bot = await host.start()
    await campaigns.demigod(gm)
    before = await records.one(Character)

    award = await gm.send("gm xp", amount=5)
    await discord.deliver(award)
    await award.answer()
    await until(lambda: "40060" in bot.output)
    entries = await records.rows(Entry)
    await bot.kill()
    restarted = await host.start()
    await discord.deliver(award)
    await restarted.logs("40060")

    assert (await records.one(Character)).points == before.points + 5
    assert len(await records.rows(Entry)) == len(entries)
    assert len(award.messages) == 1
    assert "ERROR" not in bot.output + restarted.output


async def test_a_stance_and_a_battles_end(discord, host, records):
    gm = discord.guild()
    await host.start(FACES="100=51,10=6")
    bob = await campaigns.realm(gm)
    await campaigns.give_domain(gm, "Bob")
    await gm.does("domain staff", character="Bob", role="levy", count="90")
    await gm.does("battle start", name="The Ford", attackers="Bob", defenders="Bandits: 60 levy")
    await records.drained()

    await mash(records, bob, "Hold")
    assert (await records.one(BattlePlan)).stances["center"] == "hold"

    await gm.does("battle next", to_the_end=True)
    await mash(records, gm, "Confirm", await gm("battle end"))
    domain = await records.one(Domain)
    assert (domain.staff, domain.population) == ({"levy": 84}, 494)
