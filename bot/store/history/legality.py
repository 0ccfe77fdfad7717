"""Checks that sheets and totals stay legal when the journal is played without some of its entries."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from pydantic import ValidationError
from sqlalchemy import TypeDecorator, select
from sqlalchemy.orm import Session

from bot.store.history import changes
from bot.store.models.base import Row, adapter, column_types
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Change, Footprint, Values
from bot.store.models.settings import Settings
from bot.store.tables import OWNED, ROWS
from rules.fate import Fate

SheetJudge = Callable[[Values, Sequence[Values], Settings], dict[str, bool]]
"""Given a character's values and their belongings', says whether each of a game's rules for a sheet holds."""

BOUND = [model for model in ROWS if model.declared.is_replayed]


def _values(session: Session, campaign: Campaign, model: type[Row]) -> dict[int, Values]:
    """A table's rows as the journal would have them. There may be thousands, so no objects are made."""
    columns = [each for each in model.__table__.columns if not each.primary_key]
    names = [each.key for each in columns]
    typed = [
        (each.key, adapter(column_types(model)[each.key])) for each in columns if isinstance(each.type, TypeDecorator)
    ]
    rows = {}
    for row, *stored in session.execute(select(model.id, *columns).where(model.campaign_id == campaign.id)):
        values = dict(zip(names, stored, strict=True))
        rows[row] = values
        for name, shape in typed:
            values[name] = shape.dump_python(values[name], mode="json")
    return rows


def with_key(mapping: Values, key: str, value: object) -> Values:
    """A copy of the mapping with this key set. The journal gives None for a key that is missing."""
    changed = {**mapping, key: value}
    return {name: each for name, each in changed.items() if each is not None}


def _edited(row: Values, fields: Values) -> Values:
    """A copy of the row with these fields set. One key of a mapping is named as in `skills.Climb`."""
    edited = dict(row)
    for path, value in fields.items():
        name, _, key = path.partition(".")
        edited[name] = with_key(edited[name], key, value) if key else value
    return edited


@dataclass
class ReplayedRows:
    """An in-memory copy of every row that a rule binds, on which entries are played forwards and backwards.

    Fields alone cannot show that a purchase needs either of two rungs, or that a burn counted on a spent die. So the
    journal is played twice, as it stands and as it would, and an entry that is only legal the first time must go.
    """

    campaign: Campaign
    judge: SheetJudge
    tables: dict[str, dict[int, Values]]
    # Each change since `begin`, with the row as it was before it.
    _replaced: list[tuple[Change, Values | None]] = field(default_factory=list)

    @classmethod
    def now(cls, session: Session, campaign: Campaign, judge: SheetJudge) -> "ReplayedRows":
        return cls(campaign, judge, {model.__tablename__: _values(session, campaign, model) for model in BOUND})

    def copy(self) -> "ReplayedRows":
        return ReplayedRows(self.campaign, self.judge, {name: dict(rows) for name, rows in self.tables.items()})

    def row(self, change: Change) -> Values | None:
        return self.tables.get(change.table, {}).get(change.row)

    def apply(self, change: Change) -> None:
        rows = self.tables.get(change.table)
        if rows is None:
            return
        self._replaced.append((change, rows.get(change.row)))
        if change.after is None:
            rows.pop(change.row, None)
        elif change.before is None:
            rows[change.row] = change.after
        elif change.row in rows:
            rows[change.row] = _edited(rows[change.row], change.after)

    def begin(self) -> None:
        """Mark the point that `take_back` returns to."""
        self._replaced.clear()

    def take_back(self) -> None:
        """Put every row as it was at `begin`."""
        for change, row in reversed(self._replaced):
            self.tables[change.table].pop(change.row, None)
            if row is not None:
                self.tables[change.table][change.row] = row

    def play(self, footprint: Footprint) -> None:
        self.begin()
        for change in footprint.changes:
            self.apply(change)

    def rewind(self, footprint: Footprint) -> None:
        self.begin()
        for change in reversed(footprint.changes):
            if change.table in self.tables:
                self.apply(changes.inverse(change))

    def changes_to(self, other: "ReplayedRows") -> Iterator[Change]:
        """The changes that would turn these rows into the other's."""
        for table, ours in self.tables.items():
            theirs = other.tables[table]
            for row in sorted(ours | theirs):
                if ours.get(row) == theirs.get(row):
                    continue
                change = changes.between(table, row, ours.get(row), theirs.get(row))
                if change:
                    yield change

    def touched(self, footprint: Footprint) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each character whose sheet an entry changed, with the rules that bind the field."""
        for change in footprint.changes:
            if change.table not in self.tables:
                continue
            fields = change.after or change.before or {}
            who = (self.row(change) or fields).get("character_id", change.row)
            if bound_by := OWNED[change.table].declared.bound_by:
                for path in fields:
                    yield who, bound_by.get(path.partition(".")[0], ())

    def broken(self, footprint: Footprint) -> set[tuple[int, str]]:
        """The rules that an entry's changes are held to and that do not hold, each with its character or row."""
        binding: dict[int, set[str]] = {}
        for who, rules in self.touched(footprint):
            if rules and who in self.tables["characters"]:
                binding.setdefault(who, set()).update(rules)
        broken = set()
        for who, bound_by in binding.items():
            for rule, holds in self._judge(who).items():
                if rule in bound_by and not holds:
                    broken.add((who, rule))
        for change in footprint.changes:
            for fault in self._faults(change):
                broken.add((change.row, fault))
        return broken

    def _faults(self, change: Change) -> Iterator[str]:
        """What is wrong with the changed row itself: "holds" for its model's own test, or a total out of range."""
        row = self.row(change)
        if not row:
            return
        model = OWNED[change.table]
        if model.declared.holds and not model.declared.holds(row):
            yield "holds"
        for name in {path.partition(".")[0] for path in change.added}:
            try:
                adapter(column_types(model)[name]).validate_python(row[name])
            except ValidationError:
                yield name

    def _judge(self, character_id: int) -> dict[str, bool]:
        """Whether each rule for this character's sheet holds."""
        sheet = self.tables["characters"][character_id]
        belongings: list[Values] = []
        for table, rows in self.tables.items():
            if OWNED[table].declared.on_sheet:
                belongings += [row for row in rows.values() if row["character_id"] == character_id]
        present = any(each["character_id"] == character_id for each in self.tables["presences"].values())
        return {
            "fate": Fate(sheet["fate_ready"], sheet["fate_most"]).is_legal,
            "retirement": not (sheet["retired"] and (present or sheet["state"] == "dying")),
        } | self.judge(sheet, belongings, self.campaign.settings_in_force)
