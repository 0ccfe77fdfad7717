"""Live notices follow the rows that they show, whether an action, an undo or an import changed those."""

from collections import defaultdict
from collections.abc import Sequence

from bot.services.months import posted_reports, turns
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.table import current_turn
from bot.store.models.journal import Change
from bot.store.models.outbox import Notice
from bot.store.models.turns import Turn
from bot.store.tables import OWNED


def follow(act: Action, changes: Sequence[Change]) -> None:
    boards: set[str] = set()
    subjects: dict[str, set[int]] = defaultdict(set)
    for change in (each for each in changes if each.table in OWNED):
        declared = OWNED[change.table].declared
        boards.update(declared.boards)
        if declared.notice:
            subjects[declared.notice].add(change.row)
        if "deadline" in (change.after or ()) and (turn := act.peek(Turn, change.row)):
            turns.arm(act, turn)
    for notice in [each for topic, rows in subjects.items() for each in _showing(act, topic, rows)]:
        act.mail.resend(notice)
    for name in sorted(boards):
        sources.BOARDS[name](act)
    turns.rearm(act)
    posted_reports.follow(act, changes)


def _showing(act: Action, topic: str, rows: set[int]) -> list[Notice]:
    """An undo may change hundreds. For the usual one, `all` spares the action a flush."""
    if len(rows) == 1:
        return act.all(Notice, topic=topic, subject=min(rows))
    return act.query(Notice, Notice.topic == topic, Notice.subject.in_(rows))


def post_all(act: Action) -> None:
    """For a campaign that has just been imported, and has no notices yet."""
    for name in sorted(sources.BOARDS):
        sources.BOARDS[name](act)
    if turn := current_turn.current(act):
        turns.arm(act, turn)
