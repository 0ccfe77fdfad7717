"""Merges a report's changes, so that each number is shown once however many things moved it in the month."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.store.models.effects import AppliedChange
from bot.store.models.reports import Accounts, Report, ReportFigures
from rules import names
from rules.economy.month import MAX_PROSPERITY, AccountLine

PROSPERITY = "Prosperity"
# “Fate 3/3” or “Healed to Wounds 14/14.” A note with a colon is about someone else, such as a champion.
_NOTE_WITH_A_FIGURE = re.compile(r"[^:]*\b(?P<name>\w+) \d+/\d+\.?")


def moved(change: AppliedChange) -> int:
    return change.new - (change.old or 0)


def is_prosperity(change: AppliedChange) -> bool:
    return change.kind == "number" and change.name == PROSPERITY


def accounts(report: Report) -> tuple[Accounts, ...]:
    """The month's accounts with what effects did to them, so that a correction only ever adds to the stored report."""
    if report.figures is None or not report.figures.accounts:
        return ()
    [books] = report.figures.accounts
    books = books.with_lines([AccountLine(each.name, moved(each)) for each in report.changes if each.kind == "coin"])
    for change in filter(is_prosperity, report.changes):
        books = replace(books, prosperity=change.new)
    return (books,)


def add_corrections(report: Report, changes: Sequence[AppliedChange]) -> None:
    """A correction's coin and prosperity are shown on that month's figures, and not on today's."""
    for change in changes:
        report.changes += (_as_of_the_month(report, change),)


def _as_of_the_month(report: Report, change: AppliedChange) -> AppliedChange:
    for books in accounts(report):
        if change.kind == "coin":
            return replace(change, old=books.treasury, new=books.treasury + moved(change))
        if is_prosperity(change):
            prosperity = min(MAX_PROSPERITY, max(0, books.prosperity + moved(change)))
            return replace(change, old=books.prosperity, new=prosperity)
    return change


def changes(report: Report) -> tuple[AppliedChange, ...]:
    """What effects changed, with each number once: from where it began the month to where it ended."""
    listed: list[AppliedChange] = []
    positions: dict[tuple[str, str], int] = {}
    for change in report.changes:
        key = change.kind, change.name
        if change.kind not in ("number", "house"):
            listed.append(change)
        elif key in positions:
            at = positions[key]
            listed[at] = _together(listed[at], change)
        else:
            positions[key] = len(listed)
            listed.append(change)
    listed = [each for each in listed if each.kind != "house" or moved(each) or each.words]
    positions = {(each.kind, each.name): at for at, each in enumerate(listed)}
    books = accounts(report)
    if not books:
        return _with_one_treasury(listed)
    revenue = books[0].month.revenue
    if revenue and ("number", PROSPERITY) in positions:
        # Tax has moved it too, before any effect did.
        at = positions["number", PROSPERITY]
        listed[at] = replace(listed[at], old=revenue.prosperity, new=books[0].prosperity)
    return tuple(listed)


def _together(earlier: AppliedChange, later: AppliedChange) -> AppliedChange:
    """Two changes to one number as one, with what was said of each."""
    remarks = dict.fromkeys(filter(None, [earlier.words, later.words]))
    return replace(
        earlier, new=earlier.new + moved(later), words="; ".join(remarks), secret=earlier.secret or later.secret
    )


def _with_one_treasury(listed: Sequence[AppliedChange]) -> tuple[AppliedChange, ...]:
    """A domain that was founded at this close has no accounts yet, so its coin is summed in one change."""
    coin = [each for each in listed if each.kind == "coin"]
    if len(coin) < 2:
        return tuple(listed)
    reasons = "; ".join(f"{each.name} {names.signed(moved(each))}" for each in coin)
    start = coin[0].old
    treasury = AppliedChange("coin", reasons, start, (start or 0) + sum(map(moved, coin)))
    treasury = replace(treasury, secret=any(each.secret for each in coin))
    return (*(each for each in listed if each.kind != "coin"), treasury)


def figures(report: Report) -> ReportFigures:
    """The stored figures, without any note such as “Fate 3/3” whose number an effect went on to change."""
    assert report.figures
    changed = {each.name.removeprefix("Max ").lower() for each in report.changes if each.kind == "number"}
    notes = []
    for note in report.figures.notes:
        figure = _NOTE_WITH_A_FIGURE.fullmatch(note)
        if not figure or figure["name"].lower() not in changed:
            notes.append(note)
    return replace(report.figures, accounts=accounts(report), notes=tuple(notes))


def without_secrets(books: Accounts, changes: Sequence[AppliedChange]) -> Accounts:
    """The accounts without their working, and without the reason for any coin that is a secret. They still add up."""
    month = books.month.without_working()
    secret = {(each.name, moved(each)) for each in changes if each.kind == "coin" and each.secret}
    lines = tuple(replace(each, label="Other") if (each.label, each.amount) in secret else each for each in month.lines)
    return replace(books, month=replace(month, lines=lines))
