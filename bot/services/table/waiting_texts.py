"""Stores a GM's long text between its preview and Confirm, since a button can carry only an id."""

from bot.services.spine.action import Action
from bot.store.models.reports import UploadedReport

# Enough for several GMs to have previews open. One that is never confirmed gives way to newer ones.
MOST_KEPT = 10


def keep(act: Action, text: str) -> UploadedReport:
    waiting = act.add(UploadedReport(text=text))
    newest_last = sorted(act.all(UploadedReport), key=lambda each: each.id)
    act.remove(*newest_last[:-MOST_KEPT])
    return waiting
