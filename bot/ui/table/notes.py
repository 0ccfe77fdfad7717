"""The GMs' notes on a character, as they are changed and as they appear under a sheet."""

from bot.services.table.notes import KeepNotes, NotesChanged, SheetWithNotes
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.table import sheets


@draw.register
def _noted(shown: NotesChanged, card: Card) -> None:
    if shown.added:
        done = "added to"
    elif shown.text:
        done = "changed"
    else:
        done = "removed"
    card.line(f"The GM's notes on {shown.who} are {done}.")
    card.line(shown.text)
    card.tip("Only GMs see them, on the sheet and beside an order.")
    card.buttons(form_button("Edit notes", KeepNotes(character=shown.character_id)))


@draw.register
def _with_notes(shown: SheetWithNotes, card: Card) -> None:
    draw(shown.sheet, card)
    if shown.text:
        sheets.section(card, "The GM's notes", [shown.text])
        card.buttons(form_button("Edit notes", KeepNotes(character=shown.character_id)))
