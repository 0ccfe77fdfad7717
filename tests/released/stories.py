"""The campaign of each game that is frozen.

Ada makes Kara, who is handed to Ben, and then plays Vesna in the Attic, a private scene that is still open. Cleo plays
Orin, who has a private channel and was in the Crypt, a private scene that has ended. Kara and Orin are at the Ford.
"""

from tests.play.scenery import confirm, entry_of, inbox_page
from tests.released.games import Demigod, Realm


def _words(written, made):
    owners = {"ada": written, "ben": written, "crypt": made, "attic": made}
    return {owner: [f"{owner.title()}{each}Qz" for each in things.split()] for owner, things in owners.items()}


# What each of Kara's players wrote, and what was made in each private scene.
WORDS = {
    "demigod": _words("Portrait Post Order Ability Goal", "Post Call Wound"),
    "realm": _words("Portrait Post Order", "Post Call Chill Dagger Mist Hex"),
}
STATS = {"demigod": "might 4, wits 3, agility 3, eminence 2", "realm": "WS 45 BS 35 S 34 T 42 Ag 30"}


async def play(table, at, keep, system):
    game = {"demigod": Demigod, "realm": Realm}[system](table.dice, at, keep)
    gm, study, ada, ben, cleo = at("gm"), at("gm", "study"), at("ada"), at("ben"), at("cleo")
    await gm("campaign create", name=f"Old {system.title()}", system=system)
    for player, name in ((ada, "Kara"), (cleo, "Orin")):
        await player("character create", name=name, stats=STATS[system])
        await gm("character approve", character=name)
    await gm("campaign private", channel=study.channel)
    await gm("campaign private", channel=at.channels["den"], character="Orin")
    await gm("npc add", name="Squire", stats="agility 3")
    await gm("npc add", name="Spy", stats="agility 3")
    await game.prepare()
    await _write_for_kara(ada, "Ada")
    await _first_turn(at, game)
    await _undo_twice(gm)

    await _private_scene(at, game, "crypt", "cleo", "Orin")
    await game.end(at("gm", "crypt"))
    await gm("scene start", name="The Ford", who="Kara, Orin")
    await gm("scene add", character="Shade")
    await gm("scene add", character="Goblin", count=3)
    await game.fight_as_kara(ada, "Ada")
    await ada("orders", first="AdaOrderQz again")

    await gm("character give", character="Kara", player=ben.actor)
    await gm("character give", character="Squire", player=ben.actor)
    await _write_for_kara(ben, "Ben")
    await ben("orders", second="BenOrderQz", champion="Squire")
    await gm("scene next")
    await game.fight_as_kara(ben, "Ben")
    keep.button("fate", ben, "Use fate", game.hits["Ben"])
    keep.button("attack again", ben, "Attack again", game.hits["Ben"])

    # A notice is emptied once the table has it, so the rest is played while the bot cannot post.
    for channel in (gm.channel, study.channel):
        table.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013, times=None)
    await game.leave_undelivered()
    await ada("character create", name="Vesna", stats=STATS[system])
    await gm("character approve", character="Vesna")
    await _private_scene(at, game, "attic", "ada", "Vesna")
    await _leave_waiting(at, keep)


async def _write_for_kara(player, name):
    await player("character portrait", link=f"https://example.com/{name}PortraitQz.png", character="Kara")
    await player("say", text=f"{name}PostQz [[2d6]]", character="Kara")


async def _first_turn(at, game):
    """Kara's domain nets 2,940 a month before her project's 500, and starts with 1,000."""
    gm = at("gm")
    await gm("domain set", character="Kara", stats="population 500, resources 1000, treasury 1000")
    for role, count in (("levy", 20), ("archer", 10), ("mason", 2)):
        await gm("domain staff", character="Kara", role=role, count=count)
    await gm("domain expense", character="Kara", name="Upkeep", amount=300)
    await gm("project set", character="Kara", name="Watchtower", total=5, advance=2, cost=500)
    await gm("domain set", character="Orin", stats="population 100, resource Iron mine 400")
    await confirm(gm, "domain wages", file=("wages.csv", b"Role,Day wage,Days\nFalconer,3,20\n"))
    await gm("turn open")
    await at("ada")("orders", both="AdaOrderQz")
    await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome="The walls rise")
    await game.spend_orins_month()
    await gm("turn report", character="Kara", text="Wolves are about.")
    await gm("turn report", character="Orin", text="The mine is damp.")
    await gm("turn news", text="A comet!")
    await confirm(gm, "turn close")
    await gm("turn open", deadline="3d")


async def _undo_twice(gm):
    """The Folly stays undone. The Granary is undone and brought back."""
    for name in ("Folly", "Granary"):
        made = await gm("project set", character="Orin", name=name, total=4)
        undone = await confirm(gm, "undo", entry=entry_of(made))
    await confirm(gm, "undo", entry=entry_of(undone))


async def _private_scene(at, game, thread, player, character):
    gm, place = at("gm", thread), thread.title()
    await gm("scene start", name=f"The {place}", who=f"{character}, Spy")
    await at(player, thread)("say", text=f"{place}PostQz")
    await game.in_private(gm, at(player, thread), character, place)
    called = await gm("gm call", what="Agility", character=character, reason=f"{place}CallQz")
    if thread == "attic":
        game.keep.button("private call", at(player, thread), "Roll", called)


async def _leave_waiting(at, keep):
    gm, study, ben, cleo = at("gm"), at("gm", "study"), at("ben"), at("cleo")
    called = await study("gm call", what="Agility", character="Orin", reason="Keep your footing")
    keep.button("call", cleo, "Roll", called)
    await confirm(study, "undo", entry=entry_of(await gm("roll", what="2d6", note="A slip")))
    await gm("turn report", character="Orin", turn=1, text="The mine floods.")
    await gm.press("Nudge", await inbox_page(gm, "Nudge"))
    await cleo("character create", name="Heir", stats="agility 3")
    await cleo("character switch", character="Orin")
    keep.button("approve", gm, "Approve", await gm.press("Review", await inbox_page(gm, "Review")))
    await cleo("orders", first="Drain the mine")
    await cleo("roll", what="2d6", secret=True, note="A private wager")
    await gm("turn report", character="Kara", text="The wolves have gone.")
    chart = await gm("domain wages", file=("wages.csv", b"Role,Day wage,Days\nBeekeeper,2,20\n"))
    keep.button("wages", gm, "Confirm", chart)
    keep.button("report", cleo, "Read my report")
    keep.button("next round", gm, "Next round", await gm("scene status"))
    await keep.form("orders", cleo, "Send orders")
    await keep.form("outcome", gm, "Outcome", await gm("turn resolve"))
    well = await gm("project set", character="Orin", name="Well", total=3)
    keep.button("undo", gm, "Confirm", await gm("undo", entry=entry_of(well)))
    keep.button("end scene", at("gm", "attic"), "Confirm", await at("gm", "attic")("scene end"))
    keep.button("close turn", gm, "Confirm", await gm("turn close"))
    for sitter in (gm, ben, cleo):
        for view in ("inbox", "sheet", "domain show", "log", "help"):
            await sitter(view)
    # A search indexes a journal that is long enough, as Realm's is. A later release has to use that or make it again.
    await gm("log", search="Kara")
