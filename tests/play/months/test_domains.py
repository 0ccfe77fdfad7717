import io

import openpyxl

from tests.play.scenery import attachment, confirm, from_more, realm, refused, rule_on_rune, suggestions


async def lord(table, *others):
    players = await realm(table, "Bob", *others)
    await table.gm("domain set", character="Bob", stats="population 500, resources 600, resource Iron mine 400")
    return players


async def test_a_player_sees_the_forecast_and_tries_a_tax_before_setting_it(table):
    bob, mira = await lord(table, "Mira")
    domain = await bob("domain show")
    assert all(
        phrase in domain
        for phrase in ("Iron mine 400", "At the close: Net +5,500", "(250 workers × 40 + resources 1,000)")
    )
    outlook = await bob.fill(await bob.press("Try a tax rate", domain), rate="59%")
    assert "Then, at 59%: Net +6,490" in outlook
    assert "Prosperity 100 → 98" in outlook
    assert "Prosperity 100 → 102" in await bob("domain tax", rate=40, preview=True)
    assert "100%: Net +11,000, prosperity 90" in await suggestions(bob, "domain tax", "rate")
    assert "Tax 50%" in await bob("domain show")
    await bob.press("Set tax to 59%", outlook)
    assert "Tax 59%" in await bob("domain show")
    assert refused(await bob("domain tax", rate=101), "from 0 to 100")
    assert refused(await bob("domain set", character="Bob", stats="treasury 9"), "Only a GM")
    assert refused(await mira("domain show", character="Bob"), "not your character")
    assert await suggestions(mira, "domain show", "character") == []


async def test_payroll_one_off_costs_and_windfalls(table):
    [bob] = await lord(table)
    gm = table.gm
    await gm("domain staff", character="Bob", role="levy", count=20)
    await gm("domain staff", character="Bob", role="levy", count=5, change="hire")
    assert "levy on the payroll 25 → 18 (7 lost)" in await gm(
        "domain staff", character="Bob", role="levy", count=7, change="lose"
    )
    assert refused(await gm("domain staff", character="Bob", role="levy", count=50, change="dismiss"), "only 18")
    assert refused(await gm("domain staff", character="Bob", role="knigt", count=1), "Did you mean knight?")
    assert refused(await gm("domain set", character="Bob", stats="populaton 9"), "Did you mean population?")
    await gm("domain expense", character="Bob", name="=SUM(A1)", amount=100, once=True)
    await gm("domain income", character="Bob", name="Tolls", amount=80)
    await gm("turn open")
    await confirm(gm, "turn close")
    assert "Net +4,320" in await bob("report")
    await gm("domain income", character="Bob", name="tolls", amount=0)
    assert "At the close: Net +4,340" in await bob("domain show")
    ledger = await bob.press("Ledger", await bob("domain show"))
    assert "1,cost,'=SUM(A1) (once),-100,4320" in (await attachment(ledger, 1)).decode()


async def test_the_formula_follows_the_settings(table):
    [bob] = await lord(table)
    for setting, value in (("working share", "80%"), ("fair tax", "30"), ("prosperity step", "2")):
        await table.gm("campaign set", setting=setting, value=value)
    domain = await bob("domain show")
    assert "Net +8,500" in domain
    assert "Prosperity 100 → 90" in domain


async def test_a_domain_passes_to_an_heir_with_its_treasury_and_projects(table):
    bob, mira = await lord(table, "Mira")
    gm = table.gm
    await gm("domain set", character="Bob", stats="treasury 700")
    await gm("project set", character="Bob", name="Bridge", total=3, cost=50)
    await gm("domain give", character="Bob", to="Mira")
    assert refused(await bob("domain show"), "no domain")
    assert "Treasury 700" in await mira("domain show")
    assert "Bridge ▱▱▱ 0/3" in await from_more(mira, "Projects")
    await gm("project set", remove=True, character="Mira", name="bridge")
    assert "None yet" in await from_more(mira, "Projects")


