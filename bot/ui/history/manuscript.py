"""Keeps the chronicle's HTML in a temporary file, and splits it into parts that are small enough to upload."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

from bot.services.history.chronicle import Chapter, Passage

# Pieces that follow one another are noted as one run, up to this share of a part.
_RUNS_IN_A_PART = 200
# The most that the tags of a heading and its link take, and that one character of it does once it is escaped.
_TAGS, _CHARACTER = 200, 5


@dataclass
class Extract:
    """The stretch of one passage that falls in one part."""

    passage: Passage
    continued: bool
    # Where each run starts and ends, one after the other.
    runs: "array[int]" = field(default_factory=lambda: array("q"))


Part = dict[Chapter, list[Extract]]


def _heading(title: str) -> int:
    """The most bytes that a heading with this title can take."""
    return _TAGS + 2 * _CHARACTER * len(title)


class Manuscript:
    """Text that is added to its passages in any order, and read back passage by passage."""

    def __init__(self, file: IO[bytes], room: int) -> None:
        """`room` is the bytes that one part may take."""
        self._file, self._room = file, room
        self._size = 0
        self._chapters: dict[Chapter, dict[Passage, array[int]]] = {}

    def add(self, passage: Passage, text: str) -> None:
        passages = self._chapters.setdefault(passage.chapter, {})
        if passage not in passages:
            passages[passage] = array("q")
        runs = passages[passage]
        start = self._size
        self._size += self._file.write(text.encode())
        if runs and runs[-1] == start and self._size - runs[-2] <= self._room // _RUNS_IN_A_PART:
            runs[-1] = self._size
        else:
            runs.extend((start, self._size))

    def move_to_end(self, chapter: Chapter) -> None:
        if chapter in self._chapters:
            self._chapters[chapter] = self._chapters.pop(chapter)

    def parts(self) -> list[Part]:
        """Split the text into parts that fit the room. No piece is cut, so one that is larger has a part to itself."""
        parts: list[Part] = []
        left = 0
        for chapter, passages in self._chapters.items():
            for passage, runs in passages.items():
                extract = None
                headings = _heading(chapter.title) + _heading(passage.title)
                for index in range(0, len(runs), 2):
                    size = runs[index + 1] - runs[index]
                    if size + headings > left:
                        parts.append({})
                        extract = None
                        left = self._room
                    if extract is None:
                        left -= _heading(passage.title) if chapter in parts[-1] else headings
                        extract = Extract(passage, continued=index > 0)
                        parts[-1].setdefault(chapter, []).append(extract)
                    extract.runs += runs[index : index + 2]
                    left -= size
        return parts

    def read(self, extract: Extract) -> Iterator[str]:
        for start, end in zip(extract.runs[::2], extract.runs[1::2], strict=True):
            self._file.seek(start)
            yield self._file.read(end - start).decode()
