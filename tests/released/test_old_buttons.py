"""Messages that were left in Discord, or in the outbox, go on working after an upgrade."""

from bot.demo.table import text_of
from tests.play.scenery import offered, refused, replay, successes

# In the order of pressing: each button, the dice that it throws, and what its answer says.
SHARED = [
    ("report", (), "The mine floods."),
    ("undo", (), "undoes"),
    ("approve", (), "Heir's sheet is approved"),
    ("wages", (), "The wage chart now has 5 roles"),
]
JOBS = {
    "demigod": [
        ("fate", successes(5, 5), "4/27"),
        *SHARED,
        ("call", successes(2, 3), "2 successes"),
        ("private call", successes(3, 3), "3 successes"),
        ("tier", (), "Far Sight is Tier 2"),
        ("resist", successes(0, 4), "2/6"),
        ("next round", (), "Round 3"),
        ("attack again", (*successes(2, 5), *successes(2, 9)), "5/27"),
    ],
    "realm": [
        ("fate", (9,), "9 damage"),
        *SHARED,
        ("call", (12,), "12 vs 25"),
        ("private call", (13,), "13 vs 25"),
        ("late fate", (1,), "The first is kept"),
        ("fate choice", (), "keeps the second"),
        ("learn", (), "Orin learns Ward"),
        ("burn", (), "Fate 2/2"),
        ("dispel ruling", (), "taken back"),
        ("next round", (), "Round 3"),
        ("attack again", (23, 6), "6 damage"),
    ],
}
UNDELIVERED = {
    "demigod": (
        "The GM undoes",
        "Goblin 1 attacks Orin",
        "Flight is Tier 1",
        "Sees for miles",
        "Heir",
    ),
    "realm": ("Goblin 3 hits Orin", "Doomed is dying", "rolled a double", "Which roll"),
}
# Later releases had sent this call to its player's private channel before the freeze.
UNDELIVERED_IN = {"format_1": ("Keep your footing",)}


async def press(at, button):
    seen = await replay(at(button["who"], button["channel"]), button["custom_id"])
    assert seen.text or seen.result.modal, button
    assert "out of date" not in seen, button
    return seen


async def send(release, at, button, **typed):
    """Send the form as it was when it was opened, before the upgrade.

    The forms of formats 1 and 2 do not say what they were drawn from, so each is shown again, and sent as it then is.
    A later one does, and is taken at once.
    """
    opened = await press(at, button)
    assert opened.result.modal, opened
    opened.result._interaction.modal = button["form"]
    sitter = at(button["who"], button["channel"])
    answer = await sitter.fill(opened, **typed)
    if release.format > 2:
        assert "Try again" not in answer.buttons, answer
        return answer
    assert refused(answer, "The bot has been updated")
    return await sitter.fill(await sitter.press("Try again", answer))


async def test_the_outbox_is_sent_and_each_waiting_button_and_form_does_its_job(
    table, release, system, game, open_database
):
    at, waiting = await open_database(), game["waiting"]
    posted = "\n".join(text_of(message) for channel in at.channels.values() for message in channel.history())
    undelivered = [*UNDELIVERED[system], *UNDELIVERED_IN.get(str(release), ())]
    assert [phrase for phrase in undelivered if phrase not in posted] == [], posted

    for name, faces, phrase in JOBS[system]:
        table.dice.will_show(*faces)
        assert phrase in await press(at, waiting[name]), name
    if system == "demigod":
        assert "Might" in offered(await press(at, waiting["task"]), "using")
    orders = await send(release, at, waiting["orders"], first="Drain the mine", second="Sell the ore")
    assert "Second action: Sell the ore" in orders
    await send(release, at, waiting["outcome"], outcome="The pumps hold")
    assert "The pumps hold" in await at("gm")("report", character="Orin", turn=2)
    if system == "realm":
        assert "Frogs fall" in await send(release, at, waiting["curse"], ruling="Frogs fall")


async def test_old_previews_are_confirmed_and_no_kind_of_button_is_out_of_date(game, open_database):
    at, waiting = await open_database(), game["waiting"]
    assert "“The Attic” ends" in await press(at, waiting["end scene"])
    # Today's preview is not quite the old one, so it is shown before anything is closed.
    fresh = await press(at, waiting["close turn"])
    assert "has not moved" in fresh
    assert "Turn 2 is closed" in await at("gm").press("Confirm", fresh)
    assert "Treasury 5,880" in await at("ben")("domain show")
    for button in game["buttons"]:
        await press(at, button)
