import random
import re

import pytest

from bot.client import PERMISSIONS
from bot.ui.spine.layout import COLORS
from tests.manual.pages import DOCS, leaves, written

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]
OPTIONS = {command.qualified_name: {each.display_name: each for each in command.parameters} for command in leaves()}


def examples(page):
    blocks = re.findall(r"```discord\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    return [line.split(": ", 1) for block in blocks for line in block.splitlines()]


async def play(sitter, line):
    """Type or press what the manual says, which must not be refused."""
    if line.startswith("["):
        seen = await sitter.press(line.strip("[]"))
    else:
        name = max((each for each in OPTIONS if f"{line} ".startswith(f"/{each} ")), key=len)
        parts = re.split(rf" ({'|'.join(OPTIONS[name]) or '$^'}):", line)[1:]
        kinds = {"integer": int, "boolean": lambda text: text == "True", "string": str}
        typed = {
            key: kinds[OPTIONS[name][key].type.name](text) for key, text in zip(parts[::2], parts[1::2], strict=True)
        }
        seen = await sitter(name, **typed)
    is_red = seen.messages[0].components[-1].accent_color.value == COLORS["bad"]
    assert not (is_red and not re.search(r"#\d+$", seen.text)), f"{line}\n{seen}"


@pytest.fixture
def seeded(table):
    source = random.Random(7)
    table.dice.otherwise = lambda sides: source.randint(1, sides)
    return table


@pytest.mark.parametrize("path", written(), ids=lambda path: path.name)
def test_a_generated_page_is_current(path):
    assert path.read_text(encoding="utf-8") == written()[path], "run: python -m tests.manual"


async def test_the_gms_guide_works_as_written(seeded):
    people = {"GM": seeded.gm, "Ana": seeded.seat("Ana"), "Ben": seeded.seat("Ben")}
    for number, (who, line) in enumerate(examples("gms.md")):
        if line.startswith("/campaign create"):
            channel = seeded.guild.create_text_channel(f"game-{number}")
        await play(people[who].at(channel), line)
    assert "Turn 14" in await people["Ben"].at(channel)("report")


async def test_the_players_guide_works_as_written(seeded):
    marches = seeded.guild.create_text_channel("marches")
    people = {"Kara": seeded.seat("Ana"), "Bob": seeded.seat("Ben", marches), "GM of Kara": seeded.gm}
    gms = {"Kara": seeded.gm, "Bob": seeded.gm.at(marches)}
    for (who, gm), system, foe in zip(gms.items(), ("demigod", "realm"), ("Titan", "Goblin"), strict=True):
        await gm("campaign create", name=who, system=system)
        await gm("npc add", name=foe, stats="agility 2")
        await gm("turn open")
    for who, line in examples("players.md"):
        if target := re.match(r"/attack target:(\w+)", line):
            await gms[who]("scene start", name="Fight", who=f"{who}, {target[1]}")
        if line.startswith("/orders"):
            await gms[who]("domain set", character=who, stats="population 500")
        await play(people[who], line)

    notation = re.findall(r"^\| (`.*?`) \|", (DOCS / "players.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert notation
    for dice in re.findall(r"`(.*?)`", " ".join(notation)):
        await play(people["Bob"], f"/roll what:{dice}")


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere_and_commands_exist(page):
    text = page.read_text(encoding="utf-8")
    assert all((page.parent / link).exists() for link in re.findall(r"\]\((?!https:|#)([^)#]+)", text))
    for mentioned in re.findall(r"`/([a-z]+(?: [a-z]+)?)`", text):
        assert any(f"{each} ".startswith(f"{mentioned} ") or mentioned.startswith(f"{each} ") for each in OPTIONS), (
            mentioned
        )


def test_the_readme_names_the_permissions_that_the_invite_asks_for():
    named = re.search(r"six permissions: (.*?)\.", " ".join(PAGES[0].read_text(encoding="utf-8").split()))[1]
    spelled = {
        name.lower().replace("view channels", "read messages").replace(" ", "_") for name in re.split(", | and ", named)
    }
    assert spelled == {name for name, wanted in PERMISSIONS if wanted}


async def test_the_page_on_events_works_as_written(seeded):
    gm, ben = seeded.gm, seeded.seat("Ben")
    for who, line in examples("events.md"):
        await play(gm if who == "GM" else ben, line)
    choices, page = re.findall(r"```text\n(.*?)```", (DOCS / "events.md").read_text(encoding="utf-8"), re.DOTALL)
    await gm.press("Confirm", await gm("campaign rules", text=page))
    await gm.fill(await gm("gm event", text="They come."), choices=choices)
    await gm.fill(await gm("gm event", text="Refugees"))
    assert (await gm("gm plan")).text.count("is put to Bob") == 2
