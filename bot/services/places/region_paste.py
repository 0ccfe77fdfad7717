"""/place paste: makes or changes many places from one text, which is previewed and then saved on Confirm."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from bot.services.parsing.gazetteer import places as gazetteers
from bot.services.parsing.gazetteer.entries import EXAMPLE, PlaceEntry
from bot.services.parsing.gazetteer.places import Gazetteer
from bot.services.places import findings, place_edits
from bot.services.places.geography import Survey
from bot.services.places.place_edits import PlaceFacts
from bot.services.spine.action import Action
from bot.services.spine.boxes import MAX_BOXES, Prose
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION
from bot.services.spine.trial import trial
from bot.services.spine.view_models import ViewModel, fingerprint
from bot.services.table import waiting_texts
from bot.store.models.effects import Results
from bot.store.models.places import Place
from bot.store.models.reports import UploadedReport
from rules import names, new_names
from rules.errors import Refusal, on_line


@dataclass(frozen=True)
class PlacePreview:
    """One place in the preview of a paste, before and after."""

    name: str
    # None for a new place.
    before: PlaceFacts | None
    after: PlaceFacts
    remarks: Sequence[str]

    @property
    def is_changed(self) -> bool:
        return self.before is not None and self.before != self.after


class RegionPreview(ViewModel):
    """The preview of a paste: each place as it would be saved, and the lines that were not taken as places."""

    text_id: int
    places: Sequence[PlacePreview]
    titles: Sequence[str]
    left_out: Sequence[str]

    @property
    def mark(self) -> int:
        return fingerprint(self.places)

    @property
    def new(self) -> list[str]:
        return [each.name for each in self.places if each.before is None]

    @property
    def changed(self) -> list[str]:
        return [each.name for each in self.places if each.is_changed]


class RegionNotSaved(ViewModel):
    """Tells the GM why a paste could not be saved, and gives its text back."""

    reason: str
    text: str


def _waiting(ctx: Context, text_id: int) -> UploadedReport:
    ctx.need_gm("add places")
    if waiting := ctx.peek(UploadedReport, text_id):
        return waiting
    raise Refusal("That paste has already been confirmed, or newer ones have replaced it. /map shows what is there.")


_TOO_LONG = "That text does not fit the form. Edit this file, and attach it to /place paste."
_PLACES = Prose(
    "Places",
    about="A list, Markdown notes, or a table or CSV. You see how it was read before it is saved.",
    example=f"{EXAMPLE}\nOakford (village): Pop 120",
    spare=MAX_BOXES,
)


class PasteRegion(Request, route="region", opener="ask-region edit-region", gm="add places"):
    """Previews pasted places. Given the id of a paste that waits, its form opens on that one."""

    waiting: int = 0
    text: Annotated[str, _PLACES] = ""

    def open(self, ctx: Context) -> ViewModel:
        form = self.form(ctx)
        return RegionNotSaved(_TOO_LONG, self.text) if _PLACES.parts(self.text) is None else form

    def form(self, ctx: Context) -> Form:
        if self.waiting:
            self.text = _waiting(ctx, self.waiting).text
        return Form(self, "Add places")

    def carry_out(self, act: Action) -> None:
        receive_read(act, self.text, gazetteers.read(self.text))


def receive_read(act: Action, text: str, gazetteer: Gazetteer) -> None:
    """For a file, which has been read outside the write lock."""
    act.need_gm("add places")
    waiting = waiting_texts.keep(act, gazetteers.tidy(text))
    act.whisper(_try_saving(act, waiting.id, gazetteer))


def preview(ctx: Context, text_id: int) -> RegionPreview | RegionNotSaved:
    text = _waiting(ctx, text_id).text
    try:
        return _try_saving(ctx, text_id, gazetteers.read(text))
    except Refusal as refusal:
        return RegionNotSaved(str(refusal), text)


def confirm(act: Action, text_id: int, mark: int) -> None:
    """Saves all of the region or none of it."""
    waiting = _waiting(act, text_id)
    try:
        gazetteer = gazetteers.read(waiting.text)
        shown = _try_saving(act, text_id, gazetteer)
    except Refusal as refusal:
        act.whisper(RegionNotSaved(str(refusal), waiting.text))
        return
    if shown.mark != mark:
        act.advise("The map has changed since that was shown, so nothing was saved. This is how it reads now.")
        act.whisper(shown)
        return
    act.tell(_summary(shown), PREPARATION)
    _save(act, gazetteer.places)
    act.remove(waiting)
    act.advise("/map shows them. Whoever explores a place learns its terrain, but never its truth.")


def _summary(shown: RegionPreview) -> str:
    sentences = []
    if shown.new:
        sentences.append(f"{names.count(len(shown.new), 'new place')}: {', '.join(shown.new)}.")
    if shown.changed:
        sentences.append(f"{names.count(len(shown.changed), 'place')} changed: {', '.join(shown.changed)}.")
    return " ".join(sentences)


def _try_saving(ctx: Context, text_id: int, gazetteer: Gazetteer) -> RegionPreview:
    with trial(ctx) as tried:
        places = _save(tried, gazetteer.places)
    shown = RegionPreview(text_id, places, gazetteer.titles, gazetteer.left_out)
    if not (shown.new or shown.changed):
        raise Refusal("Every place in that is already on the map just as it is written, so there is nothing to save.")
    return shown


def _save(act: Action, entries: Sequence[PlaceEntry]) -> list[PlacePreview]:
    """Makes or changes each place.

    A link may name a place further down, or one that is already on the map. What is not given stays as it was.
    """
    survey = Survey(act)
    known = [each.name for each in survey.places.values()]
    places: list[Place] = []
    befores: list[PlaceFacts | None] = []
    for entry in entries:
        if place := survey.named(entry.name):
            places.append(act.use(place))
            befores.append(place_edits.facts_of(act, survey, place))
            continue
        with entry.checking_name():
            new_names.check_is_new("place", entry.name, known)
            places.append(survey.make(entry.name))
        befores.append(None)

    results: Results = []
    for entry, place, before in zip(entries, places, befores, strict=True):
        holder = findings.holder_of(act, place)
        for detail, typed in place_edits.owner_last(entry.details):
            with on_line(entry.lines[detail]):
                results += place_edits.write(act, survey, place, detail, typed)
        if before and holder and holder is findings.holder_of(act, place):
            place_edits.tell_holder(act, holder, place, before)
    findings.tell(act, results)

    read = []
    for entry, place, before in zip(entries, places, befores, strict=True):
        read.append(PlacePreview(place.name, before, place_edits.facts_of(act, survey, place), entry.remarks))
    return read
