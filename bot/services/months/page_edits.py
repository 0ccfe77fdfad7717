"""/campaign rules: shows the page of house rules to anyone, and lets a GM change it after a read-back."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.services.months import page_trial
from bot.services.months.reports import ReportView
from bot.services.spine.action import Action
from bot.services.spine.boxes import MAX_INPUT, Prose
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import News
from bot.services.spine.view_models import ViewModel, fingerprint
from bot.services.table import action_menu, current_turn, house_rules, roster, waiting_texts
from bot.store.models.orders import SLOTS, Order, StandingOrder
from bot.store.models.reports import UploadedReport
from rules import names
from rules.errors import Refusal
from rules.house import outline, page_reader, public_page, read_back, starters
from rules.house.page import Page

_ABOUT = "Numbers, Holdings, Actions, Income, steps and rolls. You see it read back first."


class HouseRulesView(ViewModel):
    """The page as its GM wrote it. A player's has no events or reminders."""

    text: str
    for_gm: bool
    has_standings: bool
    offers_starters: bool


class PagePreview(ViewModel):
    """A new page as it was read, for the GM to confirm."""

    upload_id: int
    mark: int
    # Each part's heading, with its lines in plain words.
    parts: Sequence[tuple[str, Sequence[str]]]
    warnings: Sequence[str]
    sample: ReportView | None


class HouseRulesChanged(ViewModel, kind="house rules"):
    """The event of the page being written, changed or removed."""

    removed: bool


def show(ctx: Context) -> HouseRulesView:
    text = house_rules.text(ctx)
    offers_starters = ctx.is_gm and not (text or ctx.features.sheet_rolls)
    return HouseRulesView(
        text if ctx.is_gm else public_page.text(text),
        ctx.is_gm,
        house_rules.page(ctx).has_public_numbers,
        offers_starters,
    )


def _in_paragraphs(text: str) -> str:
    """The page, with a blank line in any stretch that is too long for one box of its form."""
    lines = []
    length = 0
    for line in text.splitlines():
        length = length + len(line) + 1 if line else 0
        if length > MAX_INPUT:
            lines.append("")
            length = len(line) + 1
        lines.append(line)
    return "\n".join(lines)


class EditHouseRules(Request, route="house-rules", opener="edit-house-rules", gm="change the house rules"):
    """Reads a new page back. Nothing changes until that is confirmed."""

    # The position of a starter page to begin from, counting from 1.
    starter: int = 0
    text: Annotated[str, Prose("House rules", about=_ABOUT, spare=1)] = ""

    def form(self, ctx: Context) -> Form:
        now = house_rules.text(ctx)
        chosen = list(starters.STARTERS)[self.starter - 1 : self.starter] if self.starter else []
        self.text = starters.text(chosen[0]).strip() if chosen else _in_paragraphs(now)
        return Form(self, "House rules", depends_on=now)

    def carry_out(self, act: Action) -> None:
        text = "" if names.key(self.text) == "none" else outline.tidy(self.text)
        # The page is read as it was typed, so that a refusal's line is the one in the box or the file.
        tried = page_trial.run(act, text)
        if text.strip() == house_rules.text(act):
            raise Refusal("That is the page as it stands already." if text else "This campaign has no house rules yet.")
        act.whisper(_preview(act, waiting_texts.keep(act, text.strip()), tried))


def _orders_affected(ctx: Context, page: Page) -> Iterator[str]:
    """What the new page does to orders that have been sent."""
    turn = current_turn.current(ctx)
    orders = ctx.all(Order, turn_id=turn.id, question_id=None) if turn else []
    if extra := sum(order.position > page.actions for order in orders):
        yield f"Players have sent {names.count(extra, 'order')} beyond that many actions, which will stand."
    if extra := sum(SLOTS.index(each.slot) > page.actions for each in ctx.all(StandingOrder)):
        yield f"Players keep {names.count(extra, 'standing order')} beyond that many actions, which will not be used."
    for order in orders:
        old, new = (action_menu.pick_in(each, order.text) for each in (house_rules.page(ctx), page))
        if old and action_menu.runs_by_itself(ctx, order) and (new is None or new.effects != old.effects):
            fate = f"will now be: {action_menu.price(new)}" if new else "leaves the menu, and will need an outcome"
            yield f"{roster.name_of(ctx, order.character_id)} has picked {old.name}, which {fate}."


def _preview(ctx: Context, upload: UploadedReport, tried: page_trial.PageTrial) -> PagePreview:
    page = page_reader.read(upload.text)
    dropped = read_back.dropped(house_rules.page(ctx), page)
    replaced = [f"This replaces the whole page, and leaves out {names.listed(dropped)}."] if dropped else []
    warnings = [*replaced, *tried.losses, *dict.fromkeys(_orders_affected(ctx, page)), *tried.misfits]
    mark = fingerprint(house_rules.text(ctx), tried.losses)
    return PagePreview(upload.id, mark, read_back.parts(page), warnings, tried.sample if upload.text else None)


def _waiting(ctx: Context, upload_id: int) -> UploadedReport:
    EditHouseRules().check_rights(ctx)
    if upload := ctx.peek(UploadedReport, upload_id):
        return upload
    raise Refusal(
        "That page has been confirmed already, or newer ones have replaced it. /campaign rules shows what stands."
    )


def preview(ctx: Context, upload_id: int) -> PagePreview:
    upload = _waiting(ctx, upload_id)
    return _preview(ctx, upload, page_trial.run(ctx, upload.text))


def confirm(act: Action, upload_id: int, mark: int) -> None:
    """Puts the page in force, unless what that would replace or lose has changed since the read-back."""
    current = preview(act.as_a_reader(), upload_id)
    if current.mark != mark:
        act.advise("The page or its numbers have changed since that read-back, so nothing was saved. Here it is again.")
        act.whisper(current)
        return
    upload = _waiting(act, upload_id)
    page_trial.install(act, upload.text)
    act.record(HouseRulesChanged(removed=not upload.text), News())
    act.remove(upload)
