"""The GMs' private notes on a character."""

from typing import Annotated

from bot.services.spine.action import Action
from bot.services.spine.boxes import Text
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster
from bot.store.models.characters import Character
from bot.store.models.notes import GmNotes
from rules import names
from rules.errors import Refusal

# As much as one box of a form holds.
MAX_NOTES = 4000


class NotesChanged(ViewModel, kind="noted"):
    """The event of a GM adding to or rewriting the notes on a character."""

    character_id: int
    who: str
    # What was added or, if they were rewritten, all of them.
    text: str
    added: bool


class SheetWithNotes(ViewModel):
    """A character's sheet with the GMs' notes on them, as a GM sees it."""

    sheet: ViewModel
    character_id: int
    text: str


def on(ctx: Context, character: Character) -> str:
    """The notes on a character, which are empty for anyone but a GM. A numbered copy has its template's too."""
    if not ctx.is_gm:
        return ""
    pages = []
    for character_id in (character.template_id, character.id):
        page = ctx.first(GmNotes, character_id=character_id) if character_id else None
        if page:
            pages.append(page.text)
    return "\n".join(pages)


def beside(ctx: Context, character: Character, sheet: ViewModel) -> ViewModel:
    """Adds the notes to a sheet, if the caller is a GM."""
    return SheetWithNotes(sheet, character.id, on(ctx, character)) if ctx.is_gm else sheet


class KeepNotes(Request, route="notes", opener="edit-notes", gm="keep notes on a character"):
    """Rewrites the notes on a character. A command adds a line to them."""

    character: Ref = 0
    text: Annotated[
        str, Text("Notes", about="Only GMs see these. Empty the box to remove them.", long=True, merges=True)
    ] = ""

    def _page(self, ctx: Context) -> tuple[Character, GmNotes | None]:
        character = roster.find(ctx, self.character)
        return character, ctx.first(GmNotes, character_id=character.id)

    def form(self, ctx: Context) -> Form:
        character, page = self._page(ctx)
        self.character, self.text = character.id, page.text if page else ""
        return Form(self, f"Notes on {character.name}")

    def carry_out(self, act: Action) -> None:
        character, page = self._page(act)
        old = page.text if page else ""
        adds = act.caller.typed_a_command
        typed = names.prose(self.text, MAX_NOTES, "The note")
        if adds and not typed:
            raise Refusal("That note is empty. Leave text out to edit the notes in a form.")
        whole = f"{old}\n{typed}" if adds else typed
        text = names.prose(whole, MAX_NOTES, f"With that, the page of notes on {character.name}")
        if text == old:
            raise Refusal(f"That is how the notes on {character.name} already stand.")
        if page is None:
            act.add(GmNotes(character_id=character.id, text=text))
        elif text:
            page.text = text
        else:
            act.remove(page)
        act.record(NotesChanged(character.id, character.name, typed, adds), PREPARATION)
