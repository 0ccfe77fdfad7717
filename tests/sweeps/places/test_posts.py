"""Ordinary messages in each kind of private place, and then everything that someone who was not there can read."""

import json

import pytest

from bot.services.home.recap import AWAY
from tests.play.scenery import attachment, from_more, in_public, read_all, refused, replay
from tests.play.story.stage import chronicle, replies_to, stored
from tests.play.story.test_private_threads import thread_of
from tests.sweeps.places import stages
from tests.sweeps.places.hands import Hands, buttons
from tests.sweeps.places.marks import Marks, Origin, found_in
from tests.sweeps.places.reader import Reader
from tests.sweeps.places.stages import FOE, FRIEND, PC, PLACES, TABLE, Place
from tests.sweeps.records import Records


async def their_own_thread(gm, player):
    await from_more(gm, "Private threads")
    return thread_of(gm.table, f"{PC} and the GM")


async def write_to(gm, player):
    await gm("story")
    await player.fill(await from_more(player, "Write to"), to=FRIEND)
    return thread_of(gm.table, f"{PC} and {FRIEND}")


EVERY_PLACE = PLACES | {
    "the bot's thread for a player": Place(their_own_thread, scene="at the table"),
    "a thread from Write to": Place(write_to, scene="at the table"),
}
VIEWS = ["play", "log", "party", "inbox", "sheet", "campaign show", "scene status", "privacy show", "privacy export"]
WEAPON = {"demigod": "Might", "realm": "Unarmed"}


class Writer:
    """Writes a post of each kind, and knows which of its marks should be kept and which should be gone."""

    def __init__(self):
        self.marks, self.kept, self.gone = Marks(), set(), set()

    def _mark(self, sitter, kind, into):
        mark = self.marks.text(Origin(f"{sitter.actor.name}'s post", kind))
        into.add(mark)
        return mark

    async def before_the_story(self, sitter):
        await sitter.menu("Add to story", await sitter.write(self._mark(sitter, "added", self.kept)))

    async def write(self, sitter, attack):
        def kept(kind):
            return self._mark(sitter, kind, self.kept)

        def gone(kind):
            return self._mark(sitter, kind, self.gone)

        await sitter.actor.delete(await sitter.write(f"{gone('deleted')} [[2d6]]"))
        await sitter.write(f"// {gone('out of character')}")
        await sitter.write(f"{kept('with an attack')} {attack}")
        assert replies_to(sitter, await sitter.write(f"{kept('with a roll')} [[2d6]]"))
        slip = kept("refused action")
        assert "Nothing was rolled" in replies_to(sitter, await sitter.write(f"{PC}: {kept('refused')} [[{slip}]]"))
        assert slip in await sitter.press("Why?")
        await sitter.actor.edit(await sitter.write(gone("before an edit")), kept("edited"))
        await sitter.write(kept("written"))


async def ask_why(hands, sitter, channel):
    """Each Why? there, pressed by its id."""
    found = [whole for message in hands.posted(channel) for kind, whole in buttons(message) if kind == "why"]
    assert found
    return [await replay(sitter, whole) for whole in found]


@pytest.mark.parametrize("place", EVERY_PLACE)
@pytest.mark.parametrize("system", ["demigod", "realm"])
async def test_what_is_written_in_a_place_stays_with_those_who_were_there(table, system, place):
    table.dice.otherwise = lambda sides: sides // 2 + 1
    stage = await stages.build(table, system, EVERY_PLACE[place])
    gm, outsider, writer = stage.gm, stage.outsider, Writer()
    await table.env.advance_time(AWAY.total_seconds())
    for sitter in stage.present:
        await writer.before_the_story(sitter)
    # The bot's own threads must need no /story of their own.
    await gm("story")
    if place in PLACES:
        await stage.present[0]("story")
    await gm.write("The table hears this.")
    for sitter in stage.present:
        await writer.write(sitter, f"[[attack {FOE} with {WEAPON[system]}]]")

    assert found_in(await stored(table)) == writer.kept
    export = await attachment(await gm("campaign export"))
    assert found_in(export.decode()) == writer.kept
    inside = stage.present[-1]
    assert found_in(await read_all(inside, await inside("log"))) == writer.kept
    assert found_in(await chronicle(inside, "player" if stage.place.has_player else "gm"))
    recap = await outsider("play")
    posts = sum(told["event"]["kind"] == "post" for entry in json.loads(export)["journal"] for told in entry["events"])
    assert (f"{posts - len(stage.present)} posts" if place == TABLE else "1 post") in recap

    async with Records(table.database_url) as records:
        hands = Hands(table, records)
        reader = Reader(hands, VIEWS)
        for answer in await ask_why(hands, outsider, stage.channel):
            assert refused(answer, "Only the post's author and the GMs")
        copy = table.guild.create_text_channel("copy")
        assert "imported" in await gm.at(copy)("campaign import", file=("campaign.json", export))
        for channel in (gm.channel, copy):
            sitter = outsider.at(channel)
            await reader.everything(sitter, f"in #{channel.name}")
            numbers = [row["entry"] for row in records.start["posts"].values()]
            await reader.entries(sitter, numbers, f"in #{channel.name}")
            # A search repeats what was asked, so it asks for the start of each mark.
            for start in sorted({mark[:3] for mark in writer.kept}):
                await reader.command(sitter, "log", {"search": start}, f"search in #{channel.name}")
        assert not hands.faults

    if place == TABLE:
        for way in ("/log in", "/log entry", "/log search", "/campaign chronicle", "/privacy export", "/play"):
            assert any(where.startswith(way) for each in reader.found.values() for where in each), way
        assert writer.kept <= reader.found.keys()
    else:
        assert {str(writer.marks.origins[mark]): where for mark, where in reader.found.items()} == {}
        assert "Nothing was rolled" not in in_public(gm.channel)
