"""Splits an export into compressed files small enough for Discord, and joins them again for an import.

Each part is a gzip file, so joining them in order and decompressing gives the JSON. A part ends in an empty gzip
member, whose name says which part of which export it is.
"""

import gzip
import hashlib
import io
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO

from bot.services.spine.progress import WorkProgress
from rules import names
from rules.errors import Refusal

# Compressed files may unpack to this much, and this many times their size more. Play gives a ratio of about ten.
ALWAYS_UNPACKED = 64 * 2**20
MAX_RATIO = 50
_CHUNK = 2**16
_MEMBER = 2**20
_LEVEL = 4
_LABEL_ROOM = 128
# The export, this part's number, how many there are, and how many bytes come before the label.
_LABEL = re.compile(rb"turnwright-([0-9a-f]{16})-([0-9]{1,6})-of-([0-9]{1,6})-([0-9]{1,12})\0.{10}\Z", re.DOTALL)
_GZIP_HEADER = 10
_MISSING_NAMED = 10


@dataclass(frozen=True)
class ExportFile:
    """An uploaded file: a whole export, or one part of one."""

    name: str
    data: IO[bytes]

    @property
    def size(self) -> int:
        return self.data.seek(0, io.SEEK_END)


def _most_unpacked(packed: int) -> int:
    return ALWAYS_UNPACKED + MAX_RATIO * packed


def split(whole: IO[bytes], limit: int, scratch: Callable[[], IO[bytes]], progress: WorkProgress) -> list[IO[bytes]]:
    """The JSON compressed, in as many files as it takes to keep each within the limit."""
    size = whole.seek(0, io.SEEK_END)
    whole.seek(0)
    parts = [scratch()]
    digest = hashlib.sha256()
    packed = 0
    while chunk := whole.read(min(_MEMBER, limit // 2)):
        progress.report("Compressing the export", whole.tell() // _CHUNK, size // _CHUNK)
        member = gzip.compress(chunk, _LEVEL, mtime=0)
        if whole.tell() > _most_unpacked(packed + len(member)):
            # A campaign that repeats itself this much would be taken for a zip bomb when it came back.
            member = gzip.compress(chunk, 0, mtime=0)
        if parts[-1].tell() + len(member) + _LABEL_ROOM > limit:
            parts.append(scratch())
        packed += parts[-1].write(member)
        digest.update(member)
    if len(parts) == 1:
        return parts
    for number, part in enumerate(parts, 1):
        label = f"turnwright-{digest.hexdigest()[:16]}-{number}-of-{len(parts)}-{part.tell()}"
        gzip.GzipFile(label, "wb", fileobj=part, mtime=0).close()
    return parts


def _label(file: ExportFile) -> tuple[bytes, int, int] | None:
    """Which export a part is of, its number, and how many parts there are.

    None for a whole export, which parts that someone has joined up also are.
    """
    start = file.data.seek(max(0, file.size - _LABEL_ROOM))
    found = _LABEL.search(file.data.read())
    if not found:
        return None
    number, total, stated_length = int(found[2]), int(found[3]), int(found[4])
    length = start + found.start() - _GZIP_HEADER
    if length != stated_length or not 1 <= number <= total:
        return None
    return found[1], number, total


def _refused(why: str) -> Refusal:
    return Refusal(f"{why} Nothing was imported.")


def in_order(files: Sequence[ExportFile]) -> list[ExportFile]:
    """Sort the parts by number. Refuses anything but one whole export, or every part of one, each once."""
    labels = list(map(_label, files))
    if labels == [None]:
        return list(files)
    found: dict[int, ExportFile] = {}
    first, total = None, 0
    for file, label in zip(files, labels, strict=True):
        if label is None:
            raise _refused(
                f"“{file.name}” is not one of the parts of an export, or has been cut short or decompressed. "
                "Give one whole export, or all its .json.gz parts as they came."
            )
        export, number, total = label
        first = first or (export, total)
        if (export, total) != first:
            raise _refused(f"“{file.name}” and “{files[0].name}” are parts of different exports.")
        if number in found:
            raise _refused(f"“{found[number].name}” and “{file.name}” are both part {number} of {total}.")
        found[number] = file
    missing = [str(number) for number in range(1, total + 1) if number not in found]
    if missing:
        named = missing[:_MISSING_NAMED]
        if len(missing) > _MISSING_NAMED:
            named.append(f"{len(missing) - _MISSING_NAMED:,} more")
        which = names.listed(named)
        lack = f"part {which} is" if len(missing) == 1 else f"parts {which} are"
        raise _refused(f"That export is in {total} parts, and {lack} missing. Give them all in one command.")
    return [found[number] for number in sorted(found)]


def unpacked(files: Sequence[ExportFile]) -> Iterator[bytes]:
    """The JSON, in small pieces. A zip bomb is refused as soon as what has been read of it shows it to be one."""
    packed = size = 0
    for file in files:
        file.data.seek(0)
        is_packed = file.data.read(2) == b"\x1f\x8b"
        file.data.seek(0)
        source = gzip.GzipFile(fileobj=file.data, mode="rb") if is_packed else file.data
        try:
            while chunk := source.read(_CHUNK):
                size += len(chunk)
                # The reader runs ahead of the exporter's count by one member at most.
                if size > _most_unpacked(packed + file.data.tell()) + _MEMBER:
                    raise _refused(
                        f"“{file.name}” unpacks to more than the limit of {MAX_RATIO} times its size. "
                        "If it is an export, decompress it and import that."
                    )
                yield chunk
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise _refused(f"“{file.name}” is damaged: it cannot be decompressed.") from None
        packed += file.size
