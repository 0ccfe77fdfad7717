"""Renders the chronicle as a self-contained HTML file, or as several if one would be too large to send."""

import asyncio
import base64
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from bot.services.economy.ledger import TurnTotal
from bot.services.history import chronicle
from bot.services.history.chronicle import Chapter, Chronicle, Edition, Passage
from bot.services.jobs import Job
from bot.services.months.reports import ReportView
from bot.services.posts.posts import CharacterPost
from bot.services.spine.reply import Outcome
from bot.services.spine.visit import Visit
from bot.store.models.reports import ReportFigures
from bot.ui.economy import chart
from bot.ui.history import story_html
from bot.ui.history.manuscript import Manuscript
from bot.ui.places import pictures
from bot.ui.spine import files, interactions
from bot.ui.spine.cards import Attachment, Card, card_of
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.replies import Answer
from bot.ui.table.roll_parts import number

if TYPE_CHECKING:
    from jinja2 import Template

# More than a page takes with nothing in it.
_FRAME = 5000
# A phone opens a page of this size in a moment.
MAX_PART = 3 * 2**20
_EDITIONS = {"public": "Public edition", "player": "A player's edition", "gm": "The GM's edition, with every secret"}


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))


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
        self.manuscript = Manuscript(
            files.scratch(interaction), min(files.upload_limit(interaction), MAX_PART) - _FRAME
        )
        self.cast = Chapter("The cast")
        self.sheets, self.places = Chapter("Appendix: characters"), Chapter("Appendix: places")
        self.domains = Chapter("Appendix: accounts")
        # Each character's part of the accounts.
        self._accounts: dict[str, Passage] = {}

    def write(self, visit: Visit) -> Outcome:
        ctx = visit.context()
        add = self.manuscript.add
        self.written = chronicle.chronicle(ctx, self.edition)
        cast = Passage(self.cast, "")
        speakers: dict[str, None] = {}
        # The cast list has the first place, and is written once the speakers are known.
        add(cast, "")
        for passage, record in self.written.story:
            first = record.events[0]
            if isinstance(first, ReportView):
                self._add_report(passage, first, record.private)
            elif html := story_html.story(record):
                add(passage, html)
                speakers[first.who if isinstance(first, CharacterPost) else ""] = None
        add(cast, story_html.cast_list(self.written.cast, speakers))
        passage = Passage(self.sheets, "")
        for sheet in self.written.sheets:
            add(passage, story_html.article("sheet", [sheet]))
        for who, totals in self.written.ledgers:
            if totals:
                add(self._accounts_of(who), _ledger(totals))
        return Outcome(campaign_id=ctx.campaign.id, number=ctx.campaign.last_entry)

    def _accounts_of(self, who: str) -> Passage:
        return self._accounts.setdefault(who, Passage(self.domains, who))

    def _add_report(self, passage: Passage, report: ReportView, is_private: bool) -> None:
        """Its prose and its orders are in the story, and its figures in the appendix."""
        told = replace(report, figures=ReportFigures(), changes=(), restated=None)
        if told.text or told.news or told.orders:
            self.manuscript.add(passage, story_html.article("report", [told], is_private))
        if report.changes or report.figures != ReportFigures():
            _, *figures = card_of([replace(report, text="", news=(), orders=())]).lines
            self.manuscript.add(self._accounts_of(report.who), story_html.folded(f"Turn {report.turn}", figures))

    def bind(self) -> list[Attachment]:
        progress, written = interactions.progress_of(self.interaction), self.written
        if written.gazetteer:
            progress.report("Drawing the map")
            self._add_places()
        self.manuscript.move_to_end(self.domains)
        parts = self.manuscript.parts()
        names = files.numbered(f"{files.stem(written.name)}-{self.edition}", "html", len(parts))
        anchors = {self.cast: "cast", self.sheets: "sheets", self.places: "places", self.domains: "domains"}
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
            self.manuscript.add(passage, story_html.article("place", [place]))


async def send_chronicle(interaction: Interaction, edition: Edition) -> None:
    async def work() -> Answer:
        interactions.progress_of(interaction).report("Waiting for other long work to end")
        async with interactions.runtime_of(interaction).heavy:
            await asyncio.to_thread(_template)
            book = _Book(interaction, edition)
            await interactions.run(interaction, Job(book.write))
            parts = await asyncio.to_thread(book.bind)
        card = Card()
        card.line(
            "Save it, and open it in any browser."
            if len(parts) == 1
            else f"It is too long for one file, so here it is in {len(parts)} parts. Each opens in any browser."
        )
        card.blocks += parts
        return Answer(private=card)

    await interactions.serve(interaction, work)
