"""What was private or a player's own in a released campaign is still so once it has been upgraded."""

import json

from tests.play.scenery import attachment, confirm, read_all


async def all_that_they_can_ask_for(sitter):
    views = [await read_all(sitter, await sitter(command)) for command in ("log", "party", "inbox")]
    files = [await sitter("campaign chronicle", edition="player"), await sitter("privacy export")]
    return "\n".join([*views, *[(await attachment(each)).decode() for each in files]])


async def test_what_was_made_in_a_private_scene_stays_with_its_players(open_campaign):
    at = await open_campaign()
    # Format 1 named a private condition on a public card, which cannot be unsaid.
    known = (await all_that_they_can_ask_for(at("ben"))).count("ChillQz")
    await at("cleo")("answer", character="Orin")
    shared = await confirm(at("cleo"), "sheet", share=True)
    assert "CryptPostQz" in await all_that_they_can_ask_for(at("cleo"))
    reached = shared.text + await all_that_they_can_ask_for(at("ben"))
    assert "Orin" in reached
    assert reached.count("Crypt") + reached.count("Attic") == reached.count("ChillQz") <= known


async def test_erasure_finds_the_author_in_an_old_journal(open_campaign):
    at = await open_campaign()
    await confirm(at("ada"), "privacy erase")
    export = json.dumps(json.loads(await attachment(await at("gm")("campaign export")))).lower()
    assert [word for word in ("portrait", "post", "order", "ability", "goal") if f"ada{word}qz" in export] == []
    assert all(f"ben{word}qz" in export for word in ("portrait", "post", "order"))
