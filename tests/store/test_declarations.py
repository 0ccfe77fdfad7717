"""Shared code keeps no lists of tables or features, so each must speak for itself."""

import ast
import importlib
from pathlib import Path
from typing import get_args

import pytest

from bot import cogs, services
from bot.services.games.registry import GAMES
from bot.services.history.exports import TABLES, exported
from bot.services.spine import sources
from bot.store.models.base import Name, Row, column_types
from bot.store.models.declared import Writer
from bot.store.tables import OWNED, ROWS
from bot.ui.spine.router import INBOX_BUTTONS

SERVICES = Path(services.__file__).parent


@pytest.fixture(autouse=True)
def _everything_loaded():
    cogs.commands()


@pytest.mark.parametrize("model", OWNED.values(), ids=OWNED)
def test_a_model_says_who_sees_it_and_where_it_is_shown(model):
    declared, columns = model.declared, column_types(model)
    assert (declared.owner in columns) == (declared.seen_by == "player")
    assert "character_id" in columns or not declared.on_sheet
    assert set(declared.boards) <= sources.BOARDS.keys()
    assert declared.notice in ("", *sources.TOPICS)
    assert declared.bound_by.keys() <= columns.keys()


def test_a_model_that_declares_nothing_is_refused():
    with pytest.raises(TypeError, match="Omen needs a `declared`"):
        type("Omen", (Row,), {"__tablename__": "omens"})


@pytest.mark.parametrize("model", TABLES.values(), ids=TABLES)
def test_a_text_column_says_who_wrote_it(model):
    for name, shape in exported(model).items():
        base, *marks = get_args(shape) or (shape,)
        if base is str and shape is not Name:
            assert any(isinstance(mark, Writer) for mark in marks), f"make {name} a PlayerText, GmText or BotText"


def test_a_players_rows_come_after_those_that_lead_to_them():
    for index, model in enumerate(ROWS):
        leads_to = [
            key.column.table.name for key in model.__table__.foreign_keys if key.parent.name == model.declared.owner
        ]
        assert set(leads_to) <= {each.__tablename__ for each in ROWS[:index] if each.declared.seen_by == "player"}


def test_whatever_can_wait_is_in_the_inbox_and_has_a_button():
    listed = {*sources.INBOX, *(each for game in GAMES.values() for each in game.inbox)}
    kinds = set()
    for path in SERVICES.rglob("[!_]*.py"):
        module = importlib.import_module(".".join(path.relative_to(SERVICES.parents[1]).with_suffix("").parts))
        assert not hasattr(module, "waiting") or module.waiting in listed, path
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
        kinds |= {call.args[0].value for call in calls if ast.unparse(call.func) == "InboxLine"}
    assert kinds == INBOX_BUTTONS.keys()
