"""Markdown that is cut across messages, shortened in the log or put in the chronicle."""

import re

import pytest

from bot.demo.table import markdown_of
from bot.ui.spine.markup import prose_pieces
from tests.play.scenery import attachment, confirm, entry_of, realm

LONG = "The duke did it. " * 250 + "Truly"


def bare(markdown):
    return re.sub(r"\|\|.+?\|\|", "", markdown, flags=re.DOTALL)


@pytest.mark.parametrize(
    ("opener", "closer"), [("||", "||"), ("*", "*"), ("_", "_"), ("||**", "**||"), ("```py\n", "```")]
)
async def test_marks_are_closed_and_reopened_across_a_posts_messages(table, opener, closer):
    [bob] = await realm(table, "Bob")
    await bob("say", text=opener + LONG + closer)
    parts = [each.content for each in table.channel.history() if "duke" in each.content]
    assert len(parts) == 3
    assert all(part.startswith(f"{opener}The") and part.endswith(closer) for part in parts)
    assert "".join(parts).count("duke") == 250


def test_wherever_the_cut_falls_a_spoiler_stays_covered_and_nothing_is_lost():
    for lead in range(170, 310):
        text = "a" * lead + "||**" + "Z" * 180 + "**||" + "b" * 300
        parts = list(prose_pieces(text, 300))
        assert all(len(part) <= 300 and "Z" not in bare(part) and "|" not in bare(part) for part in parts)
        assert re.sub(r"[|*]", "", "".join(parts)) == re.sub(r"[|*]", "", text)


def test_marks_that_open_nothing_are_left_alone():
    text = "* a snake_case \\|| `||` 2 * 3 " + LONG
    assert "".join(prose_pieces(text, 2000)) == text


async def test_a_spoiler_holds_across_a_reports_pages(table):
    await realm(table, "Bob")
    await table.gm("turn open")
    page = await table.gm.press("Preview", await table.gm("turn report", character="Bob", text=f"||{LONG}||"))
    for seen in (markdown_of(page.messages[0]), markdown_of((await table.gm.press("Next", page)).messages[0])):
        assert "duke" in seen
        assert "duke" not in bare(seen)


@pytest.mark.parametrize("secret", ["the duke", LONG], ids=["short", "long"])
async def test_the_log_bares_no_spoiler_even_once_it_is_undone(table, secret):
    [bob] = await realm(table, "Bob")
    number = entry_of(await bob("say", text=f"It was ||{secret}||"))
    views = [await bob("log")]
    await confirm(table.gm, "undo")
    views += [await bob("log"), await bob("log", entry=number)]
    assert "duke" in views[-1]
    for seen in views:
        assert "duke" not in bare(markdown_of(seen.messages[0]))


async def test_the_chronicle_covers_spoilers(table):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(12)
    await bob("say", text="It was ||the *duke*\n\nand the duchess [[Agility]]|| all along")
    page = (await attachment(await bob("campaign chronicle"))).decode()
    in_view = re.sub(r'<(span|p) class="[a-z ]*spoiler" tabindex="0">.*?</\1>', "", page, flags=re.DOTALL)
    for secret in ("duke", "duchess", "12 vs"):
        assert secret in page
        assert secret not in in_view
    assert "all along" in in_view
