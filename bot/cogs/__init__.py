"""Slash commands. Each reads its options, calls one service and replies. A docstring is what Discord shows."""

import importlib
import pkgutil
from types import ModuleType
from typing import Any

from discord import app_commands

from bot import ui

TopLevel = app_commands.Command[Any, ..., Any] | app_commands.Group
# These register nothing, and their libraries take 40 MiB, so they wait until a map is drawn.
_ON_DEMAND = {f"bot.ui.places.{name}" for name in ("map_labels", "map_layout", "map_picture")}


def _import_all(name: str, path: list[str]) -> list[ModuleType]:
    """Import every module under a package, except those that are loaded on demand."""
    found = pkgutil.walk_packages(path, f"{name}.")
    return [importlib.import_module(each.name) for each in found if each.name not in _ON_DEMAND]


def commands() -> list[TopLevel]:
    """Every command in this package. Importing the ui registers its cards and routes, so a new file needs no list."""
    _import_all(ui.__name__, list(ui.__path__))
    found: dict[str, TopLevel] = {}
    for module in _import_all(__name__, list(__path__)):
        for each in vars(module).values():
            if isinstance(each, app_commands.Command | app_commands.Group) and not each.parent:
                found[each.name] = each
    return [found[name] for name in sorted(found)]


def menus() -> list[app_commands.ContextMenu]:
    """The commands on a message's menu."""
    modules = _import_all(__name__, list(__path__))
    return [each for module in modules for each in vars(module).values() if isinstance(each, app_commands.ContextMenu)]
