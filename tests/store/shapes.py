"""The shape of everything that is exported or journaled, without the names of our classes.

`python -m tests.store.shapes` records the current format's, which is done once, when it is released.
"""

import dataclasses
import json
from pathlib import Path
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

from bot import cogs
from bot.services.history.exports import TABLES, exported
from bot.services.spine.view_models import KINDS
from bot.store import formats
from bot.store.models.journal import Entry
from bot.store.models.settings import Settings

RECORDED = Path(__file__).with_name("released_shapes")


def describe(shape):
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return describe(parts[0])
    if origin is Literal:
        return " | ".join(sorted(map(repr, parts)))
    if dataclasses.is_dataclass(shape):
        hints = get_type_hints(shape)
        return {field.name: describe(hints[field.name]) for field in dataclasses.fields(shape)}
    if parts:
        name = "either" if origin.__name__.startswith("Union") else origin.__name__
        return [name, *map(describe, parts)]
    return getattr(shape, "__name__", repr(shape))


def current():
    cogs.commands()
    tables = {
        name: {column: describe(shape) for column, shape in exported(model).items()}
        for name, model in (TABLES | {"entries": Entry}).items()
    }
    return {
        "format": formats.CURRENT,
        "tables": tables,
        "settings": {name: describe(field.annotation) for name, field in Settings.model_fields.items()},
        "events": {kind: {"version": each.stored_as[1], "fields": describe(each)} for kind, each in KINDS.items()},
    }


if __name__ == "__main__":
    with (RECORDED / f"format_{formats.CURRENT}.json").open("x", encoding="utf-8") as file:
        json.dump(current(), file, sort_keys=True)
