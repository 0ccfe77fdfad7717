"""Takes one person's words out of a campaign's rows, journal and outbox.

Words are theirs if the journal shows that they typed them, or that a GM typed them for the character that they were
playing then. Who plays that character now does not matter.
"""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, get_type_hints

from sqlalchemy import select

from bot.services.spine.action import Action
from bot.services.spine.shown import Quoted, Sentence, Typed, load
from bot.store.models.base import player_text
from bot.store.models.journal import Change, Entry, EventRow, Stored, Values
from bot.store.models.outbox import Notice
from bot.store.tables import MODELS, ROWS
from rules import names

Swaps = Mapping[str, str]
"""From a person's words to what is left in their place."""


@dataclasses.dataclass
class _Theirs:
    # By row, and by the character whose rows they are.
    words: dict[int, dict[str, str]] = dataclasses.field(default_factory=lambda: defaultdict(dict))
    by_character: dict[int, dict[str, str]] = dataclasses.field(default_factory=lambda: defaultdict(dict))
    entries: set[int] = dataclasses.field(default_factory=set)
    # By entry, the words in the rows that it changed or used.
    touched: dict[int, dict[str, str]] = dataclasses.field(default_factory=dict)


def scrub(act: Action) -> None:
    theirs = _find(act)
    for model in (each for each in ROWS if player_text(each)):
        for row in (each for each in act.all(model) if each.id in theirs.words):
            for column in player_text(model):
                setattr(row, column, theirs.words[row.id].get(getattr(row, column), getattr(row, column)))
    for entry in _entries(act):
        _scrub_changes(entry, theirs)
    for stored in act.session.scalars(select(EventRow).where(EventRow.campaign_id == act.campaign.id)):
        stored.event = _scrubbed(stored.event, stored.entry, theirs)
    for notice in act.all(Notice):
        if notice.topic and notice.subject in theirs.words:
            act.mail.resend(notice)
        elif notice.sealed and notice.audience == act.member_id:
            act.session.delete(notice)
        else:
            notice.shown = tuple(_scrubbed(each, notice.entry, theirs) for each in notice.shown)


def _entries(act: Action) -> Iterable[Entry]:
    return act.session.scalars(select(Entry).where(Entry.campaign_id == act.campaign.id).order_by(Entry.number))


def _find(act: Action) -> _Theirs:
    theirs, seen = _Theirs(), set[tuple[int, str]]()
    # Each row's player and character, as they stood at this point in the journal.
    players: dict[int, int | None] = {}
    characters: dict[int, int] = {}
    for entry in _entries(act):
        if entry.member_id == act.member_id:
            theirs.entries.add(entry.number)
        for change in (each for each in entry.footprint.changes if each.after and player_text(MODELS[each.table])):
            row, after = change.row, change.after or {}
            if "member_id" in after:
                players[row] = after["member_id"]
            if "character_id" in after:
                characters[row] = after["character_id"]
            player = players.get(row, players.get(characters.get(row, 0)))
            for text, left in _written(change):
                if (row, text) not in seen and act.member_id in (entry.member_id, player):
                    theirs.words[row][text] = theirs.by_character[characters.get(row, row)][text] = left
                seen.add((row, text))
    return theirs


def _written(change: Change) -> Iterator[tuple[str, str]]:
    for column, left in player_text(MODELS[change.table]).items():
        if text := (change.after or {}).get(column):
            yield text, left.format(id=change.row)


def _scrub_changes(entry: Entry, theirs: _Theirs) -> None:
    """The journal's changes lose the same words as the rows, so that undo still matches."""
    footprint = entry.footprint
    rows = [row for row in (*footprint.uses, *(change.row for change in footprint.changes)) if row in theirs.words]
    if rows:
        theirs.touched[entry.number] = {text: left for row in rows for text, left in theirs.words[row].items()}
        changes = tuple(_blanked(change, theirs.words.get(change.row, {})) for change in footprint.changes)
        entry.footprint = dataclasses.replace(footprint, changes=changes)


def _blanked(change: Change, swaps: Swaps) -> Change:
    columns = player_text(MODELS[change.table])

    def without_words(values: Values | None) -> Values | None:
        return values and {
            name: swaps.get(value, value) if name in columns else value for name, value in values.items()
        }

    keys = {names.key(text): names.key(left) for text, left in swaps.items()}
    claims = tuple(_in_sentence(claim, keys) for claim in change.claims)
    return dataclasses.replace(
        change, before=without_words(change.before), after=without_words(change.after), claims=claims
    )


def _scrubbed(stored: Stored, entry: int, theirs: _Theirs) -> Stored:
    swaps = theirs.touched.get(entry, {}) | theirs.by_character.get(stored.data.get("character_id", 0), {})
    if swaps or entry in theirs.entries:
        stored = _reworded(stored, swaps, typed_by_them=entry in theirs.entries)
    return stored


@cache
def _fields(shape: type) -> dict[str, Any]:
    hints = get_type_hints(shape, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(shape)}


def _reworded(value: Any, swaps: Swaps, typed_by_them: bool, mark: Any = None) -> Any:
    if isinstance(value, Stored):
        return _reworded(load(value), swaps, typed_by_them).store()
    if isinstance(value, tuple):
        return tuple(_reworded(each, swaps, typed_by_them) for each in value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = _fields(type(value)).items()
        return dataclasses.replace(
            value, **{name: _reworded(getattr(value, name), swaps, typed_by_them, hint) for name, hint in fields}
        )
    if mark == Typed and typed_by_them:
        return ""
    if mark == Quoted:
        return swaps.get(value, value)
    return _in_sentence(value, swaps) if mark == Sentence else value


def _in_sentence(sentence: str, swaps: Swaps) -> str:
    """Only names are quoted within our own words, and erasure leaves something in the place of each."""
    for text in sorted((each for each in swaps if swaps[each]), key=len, reverse=True):
        sentence = re.sub(rf"(?<!\w){re.escape(text)}(?!\w)", swaps[text], sentence)
    return sentence
