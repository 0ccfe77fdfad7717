"""What holds for every form, checked on each declared request in a campaign in mid-play.

The forms are found by tapping through the cards, so a request that no button reaches fails the sweep.
"""

import ast
import re
from collections import Counter, deque
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from bot import cogs
from bot.demo.table import SimulatedUser, as_opened, boxes_of, buttons_of, more_box_of
from bot.services.spine.boxes import MAX_BOXES, MAX_CHOICES, Number
from bot.services.spine.requests import BY_OPENER, BY_ROUTE
from bot.ui.spine.links import Link
from bot.ui.spine.router import ROUTES
from tests.play.scenery import custom_id, from_more, realm, refused, replay, send_again
from tests.sweeps import campaigns, tree
from tests.sweeps.campaigns import GM, OWNER, PC, RIVAL
from tests.sweeps.records import Records

TEXT_BOX = 4
# Enough for each of the GM's menus.
PRESSES_OF_EACH_KIND = 5
FIRST_CARDS = ("play", "inbox", "sheet", "map", "scene end", "turn resolve", "domain show", "domain wages")
# The other game's. A request in a game's own folder needs no line here.
REALM_ONLY = {"gear", "death-saves", "order-rune", "battle-spell", "curse"}


@dataclass(frozen=True)
class Opening:
    """A way to open one form."""

    sitter: SimulatedUser
    button_id: str

    async def open(self):
        # The rate limit is for a minute.
        await self.sitter.table.env.advance_time(1)
        return await replay(self.sitter, self.button_id)


def link_of(opened):
    return Link.read(opened.result.modal["custom_id"])


async def find_forms(people, campaign_id):
    """An opening for each form that these people can reach by buttons that change nothing."""
    found, pressed, waiting = {}, Counter(), deque()
    for sitter in people:
        cards = [await sitter(command) for command in FIRST_CARDS]
        waiting += ((sitter, message) for message in (*(it for card in cards for it in card.messages), *sitter.history))
    seen = set()
    while waiting:
        sitter, message = waiting.popleft()
        for button in buttons_of(message):
            link = Link.read(button.custom_id)
            only_shows = link.kind in BY_OPENER or ROUTES[link.kind].pages
            key = sitter.actor.id, link.kind, link.page
            if not only_shows or link.campaign_id not in (0, campaign_id) or (sitter.actor.id, link) in seen:
                continue
            seen.add((sitter.actor.id, link))
            pressed[key] += 1
            if pressed[key] > PRESSES_OF_EACH_KIND:
                continue
            opening = Opening(sitter, button.custom_id)
            answer = await opening.open()
            if answer.result.modal:
                found.setdefault(link_of(answer).kind, opening)
            waiting += ((sitter, each) for each in answer.messages)
    return found


def filled(opened, text=tree.text_for):
    """Values for a whole page: each required box that is empty is given something."""
    form = opened.result.modal
    values = {}
    for name, box in boxes_of(form).items():
        if name == more_box_of(form):
            values[name] = False
        elif box["type"] == TEXT_BOX and "+" not in name and "-others" not in name:
            values[name] = text(name) or as_opened(form).get(name, "")
        elif box.get("options") and box.get("required", True) and name not in as_opened(form):
            values[name] = box["options"][0]["label"]
    return values


def texts(opened):
    form = opened.result.modal
    return {name: held for name, held in as_opened(form).items() if boxes_of(form)[name]["type"] == TEXT_BOX}


async def every_page(opening):
    """Ticks More options until the last page, sending each as it opened but for its required boxes."""
    pages = [await opening.open()]
    while more := more_box_of(pages[-1].result.modal):
        boxes = boxes_of(pages[-1].result.modal)
        needed = {name: it for name, it in filled(pages[-1]).items() if boxes[name].get("required", True)}
        onward = await opening.sitter.fill(pages[-1], **needed | {more: True})
        pages.append(await opening.sitter.press("More options", onward))
    return [page.result.modal for page in pages]


def check_lists(form, characters):
    """A pick of a character carries an id. Nothing private is the default, and the form says why."""
    for part in form["components"]:
        options = part.get("component", {}).get("options", [])
        assert len(options) <= MAX_CHOICES
        assert all(each["value"].isdecimal() for each in options if each["label"] in characters), part
        private = [each for each in options if (each.get("description") or "").startswith("Private")]
        assert not any(each.get("default") for each in private), part
        assert not private or "private" in part["description"], part


async def check_refusal(opening, request, records):
    """Every bad number is named at once, nothing changes, and the form opens again as it was sent."""
    opened = await opening.open()
    on_the_page = boxes_of(opened.result.modal)
    numbers = [name for name, box in request.boxes.items() if isinstance(box, Number) and name in on_the_page]
    if not numbers:
        return
    values = filled(opened) | dict.fromkeys(numbers, "lots")
    answer = await opening.sitter.fill(opened, **values)
    assert refused(answer)
    assert answer.text.count("“lots”") == len(numbers), answer
    assert not await records.rewind()
    again = await opening.sitter.press("Try again", answer)
    assert texts(again) == {name: it for name, it in values.items() if on_the_page[name]["type"] == TEXT_BOX and it}


