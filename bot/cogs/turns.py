"""The commands /turn, /orders and /report."""

from typing import Annotated

import discord
from discord import app_commands

from bot.cogs.options import Pc, Text
from bot.services import jobs
from bot.services.months import close_preview, order_queue, reports, turns
from bot.services.months.reports import AddToReport, WriteReport
from bot.services.months.turns import SetDeadline, WriteNews
from bot.services.table import action_menu, order_champions, orders, standing_orders
from bot.services.table.order_requests import KeepStandingOrders, SeeStandingOrders, SendOrders
from bot.ui.months.reports import import_report
from bot.ui.spine.forms import act_or_ask, ask
from bot.ui.spine.interactions import Interaction, act, do, look
from bot.ui.spine.suggestions import Suggest

group = app_commands.Group(name="turn", description="The monthly turn")


@group.command(name="open")
async def open_turn(interaction: Interaction, deadline: str | None = None, number: int | None = None) -> None:
    """GM: open the first turn, reopen a locked one, set the deadline, or bring its notices here

    Args:
        deadline: Such as "3d", "friday 18:00" or "2027-03-04 18:00", in the campaign's time zone, or "none"
        number: Start at this turn, if the campaign began elsewhere
    """
    await act(interaction, SetDeadline(deadline=deadline, turn=number).run)


@group.command()
async def lock(interaction: Interaction) -> None:
    """GM: stop taking orders, and fix this month's tax rates"""
    await act(interaction, turns.lock)


@group.command()
async def resolve(interaction: Interaction) -> None:
    """GM: go through the month's orders"""
    await look(interaction, order_queue.upcoming)


@group.command(name="report")
async def write_report(
    interaction: Interaction,
    character: Pc,
    text: Text | None = None,
    file: discord.Attachment | None = None,
    add: bool = False,
    turn: int | None = None,
) -> None:
    """GM: write the prose of a situation report, or correct a published one

    Args:
        character: Whose report
        text: Your prose, which replaces the draft. Opens a form if left out
        file: A text file, for a long report
        add: Add to what is there, instead of replacing it
        turn: An earlier turn, to correct its report
    """
    if file:
        await import_report(interaction, file, character, turn, text, add)
    else:
        request = (AddToReport if add else WriteReport)(character=character, turn=turn, text=text or "")
        await act_or_ask(interaction, request, text)


@group.command()
async def news(interaction: Interaction, text: Text | None = None, add: bool = False) -> None:
    """GM: write the news that everyone reads when the turn closes

    Args:
        text: The news. Opens a form if left out
        add: Add the text to what is there, instead of replacing it
    """
    await act_or_ask(interaction, WriteNews(add=add, text=text or ""), text)


@group.command()
async def close(interaction: Interaction) -> None:
    """GM: pay the domains, publish the reports and open the next turn. Shows it all first"""
    await do(interaction, jobs.visiting(close_preview.preview))


@app_commands.command(name="orders")
async def send_orders(
    interaction: Interaction,
    first: Text | None = None,
    second: Text | None = None,
    third: Text | None = None,
    add: Annotated[str, Suggest(action_menu.suggest)] | None = None,
    both: Text | None = None,
    champion: Annotated[str, Suggest(order_champions.suggest)] | None = None,
    withdraw: bool = False,
    character: Pc | None = None,
    standing: bool = False,
) -> None:
    """Send your sealed actions for the month. With no options, opens a form

    Args:
        first: Your first action
        second: Your second action
        third: Your third action, if the house rules give one
        add: One more action, from the house rules' menu or in your own words
        both: One task that takes both actions, for a bonus
        champion: Hand the last action that is given to this champion. "none" takes it back
        withdraw: Take back your orders, a rune included
        character: Your active character if left out. A GM can enter anyone's
        standing: Set, see or withdraw the orders that are used in any month in which you send none
    """
    kind = KeepStandingOrders if standing else SendOrders
    request = kind(
        character=character,
        first=first or "",
        second=second or "",
        third=third or "",
        picks=add or "",
        both=both or "",
        champion=champion or "",
    )
    if withdraw:
        await act(interaction, standing_orders.clear if standing else orders.withdraw, character)
    elif request.values:
        await act(interaction, request.run)
    else:
        await ask(interaction, SeeStandingOrders(character=character) if standing else request)


@app_commands.command()
async def report(interaction: Interaction, turn: int | None = None, character: Pc | None = None) -> None:
    """Read your situation report

    Args:
        turn: The latest if left out. A GM can preview the open turn's
        character: Your active character if left out
    """
    await do(interaction, jobs.visiting(reports.read, turn, character))
