"""A JSON document of any length, read in bounded memory. Its long lists are handed over an item at a time."""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import ijson

# These bound one item of a long list, and all that is outside those lists. Marks are keys, values and brackets.
MAX_ITEM_BYTES = 32 * 2**20
MAX_ITEM_MARKS = 1_000_000
MAX_DEPTH = 50
# The longest text, with every character written as two escapes, is a third of this.
MAX_TEXT_BYTES = 2 * 2**20

Chunks = Callable[[], Iterable[bytes]]
"""Gives the file from its start, each time that it is called."""
Path = tuple[str, ...]

_OPENS: dict[str, Callable[[], Any]] = {"start_map": dict, "start_array": list}
# JSON can spell the first half of a character alone. No database will store that, and the parser would change it.
_HALF = re.compile(rb"\\u[dD][89abAB]..(?!\\u[dD][c-fC-F]).{4}", re.DOTALL)


class Malformed(Exception):
    """It is not JSON. `place` is the line and column, if those are known."""

    def __init__(self, place: tuple[int, int] | None = None) -> None:
        super().__init__()
        self.place = place


class TooLarge(Exception):
    """Its text says which limit was passed."""


class NotWhole(Exception):
    """Its text is a number that has a fraction, or that is too long to have come through as one unharmed."""


def _in_utf_8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    chunks = iter(chunks)
    first = next(chunks, b"")
    for text in codecs.iterdecode(chain([first], chunks), json.detect_encoding(first)):
        yield text.encode()


def _whole_characters(chunks: Iterable[bytes]) -> Iterator[bytes]:
    tail = b""
    for chunk in chain(chunks, [b"    "]):
        escapes = (tail + chunk).replace(b"\\\\", b"__")
        if _HALF.search(escapes):
            raise Malformed
        tail = escapes[-9:]
        yield chunk


def _place_of_fault(chunks: Chunks, good: int) -> tuple[int, int]:
    """The parser does not say, so it is run again, and given a byte at a time once it is past the good chunks."""
    events = ijson.sendable_list()
    parser, line, column = ijson.basic_parse_coro(events, use_float=True), 1, 1
    with suppress(ijson.JSONError, UnicodeError):
        for number, chunk in enumerate(_in_utf_8(chunks())):
            for piece in [chunk] if number < good else (chunk[at : at + 1] for at in range(len(chunk))):
                parser.send(piece)
                events.clear()
                before, newline, rest = piece.rpartition(b"\n")
                line += before.count(b"\n") + len(newline)
                # The later bytes of a character take no column.
                column = (1 if newline else column) + len(rest.translate(None, bytes(range(0x80, 0xC0))))
    with suppress(ijson.JSONError):
        parser.close()
    return line, column


def _whole(number: float) -> int:
    if not number.is_integer() or abs(number) > 2**53:
        raise NotWhole(repr(number))
    return int(number)


class _Reader:
    def __init__(
        self, chunks: Chunks, is_long: Callable[[Path], bool], keep: Callable[[Iterable[Any]], object]
    ) -> None:
        self._is_long, self._keep = is_long, keep
        self._bytes = self._marks = 0
        self._ended = False
        self._events = chain.from_iterable(self._parse(chunks))

    def _parse(self, chunks: Chunks) -> Iterator[list[tuple[str, Any]]]:
        events = ijson.sendable_list()
        # Without `use_float`, a number of thousands of digits is a fault inside the parser.
        parser = ijson.basic_parse_coro(events, use_float=True)
        good = unfinished = 0
        try:
            for chunk in _whole_characters(_in_utf_8(chunks())):
                parser.send(chunk)
                good += 1
                if not (self._ended and chunk.isspace()):
                    unfinished = 0 if events else unfinished + len(chunk)
                    self._spend(len(chunk), len(events), unfinished)
                yield events
                events.clear()
            parser.close()
        except ijson.JSONError:
            raise Malformed(_place_of_fault(chunks, good)) from None
        except UnicodeError:
            raise Malformed from None
        finally:
            with suppress(ijson.JSONError, UnicodeError):
                parser.close()

    def _spend(self, size: int, marks: int, unfinished: int) -> None:
        self._bytes, self._marks = self._bytes + size, self._marks + marks
        if unfinished > MAX_TEXT_BYTES:
            raise TooLarge(f"one value is longer than the limit of {MAX_TEXT_BYTES // 2**20} MB")
        if self._bytes > MAX_ITEM_BYTES:
            raise TooLarge(f"one row or entry is longer than the limit of {MAX_ITEM_BYTES // 2**20} MB")
        if self._marks > MAX_ITEM_MARKS:
            raise TooLarge(f"one row or entry holds too many values, and the limit is {MAX_ITEM_MARKS:,}")

    def document(self) -> dict[str, Any]:
        if next(self._events)[0] != "start_map":
            raise Malformed
        document = self._outline(())
        self._ended = True
        # The parser refuses anything that follows, but only once it is given it.
        next(self._events, None)
        return document

    def _outline(self, path: Path) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for event, key in self._events:
            if event == "end_map":
                break
            event, value = next(self._events)
            if event == "start_array" and self._is_long((*path, key)):
                spent = self._bytes, self._marks
                found[key] = self._keep(self._items())
                self._bytes, self._marks = spent
            elif event == "start_map" and not path:
                found[key] = self._outline((key,))
            else:
                found[key] = self._value(event, value)
        return found

    def _items(self) -> Iterator[dict[str, Any]]:
        for event, value in self._events:
            if event == "end_array":
                return
            self._bytes = self._marks = 0
            yield self._value(event, value)

    def _value(self, event: str, value: Any) -> Any:
        """A loop, since nearly all of the time goes here and a call for each value would double it."""
        if event not in _OPENS:
            return _whole(value) if type(value) is float else value
        inside, key = _OPENS[event](), ""
        around: list[Any] = []
        for event, value in self._events:
            if event == "map_key":
                key = value
                continue
            if event in ("end_map", "end_array"):
                if not around:
                    break
                inside = around.pop()
                continue
            opens = event in _OPENS
            made = _OPENS[event]() if opens else _whole(value) if type(value) is float else value
            if type(inside) is dict:
                inside[key] = made
            else:
                inside.append(made)
            if opens:
                around.append(inside)
                inside = made
                if len(around) > MAX_DEPTH:
                    raise TooLarge(f"its values are nested deeper than the limit of {MAX_DEPTH}")
        return inside


def read(chunks: Chunks, is_long: Callable[[Path], bool], keep: Callable[[Iterable[Any]], object]) -> dict[str, Any]:
    """The document, which must be an object and have only whole numbers.

    A list at one of its first two levels whose path `is_long` is given to `keep`, and what that returns stands for it.
    """
    return _Reader(chunks, is_long, keep).document()
