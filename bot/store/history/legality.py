"""Whether sheets stay legal when the journal is played without some of its entries."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Footprint, Values
from bot.store.models.settings import Settings
from bot.store.tables import OWNED
from rules.fate import Fate

Judge = Callable[[Values, Sequence[Values], Settings], dict[str, bool]]
"""Given a character's values and their belongings', says whether each of a game's rules for a sheet holds."""

_BOUND = [model for model in OWNED.values() if model.declared.bound_by]


@dataclass
class Sheets:
    """Every sheet at one point in the journal.

    Fields alone cannot show that a purchase needs either of two rungs, or that a burn counted on a spent die. So the
    journal is played twice, as it stands and as it would, and an entry that is only legal the first time must go.
    """

    campaign: Campaign
    judge: Judge
    tables: dict[str, dict[int, Values]]

    @classmethod
    def now(cls, session: Session, campaign: Campaign, judge: Judge) -> "Sheets":
        tables = {}
        for model in _BOUND:
            rows = session.execute(select(model.__table__).where(model.campaign_id == campaign.id)).mappings()
            tables[model.__tablename__] = {row["id"]: dict(row) for row in rows}
        return cls(campaign, judge, tables)

    def copy(self) -> "Sheets":
        return Sheets(self.campaign, self.judge, {name: dict(rows) for name, rows in self.tables.items()})

    def play(self, footprint: Footprint, forward: bool = True) -> None:
        for change in (each for each in footprint.changes if each.table in self.tables):
            rows, values = self.tables[change.table], change.after if forward else change.before
            if values is None:
                rows.pop(change.row, None)
            elif change.before is None or change.after is None:
                rows[change.row] = values
            elif change.row in rows:
                row = rows[change.row] = dict(rows[change.row])
                for path, value in values.items():
                    name, _, key = path.partition(".")
                    row[name] = {**row[name], key: value} if key else value

    def touched(self, footprint: Footprint) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each character whose sheet an entry changed, with the rules that bind the field."""
        for change in (each for each in footprint.changes if each.table in self.tables):
            fields = change.after or change.before or {}
            who = self.tables[change.table].get(change.row, fields).get("character_id", change.row)
            bound_by = OWNED[change.table].declared.bound_by
            yield from ((who, bound_by.get(path.partition(".")[0], ())) for path in fields)

    def broken(self, footprint: Footprint) -> set[tuple[int, str]]:
        """The rules that an entry's changes are held to and that do not hold, each with its character."""
        binding = {(who, rule) for who, rules in self.touched(footprint) for rule in rules}
        characters = {who for who, _ in binding if who in self.tables["characters"]}
        return binding & {(who, rule) for who in characters for rule, holds in self._judge(who).items() if not holds}

    def _judge(self, character_id: int) -> dict[str, bool]:
        sheet = self.tables["characters"][character_id]
        sheet = sheet | {"stats": {name: value or 0 for name, value in sheet["stats"].items()}}
        rows = (row for table in self.tables.values() for row in table.values())
        belongings = [row for row in rows if row.get("character_id") == character_id]
        return {"fate": Fate(sheet["fate_ready"], sheet["fate_most"]).is_legal} | self.judge(
            sheet, belongings, self.campaign.settings_in_force
        )
