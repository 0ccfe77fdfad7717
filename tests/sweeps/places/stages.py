"""The kinds of place, and a campaign with nothing marked in it for each to start from."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.demo.table import SimulatedUser
from tests.play.scenery import confirm, demigods, new_thread, private_channel, realm

# The friend is a third player's, so that things can be given away without giving them to the outsider.
PC, FRIEND, FOE = "Kara", "Dorn", "Ogre"


async def the_table(gm, player):
    return gm.channel


async def gm_channel(gm, player):
    channel = await private_channel(gm.table, "study", gm)
    await gm("campaign private", channel=channel)
    return channel


async def players_channel(gm, player):
    channel = await unregistered_channel(gm, player)
    await gm("campaign private", channel=channel, character=PC)
    return channel


async def unregistered_channel(gm, player):
    return await private_channel(gm.table, "den", gm, player)


async def private_thread(gm, player):
    return await new_thread(gm, "aside", private=True, members=[gm, player])


async def thread_after_its_scene(gm, player):
    thread = await private_thread(gm, player)
    await gm.at(thread)("scene start", name="Earlier", who=f"{PC}, {FOE}")
    await confirm(gm.at(thread), "scene end")
    return thread


@dataclass(frozen=True)
class Place:
    make: Callable[[SimulatedUser, SimulatedUser], Awaitable]
    # Where the PC is in a scene while the moves are made: "here", "at the table" or nowhere.
    scene: str = ""
    has_player: bool = True


TABLE, GM_CHANNEL = "the table", "the GM channel"
PLACES = {
    TABLE: Place(the_table, scene="here"),
    GM_CHANNEL: Place(gm_channel, has_player=False),
    "a player's channel": Place(players_channel, scene="at the table"),
    "an unregistered channel": Place(unregistered_channel),
    "a thread": Place(private_thread),
    "a thread with a scene": Place(private_thread, scene="here"),
    "a thread after its scene": Place(thread_after_its_scene),
}


@dataclass(frozen=True)
class Stage:
    """The three people sit at the table. The insider plays the PC, and the outsider plays another."""

    place: Place
    channel: object
    gm: SimulatedUser
    insider: SimulatedUser
    outsider: SimulatedUser

    @property
    def present(self):
        return [each.at(self.channel) for each in (self.gm, self.insider)[: 1 + self.place.has_player]]

    async def start_scene(self):
        if self.place.scene:
            gm = self.gm.at(self.channel) if self.place.scene == "here" else self.gm
            assert "begins" in await gm("scene start", name="Meeting", who=f"{PC}, {FOE}")


async def build(table, system, place):
    insider, outsider, _ = await {"demigod": _demigod, "realm": _realm}[system](table)
    for name in (PC, FRIEND, "Orin"):
        await table.gm("domain set", character=name, stats="population 1000, treasury 9000")
    await table.gm("turn open")
    stage = Stage(place, await place.make(table.gm, insider), table.gm, insider, outsider)
    await stage.start_scene()
    return stage


async def _demigod(table):
    players = await demigods(table, PC, "Orin", FRIEND)
    await table.gm("campaign set", setting="fate dice", value="on")
    await table.gm("gm xp", amount=500)
    await table.gm("npc add", name=FOE, stats="might 3, agility 2")
    return players


async def _realm(table):
    players = await realm(table, PC, "Orin", FRIEND)
    await table.gm("npc add", name=FOE, stats="WS 30, wounds 900, power 3")
    assert "Power" in await table.gm("gm set", character=PC, stats="power 3, rune lore 1")
    await table.gm("spell add", name="Spark", casting_value=3, damage="1", lasting=True)
    for wizard in (PC, FOE):
        await table.gm("spell grant", character=wizard, spell="Spark")
    return players
