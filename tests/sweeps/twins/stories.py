"""A short campaign of each game, which can be played with its secrets or without them.

Kara's player is the insider, Dorn's is sent some secrets, and Orin's is the outsider. Each secret thing has SECRET in
its name. None is used in the open, so nothing that the outsider is shown may depend on any of them. A new kind of
secret goes in `_SECRETS`, and a new move that might give one away in `_IN_THE_OPEN`.
"""

import copy
from dataclasses import dataclass

from bot.demo.table import SimulatedUser
from tests.play.scenery import confirm, demigods, from_more, new_thread, private_channel, realm, teach
from tests.play.story.stage import replies_to
from tests.play.story.test_private_threads import thread_of

SECRET = "Hush"


@dataclass(frozen=True)
class Cast:
    """They all sit at the table. The thread is private to the GM and the insider."""

    system: str
    gm: SimulatedUser
    insider: SimulatedUser
    friend: SimulatedUser
    outsider: SimulatedUser
    thread: object


async def succeeds(move):
    """A refused move would make the twins alike for the wrong reason."""
    seen = await move
    assert "#" in seen.text.rpartition("\n")[2], seen
    return seen


async def begin(table, system):
    """In a server of its own, with people of its own."""
    table = copy.copy(table)
    table.guild, table.channel = table.new_server("Twin")
    gm = table.gm = table.seat("GM", manager=True)
    insider, friend, outsider = await {"demigod": demigods, "realm": realm}[system](table, "Kara", "Dorn", "Orin")
    await gm("campaign private", channel=await private_channel(table, "study", gm))
    for name in ("Kara", "Dorn", "Orin"):
        await gm("domain set", character=name, stats="population 1000, treasury 9000")
    await gm("npc add", name="Ogre", stats={"demigod": "level 9", "realm": "wounds 90"}[system])
    await gm("place set", name="Oakford")
    await gm("gm apply", effects="Kara: reveal Oakford")
    if system == "demigod":
        await teach(table, insider, "Kara", Flight=(1, 1), Storm=(1, 0))
    else:
        await gm("gm set", character="Kara", stats="power 1, skill Climb 40")
        await gm("item add", name="Club", kind="weapon", character="Kara")
        await gm("spell add", name="Light", casting_value=3)
        await gm("spell grant", character="Kara", spell="Light")
    await gm("turn open")
    await gm("story")
    await insider("say", text="Good morning")
    await insider.write("A fine day for it")
    thread = await new_thread(gm, "aside", private=True, members=[gm, insider])
    return Cast(system, gm, insider, friend, outsider, thread)


async def _in_either_game(gm, kara):
    # Where she has no post this is refused.
    await kara("say", text=f"{SECRET} edit", edit=True)
    await succeeds(kara("say", text=f"{SECRET} post"))
    await succeeds(kara("roll", what="2d6", note=SECRET, secret=True))
    await succeeds(gm("item add", name=f"{SECRET} ring", kind="other", character="Kara"))
    await succeeds(gm("npc add", name=f"{SECRET} spy", stats="agility 3"))
    await succeeds(gm("gm note", character="Kara", text=SECRET))
    await succeeds(gm("domain set", character="Kara", stats="population 2500"))
    await succeeds(kara("domain tax", rate=30))
    await succeeds(gm("gm plan", text=SECRET, character="Orin"))
    await succeeds(
        gm("gm event", text=SECRET, choices=f"{SECRET} (default): item {SECRET} key", character="Kara", turn=2)
    )


async def _ordinary_posts(kara):
    await kara.write(f"{SECRET} words")
    await kara.actor.edit(await kara.write(f"{SECRET} draft"), f"{SECRET} second draft")
    await kara.actor.delete(await kara.write(f"{SECRET} regret"))
    assert "Kara" in replies_to(kara, await kara.write(f"{SECRET} throw [[2d6]]"))
    await kara.write(f"[[attack {SECRET} nobody]]")
    assert SECRET in await kara.press("Why?")


