"""The same moves in two campaigns, of which one has secrets. An outsider must not be able to tell which.

The other sweeps look for a secret's words. This one also finds what is given away without them: by a figure that is
worked out from a secret, by a ping, by an edit, or by a list that starts on the secret.
"""

import difflib

import pytest

from tests.sweeps.twins import lists, stories
from tests.sweeps.twins.lists import Listing
from tests.sweeps.twins.outsider import Outsider

SYSTEMS = ["demigod", "realm"]
WAYS = ["posts", "edits", "pings", "views"]
# Were there no secret in these, the check of lists would be reading nothing.
MUST_LIST = {
    "demigod": {("play", "Roll", "what"), ("play", "Attack", "using"), ("/attack", "using")},
    "realm": {("play", "Roll", "what"), ("play", "Attack", "using"), ("play", "Cast"), ("/cast", "spell")},
}


@pytest.fixture(autouse=True)
def _steady_dice(table):
    table.dice.otherwise = lambda sides: sides // 2 + 1


async def what_the_outsider_sees(table, system, secrets_told=None):
    cast = await stories.begin(table, system)
    outsider = Outsider(cast.outsider)
    if secrets_told:
        await stories.tell_secrets(cast, cast.thread if secrets_told == "in private" else cast.gm.channel)
    await stories.set_the_scene(cast)
    await stories.play_in_the_open(cast)
    await outsider.ask_for_everything()
    return outsider.saw


@pytest.mark.parametrize("system", SYSTEMS)
async def test_an_outsider_is_shown_the_same_with_secrets_as_without(table, system):
    without = await what_the_outsider_sees(table, system)
    with_secrets = await what_the_outsider_sees(table, system, "in private")
    assert all(without[way] for way in WAYS)
    differences = []
    for way in WAYS:
        plain, secret = ("\n".join(saw[way]).splitlines() for saw in (without, with_secrets))
        differences += difflib.unified_diff(plain, secret, way, "with secrets", n=0, lineterm="")
    assert not differences, "\n".join(differences)


async def test_each_way_shows_a_difference_if_the_secrets_are_told_at_the_table(table):
    without = await what_the_outsider_sees(table, "demigod")
    told = await what_the_outsider_sees(table, "demigod", "at the table")
    assert [way for way in WAYS if without[way] == told[way]] == []


@pytest.mark.parametrize("system", SYSTEMS)
async def test_at_the_table_a_secret_is_marked_in_every_list_and_is_neither_first_nor_the_default(table, system):
    cast = await stories.begin(table, system)
    await stories.tell_secrets(cast, cast.thread)
    await stories.set_the_scene(cast)
    found = await lists.within_reach(cast.insider)
    faults = [f"{path}: {fault}" for path, listing in found.items() for fault in lists.faults(listing)]
    assert not faults, "\n".join(faults)
    assert MUST_LIST[system] - {path for path, listing in found.items() if listing.has_a_secret} == set()


def test_each_fault_of_a_list_is_found():
    assert lists.faults(Listing(["Might", "Hush (private)"], "Might")) == []
    assert lists.faults(Listing(["Hush", "Might"], "Hush")) == [
        "Hush is not marked",
        "Hush is first",
        "Hush is the default",
    ]
