"""Events with choices: putting, answering and resolving them."""

import pytest

from bot.demo.table import as_opened, text_of
from tests.play.house.pages import custom, numbers, report, write
from tests.play.scenery import (
    all_that_reaches,
    attachment,
    confirm,
    custom_id,
    demigods,
    entry_of,
    in_public,
    join,
    labels,
    new_thread,
    read_all,
    realm,
    refused,
    replay,
    requests,
)

TEXT = "Refugees are at the gate."
CHOICES = "Let them in: population +80; treasury -200 for Grain\nTurn them away (default): prosperity -3\nHear them out"
PAGE = f"""\
Numbers
Fame, Unrest

Actions
Farm: Fame +9
Borrow: treasury +50; remind in 2: LenderQz comes calling

After orders
roll Omen

Event Refugees: {TEXT}
Let them in: Fame +417; event Plague
Turn them away (default): Unrest +1

Event Plague: A cough goes round.
Pray (default): Unrest +2

Roll Omen: d6
6: event Refugees
"""


async def lords(table, *names):
    players = await realm(table, *names)
    await table.gm("gm apply", effects="everyone: population 500, treasury 1000")
    await table.gm("turn open")
    return players


async def tap(player, label):
    """Presses a choice on the home card or, once the event is answered, behind Events."""
    card = await player("play")
    return await player.press(label, card if label in card.buttons else await player.press("Events", card))


async def test_one_form_asks_everyone_and_one_tap_answers_and_the_close_applies_it(table):
    bob, mira, eve = await lords(table, "Bob", "Mira", "Eve")
    gm = table.gm
    put = await gm.fill(await gm.press("Event", await gm("play")), text=TEXT, choices=CHOICES)
    assert put.private
    assert "is put to Bob, Mira and Eve" in put
    assert "Turn them away (default): Take 3 from prosperity" in put

    home = await bob("play")
    assert TEXT in home
    assert "population" not in home
    receipt = await bob.press("Let them in", home)
    assert receipt.private
    assert "Answer: Let them in" in receipt
    await tap(eve, "Let them in")
    await tap(eve, "Hear them out")
    assert "no orders yet" in await bob("play")
    assert "2 actions" not in await bob("orders", first="Hunt", second="Rest")
    await bob("orders", withdraw=True)

    assert "to resolve" not in await gm("play")
    preview = await gm("turn close")
    assert "Unresolved" not in preview
    await gm.press("Confirm", preview)
    read = await report(bob)
    assert f"Event: {TEXT}\nAnswer: Let them in" in read
    assert "Population 500 → 580" in read
    assert "Grain: −200" in read
    assert "No answer, so by default: Turn them away" in await report(mira)
    assert "Prosperity" in await report(mira)
    assert "Population" not in await report(eve)
    assert refused(await replay(bob, custom_id(home, "Let them in")), "turn 1, which has closed")


@pytest.mark.parametrize("game", [demigods, realm])
async def test_own_words_and_a_champion_join_the_queue(table, game):
    bob, mira = await game(table, "Bob", "Mira")
    gm = table.gm
    await gm("turn open")
    await gm("gm event", text=TEXT, choices="Fight: item Scar | Flee", character="Bob, Mira")
    await bob.fill(await tap(bob, "Something else"), text="I sell them the gate.")
    await mira.fill(await tap(mira, "Send a champion"), choice="Fight", champion="Hob")
    card = await gm("turn resolve")
    assert f"Event: {TEXT}\nAnswer: I sell them the gate." in card
    assert "1 order left" in card
    card = await gm.fill(await gm.press("Outcome", card), outcome="They pay in hens.", effects="item Hens x3")
    assert "Answer, by Hob: Fight" in card
    assert as_opened((await gm.press("Outcome", card)).result.modal)["effects"] == "item Scar"
    assert refused(await tap(bob, "Flee"), "has begun to resolve")
    assert "Answer, by Hob: Flee" in await tap(mira, "Flee")
    await gm("turn lock")
    assert "Flee" not in (await mira.press("Events", await mira("play"))).buttons
    await confirm(gm, "turn close")
    assert "They pay in hens." in await report(bob)
    assert "Scar" not in await report(mira)


async def test_silence_with_no_default_is_named_and_an_answer_can_be_taken_back(table):
    bob, _ = await lords(table, "Bob", "Mira")
    await table.gm("gm event", text=TEXT, choices="Yes | No")
    await tap(bob, "Yes")
    assert "has no default, from Mira." in await table.gm("turn close")
    assert "taken back" in await bob.fill(await tap(bob, "Something else"))
    assert "has no default, from Bob and Mira." in await table.gm("turn close")


