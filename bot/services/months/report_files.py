"""Takes a report's prose from an uploaded file. The text is shown as it was read, and saved on Confirm."""

from bot.services.months import reports
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.view_models import ViewModel
from bot.services.table import waiting_texts
from bot.store.models.reports import UploadedReport
from rules import names
from rules.errors import Refusal


class ReportFilePreview(ViewModel):
    """The text of an uploaded report, shown for the GM to confirm."""

    upload_id: int
    text: str
    into: reports.ReportDraft
    add: bool


def receive(act: Action, ref: Ref, number: int | None, text: str, add: bool) -> None:
    into = reports.draft(act, ref, number)
    upload = waiting_texts.keep(act, names.prose(text, reports.MAX_REPORT, "That report"))
    act.whisper(ReportFilePreview(upload.id, upload.text, into, add))


def _waiting(ctx: Context, upload_id: int) -> UploadedReport:
    ctx.need_gm("write a report")
    if upload := ctx.peek(UploadedReport, upload_id):
        return upload
    raise Refusal("That file has already been confirmed, or newer ones have replaced it.")


def preview(ctx: Context, upload_id: int, character_id: int, number: int, add: int) -> ReportFilePreview:
    return ReportFilePreview(
        upload_id, _waiting(ctx, upload_id).text, reports.draft(ctx, character_id, number), bool(add)
    )


def confirm(act: Action, upload_id: int, character_id: int, number: int, add: int, mark: int) -> None:
    upload = _waiting(act, upload_id)
    if mark != reports.draft(act, character_id, number).mark:
        raise Refusal("That report has been changed or published since the file was read. Attach the file again.")
    reports.write(act, character_id, number, upload.text, bool(add))
    act.remove(upload)
