"""Works out how to take one person's words out of a campaign's rows, journal and outbox, and then does it.

Words are theirs if the journal shows that they typed them, or that a GM typed them for the character that they were
playing then. Who plays that character now does not matter.
"""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, get_type_hints

from sqlalchemy import delete, select, update

from bot.services.history.rune_words import RuneWords, read_cells
from bot.services.posts.posts import WIPED
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import Quoted, Sentence, Typed, load
from bot.services.story import refusals
from bot.store.history import order
from bot.store.history.bulk_edits import BulkEdits, batches
from bot.store.models.base import player_text
from bot.store.models.journal import Change, Entry, EventRow, Stored, Values
from bot.store.models.outbox import Notice
from bot.store.models.posts import Post
from bot.store.tables import MODELS, OWNED
from rules import names

Swaps = Mapping[str, str]
"""From a person's words to what is left in their place."""

_ENTRIES_AT_ONCE = 200


@dataclasses.dataclass(frozen=True)
class ErasurePlan:
    """The cells and notices of one campaign that an erasure changes.

    Its size follows what the person wrote, and not the length of the campaign.
    """

    rewrites: BulkEdits
    # The live notices to draw again, and the sealed ones that were for them alone.
    redrawn: list[int] = dataclasses.field(default_factory=list)
    dropped: list[int] = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class _Theirs:
    """The words that are one person's, each with what is left in its place."""

    # By row, and by the character whose rows they are.
    words: dict[int, dict[str, str]] = dataclasses.field(default_factory=lambda: defaultdict(dict))
    by_character: dict[int, dict[str, str]] = dataclasses.field(default_factory=lambda: defaultdict(dict))
    # By table, the rows that `words` has.
    rows: dict[str, set[int]] = dataclasses.field(default_factory=lambda: defaultdict(set))
    posts: set[int] = dataclasses.field(default_factory=set)
    runes: RuneWords = dataclasses.field(default_factory=RuneWords)


def plan(ctx: Context) -> ErasurePlan:
    theirs = _find(ctx)
    found = ErasurePlan(BulkEdits(ctx.campaign.id))
    _scrub_rows(ctx, theirs, found.rewrites)
    _scrub_posts(ctx, theirs, found.rewrites)
    # An action that journals nothing gives its notices the next entry's number.
    for first in range(1, ctx.campaign.last_entry + 2, _ENTRIES_AT_ONCE):
        stretch = _Stretch(ctx, theirs, found, first)
        stretch.scrub_changes()
        stretch.scrub_events()
        stretch.scrub_notices()
    theirs.runes.out_of_rows(ctx, found.rewrites)
    return found


def carry_out(act: Action, found: ErasurePlan) -> None:
    refusals.forget_own(act)
    found.rewrites.write(act.session)
    ours = Notice.campaign_id == act.campaign.id
    again = update(Notice).values(due=act.now, attempts=0, revision=Notice.revision + 1)
    for statement, notices in ((again, found.redrawn), (delete(Notice), found.dropped)):
        for ids in batches(notices):
            act.session.execute(statement.where(ours, Notice.id.in_(ids)).execution_options(synchronize_session=False))


def _find(ctx: Context) -> _Theirs:
    """Read the whole journal for the words that are the caller's."""
    theirs = _Theirs()
    seen: set[int] = set()
    # Each row's player and character, as they stood at this point in the journal.
    players: dict[int, int | None] = {}
    characters: dict[int, int] = {}
    numbers = range(1, ctx.campaign.last_entry + 1)
    for entry in order.numbered(ctx.session, ctx.campaign.id, numbers):
        for change in entry.footprint.changes:
            if not change.after or not player_text(MODELS[change.table]):
                continue
            row, after = change.row, change.after
            if "member_id" in after:
                players[row] = after["member_id"]
            if "character_id" in after:
                characters[row] = after["character_id"]
            player = players.get(row, players.get(characters.get(row, 0)))
            is_theirs = ctx.member_id in (entry.member_id, player)
            theirs.runes.learn(change, is_theirs)
            for text, left in _written(change):
                # A hash, so as not to hold everybody's words at once.
                mark = hash((row, text))
                if is_theirs and mark not in seen:
                    theirs.words[row][text] = left
                    theirs.by_character[characters.get(row, row)][text] = left
                    theirs.rows[change.table].add(row)
                seen.add(mark)
    return theirs


def _written(change: Change) -> Iterator[tuple[str, str]]:
    for column, left in player_text(MODELS[change.table]).items():
        if text := (change.after or {}).get(column):
            yield text, left.format(id=change.row)


def _scrub_rows(ctx: Context, theirs: _Theirs, rewrites: BulkEdits) -> None:
    for table, rows in theirs.rows.items():
        model = OWNED[table]
        for name in player_text(model):
            for row, text in read_cells(ctx, model, name, rows):
                if text in theirs.words[row]:
                    rewrites.set(model, (row,), **{name: theirs.words[row][text]})


