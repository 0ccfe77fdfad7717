"""Payments from a release in which they had no term and no audience."""

import json

import pytest

from tests.play.scenery import confirm
from tests.released.conftest import RELEASES


@pytest.fixture(params=[each for each in RELEASES if "frontier" in each.manifest["games"]], ids=str)
def release(request):
    return request.param


@pytest.fixture
def system():
    return "frontier"


@pytest.fixture(params=["database", "export"])
async def at(request, open_database, import_export):
    return await (open_database if request.param == "database" else import_export)()


def entry_of_kind(release, kind, amount):
    for entry in json.loads(release.export("frontier"))["journal"]:
        for told in entry["events"]:
            if told["event"]["kind"] == kind and told["event"]["data"]["amount"] == amount:
                return entry["number"]
    raise AssertionError(kind)


async def test_an_old_note_is_read_by_its_two_players_and_not_by_the_next_holder(at):
    gm = at("gm")
    for who in ("ada", "ben"):
        assert "40 a month · “TributeNoteQz”" in await at(who)("domain show")
    await gm("character give", character="Bran", player=at("cleo").actor)
    theirs = await at("cleo")("domain ledger", character="Bran")
    assert "40 a month" in theirs
    assert "TributeNoteQz" not in theirs
    assert "For the ferry" not in theirs


async def test_old_payments_and_stops_can_be_undone(release, at):
    gm = at("gm")
    await confirm(gm, "undo", entry=entry_of_kind(release, "payment stopped", 5))
    assert "Payment from Kara, 5 a month" in await at("cleo")("domain show")
    await at("ada")("domain pay", to="Bran", amount=7, months=2)
    await confirm(gm, "undo", entry=entry_of_kind(release, "paid", 40))
    domain = await at("ada")("domain show")
    assert "40 a month" not in domain
    assert "Payment to Bran, 7 a month" in domain