async def test_a_smith_at_the_forge_can_only_send_a_champion(table):
    [bob] = await lords(table, "Bob")
    await table.gm("gm apply", effects="Bob: rune lore 1; item Axe: weapon SB good")
    await table.gm("gm event", text=TEXT, choices=CHOICES)
    await tap(bob, "Let them in")
    assert refused(await bob("rune inscribe", item="Axe", word="Flame"), "Send a champion")
    await bob.fill(await tap(bob, "Something else"))
    await bob("rune inscribe", item="Axe", word="Flame")
    assert refused(await tap(bob, "Let them in"), "at the forge")
    assert "by Hob" in await bob.fill(await tap(bob, "Send a champion"), choice="Let them in", champion="Hob")


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ("Yes\nLet them in population +80", "Line 2: Players would see all of"),
        ("Yes - item Rope", "Players would see all of"),
        ("Yes (default)\nNo (default)", "Line 2: Only one choice"),
        ("Yes\nyes", "is a choice already"),
        ("Yes: populaton +80", "Line 1, for Bob: There is no number called “populaton”"),
        ("Yes: everyone: treasury -10", "once for each who chooses"),
        ("Yes: event Plague", "There is no event called “Plague”"),
        ("\n".join("ABCDEFGHI"), "The limit is 8 choices"),
    ],
)
async def test_a_slip_in_a_choice_puts_nothing_and_gives_the_text_back(table, choices, said):
    [bob] = await lords(table, "Bob")
    seen = await table.gm.fill(await table.gm("gm event", text=TEXT), choices=choices)
    assert refused(seen, said)
    assert as_opened((await table.gm.press("Try again", seen)).result.modal)["choices"] == choices
    assert TEXT not in await bob("play")


async def test_an_event_waits_for_its_turn_and_goes_to_the_party_of_that_day(table):
    [bob] = await lords(table, "Bob")
    gm = table.gm
    assert "will be put to the party" in await gm("gm event", text=TEXT, choices="Yes: item Pie | No", turn=2)
    assert refused(await gm("gm event", text=TEXT, choices="Yes | No", turn=2), "already")
    assert TEXT not in await bob("play")
    mira = await join(table, "Mira", "WS 30")
    await confirm(gm, "turn close")
    await tap(mira, "Yes")
    plans = await gm("gm plan")
    assert "Bob: no answer yet\nMira: Yes" in plans
    assert "Nothing is planned" in await gm.press("Cancel", plans)
    assert "withdrawn" in await mira("play")
    await confirm(gm, "undo")
    await confirm(gm, "turn close")
    assert "Pie" in await report(mira)


async def test_the_pages_roll_draws_an_event_and_a_reopened_month_keeps_its_answer(table):
    bob, eve = await custom(table, PAGE, Bob="Fame 1", Eve="Fame 1")
    gm = table.gm
    table.dice.will_show(6, 1)
    preview = await gm("turn close")
    assert "The event Refugees will be put to Bob in turn 2" in preview
    closed = await gm.press("Confirm", preview)
    assert "Refugees" not in await report(bob)
    assert TEXT in await bob.press("Answer", await bob("report"))
    assert "Open" not in labels(eve)
    assert TEXT not in await eve("play")
    button = custom_id(await bob("play"), "Turn them away")
    await tap(bob, "Let them in")

    await confirm(gm, "undo", entry=entry_of(closed))
    assert TEXT not in await bob("play")
    await gm("gm set", character="Bob", stats="Fame 3")
    await confirm(gm, "turn close")
    assert "Your answer: Let them in" in await bob.press("Events", await bob("play"))
    assert "Answer: Turn them away" in await replay(bob, button)
    await bob.fill(await tap(bob, "Something else"), text="Farm")
    assert "1 order to resolve" in await gm("play")
    await tap(bob, "Let them in")
    table.dice.will_show(1, 1)
    await confirm(gm, "turn close")
    assert (await numbers(bob))["Fame"] == 420
    assert "A cough goes round." in await bob("play")


