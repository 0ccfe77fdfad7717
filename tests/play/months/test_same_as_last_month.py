"""Same as last month repeats an outcome's work, and never its start."""

import pytest

from tests.play.scenery import confirm, realm


async def first_month(table, effects):
    """Bob's standing order gets these effects, and the month closes."""
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("gm apply", effects="everyone: treasury 1000")
    await gm("turn open")
    await bob("orders", first="Work")
    await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome="It goes on", effects=effects)
    await confirm(gm, "turn close")
    return gm, bob, mira


async def repeat(gm, bob):
    await bob("orders", first="Work")
    repeated = await gm.press("Same as last month", await gm("turn resolve"))
    preview = await gm("turn close")
    assert "left out" not in preview
    await gm.press("Confirm", preview)
    return repeated


@pytest.mark.parametrize(("start", "progress"), [("1/9", "5/9"), ("0/9", "2/9"), ("0/9; project Mill +2", "8/9")])
async def test_a_project_moves_on_by_the_months_work(table, start, progress):
    gm, bob, _ = await first_month(table, f"project Mill {start}")
    await gm("project set", character="Bob", name="Mill", advance=2)
    await repeat(gm, bob)
    await repeat(gm, bob)
    assert progress in await bob("domain show")


async def test_a_projects_total_and_cost_are_not_put_back(table):
    gm, bob, _ = await first_month(table, "project Mill 1/4, cost 100")
    await gm("project set", character="Bob", name="Mill", total=6, cost=10)
    await repeat(gm, bob)
    domain = await bob("domain show")
    assert "2/6" in domain
    assert domain.text.endswith("Project: Mill: −10")


async def test_what_was_set_stays_as_it_now_is_and_what_was_added_is_added_again(table):
    gm, bob, _ = await first_month(table, "skill Climb 45, WP +2\ntreasury -100 for Rope\nitem Arrow x5")
    await gm("gm set", character="Bob", stats="Climb 60")
    repeated = await repeat(gm, bob)
    assert "nothing is started or set again from: skill Climb 45" in repeated
    report = await bob("report")
    assert "Willpower 32 → 34" in report
    assert "Rope: −100" in report
    assert "5 → 10" in report
    assert "Climb 60" in await bob("sheet")


async def test_nothing_is_founded_claimed_or_taught_twice(table):
    gm, bob, _ = await first_month(table, "holding Mill: income 50\nreveal Oakford\nclaim Oakford\ntalent Calm: WP +5")
    await gm("gm apply", effects="Bob: holding Mill: income 80; lose Calm")
    await repeat(gm, bob)
    report = await bob("report")
    assert "It goes on" in report
    assert "What changed" not in report
    assert "Mill income: +80" in await bob("domain show")


async def test_each_character_gets_their_own_work_and_a_finished_project_none(table):
    gm, bob, mira = await first_month(table, "Bob, Mira: project Wall 1/3")
    await gm("project set", character="Mira", name="Wall", advance=2)
    await repeat(gm, bob)
    assert "2/3 (+1 this month)" in await bob("report")
    assert "this month" not in await mira("report")
