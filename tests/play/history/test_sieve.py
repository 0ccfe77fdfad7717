"""The quick first step of a search must pass every entry that would match, and little else."""

import json
import random
from collections import abc
from dataclasses import asdict, fields, is_dataclass
from datetime import UTC, datetime
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import pytest

from bot.services.history import searching
from bot.services.play.posts import Said
from bot.services.spine.view_models import KINDS, Remark
from bot.store.models.base import adapter
from bot.store.models.journal import Stored
from bot.ui.history.sieve import Sieve
from bot.ui.spine.cards import card_of
from rules import names
from rules.errors import Refusal
from rules.notation.throws import Throw
from tests.play.scenery import realm

TEXTS = ["", "Qz", "Éowyn’s", "Straße 1,200", "𝐁𝐨𝐛", "ИВАН 龍門", 'a "b"\\\nc', "🐉"]


def any_value(shape, chance):
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Literal:
        return chance.choice(parts)
    if origin in (Union, UnionType, Annotated):
        return any_value(parts[0] if origin is Annotated else chance.choice(parts), chance)
    if origin is tuple and ... not in parts:
        return tuple(any_value(each, chance) for each in parts)
    if origin in (dict, abc.Mapping):
        return dict(any_value(tuple[tuple[parts], ...], chance))
    if origin:
        return tuple(any_value(parts[0], chance) for _ in range(chance.randrange(3)))
    if shape is Stored:
        return Remark(chance.choice(TEXTS)).store()
    if is_dataclass(shape):
        # These pieces are joined with nothing between, and are only ever signs.
        hints = get_type_hints(shape) | ({"working": tuple[Literal[" + "], ...]} if shape is Throw else {})
        return shape(**{each.name: any_value(hints[each.name], chance) for each in fields(shape)})
    simple = {
        str: TEXTS,
        int: [0, 1, 2, 7, 95, 1200],
        bool: [True, False],
        NoneType: [None],
        Fraction: [Fraction(1, 3)],
        datetime: [datetime(2026, 1, 1, tzinfo=UTC)],
    }
    return chance.choice(list(shape) if issubclass(shape, Enum) else simple[shape])


def stored(event):
    return adapter(Stored).dump_json(event.store()).decode()


async def test_every_word_that_any_kind_of_event_draws_gets_through(table):
    chance = random.Random(1)
    for name, kind in KINDS.items():
        drawn = 0
        for _ in range(40):
            try:
                event = any_value(kind, chance)
                lines = card_of([event]).lines
            except (ArithmeticError, LookupError, ValueError, AssertionError, Refusal):
                # Values that no play could give.
                continue
            drawn += 1
            for word in names.key(" ".join(line.plain for line in lines)).split():
                assert Sieve([word.replace(",", "")])([stored(event)]), (word, event)
        assert drawn, name


@pytest.mark.parametrize("written", [stored, lambda event: json.dumps(asdict(event.store()))])
@pytest.mark.parametrize(
    ("search", "passes"),
    [("ÉOWYN'S strasse", True), ("bob иван", True), ("1200", True), ("wyvern", False), ("1300", False), ("🐉", False)],
)
async def test_a_post_gets_through_only_with_the_words(table, written, search, passes):
    post = Said(1, "𝐁𝐨𝐛", "Éowyn’s\nStraße, ИВАН: 1,200")
    assert Sieve(names.key(search).split())([written(post)]) == passes


async def test_a_name_is_found_beyond_as_much_as_one_press_could_draw(table, monkeypatch):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(99)
    await bob("roll", what="WS", note="for Gríma")
    for day in range(20):
        await bob("say", text=f"Day {day}. " + "The road is long. " * 100)
    monkeypatch.setattr(searching, "REACH", 200_000)
    assert "Failure" in await bob("log", search="GRÍMA")
    assert "for Gríma" in await bob("log", search="bob failure")
    # Every post has this in its JSON, so each has to be drawn.
    assert "Next looks further" in await bob("log", search="portrait")
