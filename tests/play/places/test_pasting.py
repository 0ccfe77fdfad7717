import pytest

from tests.play.places.test_exploring import begin
from tests.play.scenery import (
    all_that_reaches,
    attachment,
    confirm,
    custom_id,
    in_public,
    read_all,
    realm,
    refused,
    replay,
)

NOTE = """---
title: Oakford
tags: [settlement]
population: 1,200
---
# Oakford
<!-- draw the map -->
**Type:** market town
The reeve spies for [[Farhold]].

## Rumors
- The mill is haunted

## Connections
- [[Saltby]]

# Saltby
A port."""


async def paste(gm, text):
    return await gm.fill(await gm("place paste"), text=text)


async def test_what_was_read_is_shown_and_saved_only_on_confirm_even_after_a_restart(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    read = await paste(gm, NOTE)
    assert read.private
    assert "Add 2 places?" in read
    assert "Left out: 1 comment." in read
    truth = "Truth: The reeve spies for Farhold.\nRumors:\nThe mill is haunted"
    assert f"Oakford · new\nmarket town · Population 1,200\nLinks: Saltby\n{truth}" in read
    assert "Saltby · new\nLinks: Oakford\nTruth: A port." in read
    assert "No places yet" in await gm("map")
    assert "Oakford" not in await gm("log")

    await table.restart()
    assert "2 new places: Oakford, Saltby." in await gm.press("Confirm", read)
    assert f"market town\nPopulation 1,200\n{truth}" in await gm("map", place="Oakford")
    assert "Oakford" not in await all_that_reaches(bob)


async def test_confirm_saves_once_and_only_for_a_gm(table):
    [bob] = await realm(table, "Bob")
    button = custom_id(await paste(table.gm, NOTE), "Confirm")
    assert refused(await replay(bob, button), "GM")
    assert "2 new places" in await replay(table.gm, button)
    assert refused(await replay(table.gm, button), "already been confirmed")
    assert "Oakford" not in in_public(table.channel)


async def test_a_paste_changes_only_what_it_gives_and_the_holder_is_told(table):
    gm, bob, *_ = await begin(table)
    await gm("gm apply", effects="Bob: claim Blackfen")
    read = await paste(gm, "Burg,Population,Notes\nblackfen,250,\nOakford,,A new reeve\nFarhold,,\nSaltby,80,")
    assert "Add 1 place and change 2 places?" in read
    assert "Blackfen · changed\nPopulation 200 → 250\nOakford · changed" in read
    assert "Truth: A new reeve\nIt was: The reeve is a spy.\nFarhold · unchanged" in read
    assert "250" not in await bob("log")

    assert "1 new place: Saltby. 2 places changed: Blackfen, Oakford." in await gm.press("Confirm", read)
    assert "Population 250 · Peat 100\nTruth: A drowned god" in await gm("map", place="Blackfen")
    assert "Blackfen, in Bob's domain: Population 200 → 250" in await bob("log")
    assert refused(await paste(gm, "Saltby: Pop 80"), "nothing to save")
    await confirm(gm, "undo")
    assert "Population 200" in await bob("domain show")
    assert "The reeve is a spy" in await gm("map", place="Oakford")


async def test_a_preview_that_has_gone_stale_is_shown_again(table):
    gm, *_ = await begin(table)
    read = await paste(gm, "Saltby: A port")
    await gm("place set", name="Saltby", truth="Written since")
    again = await gm.press("Confirm", read)
    assert "nothing was saved" in again
    assert "It was: Written since" in again
    assert "Written since" in await gm("map", place="Saltby")
    assert "1 place changed: Saltby." in await gm.press("Confirm", again)


async def test_a_refused_confirm_gives_the_text_back(table):
    gm, *_ = await begin(table)
    read = await paste(gm, "Saltby: A port. Links: Farhold")
    await gm("place set", name="Farhold", remove=True)
    failed = await gm.press("Confirm", read)
    assert failed.private
    assert "Nothing was saved\nLine 1: There is no place called “Farhold”" in failed
    assert await attachment(failed) == b"Saltby: A port. Links: Farhold"
    assert "Saltby" not in await gm("map")


async def test_edit_opens_on_the_text_and_two_previews_can_wait_at_once(table):
    await realm(table)
    gm = table.gm
    first, second = await paste(gm, NOTE), await paste(gm, "Dune: Sand")
    assert "2 new places" in await gm.press("Confirm", await gm.fill(await gm.press("Edit", first)))
    assert "1 new place: Dune." in await gm.press("Confirm", second)


@pytest.mark.parametrize("name", ["Oakfrod", "Oakford Village"])
async def test_a_near_miss_is_refused_unless_it_is_in_quotes(table, name):
    gm, *_ = await begin(table)
    assert refused(await paste(gm, f"{name}: Pop 20"), "Line 1", "Did you mean Oakford?", f"{name}: Pop 20")
    assert f"1 new place: {name}." in await gm.press("Confirm", await paste(gm, f'"{name}": Pop 20'))


async def test_a_long_list_of_burgs_comes_from_a_file_and_is_paged(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    rows = [f"{n},Vale {n},Wend,{n * 10},1.5,2.5,https://maps.example/?seed={'7' * 90}" for n in range(1, 201)]
    file = ("burgs.csv", "\r\n".join(["Id,Burg,State,Population,X,Y,Preview link", *rows]).encode("utf-8-sig"))
    assert refused(await bob("place paste", file=file), "GM")
    read = await gm("place paste", file=file)
    assert "Left out: the columns Id, X, Y and Preview link." in read
    assert b"Vale 200" in await attachment(await gm.press("Edit", read))
    button = custom_id(read, "Confirm")
    assert "Population 2,000\nTruth: State: Wend" in await read_all(gm, read)
    assert "200 new places" in await replay(gm, button)


async def test_a_csv_is_told_how_to_force_a_name(table):
    gm, *_ = await begin(table)
    assert refused(await paste(gm, 'Burg,Pop\n"Old Oakford",20'), "Line 2", "use curly ones: “Old Oakford”")
    assert "Old Oakford · new" in await paste(gm, "Burg,Pop\n“Old Oakford”,20")


async def test_a_report_file_and_a_region_can_both_wait_for_confirm(table):
    gm, *_ = await begin(table)
    region = await paste(gm, "Dune: Sand")
    report = await gm("turn report", character="Bob", file=("report.txt", b"A quiet month."))
    assert "1 new place: Dune." in await gm.press("Confirm", region)
    await gm.press("Confirm", report)
    await confirm(gm, "turn close")
    assert "A quiet month." in await gm("report", character="Bob", turn=1)
