"""Undo's preview and its result."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.history import undo
from bot.services.history.log import Record
from bot.services.history.undo import Reversed, Undoing, Undone
from bot.services.months.closing import TurnClosed
from bot.services.spine.shown import load
from bot.ui.history import log
from bot.ui.spine import router
from bot.ui.spine.cards import Card, card_of, draw
from bot.ui.spine.text import Strong
from rules import names

CONFIRM = router.action("undo-confirm", 2, undo.confirm, "close")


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
    dependents = [record for record in shown.down if record.number != shown.number]
    for closed in (each for record in shown.down for each in record.events if isinstance(each, TurnClosed)):
        card.line(f"⚠ This reopens turn {closed.number}, takes back its income and withdraws its reports.")
    if dependents:
        card.line(f"{names.count(len(dependents), 'other entry', 'other entries')} will go with it.")
    card.buttons(CONFIRM.button("Confirm", shown.number, shown.mark, look="danger"))
    _list(card, "This is reversed", [record for record in shown.down if record.number == shown.number])
    _list(card, "These come back", shown.up)
    _list(card, "These go too", dependents)


@draw.register
def _undone(shown: Undone, card: Card) -> None:
    for verb, numbers in (("undoes", shown.down), ("brings back", shown.up)):
        if numbers:
            card.line(f"The GM {verb} {names.listed(f'#{number}' for number in numbers)}.")


@draw.register
def _reversed(shown: Reversed, card: Card) -> None:
    for stored in shown.events:
        card.blocks += (replace(line.brief(120), struck=True) for line in card_of([load(stored)]).lines[:1])
