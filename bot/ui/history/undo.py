"""Undo's preview and its result."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.history import undo
from bot.services.history.log import Record
from bot.services.history.undo import Reversed, SetAside, Undoing, Undone
from bot.services.months.closing import TurnClosed
from bot.services.months.previewing import Unfit
from bot.services.months.resuming import Lost, Resumed
from bot.services.spine.shown import load
from bot.ui.history import log
from bot.ui.spine import router
from bot.ui.spine.cards import Card, card_of, draw
from bot.ui.spine.text import Strong
from rules import names

DIFFERENCES = 15

CONFIRM = router.job("undo-confirm", 2, undo.confirm, "close")


def _list(card: Card, heading: str, records: Sequence[Record]) -> None:
    if records:
        card.rule()
        card.line(Strong(heading))
    for record in records:
        card.small(Strong(f"#{record.number}"))
        card.blocks += log.brief(record)[0]


@draw.register
def _undoing(shown: Undoing, card: Card) -> None:
    card.title(f"Undo #{shown.number}?", "ask")
    card.source = log.UNDO.link(shown.number)
    dependents = [record for record in shown.down if record.number not in (shown.number, *shown.aside)]
    for closed in (each for record in shown.down for each in record.events if isinstance(each, TurnClosed)):
        card.line(f"⚠ This reopens turn {closed.number}, takes back its income and withdraws its reports.")
    if dependents:
        card.line(f"{names.count(len(dependents), 'other entry', 'other entries')} will go with it.")
    if shown.aside:
        card.line(
            f"Later play ({names.count(len(shown.aside), 'entry', 'entries')}) is set aside, "
            "and comes back when the turn before it closes again."
        )
    if shown.abandoned:
        card.line(
            f"⚠ The play that is set aside ({names.count(len(shown.abandoned), 'entry', 'entries')}) "
            "will stay undone, since the turn that it waits for goes. To keep it, close that turn again."
        )
    for number in shown.unfinished:
        card.line(
            f"#{number} made other attacks too, so it stands, and what was resisted here waits for a defense again. "
            f"Undo #{number} to take them all."
        )
    for difference in shown.differences[:DIFFERENCES]:
        card.small(log.spelled(difference))
    if (more := len(shown.differences) - DIFFERENCES) > 0:
        card.advice(f"And {more:,} more. /log entry shows what each entry changed.", "small")
    card.buttons(CONFIRM.button("Confirm", shown.number, shown.mark, look="danger"))
    _list(card, "This is reversed", [record for record in shown.down if record.number == shown.number])
    _list(card, "These come back", shown.up)
    _list(card, "These go too", dependents)
    _list(card, "These stay undone", shown.abandoned)
    _list(card, "These stand", shown.kept)
    _list(card, "These are set aside", [record for record in shown.down if record.number in shown.aside])


@draw.register
def _set_aside(shown: SetAside, card: Card) -> None:
    card.line(f"Later play ({names.count(len(shown.entries), 'entry', 'entries')}) is set aside until the close.")


@draw.register
def _resumed(shown: Resumed, card: Card) -> None:
    if shown.back:
        card.line(f"Later play is back: {names.count(shown.back, 'entry', 'entries')}.")
    if shown.lost:
        card.line("⚠ These no longer fit, and stay undone. Play them again if they still apply.")
    _lost(shown.lost, card)


@draw.register
def _unfit(shown: Unfit, card: Card) -> None:
    card.rule()
    card.line(Strong("These will stay undone"))
    _lost(shown.lost, card)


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
        lines = card_of([load(stored)]).lines
        # A card that opens with a bare name needs its next line to be known again.
        opening = lines[:2] if lines and " " not in lines[0].plain else lines[:1]
        card.blocks += (replace(line.brief(120), struck=True) for line in opening)
