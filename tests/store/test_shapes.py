"""What a release stored may only change shape along with a step that upgrades it."""

import json

import pytest

from bot.services.spine.view_models import KINDS, ViewModel, is_known, load
from bot.store.models.journal import Stored
from tests.store import shapes

each_release = pytest.mark.parametrize(
    "released",
    [pytest.param(json.loads(path.read_bytes()), id=path.stem) for path in sorted(shapes.RECORDED.iterdir())],
)


def still_reads(now, then):
    """Whether a shape is as it was, but for a choice that has gained values."""
    if isinstance(now, str) and isinstance(then, str):
        return set(then.split(" | ")) <= set(now.split(" | "))
    if isinstance(now, dict) and isinstance(then, dict):
        return now.keys() == then.keys() and all(still_reads(now[key], then[key]) for key in then)
    return (
        isinstance(now, list) and isinstance(then, list) and len(now) == len(then) and all(map(still_reads, now, then))
    )


@each_release
def test_a_changed_table_needs_a_new_format(released):
    now = shapes.current()
    assert now["format"] > released["format"] or still_reads(now["tables"], released["tables"]), (
        "add a step in bot/store/formats"
    )


@each_release
def test_a_released_setting_keeps_its_name_and_values(released):
    now = shapes.current()["settings"]
    assert still_reads({name: now.get(name) for name in released["settings"]}, released["settings"])


@each_release
def test_a_changed_event_needs_an_upgrade(released):
    now = shapes.current()["events"]
    assert released["events"].keys() <= now.keys(), "a kind that has been stored must always be readable"
    changed = [
        kind
        for kind, then in released["events"].items()
        if now[kind]["version"] <= then["version"] and not still_reads(now[kind]["fields"], then["fields"])
    ]
    assert changed == [], "add a step to the event's upgrades"


@pytest.fixture
def omen():
    class Omen(ViewModel, kind="omen"):
        upgrades = (lambda data: {"sign": data["text"]}, lambda data: data | {"ill": "crow" in data["sign"]})
        sign: str
        ill: bool

    yield Omen
    del KINDS["omen"]


def test_an_event_is_upgraded_from_whichever_version_it_was_stored_in(omen):
    assert load(Stored("omen", 1, {"text": "a crow"})) == omen("a crow", True)
    assert load(Stored("omen", 2, {"sign": "a dove"})) == omen("a dove", False)
    assert load(omen("a crow", False).store()) == omen("a crow", False)
    assert [is_known(Stored("omen", version, {})) for version in range(5)] == [False, True, True, True, False]
