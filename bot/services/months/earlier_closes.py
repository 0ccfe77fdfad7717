"""Finds the rows that a turn's undone closes made, so that the next close can give them the same ids.

That is how the play that was set aside still finds them.
"""

from bot.services.spine.action import Action
from bot.store.history import order
from bot.store.models.characters import Character
from bot.store.models.journal import Change
from bot.store.models.reports import Report
from bot.store.models.turns import Turn


def rows_made(act: Action, turn: Turn) -> list[Change]:
    """The changes by which this turn's undone closes each made a row."""
    closes = order.undone_closes(act.session, act.campaign.id, turn.id)
    return [change for close in closes for change in close.footprint.changes if change.before is None]


def add_report(act: Action, turn: Turn, character: Character) -> Report:
    """A blank report, for prose that is written ahead of the close."""
    report = Report(turn_id=turn.id, character_id=character.id)
    for change in rows_made(act, turn):
        if change.table == Report.__tablename__ and (change.after or {})["character_id"] == character.id:
            return act.add(report, former_id=change.row)
    return act.add(report)
