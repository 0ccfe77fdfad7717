"""Renders the chronicle as a self-contained HTML file, or as several if one would be too large to send."""

import asyncio
import base64
import re
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from bot.services.economy.ledger import TurnTotal
from bot.services.history import chronicle
from bot.services.history.chronicle import Chapter, Chronicle, Edition, Passage
from bot.services.history.log import Record
from bot.services.jobs import Job
from bot.services.months.reports import ReportView
from bot.services.play.posts import CharacterPost
from bot.services.spine.reply import Outcome
from bot.services.spine.view_models import ViewModel
from bot.services.spine.visit import Visit
from bot.ui.economy import chart
from bot.ui.history.manuscript import Manuscript
from bot.ui.places import pictures
from bot.ui.spine import files, interactions, markup
from bot.ui.spine.cards import Attachment, Card, card_of
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.replies import Answer
from bot.ui.spine.text import Line, Span, Strong, Struck, When
from bot.ui.table.roll_parts import number

if TYPE_CHECKING:
    from jinja2 import Template
    from markdown_it import MarkdownIt

# More than a page takes with nothing in it.
_FRAME = 5000
_KINDS = {CharacterPost: "post", ReportView: "report"}
_EDITIONS = {"public": "Public edition", "player": "A player's edition", "gm": "The GM's edition, with every secret"}
# Stand-ins for a spoiler's marks while Markdown is rendered. The bars keep emphasis beside them working.
_HIDE, _SHOW = "|\ue000|", "|\ue001|"
_MARKED = re.compile(r"[*_~`\[<&\\\r\x00]")
_HTML_PARTS = re.compile(rf"(<[^>]*>|{re.escape(_HIDE)}|{re.escape(_SHOW)})")


