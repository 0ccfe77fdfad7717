"""Finds the troubles in a month's figures that a GM might miss, such as debt, for the preview of a close."""

from collections.abc import Iterator, Sequence

from bot.services.economy import wage_roles
from bot.services.months import report_figures
from bot.services.months.reports import ReportView
from bot.services.spine.context import Context
from bot.store.models.domains import Domain
from bot.store.models.reports import Accounts, Report, ReportFigures
from bot.store.models.turns import Turn
from rules import names


def of(ctx: Context, turn: Turn, reports: Sequence[ReportView]) -> list[str]:
    """A line for each character who has any trouble, once the month is settled."""
    troops = _count_troops(ctx)
    last = ctx.first(Turn, number=turn.number - 1)
    earlier = {each.character_id: each.figures for each in ctx.all(Report, turn_id=last.id)} if last else {}
    found = []
    for report in reports:
        troubles: list[str] = []
        for books in report.figures.accounts:
            troubles += _of_a_domain(books, report, troops[report.character_id])
        troubles += _stalled(report.figures, earlier.get(report.character_id) or ReportFigures())
        if troubles:
            found.append(f"{report.who}: {'; '.join(troubles)}.")
    return found


def _count_troops(ctx: Context) -> dict[int, int]:
    """By character, the troops on their payroll."""
    chart = wage_roles.wages(ctx)
    return {
        domain.character_id: sum(count for role, count in domain.staff.items() if chart[role].is_for_troops)
        for domain in ctx.all(Domain)
    }


def _of_a_domain(accounts: Accounts, report: ReportView, troops: int) -> Iterator[str]:
    revenue = accounts.month.revenue
    if accounts.treasury < 0:
        yield f"ends the month {-accounts.treasury:,} in debt"
    for line in (*accounts.month.income, *accounts.month.lines):
        if line.fault:
            yield f"{line.label} counts as 0 ({line.fault.rstrip('.')})"
    if revenue is None:
        return
    is_listed = any(map(report_figures.is_prosperity, report.changes))
    if accounts.prosperity < revenue.prosperity and not is_listed:
        yield f"prosperity falls from {revenue.prosperity} to {accounts.prosperity}"
    if troops > revenue.workers:
        yield f"{names.count(troops, 'troop')} but {names.count(revenue.workers, 'worker')}"


def _stalled(now: ReportFigures, last_month: ReportFigures) -> Iterator[str]:
    before = {each.name: each.done for each in last_month.projects}
    for project in now.projects:
        if project.cost and not project.paused and project.total > project.done == before.get(project.name):
            yield f"{project.name} costs {project.cost:,} a month and has not moved"