@pytest.mark.parametrize("reports", ["private", "public"])
async def test_no_player_learns_a_choices_effects_anothers_answer_or_a_plan(table, reports):
    bob, eve = await custom(table, PAGE, Bob="Fame 1", Eve="Fame 1")
    gm = table.gm
    await gm("campaign set", setting="reports", value=reports)
    await gm("gm plan", text="PlotQz", character="Eve")
    await gm(
        "gm event",
        text="WhisperQz",
        choices="BribeQz: treasury -5 for DukeQz; item KeyQz; remind: DebtQz | Refuse: item ShameQz",
        character="Bob",
    )
    await gm.fill(await gm("gm event", text="Refugees"))
    theirs = custom_id(await bob("play"), "BribeQz")
    assert refused(await replay(eve, theirs), "not yours")
    await replay(bob, theirs)
    heard = (await eve("orders", first="Borrow")).text
    assert "treasury +50" in heard
    for command in ("campaign rules", "play"):
        heard += await read_all(eve, await eve(command))
    assert refused(await eve("gm plan"), "Only a GM")
    table.dice.will_show(1, 1)
    await confirm(gm, "turn close")
    heard += (await eve("report", character="Bob")).text + await report(eve) + await all_that_reaches(eve)
    assert "Borrow: treasury +50\n" in heard
    assert TEXT in heard
    assert "Qz" not in heard
    assert "417" not in heard
    own = await report(bob) + await all_that_reaches(bob)
    assert "Answer: BribeQz" in own
    assert not any(secret in own for secret in ("DebtQz", "ShameQz", "PlotQz"))


async def test_an_event_follows_a_handover_an_heir_an_erasure_and_an_export(table):
    bob, mira = await lords(table, "Bob", "Mira")
    gm = table.gm
    await gm("gm event", text=TEXT, choices=CHOICES)
    await gm("gm plan", text="Owes the Baron", character="Mira", turn=3)
    await bob.fill(await tap(bob, "Something else"), text="MyWordsQz")
    old_button = custom_id(await bob.press("Events", await bob("play")), "Let them in")
    newcomer = table.seat("newcomer")
    await gm("character give", character="Bob", player=newcomer.actor)
    assert refused(await replay(bob, old_button), "not yours")
    await confirm(bob, "privacy erase")
    assert "Your answer: (erased)" in await newcomer.press("Events", await newcomer("play"))
    await tap(newcomer, "Let them in")

    await mira("character retire", character="Mira")
    await mira("character create", name="Heir", stats="WS 30")
    await gm("character approve", character="Heir")
    assert "takes Mira's place in 1 plan and 1 event" in await gm("domain give", character="Mira", to="Heir")
    assert TEXT in await mira("play")

    export = await attachment(await gm("campaign export"))
    assert b"MyWordsQz" not in export
    _, channel = table.new_server("Elsewhere")
    other_gm = table.seat("Other GM", channel, manager=True)
    await other_gm("campaign import", file=("campaign.json", export))
    assert "Turn 3 · Heir" in await other_gm("gm plan")
    preview = await other_gm("turn close")
    assert "Population 500 → 580" in preview
    assert "Prosperity" in preview


async def test_undoing_an_event_takes_its_answers(table):
    [bob] = await lords(table, "Bob")
    put = await table.gm("gm event", text=TEXT, choices=CHOICES)
    await tap(bob, "Let them in")
    await confirm(table.gm, "undo", entry=entry_of(put))
    assert TEXT not in await bob("play")
    assert "No orders yet" in await table.gm("turn resolve")
    await write(table.gm, "Event Feast: **Wine** flows!\nDrink")
    await table.gm.fill(await table.gm("gm event", text="feast"))
    assert "Wine flows!" in await bob("play")


async def test_an_answer_and_a_shared_condition_go_with_a_domain(table):
    [mira] = await lords(table, "Mira")
    gm = table.gm
    await gm("npc add", name="Steward", stats="WS 30")
    await gm("place set", name="Oak")
    choices = "Buy: population +80; if treasury > 5: reveal Oak; treasury -5; item Map"
    await gm("gm event", text=TEXT, choices=choices, character="Mira")
    await tap(mira, "Buy")
    await gm("place set", name="Oak", remove=True)
    await gm("domain give", character="Mira", to="Steward")
    preview = await gm("turn close")
    assert "left out" not in preview
    assert "Gains a domain" not in preview
    assert "Population 500 → 580" in preview.text.partition("Steward ·")[2]
    assert "Gains Map" in preview.text.partition("Steward ·")[2]


async def test_events_with_the_same_words_and_other_effects_stay_apart(table):
    await lords(table, "Bob", "Mira")
    await table.gm("gm event", text="A cup.", choices="Drink: WS +5", character="Bob")
    await table.gm("gm event", text="A cup.", choices="Drink: wounds -10", character="Mira")
    left = await table.gm.press("Cancel", await table.gm("gm plan"))
    assert "is put to Bob:" in left
    assert "is put to Mira" not in left


async def test_an_answer_sets_off_no_ping_and_the_retired_take_no_default(table):
    bob, mira = await realm(table, "Bob", "Mira")
    for player in (bob, mira):
        await player("orders", standing=True, first="Rest")
    await table.gm("turn open")
    await table.gm("gm event", text=TEXT, choices="Stay (default): item Pie | Go")
    await tap(bob, "Go")
    assert "Everyone has sent" not in in_public(table.channel)
    await mira("character retire", character="Mira")
    await confirm(table.gm, "turn close")
    assert TEXT not in await report(mira, character="Mira")


