"""Edits the reports that have been posted, when a correction or an undo changes a month that has closed."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.economy import ledger
from bot.services.months import reports
from bot.services.months.reports import ReportView
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.store.models.audiences import GMS
from bot.store.models.characters import Character
from bot.store.models.domains import LedgerLine
from bot.store.models.journal import Change
from bot.store.models.orders import Order
from bot.store.models.outbox import Notice
from bot.store.models.questions import Question
from bot.store.models.reports import Report
from bot.store.models.rolls import Call
from bot.store.models.turns import Turn


def follow(act: Action, changes: Sequence[Change]) -> None:
    """Edits each posted report that these changes have made out of date.

    Only a GM can change a closed month, and a report is composed as a GM sees it.
    """
    tables = {change.table for change in changes}
    if not act.is_gm or tables.isdisjoint([Report.__tablename__, LedgerLine.__tablename__]):
        return
    stale = {report.id: report for report in _stale_reports(act, changes)}
    if not stale:
        return
    posts = act.query(Notice, Notice.topic == "", Notice.subject.in_(stale))
    if not act.entry.footprint.resumed:
        # This action's own posts are up to date, unless it went on to bring later play back.
        posts = [post for post in posts if post.entry != act.number]
    current = _composed(act, list({stale[post.subject] for post in posts}))
    for post in posts:
        _edit(act, post, current[post.subject])


def _stale_reports(ctx: Context, changes: Sequence[Change]) -> list[Report]:
    """The published reports that have changed, and those of each month whose closing treasury has."""
    changed = {change.row for change in changes if change.table == Report.__tablename__}
    since = _earliest_coin(changes)
    closed = {turn.id: turn.number for turn in ctx.all(Turn, state="closed")}
    later_turns = [turn_id for turn_id, number in closed.items() if since and number >= min(since.values())]
    if not changed and not later_turns:
        return []
    stale = []
    for report in ctx.query(Report, Report.id.in_(changed) | Report.turn_id.in_(later_turns)):
        if report.figures is None or report.turn_id not in closed:
            continue
        domain_id = report.figures.domain_id
        if report.id in changed or (domain_id in since and closed[report.turn_id] >= since[domain_id]):
            stale.append(report)
    return stale


def _earliest_coin(changes: Sequence[Change]) -> dict[int, int]:
    """By domain, the first turn in which its ledger has gained or lost a line."""
    earliest: dict[int, int] = {}
    for change in changes:
        line = change.after or change.before or {}
        if change.table == LedgerLine.__tablename__ and "domain_id" in line:
            domain_id, turn = int(line["domain_id"]), int(line["turn"])
            earliest[domain_id] = min(turn, earliest.get(domain_id, turn))
    return earliest


def _composed(ctx: Context, stale: Sequence[Report]) -> dict[int, ReportView]:
    """Each report as /report would now show it, by its id."""
    if not stale:
        return {}
    turn_ids = {report.turn_id for report in stale}
    ctx.load(Character)
    ctx.load_each(Order, "turn_id", turn_ids)
    ctx.load_each(Question, "turn", [ctx.get(Turn, turn_id).number for turn_id in turn_ids])
    ctx.load_each(Call, "order_id", [order.id for turn_id in turn_ids for order in ctx.all(Order, turn_id=turn_id)])
    treasuries = ledger.closing_treasuries(ctx)
    composed = {}
    for report in stale:
        turn, character = ctx.get(Turn, report.turn_id), ctx.get(Character, report.character_id)
        shown = reports.as_stored(ctx, turn, character, report)
        if (held := treasuries.get((shown.figures.domain_id, turn.number))) is not None:
            shown = replace(shown, restated=reports.restated(shown, held))
        composed[report.id] = shown
    return composed


def _edit(act: Action, post: Notice, shown: ReportView) -> None:
    if not post.sealed:
        post.shown = (reports.for_the_table(shown).store(),)
    elif post.audience == (act.get(Character, shown.character_id).member_id or GMS):
        post.shown = (shown.store(),)
    else:
        # The character has been handed on, and their last player hears no more of them.
        return
    act.mail.resend(post)
