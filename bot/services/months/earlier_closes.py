"""What a turn's undone closes made. Made again, it keeps its id, so that the play that was set aside still finds it."""

from bot.services.spine.action import Action
from bot.store.history import order
from bot.store.models.characters import Character
from bot.store.models.journal import Change
from bot.store.models.reports import Report
from bot.store.models.turns import Turn


def rows_made(act: Action, turn: Turn) -> list[Change]:
    closes = order.undone_closes(act.session, act.campaign.id, turn.id)
    return [change for close in closes for change in close.footprint.changes if change.before is None]


def add_report(act: Action, turn: Turn, character: Character) -> Report:
    """A blank report, for prose that is written ahead of the close."""
    report = Report(turn_id=turn.id, character_id=character.id)
    for change in rows_made(act, turn):
        if change.table == Report.__tablename__ and (change.after or {})["character_id"] == character.id:
            return act.add(report, former_id=change.row)
    return act.add(report)
