"""The card for a character's monthly report, and the upload with which the GM writes one."""

import discord

from bot.services import jobs
from bot.services.jobs import Job
from bot.services.months import close_preview, report_figures, report_files, reports
from bot.services.months.report_files import ReportFilePreview
from bot.services.months.reports import (
    AddToReport,
    OtherReports,
    ReportCorrected,
    ReportProgress,
    ReportSaved,
    ReportView,
    WriteReport,
)
from bot.services.parsing.uploads import decode
from bot.store.models.effects import AppliedChange
from bot.ui.economy import domains
from bot.ui.effects.results import draw_changes
from bot.ui.spine import files, router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.text import Line, Strong
from bot.ui.table import orders
from bot.ui.table.roll_parts import number
from rules import names
from rules.errors import Refusal
from rules.house.calendar import turn_title

MAX_REPORT_BYTES = 250_000

READ = router.job("report", 1, lambda turn: jobs.visiting(reports.read, turn))
READ_ONE = router.job("report-of", 2, lambda turn, character: jobs.visiting(reports.read, turn, character))
PAGE = router.job("report-page", 2, lambda who, turn: jobs.visiting(reports.page, who, turn), pages=True)
FILE = router.view("report-file", 4, report_files.preview)
SAVE_FILE = router.action("save-report-file", 5, report_files.confirm)
DRAFTS = router.view("drafts", 0, reports.listing)
CLOSING = router.job("closing", 0, lambda: jobs.visiting(close_preview.preview), pages=True)


router.in_inbox("close", "Close", CLOSING)
router.in_inbox("report", "Read", READ_ONE)


def _this_month(progress: AppliedChange) -> str:
    remark = f"; {progress.words}" if progress.words else ""
    return f" ({names.signed(report_figures.moved(progress))} this month{remark})"


@draw.register
def _report(shown: ReportView, card: Card) -> None:
    card.asks = "A report is ready."
    title = f"{turn_title(shown.turn, shown.figures.date)}: {shown.who}"
    if shown.is_draft:
        title += " (draft)"
    if shown.corrected:
        title += " (corrected)"
    card.title(title)
    card.source = PAGE.link(shown.character_id, shown.turn)
    card.prose(shown.text)
    for note in shown.news:
        card.prose(note)
    figures = shown.figures
    if shown.orders:
        card.rule()
    for line in shown.orders:
        orders.draw_line(card, line)
    if figures.projects:
        card.rule()
    # A change that has a place of its own in the report is shown only there.
    steps = [each for each in shown.changes if each.kind in ("step", "words")]
    changes = [each for each in shown.changes if each.kind not in ("step", "words")]
    for project in figures.projects:
        progress = next((each for each in changes if each.name == f"{project.name} progress"), None)
        if progress:
            changes.remove(progress)
            domains.draw_project(card, project, _this_month(progress))
        else:
            domains.draw_project(card, project)
    if steps:
        card.rule()
        card.line(Strong("At the close"))
        draw_changes(card, steps)
    for accounts in figures.accounts:
        card.rule()
        domains.draw_accounts(card, accounts, coin=figures.coin)
        if not any(map(report_figures.is_prosperity, changes)):
            domains.draw_prosperity(card, accounts)
        changes = [each for each in changes if each.kind != "coin"]
    if shown.restated is not None:
        held = number(shown.restated)
        card.advice(f"⚠ The ledger has been corrected since, and now ends this month at {held}. /domain ledger has it.")
    if changes or (figures.accounts and figures.notes):
        card.rule()
    for note in figures.notes:
        card.line(note)
    if changes:
        card.line(Strong("What changed"))
    draw_changes(card, changes)
    if len(card.blocks) == 1:
        card.line("Nothing to report this month.")


@draw.register
def _drafts(shown: ReportProgress, card: Card) -> None:
    card.title(f"Reports for turn {shown.turn}")
    card.source = DRAFTS.link()
    for character_id, name, words in shown.rows:
        verb = "Edit" if words else "Write"
        length = names.count(words, "word") if words else "not written yet"
        button = form_button(f"{verb} {name}'s", WriteReport(character=character_id, turn=shown.turn))
        card.item(button, Line((Strong(name), f" · {length}")))
    card.buttons(CLOSING.button("Preview the close", look="primary"))


@draw.register
def _saved(shown: ReportSaved, card: Card) -> None:
    ids = shown.character_id, shown.turn
    card.buttons(
        PAGE.button("Preview", *ids),
        form_button("Edit", WriteReport.from_ids(ids)),
        form_button("Add more", AddToReport.from_ids(ids)),
    )
    if shown.unwritten:
        character_id, name = shown.unwritten
        card.buttons(
            form_button(f"Write {name}'s report", WriteReport(character=character_id, turn=shown.turn), "primary")
        )
    elif shown.is_draft:
        card.buttons(CLOSING.button("Preview the close", look="primary"))


@draw.register
def _corrected(shown: ReportCorrected, card: Card) -> None:
    card.line(f"The GM has corrected a report for turn {shown.turn}.")
    card.buttons(READ.button("Read my report", shown.turn, look="primary"))


@draw.register
def _others(shown: OtherReports, card: Card) -> None:
    card.buttons(*(READ_ONE.button(f"Read {name}'s", shown.turn, character_id) for character_id, name in shown.others))


@draw.register
def _read(shown: ReportFilePreview, card: Card) -> None:
    into = shown.into
    ids = shown.upload_id, into.character_id, into.turn, shown.add
    proposal = "Add this to" if shown.add else "Save this as"
    card.title(f"{proposal} {into.who}'s report for turn {into.turn}?", "ask")
    card.source = FILE.link(*ids)
    card.small("If any letters are wrong, save the file as UTF-8 and attach it again.")
    card.buttons(SAVE_FILE.button("Confirm", *ids, into.mark, look="primary"))
    card.prose(shown.text)


async def import_report(
    interaction: Interaction, file: discord.Attachment, character: str, turn: int | None, before: str | None, add: bool
) -> None:
    """Read a report from an attached file, and preview it. Any text in `before` goes ahead of the file's."""

    def read(data: bytes) -> Job:
        text = decode(data).strip()
        if not text:
            raise Refusal("That file is empty, so the report was left as it was.")
        if before:
            text = f"{before}\n\n{text}"
        return jobs.doing(report_files.receive, character, turn, text, add)

    await files.receive(interaction, lambda ctx: reports.draft(ctx, character, turn), file, MAX_REPORT_BYTES, read)
