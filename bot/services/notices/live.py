"""Schedules boards and other live notices to be redrawn when an action, an undo or an import changes their rows."""

from collections import defaultdict
from collections.abc import Sequence

from bot.services.months import posted_reports, turns
from bot.services.notices import threads
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.table import current_turn
from bot.store.models.characters import Character
from bot.store.models.journal import Change
from bot.store.models.outbox import Notice
from bot.store.models.turns import Turn
from bot.store.tables import OWNED


def follow(act: Action, changes: Sequence[Change]) -> None:
    """Schedule every board, live notice, private thread, deadline and posted report that these changes affect."""
    boards: set[str] = set()
    subjects: dict[str, set[int]] = defaultdict(set)
    for change in changes:
        if change.table not in OWNED:
            continue
        declared = OWNED[change.table].declared
        boards.update(declared.boards)
        if declared.notice:
            subjects[declared.notice].add(change.row)
        if "deadline" in (change.after or ()) and (turn := act.peek(Turn, change.row)):
            turns.schedule_deadline_notices(act, turn)
    stale: list[Notice] = []
    for topic, rows in subjects.items():
        stale += _showing(act, topic, rows)
    for notice in stale:
        act.mail.resend(notice)
    if any(map(_changes_a_player, changes)):
        threads.follow_players(act)
    for name in sorted(boards):
        sources.BOARDS[name](act)
    turns.restore_deadline_notices(act)
    posted_reports.follow(act, changes)


def _changes_a_player(change: Change) -> bool:
    """Whether it gives a character a player, or takes one away."""
    sides = (change.before or {}, change.after or {})
    return change.table == Character.__tablename__ and any(values.get("member_id") for values in sides)


def _showing(act: Action, topic: str, rows: set[int]) -> list[Notice]:
    """The live notices that show these rows.

    An undo may change hundreds. Usually there is one, and then `all` spares the action a flush.
    """
    if len(rows) == 1:
        return act.all(Notice, topic=topic, subject=min(rows))
    return act.query(Notice, Notice.topic == topic, Notice.subject.in_(rows))


def post_all(act: Action) -> None:
    """Schedule every board and the turn's deadline, for a campaign that has just been imported."""
    for name in sorted(sources.BOARDS):
        sources.BOARDS[name](act)
    if turn := current_turn.current(act):
        turns.schedule_deadline_notices(act, turn)
