"""A month has one figure for each number, and the figures add up."""

import pytest

from tests.play.scenery import attachment, confirm, realm


@pytest.fixture
async def lord(table):
    """Bob's revenue is 1,200 at a tax that costs him 2 prosperity a month. Mira has no domain."""
    bob, mira = await realm(table, "Bob", "Mira")
    await table.gm("gm apply", effects="Bob: population 100, treasury 1000, tax 60")
    await table.gm("turn open")
    return table.gm, bob, mira


def lines_with(seen, word):
    return [line for line in seen.text.splitlines() if word in line]


async def test_coin_and_prosperity_from_effects_have_one_figure_each(lord):
    gm, bob, _ = lord
    effects = "Bob: treasury +500 for Loot\nBob: prosperity -5\nBob: treasury -30 for Timber\nBob: prosperity +1"
    await gm("gm apply", effects=effects, turn=1)
    preview = await gm("turn close")
    assert lines_with(preview, "rosperity") == ["Prosperity 100 → 94"]
    assert preview.text.count("Treasury") == 1
    assert "Loot: +500" in preview
    await gm.press("Confirm", preview)
    report = await bob("report")
    assert lines_with(report, "Prosperity") == ["Prosperity 100 → 94"]
    assert lines_with(report, "Treasury") == ["Net +1,670 · Treasury 2,670"]
    assert lines_with(report, "Loot") == ["Loot: +500"]
    assert "Turn 1 · Net +1,670 · Treasury 2,670" in await bob("domain ledger")


async def test_a_correction_moves_that_months_figures(lord):
    gm, bob, _ = lord
    await gm("gm apply", effects="Bob: WP +3", turn=1)
    await confirm(gm, "turn close")
    await gm("gm set", character="Bob", stats="WP 50")
    await confirm(gm, "turn close")
    await gm("gm apply", effects="Bob: prosperity -10, treasury -200, WP +1", turn=1)
    report = await bob("report", turn=1)
    assert lines_with(report, "Prosperity") == ["Prosperity 100 → 88"]
    assert lines_with(report, "Treasury") == ["Net +1,000 · Treasury 2,000"]
    assert lines_with(report, "Willpower") == ["Willpower 30 → 34"]


async def test_wounds_fate_and_progress_are_each_shown_once(lord):
    gm, bob, _ = lord
    await gm("gm set", character="Bob", stats="wounds 3")
    await gm("project set", character="Bob", name="Mill", total=4, advance=1)
    await gm("gm apply", effects="Bob: wounds -2, fate -1\nBob: wounds -1\nBob: project Mill +2", turn=1)
    await confirm(gm, "turn close")
    report = await bob("report")
    assert lines_with(report, "Wounds") == ["Wounds 14 → 11"]
    assert lines_with(report, "Fate") == ["Fate 3 → 2"]
    [mill] = lines_with(report, "Mill")
    assert mill.endswith("3/4 (+2 this month)")


async def test_a_domain_founded_at_the_close_has_one_treasury(lord):
    gm, _, mira = lord
    await gm("gm apply", effects="Mira: treasury +500 for Dowry\nMira: treasury -100 for Feast", turn=1)
    await confirm(gm, "turn close")
    assert lines_with(await mira("report"), "Treasury") == ["Treasury 400 (Dowry +500; Feast −100)"]


async def test_the_ledger_accounts_for_coin_that_moved_during_a_month(lord):
    gm, bob, _ = lord
    await gm("gm apply", effects="Bob: treasury +500 for Loot")
    ledger = await bob("domain ledger")
    assert "Turn 1 · During the month +500 · Treasury 1,500\nAt the start · Treasury 1,000" in ledger
    assert "Net" not in ledger
    await confirm(gm, "turn close")
    assert "Turn 1 · Net +1,200 · During the month +500 · Treasury 2,700" in await bob("domain ledger")
    chronicle = (await attachment(await bob("campaign chronicle", edition="player"))).decode()
    assert "<td>1</td><td>1,200</td><td>500</td><td>2,700</td>" in chronicle
