"""The chronicle as one HTML file, which loads nothing from anywhere."""

import base64
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from bot.services.history.chronicle import Chronicle
from bot.services.months.reports import Reported
from bot.services.play.posts import Said
from bot.services.spine.shown import Shown
from bot.ui.economy import ledger_files
from bot.ui.places import pictures
from bot.ui.spine import files, markup
from bot.ui.spine.cards import card_of
from bot.ui.spine.text import Line, Span, Strong, Struck, When
from bot.ui.table.roll_parts import number

_EDITIONS = {"public": "Public edition", "player": "A player's edition", "gm": "The GM's edition, with every secret"}
# Stand-ins for a spoiler's marks while Markdown is rendered. The bars keep emphasis beside them working.
_HIDE, _SHOW = "|\ue000|", "|\ue001|"
_HTML_PARTS = re.compile(rf"(<[^>]*>|{re.escape(_HIDE)}|{re.escape(_SHOW)})")


def _prose(text: str, render: Callable[[str], str]) -> str:
    """A spoiler may cross paragraphs and emphasis, so each run of text in it is covered by itself."""
    for pair in reversed([each for each in markup.marked(text) if each.opener == markup.SPOILER]):
        text = f"{text[: pair.start]}{_HIDE}{text[pair.start + 2 : pair.end - 2]}{_SHOW}{text[pair.end :]}"
    html, hidden = [], False
    for part in _HTML_PARTS.split(render(text)):
        if part in (_HIDE, _SHOW):
            hidden = part == _HIDE
        elif hidden and part.strip() and not part.startswith("<"):
            html.append(f'<span class="spoiler" tabindex="0">{part}</span>')
        else:
            html.append(part)
    return "".join(html)


def _span(span: Span) -> tuple[str, str]:
    """Its tag, and its text."""
    if isinstance(span, Strong | Struck):
        return "strong" if isinstance(span, Strong) else "s", span.text
    if isinstance(span, When):
        return "", "" if span.relative else f"{span.moment:%d %B %Y, %H:%M} UTC"
    return "", span if isinstance(span, str) else ""


def _lines(things: Iterable[Shown]) -> list[Line]:
    return card_of(things).lines


def _kind(events: Iterable[Shown]) -> str:
    return next(
        ({Said: "post", Reported: "report"}[type(each)] for each in events if isinstance(each, Said | Reported)), ""
    )


def _inline(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def render(chronicle: Chronicle) -> tuple[str, bytes]:
    """Slow, and imports Jinja and Matplotlib, so call it off the event loop."""
    from jinja2 import Environment, StrictUndefined
    from markdown_it import MarkdownIt

    # With raw HTML off, tags in people's prose stay text. Pictures are off so that the file fetches nothing.
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
    functions = {
        "lines": _lines,
        "span": _span,
        "kind": _kind,
        "chart": lambda book: _inline(ledger_files.chart(book.totals)),
        "picture": lambda atlas: _inline(pictures.png(atlas)),
        "described": pictures.described,
        "prose": lambda text: _prose(text, markdown.render),
        "number": number,
    }
    page = template.render(chronicle=chronicle, edition=_EDITIONS[chronicle.edition], **functions)
    return f"{files.stem(chronicle.name)}-{chronicle.edition}.html", page.encode()
