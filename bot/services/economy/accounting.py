"""A domain's accounts: its treasury, the forecast for the next close, and writing to its ledger."""

from typing import Literal

from sqlalchemy import func, select

from bot.services.economy import dues, income, wage_roles
from bot.services.economy.dues import DuePayment
from bot.services.economy.income import LineDice
from bot.services.economy.number_reader import NumberReader, revenue_figures
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.table import current_turn
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, Expense, Holding, LedgerLine
from bot.store.models.places import Place
from bot.store.models.projects import Project
from bot.store.models.reports import Accounts
from rules.economy.month import AccountLine, Month, next_prosperity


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


def own_month(ctx: Context, domain: Domain, tax: int | None = None, dice: LineDice = income.unrolled) -> Accounts:
    """The month before any payment to or from another domain."""
    holder = ctx.peek(Character, domain.character_id)
    assert holder
    reader = NumberReader(ctx, holder, tax)
    revenue = revenue_figures(ctx, domain, tax) if ctx.features.taxes else None
    own_income = income.own_lines(reader, dice)
    month = Month(revenue, _account_lines(ctx, domain, income.holding_lines(reader, dice)), own_income)
    prosperity = domain.prosperity
    if revenue:
        prosperity = next_prosperity(prosperity, revenue.tax, ctx.settings.fair_tax, ctx.settings.prosperity_step)
    return Accounts(month, treasury(ctx, domain) + month.net, prosperity)


def _account_lines(ctx: Context, domain: Domain, of_holdings: list[AccountLine]) -> tuple[AccountLine, ...]:
    """The month's lines other than its income: the payroll, holdings, named costs and gains, and projects."""
    chart = wage_roles.wages(ctx)
    expenses = sorted(ctx.all(Expense, domain_id=domain.id), key=lambda each: each.once)
    projects = ctx.all(Project, character_id=domain.character_id, closed=False, paused=False)
    lines = []
    for role, count in sorted(domain.staff.items()):
        wage = chart[role]
        lines.append(AccountLine(f"{count:,} × {wage.role}", -wage.payroll(count)))
    lines += of_holdings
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
    for line in (*accounts.month.income, *accounts.month.lines):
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
