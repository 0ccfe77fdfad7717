"""The journal's changes by the names that a GM knows: whose, what, and from what to what."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.services.economy import accounting
from bot.services.spine.seat import Seat
from bot.store.history.changes import referred_to, values_of
from bot.store.history.treasuries import moved
from bot.store.models.base import adapter
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.journal import Change, Footprint, Values
from bot.store.tables import ROWS
from rules.realm.sheet import max_wounds
from rules.war.orders import Edge
from rules.war.troops import Unit

_MODELS = {model.__tablename__: model for model in ROWS}
_NOUNS = {
    "ledger": "ledger line",
    "presences": "place in the scene",
    "moves": "action",
    "lore": "spell",
    "wage_charts": "wage chart",
    "mishaps": "mishap",
}
_FIELDS = {
    "fate_ready": "fate",
    "fate_most": "max fate",
    "wounds_granted": "extra wounds",
    "gained": "victories this scene",
    "gm_note": "GM's note",
    "npc_level": "level",
    "locked_tax": "tax at the lock",
    **dict.fromkeys(("audience", "batch", "chosen", "entry", "at", "since", "round_began", "shown", "rolled"), ""),
}
_OWNERS = ("character_id", "domain_id", "attacker_id", "caster_id")
_LONGEST = 60


@dataclass(frozen=True)
class Difference:
    """With no field, the subject itself comes if `new` is set, and otherwise goes."""

    subject: str
    field: str = ""
    old: str = ""
    new: str = ""


class _Names:
    def __init__(self, seat: Seat, changes: Sequence[Change]) -> None:
        self._rows: dict[int, tuple[str, Values]] = {}
        for change in (each for each in changes if each.before is None or each.after is None):
            self._rows[change.row] = change.table, change.before or change.after or {}
        wanted: dict[str, set[int]] = defaultdict(set)
        for change in (each for each in changes if each.table in _MODELS):
            wanted[change.table].add(change.row)
        for table, ids in wanted.items():
            self._load(seat, table, ids)
        mentioned = [
            *self._rows.values(),
            *((each.table, side or {}) for each in changes for side in (each.before, each.after)),
        ]
        pointed_at = {row for table, values in mentioned for row in referred_to(table, values)}
        for table in ("domains", "turns", "scenes", "spells", "members"):
            self._load(seat, table, pointed_at)
        holders = {values["character_id"] for table, values in self._rows.values() if table == "domains"}
        self._load(seat, "characters", pointed_at | holders)

    def _load(self, seat: Seat, table: str, ids: set[int]) -> None:
        model = _MODELS[table]
        self._rows.update({row.id: (table, values_of(row)) for row in seat.query(model, model.id.in_(ids))})

    def name(self, row: int) -> str:
        table, values = self._rows.get(row, ("", {}))
        if table == "domains":
            return self.name(values["character_id"])
        return f"Turn {values['number']}" if table == "turns" else str(values.get("name", "someone"))

    def subject(self, change: Change) -> str:
        if change.table not in _MODELS:
            return "The campaign"
        if change.table in ("characters", "turns") and change.row in self._rows:
            return self.name(change.row)
        values = self._rows.get(change.row, ("", {}))[1]
        name = self.name(values["spell_id"]) if "spell_id" in values else values.get("name", values.get("label", ""))
        thing = f"{_NOUNS.get(change.table, _MODELS[change.table].noun)} {name}".strip()
        if "amount" in values and None in (change.before, change.after):
            thing += f" ({values['amount']:,})"
        if owner := next((values[each] for each in _OWNERS if values.get(each)), None):
            return f"{self.name(owner)}'s {thing}"
        if target := values.get("target_id"):
            return f"The {thing} against {self.name(target)}"
        return thing[0].upper() + thing[1:]

    def in_wounds_left(self, change: Change) -> Change:
        """A change that has yet to be made, with wounds as a sheet shows them."""
        if not (change.before and change.after and "wounds_lost" in change.after):
            return change
        now, sides = self._rows[change.row][1], []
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
        return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def _forces(units: Any) -> dict[str, str]:
    men: dict[str, Counter[str]] = defaultdict(Counter)
    for unit in adapter(tuple[Unit, ...]).validate_python(units):
        men[f"{unit.side}' {unit.role}"]["fled" if unit.fled else unit.position] += unit.men - unit.fallen
    return {who: ", ".join(f"{count:,} {where}" for where, count in sorted(at.items())) for who, at in men.items()}


def _edges(edges: Any) -> dict[str, str]:
    each = adapter(tuple[Edge, ...]).validate_python(edges)
    return {f"{edge.name} for the {edge.side}' {edge.wing}": f"{edge.amount:+}" for edge in each}


# The lists that can be spelled out, each as its parts by name.
_PARTS = {"units": _forces, "edges": _edges}


def _in_parts(subject: str, field: str, old: Any, new: Any) -> list[Difference]:
    was, now = (_PARTS[field](each) if field in _PARTS else {} for each in (old, new))
    changed = (part for part in was | now if was.get(part) != now.get(part))
    return [Difference(subject, part, was.get(part, "none"), now.get(part, "none")) for part in changed]


def _differences(changes: Sequence[Change], known: _Names) -> Iterator[Difference]:
    whole = {change.row for change in changes if change.before is None or change.after is None}
    # A field that changes more than once is shown from its first value to its last.
    fields: dict[tuple[int, str], tuple[str, Any, Any]] = {}
    for change in (each for each in changes if each.row not in whole):
        for field, new in (change.after or {}).items():
            subject, old, _ = fields.get(
                (change.row, field), (known.subject(change), (change.before or {})[field], new)
            )
            fields[change.row, field] = subject, old, new
    for (_, field), (subject, old, new) in fields.items():
        label = field.partition(".")[2] or _FIELDS.get(field, field.removesuffix("_id").replace("_", " "))
        if parts := _in_parts(subject, field, old, new):
            yield from parts
        elif label and old != new:
            plain = not any(isinstance(each, dict | list) for each in (old, new))
            yield Difference(subject, label, *(known.spelled(field, each) if plain else "" for each in (old, new)))
    times = Counter(change.row for change in changes if change.before is None or change.after is None)
    for change in changes:
        if (change.before is None or change.after is None) and times[change.row] == 1:
            yield Difference(known.subject(change), new="yes" if change.after else "")


def made(seat: Seat, changes: Sequence[Change]) -> list[Difference]:
    return list(_differences(changes, _Names(seat, changes)))


def ahead(seat: Seat, changes: Sequence[Change]) -> list[Difference]:
    """For changes that have yet to be made, so that the ledger's lines can be summed up as a treasury."""
    known, coin = _Names(seat, changes), moved(Footprint(tuple(changes)))
    held = {domain.id: accounting.treasury(seat, domain) for domain in seat.all(Domain) if coin[domain.id]}
    treasuries = [
        Difference(f"{known.name(domain)}'s domain", "treasury", f"{now:,}", f"{now + coin[domain]:,}")
        for domain, now in held.items()
    ]
    rest = [known.in_wounds_left(each) for each in changes if each.table != LedgerLine.__tablename__]
    return [*treasuries, *_differences(rest, known)]
