"""A domain's accounts: its treasury, the forecast for the next close, and writing to its ledger."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from sqlalchemy import func, select

from bot.services.economy import dues, settlements
from bot.services.economy.dues import DuePayment
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.table import current_turn
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, Expense, Holding, LedgerLine
from bot.store.models.places import Place
from bot.store.models.projects import Project
from bot.store.models.reports import Accounts
from bot.store.models.wages import Profiles, WageChart
from rules import names
from rules.economy.month import AccountLine, Month, Revenue, next_prosperity
from rules.economy.wages import LABORER, WAGES, Wage
from rules.war.troops import PROFILES, TroopProfile

MAX_COIN = 10**11


def role_key(role: str) -> str:
    return names.key(role).replace("labourer", LABORER)


def wages(ctx: Context) -> Mapping[str, Wage]:
    """The campaign's wage chart by role key, or the default one."""
    chart = ctx.first(WageChart)
    return {role_key(wage.role): wage for wage in (chart.wages if chart else WAGES)}


def fighters(roles: Iterable[str], own: Profiles) -> dict[str, TroopProfile]:
    """The roles that fight. A Skill of 0 takes a profile away."""
    known = {**PROFILES, **own}
    return {role: known[role] for role in roles if role in known and known[role].skill}


def profiles(ctx: Context) -> dict[str, TroopProfile]:
    """The battle profile of each role on the chart that fights."""
    chart = ctx.first(WageChart)
    return fighters(wages(ctx), chart.profiles if chart else {})


def find_role(ctx: Context, typed: str) -> str | None:
    """The key of a role on the chart, which may be typed in the plural."""
    chart = wages(ctx)
    key = role_key(typed)
    singulars = (key, key.removesuffix("s"), re.sub("ies$", "y", key), re.sub(r"men\b", "man", key))
    return next((each for each in singulars if each in chart), None)


def treasury(ctx: Context, domain: Domain) -> int:
    return ctx.treasury(domain.id)


def load_books(ctx: Context) -> None:
    """Fetches every domain's rows at once, so that work on all of them makes no query for each."""
    for model in (Domain, Expense, Holding, Place):
        ctx.load(model)
    ctx.load(Project, closed=False)
    ctx.load(Character, retired=False)
    ctx.load_treasuries()


def treasury_after(ctx: Context, domain_id: int, turn: int) -> int:
    """What the ledger now comes to at the end of that month."""
    ours = (LedgerLine.campaign_id == ctx.campaign.id, LedgerLine.domain_id == domain_id, LedgerLine.turn <= turn)
    return int(ctx.session.scalar(select(func.sum(LedgerLine.amount)).where(*ours)) or 0)


def forecast(ctx: Context, domain: Domain, tax: int | None = None) -> Accounts:
    """The month as it would close now, or at another tax rate, if every payment that is due to it comes."""
    return dues.promised(ctx, domain, own_month(ctx, domain, tax))


def own_month(ctx: Context, domain: Domain, tax: int | None = None) -> Accounts:
    """The month before any payment to or from another domain."""
    if tax is None:
        tax = domain.tax if domain.locked_tax is None else domain.locked_tax
    chart = wages(ctx)
    settings = ctx.settings
    revenue = Revenue(
        settlements.population(ctx, domain),
        chart[LABORER],
        sum(settlements.resources(ctx, domain).values()),
        domain.prosperity,
        tax,
        settings.working_share,
    )
    month = Month(revenue, _account_lines(ctx, domain, chart))
    prosperity = next_prosperity(domain.prosperity, tax, settings.fair_tax, settings.prosperity_step)
    return Accounts(month, treasury(ctx, domain) + month.net, prosperity)


def _account_lines(ctx: Context, domain: Domain, chart: Mapping[str, Wage]) -> tuple[AccountLine, ...]:
    """The month's lines other than revenue: the payroll, holdings, named costs and income, and projects."""
    expenses = sorted(ctx.all(Expense, domain_id=domain.id), key=lambda each: each.once)
    projects = ctx.all(Project, character_id=domain.character_id, closed=False, paused=False)
    lines = []
    for role, count in sorted(domain.staff.items()):
        wage = chart[role]
        lines.append(AccountLine(f"{count:,} × {wage.role}", -count * wage.monthly))
    for holding in ctx.all(Holding, domain_id=domain.id):
        if holding.income:
            lines.append(AccountLine(f"{holding.name} income", holding.income))
        if holding.upkeep:
            lines.append(AccountLine(f"{holding.name} upkeep", -holding.upkeep))
    for expense in expenses:
        label = f"{expense.name} (once)" if expense.once else expense.name
        lines.append(AccountLine(label, -expense.amount))
    lines += [AccountLine(f"Project: {project.name}", -project.cost) for project in projects if project.cost]
    return tuple(lines)


def adjust(act: Action, domain: Domain, label: str, amount: int) -> LedgerLine:
    """Adds a ledger line for coin that moves at once, outside the month's accounts."""
    turn = current_turn.current(act)
    return act.add(
        LedgerLine(domain_id=domain.id, turn=turn.number if turn else 0, kind="adjustment", label=label, amount=amount)
    )


def book(act: Action, domain: Domain, line: AccountLine, turn: int) -> None:
    """Adds a ledger line for coin that is part of that month's accounts."""
    kind: Literal["income", "cost"] = "income" if line.amount >= 0 else "cost"
    act.add(LedgerLine(domain_id=domain.id, turn=turn, kind=kind, label=line.label, amount=line.amount))


def pay(act: Action, domain: Domain, accounts: Accounts, turn: int) -> None:
    """Closes a domain's month: writes its accounts to the ledger, moves prosperity, and drops one-off lines."""
    for line in (AccountLine("Revenue", accounts.month.revenue.amount), *accounts.month.lines):
        book(act, domain, line, turn)
    domain.prosperity = accounts.prosperity
    domain.locked_tax = None
    if once := act.all(Expense, domain_id=domain.id, once=True):
        act.remove(*once)


def pay_dues(act: Action, turn: int) -> list[DuePayment]:
    """Make the monthly payments that the treasuries can meet as they now stand."""
    settled = dues.settled(act, lambda domain: treasury(act, domain))
    for domain in act.all(Domain):
        for line in dues.lines(act, domain, settled):
            book(act, domain, line, turn)
    return settled
