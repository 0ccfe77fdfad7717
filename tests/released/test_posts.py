"""Posts that earlier releases journaled with /say are read, deleted and erased as today's are, and block no undo."""

import json

from sqlalchemy import select, text

from bot.store.models.campaigns import Campaign
from bot.store.tables import metadata
from tests.play.scenery import confirm, read_all, refused
from tests.play.story.stage import chronicle
from tests.released.test_playing_on import entry_with, saved

# Who wrote each. Ada's and Ben's were made as Kara, and have a roll in them.
POSTS = {"AdaPostQz": "ada", "BenPostQz": "ben", "CryptPostQz": "cleo"}


async def where_it_is(sitter, gm, word):
    texts = {
        "log": await read_all(sitter, await sitter("log")),
        "search": (await sitter("log", search=word[:-1])).text,
        "chronicle": await chronicle(sitter, "player"),
        "export": await saved(gm, "campaign export"),
    }
    return [name for name, each in texts.items() if word in each]


async def in_this_campaign(table, gm, word):
    """The tables in which the GM's campaign has the word. A released database has it in the other game too."""
    guild_id = gm.channel.guild.id

    def look(session):
        campaign_id = session.scalar(select(Campaign.id).filter_by(guild_id=guild_id))
        ours = (each for each in metadata.tables.values() if "campaign_id" in each.c)
        rows = {each.name: text(f"SELECT * FROM {each.name} WHERE campaign_id = {campaign_id}") for each in ours}
        return [name for name, query in rows.items() if word in repr(session.execute(query).all())]

    return await table.env.bot.database.read(look)


async def test_an_old_post_is_read_and_its_author_deletes_it(table, release, system, open_campaign):
    at, export = await open_campaign(), release.export(system)
    gm = at("gm")
    for word, author in POSTS.items():
        sitter, number = at(author), entry_with(export, word)
        assert await where_it_is(sitter, gm, word) == ["log", "search", "chronicle", "export"]
        assert {"posts", "events"} <= set(await in_this_campaign(table, gm, word))
        assert "Delete" not in (await at("ada" if author == "ben" else "ben")("log", entry=number)).buttons
        asked = await sitter.press("Delete", await sitter("log", entry=number))
        assert "is gone" in await sitter.press("Confirm", asked)
        assert await where_it_is(sitter, gm, word) == []
        assert await in_this_campaign(table, gm, word) == []
    # A post's dice stand. Formats 1 and 2 journaled them in the post's entry, and later ones in the next.
    rolled = entry_with(export, "BenPostQz") + (0 if release.format <= 2 else 1)
    assert "2d6" in await at("ben")("log", entry=rolled)


async def test_an_old_post_stands_in_the_way_of_no_undo(release, system, open_campaign):
    at, export = await open_campaign(), release.export(system)
    gm = at("gm")
    assert refused(await gm("undo", entry=entry_with(export, "AtticPostQz")), "is a post")
    # Vesna made that post, so under the releases of formats 1 and 2 this undo would have taken it.
    undone = await confirm(gm, "undo", entry=entry_with(export, "Vesna"))
    assert "Vesna" not in await gm("party"), undone
    journal = json.loads(await saved(gm, "campaign export"))["journal"]
    assert [entry["undone_by"] for entry in journal if "AtticPostQz" in json.dumps(entry["events"])] == [None]
    assert "AtticPostQz" in await chronicle(gm, "gm")


async def test_an_erasure_takes_old_posts_and_leaves_other_peoples(table, open_campaign):
    at = await open_campaign()
    gm = at("gm")
    await confirm(at("ada"), "privacy erase")
    for word in ("AdaPostQz", "AtticPostQz"):
        assert await where_it_is(gm, gm, word) == []
        assert await in_this_campaign(table, gm, word) == []
    assert await where_it_is(at("ben"), gm, "BenPostQz") == ["log", "search", "chronicle", "export"]
