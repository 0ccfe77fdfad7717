"""A line of a card. Plain strings are always escaped, so people's text stays text unless it is marked as prose."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from bot.ui.spine import command_mentions
from bot.ui.spine.markup import SPOILER, pieces, prose_pieces


@dataclass(frozen=True)
class Strong:
    """Bold text within a line."""

    text: str


@dataclass(frozen=True)
class Struck:
    """Struck-through text within a line."""

    text: str


@dataclass(frozen=True)
class Mention:
    """A mention of a user, a role or a channel. Whether it pings is decided when the message is sent."""

    id: int
    sigil: Literal["@", "@&", "#"] = "@"


@dataclass(frozen=True)
class When:
    """A time that Discord shows in each reader's own time zone: in full, or as `3 days ago`."""

    moment: datetime
    relative: bool = False


Span = str | Strong | Struck | Mention | When
Style = Literal["title", "strong", "body", "small", "prose"]

_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//)")
_LINE_START = re.compile(r"^(\s*)(?:([#>+-])|([0-9]+)([.)])(?=\s))", re.MULTILINE)
# Long lines are cut to about this, so that pages fill evenly.
_LONGEST = 1500
# With its escapes and marks, a line must still fit a page, which is counted in UTF-16 units and in bytes.
_MOST_UNITS = 3400
_MOST_BYTES = 8000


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
    """One line of a card: its spans of text and its style, which it can write as Discord's Markdown."""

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
    def _is_spoiler(self) -> bool:
        """Whether to hide the whole line. Struck or shortened prose loses its marks, so any spoiler covers it all."""
        return self.spoiler or (self.style == "prose" and SPOILER in self.plain)

    def brief(self, length: int, ending: str = "") -> "Line":
        """The start of its first line, as plain text."""
        start = replace(self, spans=(self.plain[:length].split("\n")[0],))
        text = start.plain.replace(SPOILER, "") if self.style == "prose" else start.plain
        return Line((text + ending,), struck=self.struck, spoiler=start._is_spoiler)

    def around(self, index: int) -> "Line":
        """A few words on each side of the word at this index, as plain text."""
        words = self.plain.split()
        before = [word[-12:] for word in words[max(0, index - 3) : index]]
        after = words[index : index + 6]
        text = " ".join(before + after)[:80]
        if self.style == "prose":
            text = text.replace(SPOILER, "")
        return Line((f"…{text}…",), struck=self.struck, spoiler=self._is_spoiler)

    def markdown(self) -> str:
        if self.style == "prose" and not self.struck:
            return self.plain
        plain_only = self.struck or self.style in ("title", "strong")
        spans = (getattr(span, "text", span) if plain_only else span for span in self.spans)
        text = "".join(map(_markdown, spans))
        if self.advises:
            text = command_mentions.mentioned(text)
        if self.struck:
            text = _wrapped("~~", text)
        elif self.style == "strong":
            text = _wrapped("**", text)
        if self._is_spoiler:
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
            yield from replace(self, style="body", spoiler=self._is_spoiler).split()
        else:
            yield from (replace(self, spans=(piece,)) for piece in prose_pieces(self.plain, _LONGEST))

    def _split_spans(self) -> Iterator["Line"]:
        batch: tuple[Span, ...] = ()
        for span in self.spans:
            for piece in self._cut(span, _LONGEST):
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
        elif isinstance(span, str):
            for text in pieces(span, limit):
                yield from self._cut(text, limit // 2)
        else:
            for text in pieces(span.text, limit):
                yield from self._cut(replace(span, text=text), limit // 2)


def bar(done: int, total: int) -> str:
    """A progress bar such as `▰▰▰▱▱▱▱ 3/7`. Only an empty bar shows no mark, and only a full one shows no gap."""
    width = min(total, 10)
    if done >= total:
        filled = width
    else:
        rounded_up = (done * width + total - 1) // total
        filled = min(width - 1, rounded_up)
    return f"{'▰' * filled}{'▱' * (width - filled)} {done:,}/{total:,}"


def spaced(mentions: Iterable[Mention]) -> list[Span]:
    """The mentions, each after a space."""
    return [span for mention in mentions for span in (" ", mention)]
