"""Slow answers show their progress, and large ones go out as files in as many messages as it takes."""

import asyncio

import pytest

from bot.demo.table import text_of
from bot.ui.spine import deferral, files, interactions, layout
from bot.ui.spine.cards import Attachment, Card
from bot.ui.spine.replies import Answer
from rules.errors import Refusal


@pytest.fixture
async def run(table, monkeypatch):
    """Runs some work as the GM's command, with progress a hundred times as slow, or SimCord would really wait."""
    for name in ("PROGRESS_AFTER", "PROGRESS_EVERY"):
        monkeypatch.setattr(deferral, name, getattr(deferral, name) * 100)

    async def as_a_command(work):
        @table.env.bot.tree.command()
        async def toil(interaction: interactions.Interaction):
            await interactions.serve(interaction, lambda: work(interaction))

        await table.env.bot.tree.sync()
        return await table.gm.actor.slash(table.channel, "toil")

    return as_a_command


def saying(text, *attached):
    card = Card()
    card.line(text)
    card.blocks += attached
    return card


@pytest.mark.parametrize("ending", ["private", "public", "refused", "undeliverable"])
async def test_progress_is_private_and_gives_way_to_the_answer(table, run, ending):
    going_on, progresses = asyncio.Event(), []

    async def work(interaction):
        progresses.append(interactions.caller_of(interaction).progress)
        await table.env.external_wait(going_on.wait(), reason="the test")
        if ending == "refused":
            raise Refusal("All counted")
        return Answer(**{"public" if ending == "public" else "private": saying("All counted")})

    async def after(seconds):
        await table.env.advance_time(seconds * 100)
        return [(text_of(each), each.flags.ephemeral) for each in table.gm.history]

    await run(work)
    progresses[0].report("Counting sheep", 300, 1000)
    assert await after(1.9) == [("", True)]
    assert await after(0.2) == [("Counting sheep…\n▰▰▰▱▱▱▱▱▱▱ 300/1,000", True)]
    progresses[0].report("Counting goats", 12)
    assert await after(2) == [("Counting goats…\n12 so far", True)]
    progresses[0].report("Counting geese")
    if ending == "undeliverable":
        table.env.inject_error("PATCH", "*", status=413, code=40005)
    going_on.set()
    assert await after(10) == {
        "public": [("Done.", True), ("All counted", False)],
        "undeliverable": [("I could not show my answer here. Please try again.", True)],
    }.get(ending, [("All counted", True)])


def written(interaction, data):
    file = files.scratch(interaction)
    file.write(data)
    return file


@pytest.mark.parametrize(("count", "size", "messages"), [(12, 10, [10, 2]), (3, layout.MAX_UPLOAD // 2, [2, 1])])
async def test_files_that_one_message_cannot_hold_go_out_in_several(table, run, count, size, messages):
    opened = []

    async def work(interaction):
        opened.extend(written(interaction, bytes([n]) * size) for n in range(count))
        return Answer(private=saying("Here", *(Attachment(f"{n}.bin", file) for n, file in enumerate(opened))))

    await run(work)
    sent = table.gm.history
    assert all(each.flags.ephemeral for each in sent)
    assert [len(each.attachments) for each in sent] == messages
    for n, attached in enumerate(file for each in sent for file in each.attachments):
        assert await attached.read() == bytes([n]) * size
    assert all(file.closed for file in opened)


async def test_a_file_is_closed_when_the_work_is_refused(table, run):
    opened = []

    async def work(interaction):
        opened.append(written(interaction, b"half"))
        raise Refusal("No more")

    await run(work)
    assert "No more" in text_of(table.gm.history[-1])
    assert opened[0].closed


def test_a_file_is_sent_again_from_its_start(tmp_path):
    with (tmp_path / "file").open("w+b") as file:
        file.write(b"the whole of it")
        [page] = layout.pages(saying("Here", Attachment("it.txt", file)), 1)
        [first] = page.files()
        first.fp.read(4)
        # What discord.py does before it tries again.
        first.reset(seek=1)
        assert first.fp.read() == page.files()[0].fp.read() == b"the whole of it"
