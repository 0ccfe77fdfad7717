"""A phone keeps a form's draft under its id, so each opening has an id of its own."""

from tests.play.scenery import realm


async def test_each_opening_of_a_form_has_a_new_id_and_any_of_them_can_be_sent(table):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    openings = [await bob("orders"), await bob("orders")]
    await table.restart()
    openings.append(await bob("orders"))
    assert len({each.result.modal["custom_id"] for each in openings}) == 3
    assert "First action: Dig a well" in await bob.fill(openings[0], first="Dig a well")
