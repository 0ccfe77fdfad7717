"""Whether sheets and totals stay legal when the journal is played without some of its entries."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from pydantic import ValidationError
from sqlalchemy import TypeDecorator, select
from sqlalchemy.orm import Session

from bot.store.history import changes
from bot.store.models.base import Row, adapter, shapes
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Change, Footprint, Values
from bot.store.models.settings import Settings
from bot.store.tables import OWNED, ROWS
from rules.fate import Fate

Judge = Callable[[Values, Sequence[Values], Settings], dict[str, bool]]
"""Given a character's values and their belongings', says whether each of a game's rules for a sheet holds."""

BOUND = [model for model in ROWS if model.declared.is_replayed]


def _values(session: Session, campaign: Campaign, model: type[Row]) -> dict[int, Values]:
    """A table's rows as the journal would have them. There may be thousands, so no objects are made."""
    columns = [each for each in model.__table__.columns if not each.primary_key]
    names = [each.key for each in columns]
    typed = [(each.key, adapter(shapes(model)[each.key])) for each in columns if isinstance(each.type, TypeDecorator)]
    rows = {}
    for row, *stored in session.execute(select(model.id, *columns).where(model.campaign_id == campaign.id)):
        values = rows[row] = dict(zip(names, stored, strict=True))
        for name, shape in typed:
            values[name] = shape.dump_python(values[name], mode="json")
    return rows


@dataclass
class Sheets:
    """Every row that a rule binds, at one point in the journal.

    Fields alone cannot show that a purchase needs either of two rungs, or that a burn counted on a spent die. So the
    journal is played twice, as it stands and as it would, and an entry that is only legal the first time must go.
    """

    campaign: Campaign
    judge: Judge
    tables: dict[str, dict[int, Values]]
    _replaced: list[tuple[Change, Values | None]] = field(default_factory=list)

    @classmethod
    def now(cls, session: Session, campaign: Campaign, judge: Judge) -> "Sheets":
        return cls(campaign, judge, {model.__tablename__: _values(session, campaign, model) for model in BOUND})

    def copy(self) -> "Sheets":
        return Sheets(self.campaign, self.judge, {name: dict(rows) for name, rows in self.tables.items()})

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
            row = rows[change.row] = dict(rows[change.row])
            for path, value in change.after.items():
                name, _, key = path.partition(".")
                row[name] = {k: v for k, v in {**row[name], key: value}.items() if v is not None} if key else value

    def begin(self) -> None:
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

    def changes_to(self, other: "Sheets") -> Iterator[Change]:
        for table, ours in self.tables.items():
            theirs = other.tables[table]
            for row in sorted(ours | theirs):
                if ours.get(row) != theirs.get(row) and (
                    change := changes.between(table, row, ours.get(row), theirs.get(row))
                ):
                    yield change

    def touched(self, footprint: Footprint) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each character whose sheet an entry changed, with the rules that bind the field."""
        for change in (each for each in footprint.changes if each.table in self.tables):
            fields = change.after or change.before or {}
            who = (self.row(change) or fields).get("character_id", change.row)
            if bound_by := OWNED[change.table].declared.bound_by:
                yield from ((who, bound_by.get(path.partition(".")[0], ())) for path in fields)

    def broken(self, footprint: Footprint) -> set[tuple[int, str]]:
        """The rules that an entry's changes are held to and that do not hold, each with its character or row."""
        binding = {(who, rule) for who, rules in self.touched(footprint) for rule in rules}
        characters = {who for who, _ in binding if who in self.tables["characters"]}
        failing = {(who, rule) for who in characters for rule, holds in self._judge(who).items() if not holds}
        return (binding & failing) | {(each.row, fault) for each in footprint.changes for fault in self._faults(each)}

    def _faults(self, change: Change) -> Iterator[str]:
        if not (row := self.row(change)):
            return
        model = OWNED[change.table]
        if model.declared.holds and not model.declared.holds(row):
            yield "holds"
        for name in {path.partition(".")[0] for path in change.added}:
            try:
                adapter(shapes(model)[name]).validate_python(row[name])
            except ValidationError:
                yield name

    def _judge(self, character_id: int) -> dict[str, bool]:
        sheet = self.tables["characters"][character_id]
        tables = (rows for table, rows in self.tables.items() if OWNED[table].declared.on_sheet)
        belongings = [row for rows in tables for row in rows.values() if row["character_id"] == character_id]
        present = any(each["character_id"] == character_id for each in self.tables["presences"].values())
        return {
            "fate": Fate(sheet["fate_ready"], sheet["fate_most"]).is_legal,
            "retirement": not (sheet["retired"] and (present or sheet["state"] == "dying")),
        } | self.judge(sheet, belongings, self.campaign.settings_in_force)
