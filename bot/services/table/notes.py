"""The GMs' private notes on a character."""

from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.subjects import PREPARATION
from bot.services.spine.view_models import ViewModel, fingerprint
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


class NotesDraft(ViewModel):
    """The contents of the form that edits a character's notes. `mark` is a fingerprint of the text."""

    character_id: int
    mark: int
    who: str
    text: str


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


def draft(ctx: Context, ref: Ref) -> NotesDraft:
    ctx.need_gm("keep notes on a character")
    character = roster.find(ctx, ref)
    page = ctx.first(GmNotes, character_id=character.id)
    text = page.text if page else ""
    return NotesDraft(character.id, fingerprint(text), character.name, text)


def add(act: Action, ref: Ref, text: str) -> None:
    old = draft(act, ref)
    text = names.prose(text, MAX_NOTES, "The note")
    if not text:
        raise Refusal("That note is empty. Leave text out to edit the notes in a form.")
    _save(act, old, f"{old.text}\n{text}")
    act.record(NotesChanged(old.character_id, old.who, text, added=True), PREPARATION)


def rewrite(act: Action, character_id: int, mark: int, *, text: str = "") -> None:
    old = draft(act, character_id)
    if mark != old.mark:
        raise Refusal(f"The notes on {old.who} have changed since you opened that form. Open it again with /gm note.")
    saved = _save(act, old, text)
    act.record(NotesChanged(old.character_id, old.who, saved, added=False), PREPARATION)


def _save(act: Action, old: NotesDraft, typed: str) -> str:
    text = names.prose(typed, MAX_NOTES, f"With that, the page of notes on {old.who}")
    if text == old.text:
        raise Refusal(f"That is how the notes on {old.who} already stand.")
    page = act.first(GmNotes, character_id=old.character_id)
    if page is None:
        act.add(GmNotes(character_id=old.character_id, text=text))
    elif text:
        page.text = text
    else:
        act.remove(page)
    return text
