"""The words that drawing an event can add to those that it stores, such as "Failure" or "rolls".

They are gathered from the strings in the code that its drawing can reach, so no list has to be kept in step with the
cards. That takes in more than is ever drawn, which costs a search only a closer look.
"""

import dis
import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, cached_property
from types import CodeType, FunctionType, ModuleType
from typing import get_args, get_type_hints

from bot.services.spine.view_models import KINDS, ViewModel
from bot.store.models.journal import Stored
from bot.ui.spine.cards import draw
from bot.ui.spine.router import Route
from rules import names


@dataclass(frozen=True)
class Vocabulary:
    text: str
    # Whether it can show a number that it has worked out.
    counts: bool
    # Whether it holds another event, which may be of any kind.
    open_ended: bool

    def has(self, piece: str) -> bool:
        return self.open_ended or piece in self.text or (self.counts and piece.isdecimal())


def _is_ours(thing: object) -> bool:
    module = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    return str(module).partition(".")[0] in ("bot", "rules")


def _used_by(function: FunctionType) -> Iterator[object]:
    codes, used, called = [function.__code__], set[str](), set[str]()
    for code in codes:
        codes += (each for each in code.co_consts if isinstance(each, CodeType))
        used.update(code.co_names)
        called.update(step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
        yield from (each for each in code.co_consts if each is not function.__doc__)
    yield from (
        function.__defaults__,
        function.__kwdefaults__,
        [each.cell_contents for each in function.__closure__ or ()],
    )
    for thing in (function.__globals__.get(name) for name in called):
        if not isinstance(thing, ModuleType):
            yield thing
        elif _is_ours(thing):
            yield from (getattr(thing, name, None) for name in used)


def _held_by(kind: type) -> Iterator[object]:
    if issubclass(kind, ViewModel):
        yield draw.dispatch(kind)
    if is_dataclass(kind):
        yield from get_type_hints(kind).values()
    for base in (each for each in kind.__mro__ if _is_ours(each) and each is not ViewModel):
        yield from (each for name, each in vars(base).items() if name == "__str__" or not name.startswith("__"))


@cache
def _next_to(thing: FunctionType | type) -> list[object]:
    return list(_held_by(thing) if isinstance(thing, type) else _used_by(thing))


def _within(thing: object) -> list[object]:
    # A route leads to a whole service, and a button's words are not searched. `draw` is followed by a field's type.
    if isinstance(thing, Route) or thing is draw:
        return []
    if isinstance(thing, property | cached_property):
        return [thing.fget if isinstance(thing, property) else thing.func]
    if isinstance(thing, Mapping):
        return [*thing, *thing.values()]
    if isinstance(thing, tuple | list | set | frozenset):
        return list(thing)
    if callable(thing) and isinstance(thing := inspect.unwrap(thing), FunctionType | type):
        return _next_to(thing) if _is_ours(thing) else []
    return [type(thing), getattr(thing, "__dict__", None)] if _is_ours(type(thing)) else list(get_args(thing))


@cache
def of(kind_name: str) -> Vocabulary:
    kind = KINDS[kind_name]
    reached: dict[int, object] = {}
    waiting: list[object] = [kind]
    while waiting:
        if (thing := waiting.pop()) is Stored or thing is ViewModel:
            return Vocabulary("", counts=True, open_ended=True)
        if id(thing) not in reached:
            reached[id(thing)] = thing
            waiting += _within(thing)
    text = names.key(" ".join(each for each in reached.values() if isinstance(each, str)))
    types = get_type_hints(kind)
    counts = any(types[each.name] is not str and not each.name.endswith("_id") for each in fields(kind))  # type: ignore[arg-type]
    return Vocabulary(text, counts, open_ended=False)
