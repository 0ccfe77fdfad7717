"""Takes the words of one person's runes out of stored values. Each rune stays, with its numbers, under another word.

A rune's word is kept in its order and its item, and is quoted as "rune Flame" or "word Flame" in reports, in the log
and in the working of an attack.
"""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

from sqlalchemy import select

from bot.services.spine.context import Context
from bot.store.history.bulk_edits import BulkEdits, batches
from bot.store.models.base import CampaignOwned, adapter, column_types
from bot.store.models.declared import Writer
from bot.store.models.journal import Change, Values
from bot.store.models.orders import Order
from bot.store.tables import OWNED


class RuneWords:
    """Learns from the journal which rune words are one person's, and replaces them wherever they are stored."""

    def __init__(self) -> None:
        # From each of their words to the one that takes its place.
        self._replacements: dict[str, str] = {}
        # The orders and items that have their runes, and the words that other people have inscribed too.
        self._their_rows: set[int] = set()
        self._used_by_others: set[str] = set()
        self._orders_seen: set[tuple[int, str]] = set()
        # By table and column, the rows whose changes have lost a word.
        self._cells: dict[tuple[str, str], set[int]] = defaultdict(set)

    def __bool__(self) -> bool:
        return bool(self._replacements)

    def learn(self, change: Change, is_theirs: bool) -> None:
        """Note whose a word is, if this change is the one that put it in its order."""
        after = change.after or {}
        if change.table != Order.__tablename__ or not after.get("rune"):
            return
        word = after["rune"]["word"]
        if (change.row, word) in self._orders_seen:
            return
        self._orders_seen.add((change.row, word))
        if is_theirs:
            self._replacements.setdefault(word, f"erased-{change.row}")
            self._their_rows.update(filter(None, [change.row, after.get("item_id")]))
        else:
            self._used_by_others.add(word)

    def may_be_in(self, data: Values) -> bool:
        """Whether an event's data has one of the words. This spares loading most events."""
        return bool(self) and self._out_of_json(data, row=0) != data

    def out_of_text(self, text: str) -> str:
        """Replace the words in a text. One that someone else has inscribed too is left, as the rune may be theirs."""
        for word, replacement in self._replacements.items():
            if word in text and word not in self._used_by_others:
                text = re.sub(rf"\b(rune|word) {re.escape(word)}(?!\w)", rf"\1 {replacement}", text)
        return text

    def out_of_change(self, change: Change) -> Change:
        """Replace the words in a change, and note the cells that `out_of_rows` has to look at."""
        if change.table not in OWNED:
            return change
        before = self._out_of_values(change, change.before)
        after = self._out_of_values(change, change.after)
        return dataclasses.replace(change, before=before, after=after)

    def out_of_rows(self, ctx: Context, rewrites: BulkEdits) -> None:
        """Replace the words in the campaign's rows. Call it once every change has been seen."""
        for (table, column), rows in self._cells.items():
            model = OWNED[table]
            codec = adapter(column_types(model)[column])
            for row, value in read_cells(ctx, model, column, rows):
                stored = codec.dump_python(value, mode="json")
                scrubbed = self._out_of_json(stored, row)
                if scrubbed != stored:
                    rewrites.set(model, (row,), **{column: codec.validate_python(scrubbed)})

    def _out_of_values(self, change: Change, values: Values | None) -> Values | None:
        if values is None:
            return None
        scrubbed = dict(values)
        for field in values.keys() - _written_by_people(OWNED[change.table]):
            scrubbed[field] = self._out_of_json(values[field], change.row)
            if scrubbed[field] != values[field]:
                self._cells[change.table, field.partition(".")[0]].add(change.row)
        return scrubbed

    def _out_of_json(self, value: Any, row: int) -> Any:
        if isinstance(value, str):
            return self.out_of_text(value)
        if isinstance(value, list):
            return [self._out_of_json(each, row) for each in value]
        if not isinstance(value, dict):
            return value
        word = value.get("word")
        if word in self._replacements and (row in self._their_rows or word not in self._used_by_others):
            return value | {"word": self._replacements[word]}
        return {key: self._out_of_json(each, row) for key, each in value.items()}


def read_cells(ctx: Context, model: type[CampaignOwned], column: str, rows: set[int]) -> Iterator[Any]:
    """Each of these rows that is still there, with its value in the column."""
    columns = model.__table__.c
    query = select(columns.id, columns[column]).where(columns.campaign_id == ctx.campaign.id)
    for ids in batches(sorted(rows)):
        yield from ctx.session.execute(query.where(columns.id.in_(ids)))


@cache
def _written_by_people(model: type[CampaignOwned]) -> set[str]:
    """The columns of prose. A player's is erased whole or not at all, and a GM's stays as it was written."""
    found = set()
    for column, shape in column_types(model).items():
        if any(isinstance(mark, Writer) and mark.who != "bot" for mark in get_args(shape)):
            found.add(column)
    return found