async def _demigod_secrets(gm, kara):
    await succeeds(gm("gm xp", amount=7, character="Kara"))
    await succeeds(kara("ability propose", name=SECRET, description="Nobody knows"))
    await succeeds(gm("ability tier", character="Kara", name=SECRET, decision="0"))
    await succeeds(kara("ability buy", ranks=f"{SECRET} 2"))
    await succeeds(gm("gm set", character="Kara", stats="eminence 3"))
    await succeeds(gm("task set", name=f"{SECRET} task", total=9, character="Kara"))
    await succeeds(kara("roll", what=f"Might + {SECRET}"))


async def _realm_secrets(gm, kara):
    await succeeds(gm("gm set", character="Kara", stats=f"skill {SECRET} 45, power 3, rune lore 1, Fel +10"))
    await succeeds(gm("gm talent", name=f"{SECRET} knack", stat=SECRET, modifier=5, character="Kara"))
    await succeeds(gm("item add", name=f"{SECRET} dagger", kind="weapon", character="Kara"))
    await succeeds(gm("spell add", name=f"{SECRET} spell", casting_value=3))
    await succeeds(gm("spell grant", character="Kara", spell=f"{SECRET} spell"))
    await succeeds(kara("cast", spell=f"{SECRET} spell", dice=1))
    await succeeds(kara("cast", spell=f"{SECRET} spell", dice=1, secret=True))
    await succeeds(kara("roll", what=SECRET))


_SECRETS = {"demigod": _demigod_secrets, "realm": _realm_secrets}


async def tell_secrets(cast, place):
    gm, kara = cast.gm.at(place), cast.insider.at(place)
    await _in_either_game(gm, kara)
    await _ordinary_posts(kara)
    await _SECRETS[cast.system](gm, kara)
    await kara.fill(await from_more(kara, "Write to"), to="Dorn")
    await _ordinary_posts(kara.at(thread_of(kara.table, "Kara and Dorn")))
    # The friend has no private channel, and the table must not learn that he has been sent anything.
    await succeeds(kara("domain pay", to="Dorn", amount=50, note=SECRET))
    await succeeds(kara("place share", place="Oakford", character="Dorn"))


async def _demigod_in_the_open(gm, kara):
    await succeeds(gm("gm xp", amount=10))
    await succeeds(kara("ability buy", ranks="Storm 1"))
    await succeeds(gm("ability tier", character="Kara", name="Storm", decision="2"))
    await succeeds(kara("attack", target="Ogre", using="Might + Flight"))


async def _realm_in_the_open(gm, kara):
    await succeeds(kara("roll", what="Climb"))
    await succeeds(kara("attack", target="Ogre", using="Club"))
    await succeeds(gm("scene next"))
    await succeeds(kara("cast", spell="Light", dice=1))


_IN_THE_OPEN = {"demigod": _demigod_in_the_open, "realm": _realm_in_the_open}


async def set_the_scene(cast):
    """It leaves the insider with a called roll to answer and an action to take."""
    await succeeds(cast.gm("scene start", name="Ford", who="Kara, Orin, Ogre"))
    await succeeds(cast.gm("gm call", character="Kara"))


async def play_in_the_open(cast):
    gm, kara = cast.gm, cast.insider
    await succeeds(kara("answer", using="Agility"))
    await _IN_THE_OPEN[cast.system](gm, kara)
    assert "Agility" in replies_to(kara, await kara.write("I keep my feet. [[Agility]]"))
    # A near miss of a secret's name is refused alike, whether or not there is such a secret.
    assert "Nothing was rolled" in replies_to(kara, await kara.write(f"[[attack {SECRET[:-1]} spy]]"))
    await _share_her_sheet(kara)
    await succeeds(confirm(gm, "scene end"))
    await succeeds(gm("gm rest"))
    await succeeds(kara("orders", first="Keep watch"))
    await succeeds(confirm(gm, "turn close"))


async def _share_her_sheet(kara):
    shared = await kara("sheet", share=True)
    if "Confirm" in shared.buttons:
        await kara.press("Confirm", shared)
