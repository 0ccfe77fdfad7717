"""Cards for undo: the list of entries to pick from, the preview and the result."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.services.history import undo, undoable
from bot.services.history.log import Record
from bot.services.history.undo import Reversed, SetAside, Undone, UndoPreview
from bot.services.history.undoable import UndoList
from bot.services.months.close_preview import UnfitLaterPlay
from bot.services.months.resumed_play import Lost, PlayResumed
from bot.services.months.turn_close import TurnClosed
from bot.services.months.waiting_corrections import WaitingCorrections
from bot.services.spine.view_models import ViewModel, load
from bot.ui.effects.results import draw_changes
from bot.ui.history import log
from bot.ui.spine import router
from bot.ui.spine.cards import Card, card_of, draw
from bot.ui.spine.text import Line, Strong
from rules import names

DIFFERENCES = 15

CONFIRM = router.job("undo-confirm", 2, undo.confirm, "close")
BATCH = router.view("undo-batch", 1, partial(undo.preview, takes_the_batch=True), "update")
CONFIRM_BATCH = router.job("undo-batch-confirm", 2, partial(undo.confirm, takes_the_batch=True), "close")
PAGE = router.view("undo-list", 1, undoable.recent, "update")


@draw.register
def _undo_list(shown: UndoList, card: Card) -> None:
    card.title("Undo which?", "ask")
    card.small("You will see what it changes before you confirm.")
    for record, user_id in shown.records:
        card.item(log.UNDO.button("Undo", record.number), log.heading(record, user_id), *log.brief(record)[0])
    newest = None if shown.is_first else PAGE.button("Newest", 0)
    older = PAGE.button("Next", shown.before) if shown.before else None
    card.buttons(newest, older)


def _entries(count: int) -> str:
    return names.count(count, "log entry", "log entries")


def _opening(event: ViewModel) -> list[Line]:
    """The first line or two of an event, which are enough to know it again."""
    lines = card_of([event]).lines
    # A card that opens with a bare name needs its next line too.
    opening = lines[:2] if lines and " " not in lines[0].plain else lines[:1]
    return [line.brief(120) for line in opening]


def _summary(record: Record) -> list[Line]:
    """The start of an entry or, if that would leave out some of those whom it touched, a line for each."""
    lines, is_cut = log.brief(record)
    if is_cut and len(record.leading_events) > 1:
        return [line for event in record.leading_events for line in _opening(event)]
    return lines


def _list(card: Card, heading: str, records: Sequence[Record]) -> None:
    if records:
        card.rule()
        card.line(Strong(heading))
    for record in records:
        card.small(Strong(f"#{record.number}"))
        card.blocks += _summary(record)


@draw.register
def _undoing(shown: UndoPreview, card: Card) -> None:
    if shown.takes_the_batch:
        picked, view, confirm = shown.batch, BATCH, CONFIRM_BATCH
    else:
        picked, view, confirm = [shown.number], log.UNDO, CONFIRM
    card.title(f"Undo #{shown.number}?" if len(picked) == 1 else f"Undo all {len(picked)}?", "ask")
    card.source = view.link(shown.number)
    dependents = [record for record in shown.down if record.number not in (*picked, *shown.aside)]
    for record in shown.down:
        for event in record.events:
            if isinstance(event, TurnClosed):
                card.line(f"⚠ This reopens turn {event.number}, takes back its income and withdraws its reports.")
    if dependents:
        others = names.count(len(dependents), "other entry", "other entries")
        card.line(f"{others} will go with {'it' if len(picked) == 1 else 'them'}.")
    if shown.aside:
        card.line(
            f"What was played since ({_entries(len(shown.aside))}) goes on hold, "
            "and comes back when the turn before it closes again."
        )
    if shown.abandoned:
        card.line(
            f"⚠ What is on hold ({_entries(len(shown.abandoned))}) will never come back, since this undoes the turn "
            "that it waits for. To keep it, close that turn again."
        )
    for number in shown.unfinished:
        card.line(
            f"#{number} made other attacks too, so it is kept, and what was resisted here waits for a defense again. "
            f"Undo #{number} to take them all."
        )
    for difference in shown.differences[:DIFFERENCES]:
        card.small(log.spelled(difference))
    more = len(shown.differences) - DIFFERENCES
    if more > 0:
        card.advice(f"And {more:,} more. /log entry shows what each entry changed.", "small")
    buttons = [confirm.button("Confirm", shown.number, shown.mark, look="danger")]
    if set(shown.batch) - {shown.number, *(record.number for record in shown.down)}:
        card.small(f"It is one of {len(shown.batch)} entries that were sent together.")
        buttons.append(BATCH.button(f"Undo all {len(shown.batch)}", shown.number))
    card.buttons(*buttons)
    heading = "This is reversed" if len(picked) == 1 else "These are reversed"
    _list(card, heading, [record for record in shown.down if record.number in picked])
    _list(card, "These come back", shown.up)
    _list(card, "These are undone too", dependents)
    _list(card, "These stay undone", shown.abandoned)
    _list(card, "These are kept", shown.kept)
    _list(card, "These go on hold", [record for record in shown.down if record.number in shown.aside])


@draw.register
def _set_aside(shown: SetAside, card: Card) -> None:
    card.line(f"What was played since ({_entries(len(shown.entries))}) is on hold until the turn closes again.")


@draw.register
def _resumed(shown: PlayResumed, card: Card) -> None:
    if shown.back:
        card.line(f"What was on hold is back: {_entries(shown.back)}.")
    if shown.lost:
        card.line("⚠ These no longer fit, and stay undone. Play them again if they still apply.")
    _lost(shown.lost, card)


@draw.register
def _unfit(shown: UnfitLaterPlay, card: Card) -> None:
    card.rule()
    card.line(Strong("These will stay undone"))
    _lost(shown.lost, card)


@draw.register
def _waiting_corrections(shown: WaitingCorrections, card: Card) -> None:
    card.rule()
    card.line(Strong("These corrections are kept"))
    for correction in shown.corrections:
        when = "after this close" if correction.is_due else "when the month that you made it in is open again"
        card.small(Strong(f"#{correction.entry}"), f" corrects turn {correction.turn}, and applies {when}.")
        for befell in correction.effects:
            card.line(Strong(befell.who))
            draw_changes(card, befell.changes)
            card.prose(befell.note)
        if not correction.effects:
            card.line(f"The report's text for {names.listed(correction.whose)}.")


def _lost(lost: Lost, card: Card) -> None:
    for number, stored in lost:
        card.small(Strong(f"#{number}"))
        _reversed(Reversed(stored), card)


@draw.register
def _undone(shown: Undone, card: Card) -> None:
    for verb, numbers in (("undoes", shown.down), ("brings back", shown.up)):
        if numbers:
            card.line(f"The GM {verb} {names.listed(f'#{number}' for number in numbers)}.")


@draw.register
def _reversed(shown: Reversed, card: Card) -> None:
    for stored in shown.events:
        card.blocks += (replace(line, struck=True) for line in _opening(load(stored)))