@cache
def _markdown() -> "MarkdownIt":
    """With raw HTML off, tags in people's prose stay text. Pictures are off so that the file fetches nothing."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))


def _rendered(text: str) -> str:
    """Markdown as HTML. Most prose has only paragraphs, and then needs no parser, which takes ten times as long."""
    paragraphs = text.split("\n\n")
    if _MARKED.search(text) or not all(map(_is_plain, paragraphs)):
        return str(_markdown().render(text))
    safe = (escape(each, quote=False).replace('"', "&quot;").replace("\n", "<br />\n") for each in paragraphs)
    return "".join(f"<p>{each}</p>\n" for each in safe)


def _is_plain(paragraph: str) -> bool:
    """Whether none of its lines could begin a list, a heading or the like, or has a space to be trimmed."""
    return all(
        line and (line[0].isalpha() or line[0] in "\"'“‘(") and line == line.strip() for line in paragraph.split("\n")
    )


def _prose(text: str) -> str:
    """Prose as HTML. A spoiler may cross paragraphs and emphasis, so each run of text in it is covered by itself."""
    if markup.SPOILER not in text:
        return _rendered(text)
    for pair in reversed([each for each in markup.marked(text) if each.opener == markup.SPOILER]):
        text = f"{text[: pair.start]}{_HIDE}{text[pair.start + 2 : pair.end - 2]}{_SHOW}{text[pair.end :]}"
    html, hidden = [], False
    for part in _HTML_PARTS.split(_rendered(text)):
        if part in (_HIDE, _SHOW):
            hidden = part == _HIDE
        elif hidden and part.strip() and not part.startswith("<"):
            html.append(f'<span class="spoiler" tabindex="0">{part}</span>')
        else:
            html.append(part)
    return "".join(html)


def _span(span: Span) -> str:
    if isinstance(span, str):
        return escape(span, quote=False)
    if isinstance(span, Strong | Struck):
        tag = "strong" if isinstance(span, Strong) else "s"
        return f"<{tag}>{_span(span.text)}</{tag}>"
    if isinstance(span, When) and not span.relative:
        return f"{span.moment:%d %B %Y, %H:%M} UTC"
    return ""


def _line(line: Line) -> str:
    if line.style == "prose":
        return f'<div class="prose">{_prose(line.plain)}</div>\n'
    look = f'class="{line.style} spoiler" tabindex="0"' if line.spoiler else f'class="{line.style}"'
    return f"<p {look}>{''.join([_span(each) for each in line.spans])}</p>\n"


def _article(look: str, things: Iterable[ViewModel], mark: str = "") -> str:
    """A card as HTML. This is not in the template, which takes several times as long over each line."""
    return f'<article class="{look}">{mark}{"".join([_line(each) for each in card_of(things).lines])}</article>\n'


def _entry(record: Record) -> str:
    kind = next((_KINDS[type(each)] for each in record.events if type(each) in _KINDS), "")
    mark = f'\n<span class="mark">{"private · " if record.private else ""}#{record.number}</span>\n'
    return _article(f"{kind} private" if record.private else kind, record.events, mark)


def _inline(kind: str, picture: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def _ledger(totals: Sequence[TurnTotal]) -> str:
    rows = ""
    for total in totals:
        net = number(total.net) if total.has_accounts else ""
        cells = (total.turn or "Start", net, number(total.other), number(total.treasury))
        rows += "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>\n"
    picture = f'<img src="{_inline("svg+xml", chart.svg(totals))}" alt="{chart.ALT_TEXT}">'
    head = "<tr><th>Turn</th><th>Net</th><th>During the month</th><th>Treasury</th></tr>"
    return f"{picture}\n<table>\n{head}\n{rows}</table>\n"


class _Book:
    """Makes a chronicle's files: `write` reads the campaign, and `bind` draws the map and fills the pages.

    They are two steps so that the slow map and the copying hold no transaction, and never the event loop.
    """

    written: Chronicle

    def __init__(self, interaction: Interaction, edition: Edition) -> None:
        self.interaction, self.edition = interaction, edition
        self.manuscript = Manuscript(files.scratch(interaction), files.upload_limit(interaction) - _FRAME)
        self.sheets, self.places, self.domains = Chapter("Characters"), Chapter("Places"), Chapter("Domains")

    def write(self, visit: Visit) -> Outcome:
        ctx = visit.context()
        add = self.manuscript.add
        self.written = chronicle.chronicle(ctx, self.edition)
        for passage, record in self.written.story:
            add(passage, _entry(record))
        passage = Passage(self.sheets, "")
        for sheet in self.written.sheets:
            add(passage, _article("sheet", [sheet]))
        for who, totals in self.written.ledgers:
            if totals:
                add(Passage(self.domains, who), _ledger(totals))
        return Outcome(campaign_id=ctx.campaign.id, number=ctx.campaign.last_entry)

    def bind(self) -> list[Attachment]:
        progress, written = interactions.progress_of(self.interaction), self.written
        if written.gazetteer:
            progress.report("Drawing the map")
            self._add_places()
        self.manuscript.move_to_end(self.domains)
        parts = self.manuscript.parts()
        names = files.numbered(f"{files.stem(written.name)}-{self.edition}", "html", len(parts))
        anchors = {self.sheets: "sheets", self.places: "places", self.domains: "domains"}
        bound = []
        for index, part in progress.through("Binding the pages", enumerate(parts), len(parts)):
            file = files.scratch(self.interaction)
            page = _template().generate(
                chronicle=written,
                edition=_EDITIONS[self.edition],
                part=part,
                earlier=parts[index - 1] if index else {},
                place=f"Part {index + 1} of {len(parts)}" if len(parts) > 1 else "",
                following=names[index + 1] if index + 1 < len(parts) else "",
                anchors=anchors,
                read=self.manuscript.read,
            )
            file.writelines(text.encode() for text in page)
            bound.append(Attachment(names[index], file))
        return bound

    def _add_places(self) -> None:
        passage, known = Passage(self.places, ""), self.written.atlas
        picture, described = _inline("png", pictures.png(known)), escape(pictures.alt_text(known))
        self.manuscript.add(passage, f'<img class="map" src="{picture}" alt="{described}">\n')
        for place in self.written.gazetteer:
            self.manuscript.add(passage, _article("place", [place]))


async def send_chronicle(interaction: Interaction, edition: Edition) -> None:
    async def work() -> Answer:
        interactions.progress_of(interaction).report("Waiting for other long work to end")
        async with interactions.runtime_of(interaction).heavy:
            await asyncio.to_thread(lambda: (_template(), _markdown()))
            book = _Book(interaction, edition)
            outcome = await interactions.run(interaction, Job(book.write))
            parts = await asyncio.to_thread(book.bind)
        card = Card()
        card.line(
            "Save it, and open it in any browser."
            if len(parts) == 1
            else f"It is too long for one file, so here it is in {len(parts)} parts. Each opens in any browser."
        )
        card.blocks += parts
        return Answer(private=card, foot=f"as of #{outcome.number}")

    await interactions.serve(interaction, work)