async def check_late(opening, records):
    """One that was opened on something else, or before an upgrade, does nothing and is shown again."""
    for cause in ("Something has changed", "The bot has been updated"):
        opened = await opening.open()
        link = link_of(opened)
        stamp = (link.stamp[0] + 1, link.stamp[1]) if cause == "Something has changed" else ()
        opened.result._interaction.modal["custom_id"] = replace(link, stamp=stamp).custom_id(0)
        values = filled(opened)
        answer = await opening.sitter.fill(opened, **values)
        assert refused(answer, cause)
        assert not await records.rewind()
        held = as_opened((await opening.sitter.press("Try again", answer)).result.modal)
        assert [
            name for name, value in values.items() if value and str(value).lower() not in str(held.get(name)).lower()
        ] == []


async def check_twice(opening, records):
    """Gives whether the form made an entry. If it did, sending it again makes none."""
    opened = await opening.open()
    values = filled(opened)
    first = await opening.sitter.fill(opened, **values)
    assert "since you opened" not in first
    assert "Something went wrong" not in first
    writes = records.writes
    second = await send_again(opening.sitter, opened, **values)
    wrote_again = records.writes > writes
    made_an_entry = any(each.table == "entries" for each in await records.rewind())
    if made_an_entry:
        assert refused(second, "already been done")
        assert not wrote_again
    return made_an_entry


async def open_the_rest(people, system):
    """What the shared campaign has no occasion for."""
    gm, owner, _, newcomer = people
    await newcomer("character create", name="Landless")
    await owner("say", text="Well met.")
    await gm("turn report", character=PC, text="Smoke.")
    await gm("npc add", name="Extra", stats="agility 3")
    if system == "demigod":
        await gm("attack", character="Shade", target=PC, using="Might")
        await gm("battle start", name="The Feud", attackers=f"{PC}: 5 levy", defenders="Bandits: 9 levy")
    else:
        await gm("scene grant", character=PC)
        await gm("gm apply", effects="Landless: rune lore 1; item Helm: armor master")


@pytest.mark.parametrize("system", ["demigod", "realm"])
async def test_every_form_keeps_the_six_promises(table, system):
    table.dice.otherwise = lambda sides: sides
    stage = await campaigns.build(table, system)
    people = [*(stage.people[who] for who in (GM, OWNER, RIVAL)), table.seat("newcomer")]
    await open_the_rest(people, system)
    campaign_id = Link.read(custom_id(await table.gm("play"), "More")).campaign_id
    found = await find_forms(people, campaign_id)

    other = "demigod" if system == "realm" else "realm"
    absent = {route for route, request in BY_ROUTE.items() if f".games.{other}." in request.__module__}
    assert BY_ROUTE.keys() - found.keys() == absent | (REALM_ONLY if system == "demigod" else set())

    # A GM's Write to is from nobody, so it is a player's that has someone to settle.
    more = await people[1].press("More", await people[1]("play"))
    found["write-to"] = Opening(people[1], custom_id(more, "Write to"))

    done = set()
    async with Records(table.database_url) as records:
        characters = {row["name"] for row in records.start["characters"].values()}
        for route, opening in found.items():
            request = BY_ROUTE[route]
            pages = await every_page(opening)
            assert not await records.rewind(), route
            for page in pages:
                assert 1 <= len(page["components"]) <= MAX_BOXES, route
                check_lists(page, characters)
            # Who acts is settled when it opens, and never left to whoever is active when it is sent.
            carried = dict(zip(request.id_fields, Link.read(pages[0]["custom_id"]).ids, strict=True))
            assert carried.get("post") or carried.get("character", True), route
            await check_refusal(opening, request, records)
            await check_late(opening, records)
            if await check_twice(opening, records):
                done.add(route)
    assert len(done) > len(found) / 2, done


async def test_a_gms_write_to_stays_from_nobody_whoever_is_active_when_it_is_sent(table):
    await realm(table, "Bob")
    opened = await from_more(table.gm, "Write to")
    await table.gm("character create", name="Guide")
    await table.gm.fill(opened, to="Bob")
    assert [each.name for each in table.channel.threads] == ["Bob"]


def test_every_option_of_a_command_is_a_field_of_its_request():
    """So its form has a box for it, or carries it. The others choose between actions, or bring a file."""
    # `/orders` picks its request's class first, and calls it `kind`.
    requests = {"kind", *(each.__name__ for each in (*BY_ROUTE.values(), *BY_OPENER.values()))}
    choosing = {"interaction", "file", "edit", "delete", "add", "withdraw", "standing", "preview"}
    left_out = {}
    for path in Path(cogs.__file__).parent.glob("*.py"):
        for command in (each for each in ast.parse(path.read_text()).body if isinstance(each, ast.AsyncFunctionDef)):
            building = [each for each in ast.walk(command) if _builds_a_request(each, requests)]
            used = {name for each in building for name in re.findall(r"\w+", ast.unparse(each))}
            if building and (rest := {each.arg for each in command.args.args} - used - choosing):
                left_out[command.name] = rest
    assert left_out == {}


def _builds_a_request(node, requests):
    return isinstance(node, ast.Call) and bool(requests & set(re.findall(r"\w+", ast.unparse(node.func))))
