"""Format 4 takes posts out of the journal's changes, so that no undo moves one, and lets a player opt out."""

from collections.abc import Callable, Iterable, Iterator, MutableMapping
from typing import Any

Json = dict[str, Any]
Notes = MutableMapping[Any, Any]


def upgrade(
    document: Json, keep: Callable[[Iterable[Json]], object] = list, notes: Callable[..., Notes] = dict
) -> None:
    rows = document["rows"]
    for member in rows["members"]:
        member["opted_out"] = False
    journaled = notes()
    for entry in document["journal"]:
        _take_posts_out(entry, journaled)
    rows["posts"] = keep(_posts(rows["posts"], journaled))


def _take_posts_out(entry: Json, journaled: Notes) -> None:
    """Notes the entries that hold each post's words. One that stands and did no more than post is past undoing."""
    footprint = entry["footprint"]
    posted = [change for change in footprint["changes"] if change["table"] == "posts"]
    footprint["changes"] = [change for change in footprint["changes"] if change["table"] != "posts"]
    for change in posted:
        if change["before"] is None:
            journaled.setdefault(change["row"], change["after"] | {"id": change["row"], "entries": []})
    post_ids = [each["event"]["data"]["post_id"] for each in entry["events"] if each["event"]["kind"] == "post"]
    for post_id in post_ids:
        if post := journaled.get(post_id):
            journaled[post_id] = post | {"entries": [*post["entries"], entry["number"]]}
    only_posts = bool(post_ids) and len(post_ids) == len(entry["events"]) and not footprint["changes"]
    if only_posts and not entry["undone_by"]:
        entry["final"] = True
        footprint["uses"] = []


def _posts(standing: Iterable[Json], journaled: Notes) -> Iterator[Json]:
    """Each post with its entries. One that was undone gets an empty row, by which its author can still delete it."""
    for post in standing:
        yield _with_entries(post, journaled.pop(post["id"], {}).get("entries", []))
    for post in journaled.values():
        entries = post.pop("entries")
        yield _with_entries(post | {"text": ""}, entries)


def _with_entries(post: Json, entries: list[int]) -> Json:
    first, *edits = entries or [0]
    return post | {"entry": first, "edits": edits, "is_ordinary": False}
