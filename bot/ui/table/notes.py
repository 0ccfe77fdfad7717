"""The form for the GMs' notes on a character, and the notes as they appear under a sheet."""

from bot.services.table import notes
from bot.services.table.notes import NotesChanged, NotesDraft, SheetWithNotes
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Field, Form
from bot.ui.table import sheets

REWRITE = router.action("notes", 2, notes.rewrite, takes="text")


def form(shown: NotesDraft) -> Form:
    field = Field("text", "Notes", shown.text, about="Only GMs see these. Empty the box to remove them.", long=True)
    return Form(f"Notes on {shown.who}", REWRITE.link(shown.character_id, shown.mark), [field])


EDIT = router.opener("edit-notes", 1, notes.draft, form)


@draw.register
def _noted(shown: NotesChanged, card: Card) -> None:
    if shown.added:
        done = "added to"
    elif shown.text:
        done = "rewritten"
    else:
        done = "removed"
    card.line(f"The GM's notes on {shown.who} are {done}.")
    card.line(shown.text)
    card.tip("Only GMs see them, on the sheet and beside an order.")
    card.buttons(EDIT.button("Edit notes", shown.character_id))


@draw.register
def _with_notes(shown: SheetWithNotes, card: Card) -> None:
    draw(shown.sheet, card)
    if shown.text:
        sheets.section(card, "The GM's notes", [shown.text])
        card.buttons(EDIT.button("Edit notes", shown.character_id))