def _scrub_posts(ctx: Context, theirs: _Theirs, rewrites: BulkEdits) -> None:
    """Posts are not in the journal's changes, and each names its author."""
    theirs.posts.update(
        ctx.session.scalars(select(Post.id).filter_by(campaign_id=ctx.campaign.id, member_id=ctx.member_id))
    )
    for post_id in theirs.posts:
        rewrites.set(Post, (post_id,), **WIPED)


class _Stretch:
    """A run of entries, with their events and notices."""

    def __init__(self, ctx: Context, theirs: _Theirs, found: ErasurePlan, first: int) -> None:
        self._ctx, self._theirs, self._plan = ctx, theirs, found
        self._numbers = first, first + _ENTRIES_AT_ONCE - 1
        self._made_by_them: set[int] = set()
        # By entry, the words in the rows that it changed or used.
        self._touched: dict[int, Swaps] = {}

    def _read(self, entry: Any, *columns: Any) -> Iterator[Any]:
        here = entry.class_.campaign_id == self._ctx.campaign.id, entry.between(*self._numbers)
        return iter(self._ctx.session.execute(select(entry, *columns).where(*here)))

    def scrub_changes(self) -> None:
        """Take the same words out of the journal's changes as out of the rows, so that undo still matches."""
        words, runes = self._theirs.words, self._theirs.runes
        for number, author, footprint in self._read(Entry.number, Entry.member_id, Entry.footprint):
            if author == self._ctx.member_id:
                self._made_by_them.add(number)
            changes = footprint.changes
            touched = [*footprint.uses, *(each.row for each in changes)]
            rows = [row for row in touched if row in words]
            if rows:
                self._touched[number] = {text: left for row in rows for text, left in words[row].items()}
                changes = tuple(_blanked(each, words[each.row]) if each.row in words else each for each in changes)
            if runes:
                changes = tuple(map(runes.out_of_change, changes))
            if changes != footprint.changes:
                self._plan.rewrites.set(Entry, (number,), footprint=dataclasses.replace(footprint, changes=changes))

    def scrub_events(self) -> None:
        for number, position, event in self._read(EventRow.entry, EventRow.position, EventRow.event):
            if (scrubbed := self._scrubbed(event, number)) != event:
                self._plan.rewrites.set(EventRow, (number, position), event=scrubbed)

    def scrub_notices(self) -> None:
        columns = Notice.id, Notice.topic, Notice.subject, Notice.sealed, Notice.audience, Notice.shown
        for notice in self._read(Notice.entry, *columns):
            if notice.topic and notice.subject in self._theirs.posts:
                self._plan.redrawn.append(notice.id)
            elif notice.sealed and notice.audience == self._ctx.member_id:
                self._plan.dropped.append(notice.id)
            elif (shown := tuple(self._scrubbed(each, notice.entry) for each in notice.shown)) != notice.shown:
                self._plan.rewrites.set(Notice, (notice.id,), shown=shown)

    def _scrubbed(self, stored: Stored, entry: int) -> Stored:
        of_character = self._theirs.by_character.get(stored.data.get("character_id", 0), {})
        swaps = {**self._touched.get(entry, {}), **of_character}
        typed_by_them = entry in self._made_by_them
        runes = self._theirs.runes
        if not (swaps or typed_by_them or runes.may_be_in(stored.data)):
            return stored
        scrubbed: Stored = _reworded(stored, swaps, typed_by_them, runes)
        return scrubbed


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


@cache
def _fields(shape: type) -> dict[str, Any]:
    hints = get_type_hints(shape, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(shape)}


def _reworded(value: Any, swaps: Swaps, typed_by_them: bool, runes: RuneWords, mark: Any = None) -> Any:
    """An event, or any value within one, without the person's words. `mark` is the type of the value's field."""
    if isinstance(value, Stored):
        return _reworded(load(value), swaps, typed_by_them, runes).store()
    if isinstance(value, tuple | list):
        return type(value)(_reworded(each, swaps, typed_by_them, runes) for each in value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = _fields(type(value)).items()
        reworded = {name: _reworded(getattr(value, name), swaps, typed_by_them, runes, hint) for name, hint in fields}
        return dataclasses.replace(value, **reworded)
    if mark == Typed:
        return "" if typed_by_them else value
    if mark == Quoted:
        return swaps.get(value, value)
    if mark == Sentence:
        value = _in_sentence(value, swaps)
    return runes.out_of_text(value) if isinstance(value, str) else value


def _in_sentence(sentence: str, swaps: Swaps) -> str:
    """Replace the person's names within a sentence of ours. A name is any text for which erasure leaves a stand-in."""
    for text in sorted((each for each in swaps if swaps[each]), key=len, reverse=True):
        sentence = re.sub(rf"(?<!\w){re.escape(text)}(?!\w)", swaps[text], sentence)
    return sentence