async def heir_of(table, player):
    await player("character create", name="Heir", stats="WS 30")
    await table.gm("character approve", character="Heir")


@pytest.mark.parametrize("choices", ["Stay (default): item Pie | Go", "Stay: item Pie | Go"])
async def test_an_event_outlives_a_close_and_goes_to_an_heir_with_no_domain(table, choices):
    _, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("turn open")
    await gm("gm event", text=TEXT, choices=choices, character="Mira")
    await gm("gm plan", text="Owes the Baron", character="Mira", turn=5)
    await mira("character retire", character="Mira")
    for _ in range(2):
        preview = await gm("turn close")
        assert "to be given to an heir or cancelled, for Mira." in preview
        assert "Pie" not in preview
        await gm.press("Confirm", preview)
    await heir_of(table, mira)
    passed = await gm.fill(await gm.press("Name an heir", await gm("gm plan")), to="Heir")
    assert passed.private
    assert "Heir takes Mira's place in 1 plan and 1 event" in passed
    plans = await gm("gm plan")
    assert "Turn 5 · Heir" in plans
    assert "Name an heir" not in plans.buttons
    await confirm(gm, "turn close")
    await tap(mira, "Stay")
    await confirm(gm, "turn close")
    assert "Pie" in await report(mira)


async def test_an_open_event_passes_at_once_and_only_to_a_pc(table):
    _, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("npc add", name="Steward", stats="WS 30")
    await gm("turn open")
    await gm("gm event", text=TEXT, choices="Stay (default): item Pie | Go", character="Mira")
    assert refused(await gm("domain give", character="Mira", to="Bob"), "has no domain")
    await mira("character retire", character="Mira")
    await heir_of(table, mira)
    assert refused(await gm("domain give", character="Mira", to="Steward"), "go to a PC")
    await gm("domain give", character="Mira", to="Heir")
    assert TEXT in await mira("play")


async def test_an_event_waits_for_someone_who_comes_back_and_a_reopened_month_has_it_again(table):
    _, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("turn open")
    await gm("gm event", text=TEXT, choices="Stay (default): item Pie | Go", character="Mira")
    await mira("character retire", character="Mira")
    await confirm(gm, "undo", entry=entry_of(await confirm(gm, "turn close")))
    assert "In turn 1, this is put to Mira" in await gm("gm plan")
    await confirm(gm, "turn close")
    await gm("character retire", character="Mira", back=True)
    await confirm(gm, "turn close")
    assert TEXT in await mira("play")


async def test_the_table_cannot_tell_an_event_from_any_other_private_notice(table):
    await lords(table, "Bob", "Mira")

    async def seen_of(command, **options):
        before = len(requests(table, "POST"))
        await table.gm(command, character="Bob", **options)
        [ping] = (body["content"] for path, body in requests(table, "POST")[before:] if path.startswith("/channels"))
        return ping, text_of(table.channel.history()[-1]).rpartition("#")[0]

    assert await seen_of("gm event", text=TEXT, choices=CHOICES) == await seen_of("gm apply", effects="WS +1")


async def test_an_event_that_is_written_in_a_players_thread_must_say_whom_it_is_for(table):
    bob, mira = await lords(table, "Bob", "Mira")
    gm = table.gm.at(await new_thread(table.gm, "Mira's corner", private=True, members=[mira]))
    assert refused(await gm("gm event", text=TEXT, choices=CHOICES), "say whom the event is for")
    assert TEXT not in await all_that_reaches(bob)
    assert "is put to Bob and Mira" in await gm("gm event", text=TEXT, choices=CHOICES, character="everyone")


async def test_the_gm_is_told_what_public_reports_will_show_of_an_answer(table):
    await lords(table, "Mira")
    assert "Reports are public" not in await table.gm("gm event", text=TEXT, choices=CHOICES)
    await table.gm("campaign set", setting="reports", value="public")
    assert "Reports are public" in await table.gm("gm event", text="More of them come.", choices=CHOICES)


async def test_a_page_is_read_back_with_any_answer_that_it_would_break(table):
    _, mira = await custom(table, PAGE, Bob="Fame 1", Mira="Fame 1")
    gm = table.gm
    await gm.fill(await gm("gm event", text="Refugees", character="Mira"))
    await tap(mira, "Let them in")
    read_back = await read_all(gm, await gm("campaign rules", text="Numbers\nFame, Unrest"))
    assert "“Put the event Plague to them in the next turn” does not fit Mira" in read_back
