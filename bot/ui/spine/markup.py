"""Where Discord's Markdown opens and closes, so that long prose can be cut without baring a spoiler."""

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
class Marked:
    """`start` and `end` take in the marks themselves."""

    start: int
    end: int
    opener: str
    closer: str


def marked(text: str) -> list[Marked]:
    """Each pair of marks, outermost first. One that is never closed is only text."""
    found: list[Marked] = []
    opened: dict[str, int] = {}
    for token in _TOKEN.finditer(text):
        start, end = token.span()
        if code := token["fence"] or token["code"]:
            found.append(Marked(start, end, code, code[:3]))
        elif mark := token["mark"]:
            before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
            opens = {"*": not after.isspace(), "_": not before.isalnum()}.get(mark, True)
            closes = {"*": not before.isspace(), "_": not after.isalnum()}.get(mark, True)
            if closes and mark in opened:
                found.append(Marked(opened.pop(mark), end, mark, mark))
            elif opens:
                opened[mark] = start
    return sorted(found, key=lambda each: each.start)


def _break(text: str, limit: int) -> int:
    """The end of a paragraph, a line, a sentence or a word, whichever comes late enough."""
    breaks = (text.rfind(mark, limit // 2, limit) + len(mark) for mark in ("\n\n", "\n", ". ", " "))
    return next((at for at in breaks if at > limit // 2), limit)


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
    start, reopened = 0, ""
    while len(reopened) + len(text) - start > limit:
        cut = start + _break(text[start : start + limit], limit - _ROOM if pairs else limit)
        cut = _clear_of_marks(text, cut, pairs)
        across = [each for each in pairs if each.start < cut < each.end]
        piece = text[start:cut]
        yield reopened + (piece.rstrip() if across else piece) + "".join(each.closer for each in reversed(across))
        start, reopened = cut, "".join(each.opener for each in across)
        # Italics do not open before a space, and code keeps its indent.
        while across and "`" not in reopened and text[start].isspace():
            start += 1
        reopened += "\n" if reopened.endswith("```") else ""
    yield reopened + text[start:]


def _clear_of_marks(text: str, cut: int, pairs: list[Marked]) -> int:
    for pair in reversed([each for each in pairs if each.start < cut < each.end]):
        first, last = pair.start + len(pair.opener), pair.end - len(pair.closer)
        if cut - first < _NEAR and not text[first:cut].strip():
            cut = pair.start
        elif last - cut < _NEAR and not text[cut:last].strip():
            cut = pair.end
    return cut