async def test_the_wage_chart_is_uploaded_or_typed_and_previewed(table):
    [bob] = await lord(table)
    gm = table.gm
    await gm("domain staff", character="Bob", role="knight", count=1)
    saved = "My wages\r\n\r\nROLE;Day Wage;Days\r\nLabourer;3;20\r\nÉcuyer;1 200;30\r\nArbalétrier;4;30\r\n".encode(
        "cp1252"
    )
    assert refused(await bob("domain wages", file=("wages.csv", saved)), "Only a GM")
    assert refused(await gm("domain wages", file=("wages.csv", b"Role,Day wage,Days\nlevy,2,30.5\n")), "ow 2")
    preview = await gm("domain wages", file=("wages.csv", saved))
    assert "Écuyer 1,200 × 30 = 36,000" in preview
    assert "needs them: knight" in preview
    assert "Revenue: +5,500" in await bob("domain show")
    await table.restart()
    await gm.press("Confirm", preview)
    assert "Revenue: +8,000" in await bob("domain show")

    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (["Role", "Day wage", "Days"], ["knight", 10, 30]):
        book.active.append(row)
    book.save(out)
    await confirm(gm, "domain wages", file=("wages.xlsx", out.getvalue()))
    assert "1 × knight: −300" in await bob("domain show")

    form = await gm.press("Edit", await gm("domain wages"))
    await gm.press("Confirm", await gm.fill(form, text="laborer, 2, 20\nknight, 1, 30"))
    assert "knight 1 × 30" in await bob("domain wages")


async def smith(table):
    dorn, bob = await realm(table, "Dorn", "Bob")
    await table.gm("gm set", character="Dorn", stats="rune lore 1")
    for name, quality in (("Stick", "poor"), ("Axe", "normal"), ("Hammer", "master")):
        await table.gm("item add", name=name, kind="weapon", quality=quality, character="Dorn")
    await table.gm("turn open")
    return dorn, bob


async def test_runes_need_lore_slots_and_new_words_and_then_strike_harder(table):
    dorn, bob = await smith(table)
    gm = table.gm
    await gm("item add", name="Knife", kind="weapon", character="Bob")
    assert refused(await bob("rune inscribe", item="Knife", word="Edge"), "no Rune Lore")
    assert refused(await dorn("rune inscribe", item="Stick", word="Fire"), "holds 0")
    assert refused(await dorn("rune inscribe", item="Axe", word="Fire", master=True), "takes 2 slots")
    await dorn("rune inscribe", item="Hammer", word="Fire", master=True)
    await rule_on_rune(gm, bonus="2", modifier="10")
    assert "rune" not in await dorn("sheet")
    await confirm(gm, "turn close")
    assert refused(await dorn("rune inscribe", item="Hammer", word="FIRE"), "already bears")

    await gm("scene start", name="Yard")
    table.dice.will_show(55, 4)
    hit = await dorn("attack", target="Bob", using="Hammer")
    assert "+ 10 (a rune)" in hit
    assert "(4 + 3 + 2) − (0 + 4) = 5" in hit
    assert refused(await dorn("rune inscribe", item="Axe", word="Ice"), "acted in a scene")
    assert "Inscribe the word Ice on Axe" in await gm("rune inscribe", item="Axe", word="Ice", character="Dorn")


async def test_the_smith_loses_the_month_and_a_rune_is_checked_again_at_the_close(table):
    dorn, bob = await smith(table)
    gm = table.gm
    await dorn("orders", first="Drink")
    assert refused(await dorn("rune inscribe", item="Axe", word="Ice"), "whole month")
    await dorn("orders", withdraw=True)
    await dorn("rune inscribe", item="Axe", word="Ice")
    assert refused(await dorn("orders", second="Drink"), "only go to a champion")
    assert "by Apprentice" in await dorn("orders", second="Buy coal", champion="Apprentice")
    assert "With Bob." in await gm("scene start", name="Feast")

    await dorn("item give", item="Axe", to="Bob")
    await confirm(gm, "turn close")
    assert "The rune Ice fails. Dorn no longer has the item." in await dorn("report")
    assert "Ice" not in await bob("sheet")

    await dorn("rune inscribe", item="Hammer", word="Ice")
    await gm.press("Rune fails", await gm("turn resolve"))
    await confirm(gm, "turn close")
    assert "the item is unharmed" in await dorn("report")
    assert "Ice" not in await dorn("sheet")
