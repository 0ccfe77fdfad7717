"""Format 2 has more tables and columns, and whatever is made in private carries its audience.

A row's audience is worked out from who heard of the entry that made it. A private scene's witnesses become a group.
"""

from collections.abc import Callable, Iterable, MutableMapping
from typing import Any

Json = dict[str, Any]
Notes = MutableMapping[Any, Any]

PUBLIC, GMS = 0, -1
ON_A_SHEET = ("abilities", "items", "traits", "lore", "goals")
FOLLOWED_UP = ("calls", "rolls", "castings")
WITH_AN_AUDIENCE = (*ON_A_SHEET, *FOLLOWED_UP, "tasks", "posts")
NEW_TABLES: tuple[str, ...] = (
    "payments",
    "standing_orders",
    "holdings",
    *("battles", "commanders", "plans", "feats", "clashes", "deaths"),
    "scheduled",
    "completions",
    "places",
    "roads",
    "findings",
    "notes",
)
# By table, each new column with the value that old rows get.
NEW_COLUMNS: dict[str, Json] = {
    "blows": {"wounds_before": 0, "burnt": "none"},
    "items": {"quantity": 1},
    "spells": {"does": {"numbers": [], "conditions": []}},
    "castings": {"does": {"numbers": [], "conditions": []}, "enchantments": []},
    "tasks": {"tried": []},
    "reports": {"changes": [], "news": []},
    "orders": {"sealed": [], "standing": False},
    "projects": {"paused": False},
    "calls": {"rolled_for": False},
    "rolls": {"spoiler": False},
    "wage_charts": {"profiles": {}},
}


def upgrade(
    document: Json, keep: Callable[[Iterable[Json]], object] = list, notes: Callable[..., Notes] = dict
) -> None:
    """Goes through the journal once and in order, so that it need not all be in memory."""
    rows = document["rows"]
    witnesses = notes((scene["id"], scene["witnesses"]) for scene in rows["scenes"] if scene["witnesses"] is not None)
    pcs = notes((each["id"], True) for each in rows["characters"] if each["is_pc"])
    audiences = notes()
    for entry in document["journal"]:
        _keep_sequels_private(entry, audiences, witnesses)
        for change in entry["footprint"]["changes"]:
            if change["table"] in WITH_AN_AUDIENCE and change["before"] is None:
                audiences.setdefault(change["row"], _audience_of(change, entry, witnesses, pcs))
            if None in (change["before"], change["after"]):
                _fill_in(change["table"], change["before"] or change["after"], audiences.get(change["row"], GMS))
        _drop_witnesses(entry["footprint"])
        _hide_the_scene(entry, witnesses)
    for table in rows:
        for row in rows[table]:
            _fill_in(table, row, audiences.get(row["id"], GMS))
    for scene in rows["scenes"]:
        scene["private"] = scene.pop("witnesses") is not None
    rows.update({table: keep(()) for table in NEW_TABLES})
    # Its events already give the scene's id as their audience, so the group takes that id.
    rows["groups"] = keep({"id": scene_id, "members": sorted(members)} for scene_id, members in witnesses.items())


def _fill_in(table: str, row: Json, audience: int) -> None:
    row.update(NEW_COLUMNS.get(table, {}))
    if table in WITH_AN_AUDIENCE:
        row["audience"] = audience


def _audience_of(change: Json, entry: Json, witnesses: Notes, pcs: Notes) -> int:
    made, heard_by = change["after"], [each["audience"] for each in entry["events"]]
    if PUBLIC in heard_by:
        return int(made.get("audience", PUBLIC))
    if change["table"] in ON_A_SHEET and made.get("character_id", made.get("target_id")) not in pcs:
        # Nobody is told of an NPC's sheet, wherever it is written.
        return entry["scene_id"] if entry["scene_id"] in witnesses else PUBLIC
    return next((each for each in heard_by if each != GMS), GMS)


def _keep_sequels_private(entry: Json, audiences: Notes, witnesses: Notes) -> None:
    """Format 1 told everyone of an answer, a ruling or a reroll that came after its private scene had ended."""
    changes = entry["footprint"]["changes"]
    if entry["undid"] or entry["redid"] or any(change["table"] == "turns" for change in changes):
        return
    followed = (audiences.get(change["row"]) for change in changes if change["table"] in FOLLOWED_UP)
    if scene_id := next((each for each in followed if each in witnesses), None):
        entry["faces"] = []
        for told in entry["events"]:
            told["audience"] = told["audience"] or scene_id


def _drop_witnesses(footprint: Json) -> None:
    for change in (each for each in footprint["changes"] if each["table"] == "scenes"):
        whole = None in (change["before"], change["after"])
        for values in filter(None, (change["before"], change["after"])):
            private = values.pop("witnesses", None) is not None
            if whole:
                values["private"] = private
    footprint["changes"] = [change for change in footprint["changes"] if change["before"] or change["after"]]


def _hide_the_scene(entry: Json, witnesses: Notes) -> None:
    """The chronicle heads an entry with its scene's name, which someone who was not there must not read."""
    scene_id = entry["scene_id"]
    if scene_id in witnesses and {each["audience"] for each in entry["events"]} - {GMS, scene_id, *witnesses[scene_id]}:
        entry["scene_id"] = None
