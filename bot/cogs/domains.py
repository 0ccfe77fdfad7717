"""The commands /domain and /project."""

from typing import Annotated, Literal

import discord
from discord import app_commands

from bot.cogs.options import Anyone
from bot.services.economy import domains, projects, tax_rates, wages
from bot.services.economy.payments import Pay
from bot.services.economy.tax_rates import TryTax
from bot.services.effects import completions
from bot.services.effects.domain_handover import GiveDomain
from bot.ui.economy import ledger
from bot.ui.economy.wages import import_wages
from bot.ui.spine.interactions import Interaction, act, look, serve
from bot.ui.spine.suggestions import Suggest
from rules.changes import NumberChange

domain = app_commands.Group(name="domain", description="Lands, people and coin")
project = app_commands.Group(name="project", description="Works that take months")
Holder = Annotated[str, Suggest(domains.suggest_holders)]
LineName = Annotated[str, Suggest(domains.suggest_lines)]
Project = Annotated[str, Suggest(projects.suggest)]


@domain.command()
async def show(interaction: Interaction, character: Holder | None = None) -> None:
    """Your domain, and next month's forecast. A GM sees them all

    Args:
        character: Your active character if left out
    """
    await look(interaction, domains.survey, character)


@domain.command()
async def tax(
    interaction: Interaction,
    rate: Annotated[NumberChange, Suggest(tax_rates.suggest_tax, number="Tax", signed=True)],
    preview: bool = False,
    character: Holder | None = None,
) -> None:
    """Set your tax. High tax wears prosperity down, and low tax builds it

    Args:
        rate: From 0 to 100, or a change such as +5. The suggestions show what each would do
        preview: Only show what it would do
        character: Your active character if left out
    """
    if preview:
        await look(interaction, TryTax(character=character, rate=rate).outlook)
    else:
        await act(interaction, tax_rates.set_tax, character, rate)


@domain.command()
async def pay(
    interaction: Interaction,
    to: Anyone,
    amount: int,
    monthly: bool = False,
    months: int | None = None,
    note: str = "",
    character: Holder | None = None,
) -> None:
    """Pay another domain from your treasury. Only the two of you and the GM can see it

    Args:
        to: Who holds it
        amount: Coin. With monthly, 0 stops your monthly payments to them
        monthly: Pay it at every close, instead of now
        months: Pay it at this many closes, starting with the next
        note: What it is for
        character: Your active character if left out
    """
    request = Pay(character=character, to=to, amount=amount, monthly=monthly, months=months, note=note)
    await act(interaction, request.run)


@domain.command(name="ledger")
async def show_ledger(interaction: Interaction, character: Holder | None = None) -> None:
    """Every coin that has moved, as a chart and a spreadsheet

    Args:
        character: Your active character if left out
    """
    await serve(interaction, lambda: ledger.answer(interaction, character))


@domain.command(name="set")
async def set_numbers(interaction: Interaction, character: Anyone, stats: str) -> None:
    """GM: found a domain, or edit one

    Args:
        character: Who holds it
        stats: Such as "population 500, resources 1000, treasury 2000, resource Iron mine 400"
    """
    await act(interaction, domains.set_numbers, character, stats)


@domain.command()
async def staff(
    interaction: Interaction,
    character: Holder,
    role: Annotated[str, Suggest(domains.suggest_roles)],
    count: Annotated[NumberChange, Suggest(domains.suggest_counts, number="The count", signed=True)],
    change: Literal["set", "hire", "dismiss", "lose"] = "set",
) -> None:
    """GM: change a domain's payroll of workers and troops

    Args:
        character: Who holds it
        role: A role from the wage chart
        count: How many, or a change such as +10
        change: Whether that is the new total, or how many are hired, dismissed or lost to death
    """
    await act(interaction, domains.staff, character, role, count, change)


@domain.command()
async def expense(interaction: Interaction, character: Holder, name: LineName, amount: int, once: bool = False) -> None:
    """GM: charge a domain upkeep, or a one-off cost

    Args:
        character: Who holds it
        name: What it is for
        amount: Coin a month. 0 removes the line
        once: Charge it at the next close only
    """
    await act(interaction, domains.expense, character, name, amount, once)


@domain.command()
async def income(interaction: Interaction, character: Holder, name: LineName, amount: int, once: bool = False) -> None:
    """GM: pay a domain a monthly income, or a windfall

    Args:
        character: Who holds it
        name: Where it comes from
        amount: Coin a month. 0 removes the line
        once: Pay it at the next close only
    """
    await act(interaction, domains.expense, character, name, -amount, once)


@domain.command(name="wages")
async def show_wages(interaction: Interaction, file: discord.Attachment | None = None) -> None:
    """See the wage chart. A GM can edit it, or upload their own

    Args:
        file: GM: a CSV or XLSX with the columns Role, Day wage, Days and any troops' profiles
    """
    if file:
        await import_wages(interaction, file)
    else:
        await look(interaction, wages.chart)


@domain.command()
async def give(interaction: Interaction, character: Holder, to: Anyone) -> None:
    """GM: pass a domain to an heir or another player, with its treasury, places and projects

    Args:
        character: Who holds it now
        to: Who gets it
    """
    await act(interaction, GiveDomain(character=character, to=to).run)


@project.command(name="set")
async def set_project(
    interaction: Interaction,
    character: Anyone,
    name: Project,
    advance: int = 0,
    total: int | None = None,
    cost: int | None = None,
    paused: bool | None = None,
    done: str | None = None,
    pace: int | None = None,
    remove: bool = False,
) -> None:
    """GM: start a project, advance one, or give one up

    Args:
        character: Whose it is
        name: What it is
        advance: Progress to add, or to take away
        total: The progress that finishes it. A new project needs this
        cost: Coin a month until it is finished
        paused: While it is, it costs nothing. Progress starts it again
        done: Effects for when it is finished, such as "holding Mill: income 300". "none" clears them
        pace: The progress that it makes by itself at each close, as an NPC's plot does
        remove: Give it up
    """
    changes = (advance or None, total, cost, paused, done, pace)
    if remove:
        await act(interaction, projects.remove, character, name, any(each is not None for each in changes))
    else:
        await act(interaction, completions.set_project, character, name, advance, total, cost, paused, done, pace)
