"""Splits long text into pieces, and keeps Markdown marks paired so that a cut never reveals a spoiler."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

SPOILER = "||"
_TOKEN = re.compile(
    r"\\.|https?://[^\s|*~]+|(?P<fence>```(?:[\w+-]{1,20}\n)?).+?```|(?P<code>``?)[^`]+(?P=code)"
    r"|(?P<mark>\|\||~~|\*\*|__|[*_])",
    re.DOTALL,
)
# A cut that is this near a mark is moved past it, so that no piece holds an empty pair.
_NEAR = 10
# What a piece may grow by, with its marks and a moved cut.
_ROOM = 120


@dataclass(frozen=True)
class MarkedSpan:
    """A stretch of text between a pair of Markdown marks. `start` and `end` include the marks."""

    start: int
    end: int
    opener: str
    closer: str


def marked(text: str) -> list[MarkedSpan]:
    """Each pair of marks, outermost first. One that is never closed is only text."""
    found: list[MarkedSpan] = []
    opened: dict[str, int] = {}
    for token in _TOKEN.finditer(text):
        start, end = token.span()
        if code := token["fence"] or token["code"]:
            found.append(MarkedSpan(start, end, code, code[:3]))
        elif mark := token["mark"]:
            before = text[start - 1 : start] or " "
            after = text[end : end + 1] or " "
            if mark == "*":
                opens = not after.isspace()
                closes = not before.isspace()
            elif mark == "_":
                opens = not before.isalnum()
                closes = not after.isalnum()
            else:
                opens = closes = True
            if closes and mark in opened:
                found.append(MarkedSpan(opened.pop(mark), end, mark, mark))
            elif opens:
                opened[mark] = start
    return sorted(found, key=lambda each: each.start)


def _break(text: str, limit: int) -> int:
    """Where to cut: at the end of a paragraph, a line, a sentence or a word, whichever comes late enough."""
    for mark in ("\n\n", "\n", ". ", " "):
        cut = text.rfind(mark, limit // 2, limit) + len(mark)
        if cut > limit // 2:
            return cut
    return limit


def pieces(text: str, limit: int) -> Iterator[str]:
    """Cut plain text."""
    while len(text) > limit:
        cut = _break(text, limit)
        yield text[:cut]
        text = text[cut:]
    yield text


def prose_pieces(text: str, limit: int) -> Iterator[str]:
    """Cut Markdown, closing whatever is open at each cut and opening it again after."""
    pairs = marked(text)
    start = 0
    reopened = ""
    while len(reopened) + len(text) - start > limit:
        cut = start + _break(text[start : start + limit], limit - _ROOM if pairs else limit)
        cut = _clear_of_marks(text, cut, pairs)
        across = [each for each in pairs if each.start < cut < each.end]
        piece = text[start:cut]
        if across:
            piece = piece.rstrip()
        closers = "".join(each.closer for each in reversed(across))
        yield reopened + piece + closers
        start = cut
        reopened = "".join(each.opener for each in across)
        # Italics do not open before a space, and code keeps its indent.
        while across and "`" not in reopened and text[start].isspace():
            start += 1
        if reopened.endswith("```"):
            reopened += "\n"
    yield reopened + text[start:]


def _clear_of_marks(text: str, cut: int, pairs: list[MarkedSpan]) -> int:
    """Move a cut outside any pair of marks that it would leave empty."""
    for pair in reversed([each for each in pairs if each.start < cut < each.end]):
        first = pair.start + len(pair.opener)
        last = pair.end - len(pair.closer)
        if cut - first < _NEAR and not text[first:cut].strip():
            cut = pair.start
        elif last - cut < _NEAR and not text[cut:last].strip():
            cut = pair.end
    return cut
