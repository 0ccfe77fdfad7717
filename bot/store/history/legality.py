"""Whether sheets stay legal when the journal is played without some of its entries."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.store.models.campaigns import Campaign
from bot.store.models.characters import Character
from bot.store.models.demigod import Ability
from bot.store.models.journal import Footprint, Values
from rules.demigod import sheet as demigod
from rules.realm.sheet import max_wounds

# Each rule that ties several numbers of a sheet together, and the fields that may only change if it then holds.
_BINDS = {
    "fate": {"fate_ready", "fate_most"},
    "wounds": {"wounds_lost", "wounds_granted", "state", "stats"},
    "attributes": {"stats"},
    "ladder": {"ranks"},
    "budget": {"ranks"},
}


@dataclass
class Sheets:
    """Every sheet at one point in the journal.

    Fields alone cannot show that a purchase needs either of two rungs, or that a burn counted on a spent die. So the
    journal is played twice, as it stands and as it would, and an entry that is only legal the first time must go.
    """

    campaign: Campaign
    tables: dict[str, dict[int, Values]]

    @classmethod
    def now(cls, session: Session, campaign: Campaign) -> "Sheets":
        tables = {}
        for model in (Character, Ability):
            rows = session.execute(select(model.__table__).where(model.campaign_id == campaign.id)).mappings()
            tables[model.__tablename__] = {row["id"]: dict(row) for row in rows}
        return cls(campaign, tables)

    def copy(self) -> "Sheets":
        return Sheets(self.campaign, {name: dict(rows) for name, rows in self.tables.items()})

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

    def touched(self, footprint: Footprint) -> Iterator[tuple[int, str]]:
        """Each character whose sheet an entry changed, with the field."""
        for change in (each for each in footprint.changes if each.table in self.tables):
            fields = change.after or change.before or {}
            who = self.tables[change.table].get(change.row, fields).get("character_id", change.row)
            yield from ((who, path.partition(".")[0]) for path in fields)

    def broken(self, footprint: Footprint) -> set[tuple[int, str]]:
        """The rules that an entry's changes are held to and that do not hold, each with its character."""
        binding = {(who, rule) for who, name in self.touched(footprint) for rule in _BINDS if name in _BINDS[rule]}
        characters = {who for who, _ in binding if who in self.tables["characters"]}
        return binding & {(who, rule) for who in characters for rule, holds in self._judge(who) if not holds}

    def _judge(self, character_id: int) -> Iterator[tuple[str, bool]]:
        sheet = self.tables["characters"][character_id]
        stats = {name: value or 0 for name, value in sheet["stats"].items()}
        yield "fate", sheet["fate_ready"] <= sheet["fate_most"]
        if self.campaign.system == "realm":
            left = max_wounds(stats.get("Toughness", 0), sheet["wounds_granted"]) - sheet["wounds_lost"]
            standing = sheet["state"] == "up"
            yield "wounds", standing if left > 0 else left == 0 and (sheet["is_pc"] or not standing)
        elif sheet["is_pc"]:
            own = [each for each in self.tables["abilities"].values() if each["character_id"] == character_id]
            spent = sum(demigod.cost(each["tier"], each["ranks"]) for each in own if each["tier"] is not None)
            level, whole = demigod.level(spent), self.campaign.settings_in_force.ladder == "whole"
            capped = all(rank <= demigod.attribute_cap(level) for rank in stats.values())
            yield "attributes", capped and demigod.attribute_points_left(stats, level) >= 0
            yield "ladder", demigod.missing_rung((each["ranks"] for each in own), whole) is None
            yield "budget", spent <= sheet["points"]
