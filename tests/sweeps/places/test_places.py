"""Every command, button and form in each kind of place, and then everything that someone who was not there can read.

The moves come from the command tree and from the buttons that they bring up, so a new one is swept without being
listed. A new kind of place goes in `stages.PLACES`, and what a new command needs to succeed in `moves._NEEDS`.
"""

import os
from collections import defaultdict
from itertools import cycle

import pytest

from tests.play.scenery import attachment
from tests.servers import ON_POSTGRES
from tests.sweeps.places import stages
from tests.sweeps.places.hands import Hands
from tests.sweeps.places.reader import Learned
from tests.sweeps.places.stages import GM_CHANNEL, PLACES, TABLE
from tests.sweeps.places.sweep import ANNOUNCED, PARTY_WIDE, Sweep
from tests.sweeps.records import Records

PUBLIC_BY_NATURE = {
    "a PC's name is on /party": lambda origin, place: (
        origin.option == "name" and origin.move in ("/character create", "/character edit", "create")
    ),
    "a portrait is shown wherever its character speaks": lambda origin, place: origin.move == "/character portrait",
    "a campaign's name heads its cards": lambda origin, place: origin.move == "/campaign create",
    "a turn's news is written for the table": lambda origin, place: origin.move in ("/turn news", "news"),
    "the GM chose to announce it": lambda origin, place: origin.manner == ANNOUNCED,
    "the GM channel is where the whole party is addressed from": lambda origin, place: (
        origin.manner == PARTY_WIDE and place == GM_CHANNEL
    ),
    "harm, a spell or a Curse in a public scene is for all who watch it": lambda origin, place: (
        origin.move in ("/attack", "attack", "/gm goal", "/spell add", "write-spell", "curse")
        and PLACES[place].scene == "at the table"
    ),
}

# Had these not reached the insider, or at the table the outsider, the sweep would be reading nothing.
_SAID = {"/roll note", "/gm call reason"}
MUST_ARRIVE = {
    "demigod": _SAID | {"/task set name", "/gm goal goal"},
    "realm": _SAID | {"/gm condition name", "/gm talent name", "/item add name"},
}
# Nor would it show much if these had been refused at the table.
_FOLLOWED = {"/answer", "/fate use", "end-scene", "close", "undo-confirm"}
MUST_FOLLOW = {
    "demigod": _FOLLOWED | {"/ability tier", "/task release", "/gm cure"},
    "realm": _FOLLOWED | {"curse", "/item equip", "/item give", "/gm lift", "/spell end", "order-rune"},
}
# These have options that a bare mark does not get past, so they would drop out of the sweep unnoticed.
MUST_SUCCEED = {"demigod": {"/place set"}, "realm": {"/place set", "/spell add", "/domain pay", "/battle start"}}
FEWEST_MOVES = 50

# Who hears does not turn on the database, so the slower one gets a sample.
SWEPT = ["a thread with a scene"] if ON_POSTGRES and not os.environ.get("THOROUGH") else list(PLACES)

LEARNED = defaultdict(Learned)


@pytest.mark.parametrize("place", SWEPT)
@pytest.mark.parametrize("system", ["demigod", "realm"])
async def test_what_is_done_in_a_place_stays_with_those_who_were_there(table, system, place):
    # Every spell then works and brings a Curse, and every pool has a miss that fate could better.
    steps = cycle({"demigod": (1, -1), "realm": (1,)}[system])
    table.dice.otherwise = lambda sides: max(1, sides // 2 + next(steps))
    stage = await stages.build(table, system, PLACES[place])
    export = ("campaign.json", await attachment(await table.gm("campaign export")))
    async with Records(table.database_url) as records:
        sweep = Sweep(stage, Hands(table, records), export, LEARNED[system])
        await sweep.run(sequels=place != TABLE)

    origins, outside = sweep.marks.origins, sweep.outside.found
    leaks = defaultdict(list)
    for mark, where in outside.items() if place != TABLE else ():
        if not any(is_public(origins[mark], place) for is_public in PUBLIC_BY_NATURE.values()):
            leaks[str(origins[mark])] += (f"{mark} in {each}" for each in where)
    assert not leaks, "\n".join(f"{origin} leaks: {where[:4]}" for origin, where in leaks.items())
    assert not sweep.hands.faults
    # A ping would tell the outsider of the place and, in a private thread, let them in.
    assert (stage.outsider.actor.id in sweep.hands.pinged[stage.channel.id]) == (place == TABLE)
    assert sweep.hands.edits[stage.gm.channel.id]

    arrived = {str(origins[mark]) for mark in (outside if place == TABLE else sweep.inside.found)}
    assert MUST_ARRIVE[system] - arrived == set()
    assert place == TABLE or MUST_FOLLOW[system] - sweep.afterwards.succeeded == set()
    # A battle cannot be fought where its commander's player cannot come.
    assert MUST_SUCCEED[system] - sweep.there.succeeded <= (set() if PLACES[place].has_player else {"/battle start"})
    assert len(sweep.there.succeeded) >= FEWEST_MOVES
    assert f"/gm call reason ({ANNOUNCED})" in {str(origins[mark]) for mark in outside}
