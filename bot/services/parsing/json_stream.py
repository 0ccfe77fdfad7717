"""Reads a JSON document of any length in bounded memory, by handing over its long lists an item at a time."""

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

# In UTF-8, these go on with a character that an earlier byte began.
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
# JSON can spell the first half of a character alone. No database will store that, and the parser would change it.
_HALF = re.compile(rb"\\u[dD][89abAB]..(?!\\u[dD][c-fC-F]).{4}", re.DOTALL)


class Malformed(Exception):
    """The file is not JSON. `place` is the line and column, if those are known."""

    def __init__(self, place: tuple[int, int] | None = None) -> None:
        super().__init__()
        self.place = place


class TooLarge(Exception):
    """The file passes one of the limits, and the message says which."""


class NotAnInteger(Exception):
    """A number has a fraction, or is a float too large to be exact. The message is that number."""


def _in_utf_8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    chunks = iter(chunks)
    first = next(chunks, b"")
    for text in codecs.iterdecode(chain([first], chunks), json.detect_encoding(first)):
        yield text.encode()


def _whole_characters(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same chunks, refused if they spell half a character."""
    # An escape may be split between chunks, or be the last thing in the file.
    tail = b""
    for chunk in chain(chunks, [b"    "]):
        # An escaped backslash begins no escape.
        escapes = (tail + chunk).replace(b"\\\\", b"__")
        if _HALF.search(escapes):
            raise Malformed
        tail = escapes[-9:]
        yield chunk


def _pieces(chunks: Iterable[bytes], good: int) -> Iterator[bytes]:
    """This many chunks whole, and the rest a byte at a time."""
    for number, chunk in enumerate(chunks):
        if number < good:
            yield chunk
        else:
            yield from (chunk[at : at + 1] for at in range(len(chunk)))


def _place_of_fault(chunks: Chunks, good: int) -> tuple[int, int]:
    """The line and column where the JSON goes wrong. The parser does not say, so it is run again until it stops."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    line = column = 1
    with suppress(ijson.JSONError, UnicodeError):
        for piece in _pieces(_in_utf_8(chunks()), good):
            parser.send(piece)
            events.clear()
            if b"\n" in piece:
                line += piece.count(b"\n")
                column = 1
            last_line = piece.rpartition(b"\n")[2]
            column += len(last_line.translate(None, _CONTINUATION_BYTES))
    with suppress(ijson.JSONError):
        parser.close()
    return line, column


def _whole(number: float) -> int:
    if not number.is_integer() or abs(number) > 2**53:
        raise NotAnInteger(repr(number))
    return int(number)


class _Reader:
    """Takes ijson's events through the top two levels of a document, and holds them to the limits."""

    def __init__(
        self, chunks: Chunks, is_long: Callable[[Path], bool], keep: Callable[[Iterable[Any]], object]
    ) -> None:
        self._is_long, self._keep = is_long, keep
        # What the present item has taken of its limits or, between long lists, the rest of the document.
        self._bytes = self._marks = 0
        self._ended = False
        self._events = chain.from_iterable(self._parse(chunks))

    def _parse(self, chunks: Chunks) -> Iterator[list[tuple[str, Any]]]:
        """The parser's events, a chunk's at a time."""
        events = ijson.sendable_list()
        # Without `use_float`, a number of thousands of digits is a fault inside the parser.
        parser = ijson.basic_parse_coro(events, use_float=True)
        # The chunks that have been parsed, and the bytes since the last to give an event.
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
        self._bytes += size
        self._marks += marks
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
        """The object that has just begun, with its long lists handed to `keep`."""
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
        """The whole of the value that begins with this event."""
        builder = ijson.ObjectBuilder()
        depth = 0
        while True:
            if event in ("start_map", "start_array"):
                if depth > MAX_DEPTH:
                    raise TooLarge(f"its values are nested deeper than the limit of {MAX_DEPTH}")
                depth += 1
            elif event in ("end_map", "end_array"):
                depth -= 1
            elif isinstance(value, float):
                value = _whole(value)
            builder.event(event, value)
            if depth == 0:
                return builder.value
            event, value = next(self._events)


def read(chunks: Chunks, is_long: Callable[[Path], bool], keep: Callable[[Iterable[Any]], object]) -> dict[str, Any]:
    """Read the document, which must be an object and have only whole numbers.

    A list at one of its first two levels whose path `is_long` is given to `keep`, and what that returns stands for it.
    """
    return _Reader(chunks, is_long, keep).document()
