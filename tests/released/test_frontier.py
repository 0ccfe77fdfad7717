"""Places, effects that wait, payments and a battle under way, as each release since format 2 has stored them."""

import pytest

from bot.demo.table import text_of
from tests.play.scenery import all_that_reaches, confirm, from_more
from tests.play.war.field import steady
from tests.released.conftest import RELEASES
from tests.released.test_old_buttons import press, send
from tests.released.test_playing_on import entry_with, shows


@pytest.fixture(params=[each for each in RELEASES if "frontier" in each.manifest["games"]], ids=str)
def release(request):
    return request.param


@pytest.fixture
def system():
    return "frontier"


@pytest.fixture(params=["database", "export"])
def open_campaign(request, open_database, import_export):
    return open_database if request.param == "database" else import_export


async def test_it_is_read_and_played_on(table, release, open_campaign):
    at = await open_campaign()
    gm, ada, ben = at("gm"), at("ada"), at("ben")
    await shows(gm, "map", "A drowned god sleeps here.", place="Blackfen")
    for player in (ada, ben):
        assert "drowned god" not in await shows(player, "map", "Lights move there at night", place="Blackfen")
    await shows(gm, "sheet", "Owes the reeve a favor", "Stoneskin", character="Kara")
    await shows(ben, "sheet", "Lantern", "Weary", "Steady")
    await shows(ben, "log", "ParleyPostQz", "TributeNoteQz")
    scheduled = await from_more(gm, "Plans")
    assert all(each in scheduled for each in ("Blight is in the barley.", "Mill is finished"))
    outside = await all_that_reaches(at("cleo"))
    assert [word for word in ("ParleyPostQz", "TributeNoteQz", "Blackfen", "Blight") if word in outside] == []

    steady(table)
    assert "hold the field" in await gm("battle next", to_the_end=True)
    await confirm(gm, "battle end")
    await confirm(gm, "undo", entry=entry_with(release.export("frontier"), "Steady"))
    assert "Steady" not in await ben("sheet")

    assert "Turn 2 is closed" in await confirm(gm, "turn close")
    await shows(ada, "report", "The wheel turns", "Timber", "Blight is in the barley.", "Barrows", "holding Mill")
    await shows(ada, "sheet", "Arrow")
    await shows(ben, "report", "Drill the levies", "Kara", "+40")


async def test_its_buttons_and_forms_do_their_jobs(table, release, game, open_database):
    at, waiting = await open_database(), game["waiting"]
    posted = "\n".join(text_of(message) for channel in at.channels.values() for message in channel.history())
    assert "All the players have chosen for round 2" in posted

    steady(table)
    assert "Bran, round 2: Charge" in await press(at, waiting["stance"])
    assert "Charge" in await send(release, at, waiting["by wing"], left="Charge")
    assert "ound 2" in await press(at, waiting["fight"])
    await press(at, waiting["uploaded report"])
    await shows(at("gm"), "report", "The tower leans.", character="Orin", turn=2)
    assert "Blight" not in await press(at, waiting["cancel event"])
    assert "30 → 33" in await send(release, at, waiting["effects"], effects="Kara: Ag +3")
    assert "Saltby" in await send(release, at, waiting["places"], text="Saltby (port): Gulls")
    assert "25" in await send(release, at, waiting["pay"], to="Kara", amount="25")
    for button in game["buttons"]:
        await press(at, button)
