"""The chronicle as one HTML file, which loads nothing from anywhere."""

import base64
from collections.abc import Iterable
from pathlib import Path

from bot.services.economy import ledger
from bot.services.history.chronicle import Chronicle
from bot.services.months.reports import Reported
from bot.services.play.posts import Said
from bot.services.spine.shown import Shown
from bot.ui.economy import ledger_files
from bot.ui.spine import files
from bot.ui.spine.cards import card_of
from bot.ui.spine.text import Line, Span, Strong, Struck, When
from bot.ui.table.roll_parts import number

_EDITIONS = {"public": "Public edition", "player": "A player's edition", "gm": "The GM's edition, with every secret"}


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


def _chart(book: ledger.Ledger) -> str:
    return "data:image/png;base64," + base64.b64encode(ledger_files.chart(book.totals)).decode()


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
        "chart": _chart,
        "prose": markdown.render,
        "number": number,
    }
    page = template.render(chronicle=chronicle, edition=_EDITIONS[chronicle.edition], **functions)
    return f"{files.stem(chronicle.name)}-{chronicle.edition}.html", page.encode()
