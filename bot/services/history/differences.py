"""Describes the journal's changes in words for a GM: whose, what, and from what to what."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.services.economy import accounting
from bot.services.history.table_words import RowLabels, words_for
from bot.services.spine.context import Context
from bot.store.history.changes import referred_to, values_of
from bot.store.history.treasuries import moved
from bot.store.models.base import adapter
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.journal import Change, Footprint, Values
from bot.store.tables import ROWS
from rules import names
from rules.realm.sheet import max_wounds
from rules.war.orders import WingModifier
from rules.war.troops import Unit

_MODELS = {model.__tablename__: model for model in ROWS}
_OWNERS = ("character_id", "domain_id", "attacker_id", "caster_id", "commander_id")
_LONGEST = 60


@dataclass(frozen=True)
class Difference:
    """One change in words, such as `Bob` and `wounds 9/14 → 14/14`."""

    subject: str
    change: str


def _is_whole_row(change: Change) -> bool:
    """Whether the change makes or deletes its row."""
    return change.before is None or change.after is None


class _Names:
    """Names the rows that some changes touch or refer to, with a query for each table."""

    def __init__(self, ctx: Context, changes: Sequence[Change]) -> None:
        # By id, each row's table and values. One that is not in the database has those that its change gives.
        self._rows: dict[int, tuple[str, Values]] = {}
        wanted: dict[str, set[int]] = defaultdict(set)
        for change in changes:
            if _is_whole_row(change):
                self._rows[change.row] = change.table, change.before or change.after or {}
            if change.table in _MODELS:
                wanted[change.table].add(change.row)
        for table, ids in wanted.items():
            self._load(ctx, table, ids)
        pointed_at: set[int] = set()
        for table, values in self._rows.values():
            pointed_at |= referred_to(table, values)
        for change in changes:
            pointed_at |= referred_to(change.table, change.before) | referred_to(change.table, change.after)
        for table in ("domains", "turns", "scenes", "spells", "members", "commanders"):
            self._load(ctx, table, pointed_at)
        holders = {values["character_id"] for table, values in self._rows.values() if table == "domains"}
        self._load(ctx, "characters", pointed_at | holders)

    def _load(self, ctx: Context, table: str, ids: set[int]) -> None:
        model = _MODELS[table]
        self._rows.update({row.id: (table, values_of(row)) for row in ctx.query(model, model.id.in_(ids))})

    def name(self, row: int) -> str:
        table, values = self._rows.get(row, ("", {}))
        if table == "domains":
            return self.name(values["character_id"])
        return f"Turn {values['number']}" if table == "turns" else str(values.get("name", "someone"))

    def _values(self, change: Change) -> Values:
        return self._rows.get(change.row, ("", {}))[1]

    def words(self, change: Change) -> RowLabels:
        return words_for(change.table, self._values(change).get("kind"))

    def subject(self, change: Change) -> str:
        if change.table not in _MODELS:
            return "The campaign"
        if change.table in ("characters", "turns") and change.row in self._rows:
            return self.name(change.row)
        values = self._values(change)
        words = self.words(change)
        owner = next((values[each] for each in _OWNERS if values.get(each)), None)
        if words.is_about_its_owner:
            return self.name(owner or change.row)
        name = self.name(values["spell_id"]) if "spell_id" in values else values.get("name", values.get("label", ""))
        thing = f"{words.noun or _MODELS[change.table].noun} {name}".strip()
        if "amount" in values and _is_whole_row(change):
            thing += f" ({values['amount']:,})"
        if owner:
            return f"{self.name(owner)}'s {thing}"
        if target := values.get("target_id"):
            return f"The {thing} against {self.name(target)}"
        return thing[0].upper() + thing[1:]

    def in_wounds_left(self, change: Change) -> Change:
        """A change that has yet to be made, with wounds as a sheet shows them."""
        if not (change.before and change.after and "wounds_lost" in change.after):
            return change
        now = self._rows[change.row][1]
        sides = []
        for side in (change.before, change.after):
            toughness = side.get("stats.Toughness") or now["stats"]["Toughness"]
            most = max_wounds(toughness, (now | side)["wounds_granted"])
            rest = {field: value for field, value in side.items() if field != "wounds_lost"}
            sides.append({"wounds": f"{max(0, most - side['wounds_lost'])}/{most}"} | rest)
        return replace(change, before=sides[0], after=sides[1])

    def spelled(self, field: str, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if value is None or value == "":
            return "none"
        if isinstance(value, int):
            return self.name(value) if field.endswith("_id") else f"{value:,}"
        text = " ".join(str(value).split())
        return names.cut(text, _LONGEST)


def _forces(units: Any) -> dict[str, str]:
    men: dict[str, Counter[str]] = defaultdict(Counter)
    for unit in adapter(tuple[Unit, ...]).validate_python(units):
        where = "fled" if unit.fled else unit.position
        men[f"{unit.side}' {unit.role}"][where] += unit.men - unit.fallen
    return {who: ", ".join(f"{count:,} {where}" for where, count in sorted(at.items())) for who, at in men.items()}


def _edges(edges: Any) -> dict[str, str]:
    each = adapter(tuple[WingModifier, ...]).validate_python(edges)
    return {f"{edge.name} for the {edge.side}' {edge.wing}": f"{edge.amount:+}" for edge in each}


# The lists that can be spelled out, each as its parts by name.
_PARTS = {"units": _forces, "edges": _edges}


def _in_parts(field: str, old: Any, new: Any) -> Iterator[str]:
    was, now = _PARTS[field](old), _PARTS[field](new)
    for part in was | now:
        if was.get(part) != now.get(part):
            yield f"{part} {was.get(part, 'none')} → {now.get(part, 'none')}"


def _field_in_words(known: _Names, words: RowLabels, path: str, old: Any, new: Any) -> Iterator[str]:
    """What is said of one field that has changed, which is nothing if it is bookkeeping."""
    field, _, key = path.partition(".")
    if field in _PARTS:
        yield from _in_parts(field, old, new)
    elif field in words.states:
        yield f"{words.states[field][old]} → {words.states[field][new]}"
    elif field in words.summaries:
        yield words.summaries[field]
    elif field in words.labels:
        label = words.labels[field].format(key=key.replace("_", " "))
        yield f"{label} {known.spelled(field, old)} → {known.spelled(field, new)}"


def _edits(changes: Sequence[Change], known: _Names) -> Iterator[Difference]:
    """Describe edited fields. One that changes more than once is shown from its first value to its last."""
    first: dict[tuple[int, str], Any] = {}
    last: dict[tuple[int, str], tuple[Change, Any]] = {}
    for change in changes:
        for path, new in (change.after or {}).items():
            first.setdefault((change.row, path), (change.before or {})[path])
            last[change.row, path] = change, new
    for (row, path), (change, new) in last.items():
        if first[row, path] != new:
            for said in _field_in_words(known, known.words(change), path, first[row, path], new):
                yield Difference(known.subject(change), said)


def _comings_and_goings(changes: Sequence[Change], known: _Names) -> Iterator[Difference]:
    """Describe the rows that are made or deleted. One that both comes and goes is left out."""
    times = Counter(change.row for change in changes)
    for change in changes:
        words = known.words(change)
        said = words.comes if change.after else words.goes
        if said and times[change.row] == 1:
            yield Difference(known.subject(change), said.format_map(change.after or change.before or {}))


def _differences(changes: Sequence[Change], known: _Names) -> list[Difference]:
    whole = [change for change in changes if _is_whole_row(change)]
    whole_rows = {change.row for change in whole}
    edits = [change for change in changes if change.row not in whole_rows]
    return list(dict.fromkeys([*_edits(edits, known), *_comings_and_goings(whole, known)]))


def made(ctx: Context, changes: Sequence[Change]) -> list[Difference]:
    """Describe changes that have been made."""
    return _differences(changes, _Names(ctx, changes))


def ahead(ctx: Context, changes: Sequence[Change]) -> list[Difference]:
    """Describe changes that have yet to be made, with the ledger's lines summed up as a treasury."""
    known = _Names(ctx, changes)
    coin = moved(Footprint(tuple(changes)))
    held = {domain.id: accounting.treasury(ctx, domain) for domain in ctx.all(Domain) if coin[domain.id]}
    treasuries = [
        Difference(f"{known.name(domain)}'s domain", f"treasury {now:,} → {now + coin[domain]:,}")
        for domain, now in held.items()
    ]
    rest = [known.in_wounds_left(each) for each in changes if each.table != LedgerLine.__tablename__]
    return [*treasuries, *_differences(rest, known)]
