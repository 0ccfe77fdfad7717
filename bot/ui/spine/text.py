"""A line of a card. Plain strings are always escaped, so people's text stays text unless it is marked as prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from bot.ui.spine import commands
from bot.ui.spine.markup import SPOILER, pieces, prose_pieces


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Struck:
    text: str


@dataclass(frozen=True)
class Mention:
    """Shows a name. Whether it pings is decided when the message is sent."""

    id: int
    sigil: Literal["@", "@&", "#"] = "@"


@dataclass(frozen=True)
class When:
    """Shown in each reader's own time zone: in full, or as `3 days ago`."""

    moment: datetime
    relative: bool = False


Span = str | Strong | Struck | Mention | When
Style = Literal["title", "strong", "body", "small", "prose"]

_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//)")
_LINE_START = re.compile(r"^(\s*)(?:([#>+-])|([0-9]+)([.)])(?=\s))", re.MULTILINE)
# Long lines are cut to about this, so that pages fill evenly.
_LONGEST = 1500
# With its escapes and marks, a line must still fit a page, which is counted in UTF-16 units and in bytes.
_MOST_UNITS, _MOST_BYTES = 3400, 8000


def escape(text: str) -> str:
    marked = _MARKUP.sub(r"\\\g<0>", text)
    return _LINE_START.sub(lambda match: f"{match[1]}{match[3] or ''}\\{match[2] or match[4]}", marked)


def _wrapped(mark: str, text: str) -> str:
    return "\n".join(f"{mark}{line.strip()}{mark}" if line.strip() else "" for line in text.split("\n"))


def _markdown(span: Span) -> str:
    match span:
        case Strong(text):
            return _wrapped("**", escape(text))
        case Struck(text):
            return _wrapped("~~", escape(text))
        case Mention(snowflake, sigil):
            return f"<{sigil}{snowflake}>"
        case When(moment, relative):
            return f"<t:{int(moment.timestamp())}:{'R' if relative else 'f'}>"
    return escape(span)


@dataclass(frozen=True)
class Line:
    spans: tuple[Span, ...]
    style: Style = "body"
    struck: bool = False
    spoiler: bool = False
    # Our own advice, in which a command's name can be tapped.
    advises: bool = False

    @property
    def plain(self) -> str:
        return "".join(span if isinstance(span, str) else getattr(span, "text", "") for span in self.spans)

    @property
    def _veiled(self) -> bool:
        """Prose that is struck or shortened loses its own marks, so a spoiler in it covers the whole."""
        return self.spoiler or (self.style == "prose" and SPOILER in self.plain)

    def brief(self, length: int, ending: str = "") -> "Line":
        """The start of its first line, as plain text."""
        start = replace(self, spans=(self.plain[:length].split("\n")[0],))
        text = start.plain.replace(SPOILER, "") if self.style == "prose" else start.plain
        return Line((text + ending,), struck=self.struck, spoiler=start._veiled)

    def around(self, index: int) -> "Line":
        """A few words on each side of that one, as plain text."""
        words = self.plain.split()
        text = " ".join([*(each[-12:] for each in words[max(0, index - 3) : index]), *words[index : index + 6]])[:80]
        text = text.replace(SPOILER, "") if self.style == "prose" else text
        return Line((f"…{text}…",), struck=self.struck, spoiler=self._veiled)

    def markdown(self) -> str:
        if self.style == "prose" and not self.struck:
            return self.plain
        plain_only = self.struck or self.style in ("title", "strong")
        spans = (getattr(span, "text", span) if plain_only else span for span in self.spans)
        text = "".join(map(_markdown, spans))
        if self.advises:
            text = commands.mentioned(text)
        if self.struck or self.style == "strong":
            text = _wrapped("~~" if self.struck else "**", text)
        if self._veiled:
            text = _wrapped(SPOILER, text)
        prefix = {"title": "### ", "small": "-# "}.get(self.style, "")
        return "\n".join(prefix + line if line else "" for line in text.split("\n"))

    def split(self) -> Iterator["Line"]:
        """The same text as lines that each fit a page."""
        if self._fits():
            yield self
        elif self.style != "prose":
            yield from self._split_spans()
        elif self.struck:
            yield from replace(self, style="body", spoiler=self._veiled).split()
        else:
            yield from (replace(self, spans=(piece,)) for piece in prose_pieces(self.plain, _LONGEST))

    def _split_spans(self) -> Iterator["Line"]:
        batch: tuple[Span, ...] = ()
        for piece in (piece for span in self.spans for piece in self._cut(span, _LONGEST)):
            if batch and not replace(self, spans=(*batch, piece))._fits():
                yield replace(self, spans=batch)
                batch = ()
            batch += (piece,)
        yield replace(self, spans=batch)

    def _fits(self) -> bool:
        if len(self.plain) > _LONGEST:
            return False
        text = self.markdown()
        return len(text.encode("utf-16-le")) // 2 <= _MOST_UNITS and len(text.encode()) <= _MOST_BYTES

    def _cut(self, span: Span, limit: int) -> Iterator[Span]:
        if isinstance(span, Mention | When) or replace(self, spans=(span,))._fits():
            yield span
            return
        for text in pieces(span if isinstance(span, str) else span.text, limit):
            yield from self._cut(text if isinstance(span, str) else replace(span, text=text), limit // 2)


def bar(done: int, total: int) -> str:
    """`▰▰▰▱▱▱▱ 3/7`. Only an empty bar shows no mark, and only a full one shows no gap."""
    width = min(total, 10)
    filled = width if done >= total else min(width - 1, -(-done * width // total))
    return f"{'▰' * filled}{'▱' * (width - filled)} {done:,}/{total:,}"
