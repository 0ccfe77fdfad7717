"""A locked thread is said to be locked, and is not blamed on a permission."""

import pytest
from simcord.backend import serializers

from tests.play.scenery import from_inbox, new_thread, realm, refused

LOCKED = "thread is locked. Someone with Manage Threads can unlock it."


async def lock(table, thread):
    backend = table.env.backend
    backend.get_thread(thread.id).thread_metadata.locked = True
    backend.emit("THREAD_UPDATE", serializers.thread_payload(backend, backend.get_thread(thread.id)))
    await table.env.settle()


async def test_a_campaign_does_not_begin_in_a_locked_thread(table):
    thread = await new_thread(table.gm, "old")
    await lock(table, thread)
    assert refused(await table.gm.at(thread)("campaign create", name="A", system="realm"), LOCKED)


async def test_check_says_that_a_private_thread_is_locked(table):
    [bob] = await realm(table, "Bob")
    thread = await new_thread(table.gm, "letters", private=True, members=[bob])
    await table.gm("campaign private", channel=thread, character="Bob")
    await lock(table, thread)
    assert LOCKED in await table.gm.press("Check", await table.gm("campaign show"))


@pytest.mark.parametrize(
    ("code", "known_to_be_locked", "private"),
    [(50083, False, False), (50083, False, True), (160005, False, False), (50013, True, False), (50001, True, True)],
)
async def test_a_notice_that_a_locked_thread_refuses_says_so(table, code, known_to_be_locked, private):
    [bob] = await realm(table, "Bob")
    thread = await new_thread(table.gm, "ford", private=private, members=[bob])
    await table.gm.at(thread)("scene start", name="Ford", who="Bob")
    if known_to_be_locked:
        await lock(table, thread)
    table.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=code, times=None)
    table.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=403, code=code, times=None)
    await table.gm("gm set", character="Bob", stats="wounds 3")
    problem = await from_inbox(table.gm, "See to it")
    assert LOCKED in problem
    assert "permission" not in problem
