"""Closes a turn: previews the whole of it, and then does it in one all-or-nothing step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.services.economy import accounting, dues, inheritance
from bot.services.effects import stored_dice
from bot.services.games.registry import game
from bot.services.months import close_steps, held_rolls, reports, resumed_play, turns, warnings
from bot.services.months.close_steps import CloseResults
from bot.services.months.reports import ReportView
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.requests import NextSteps
from bot.services.spine.subjects import PREPARATION, News
from bot.services.spine.trial import trial
from bot.services.spine.view_models import Remark, ViewModel, defaults_suffice, fingerprint
from bot.services.table import action_menu, current_turn, gm_plans, house_rules, questions, roster
from bot.services.table.gm_plans import PlanLine
from bot.store.models.battles import Battle
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.orders import Order
from bot.store.models.reports import Report
from bot.store.models.rolls import Call
from bot.store.models.turns import Turn
from rules import names
from rules.dice import Dice, no_dice
from rules.errors import Refusal
from rules.house.kept_dice import KeptDice


class PreviewChanged(Refusal):
    """Refuses a Confirm whose preview is out of date, so that it can be shown again."""


class ClosePreview(ViewModel):
    """The preview of a close: every report as it would be published, the payments and the loose ends."""

    turn_id: int
    number: int
    mark: int
    reports: Sequence[ReportView]
    # A line for each monthly payment between domains.
    payments: Sequence[str]
    loose_ends: Sequence[str]
    news: str
    # The plans that have come up, and a line for each plan or event that the close would keep for a later turn.
    plans: Sequence[PlanLine]
    arranged: Sequence[str]


class TurnClosed(ViewModel, kind="turn closed"):
    """The event that a turn has closed, with the GM's news for everyone."""

    is_story = True
    upgrades = (defaults_suffice,)

    number: int
    news: str
    # What the calendar calls it.
    date: str = ""


@dataclass(frozen=True)
class _Addressee:
    character: Character
    report: Report | None
    shown: ReportView

    @property
    def is_owed_a_report(self) -> bool:
        """The domain of someone who is dead or retired is still paid, but that alone is nothing to report."""
        return self.character.in_play or any((self.shown.text, self.shown.orders, self.shown.changes, self.shown.news))


def _addressees(ctx: Context, turn: Turn, settled: CloseResults) -> list[_Addressee]:
    ctx.load_each(Call, "order_id", [order.id for order in ctx.all(Order, turn_id=turn.id)])
    drafts = {report.character_id: report for report in ctx.all(Report, turn_id=turn.id)}
    characters = (ctx.get(Character, character_id) for character_id in settled.figures)
    return [
        _Addressee(each, drafts.get(each.id), reports.foresee(ctx, turn, each, drafts.get(each.id), settled))
        for each in characters
    ]


def _undecided_runes(ctx: Context, turn: Turn) -> list[str]:
    """The smiths whose outcome is written, and may say that the rune fails, but whose rune has had no ruling."""
    written = (each for each in ctx.all(Order, turn_id=turn.id) if each.rune and each.outcome and not each.resolved)
    return [ctx.get(Character, each.character_id).name for each in written]


def _silent(ctx: Context, turn: Turn) -> list[str]:
    """Those who have not answered an event that has no default."""
    waiting = (each for each in questions.unanswered(ctx, turn) if not any(it.is_default for it in each.options))
    return [ctx.get(Character, each.character_id).name for each in waiting]


def _listed(groups: Mapping[str, Sequence[str]]) -> list[str]:
    return [f"{label} {names.listed(dict.fromkeys(people))}." for label, people in groups.items() if people]


def _unfinished(ctx: Context, turn: Turn) -> list[str]:
    """The loose ends of the month as it stands before the close."""
    orders = {order.id: order for order in ctx.all(Order, turn_id=turn.id)}
    unrolled = (orders[call.order_id] for call in ctx.all(Call, open=True) if call.order_id in orders)
    unresolved = (each for each in orders.values() if action_menu.needs_the_gm(ctx, each))
    groups = {
        "No orders from": list(turns.roll_call(ctx, turn)[1].values()),
        "No answer to an event, which has no default, from": _silent(ctx, turn),
        "Unresolved orders from": [roster.name_of(ctx, order.character_id) for order in unresolved],
        "A called roll will be withdrawn for": [roster.name_of(ctx, order.character_id) for order in unrolled],
        "Say in /turn resolve whether the rune succeeds, for": _undecided_runes(ctx, turn),
        "Any who fall stay on the payroll until /battle end settles": [
            each.name for each in ctx.all(Battle, open=True)
        ],
        "Still dying:": [each.name for each in roster.party(ctx) if each.state == "dying"],
    }
    public = ["Reports are public, with their orders and accounts."] if ctx.settings.reports == "public" else []
    return [*public, *resumed_play.outlook(ctx, turn), *game(ctx).months.loose_ends(ctx), *_listed(groups)]


def _troubles(ctx: Context, turn: Turn, everyone: Sequence[_Addressee], settled: CloseResults) -> list[str]:
    """The loose ends that the close leaves."""
    groups = {
        "/domain give can pass on the domain of": [
            roster.name_of(ctx, each.character_id) for each in ctx.all(Domain) if inheritance.awaits_an_heir(ctx, each)
        ],
        "Effects reach someone who is dead or retired:": [
            each.name for each in roster.departed(ctx, settled.befallen.changes)
        ],
        "An event waits under Plans, to be given to an heir or cancelled, for": [
            each.name
            for each in roster.departed(ctx, (it.character_id for it in questions.waiting_for_their_turn(ctx)))
        ],
        "No report written, besides outcomes and figures, for": [
            each.character.name
            for each in everyone
            if each.character.is_pc and each.character.in_play and not each.shown.text
        ],
    }
    shown = [each.shown for each in everyone]
    return [*map(str, settled.befallen.misfits), *warnings.of(ctx, turn, shown), *_listed(groups)]


@dataclass(frozen=True)
class _Settlement:
    """A month that has been settled, and has yet to be published."""

    results: CloseResults
    everyone: list[_Addressee]
    preview: ClosePreview


def _settle(act: Action, turn: Turn, dice: KeptDice) -> _Settlement:
    """The part of a close that its preview tries."""
    accounting.load_books(act)
    roster.load_sheets(act)
    unfinished = _unfinished(act, turn)
    plans = gm_plans.due(act)
    settled = close_steps.settle(act, turn, dice)
    payments = [dues.for_the_gm(act, due) for due in settled.payments]
    everyone = _addressees(act, turn, settled)
    shown = [each.shown for each in everyone]
    loose = [*unfinished, *_troubles(act, turn, everyone, settled)]
    arranged = settled.befallen.arranged
    mark = fingerprint(shown, loose, turn.news, *payments, *arranged)
    preview = ClosePreview(turn.id, turn.number, mark, shown, payments, loose, turn.news, plans, arranged)
    return _Settlement(settled, everyone, preview)


def preview(ctx: Context, source: Dice) -> ClosePreview:
    """Rolls any of the close's dice that have not been, and changes nothing else."""
    ctx.need_gm("close the turn")
    turn = current_turn.need(ctx)
    with stored_dice.rolling(ctx, turn, source) as dice, trial(ctx) as tried:
        return _settle(tried, tried.get(Turn, turn.id), dice).preview


def close(act: Action, turn_id: int, mark: int) -> None:
    """Closes the turn and opens the next, unless the preview has changed since it had this `mark`."""
    act.need_gm("close the turn")
    turn = current_turn.need(act, turn_id)
    if smiths := _undecided_runes(act, turn):
        raise Refusal(f"First say whether the rune succeeds or fails for {names.listed(smiths)}, in /turn resolve.")
    closed = TurnClosed(turn.number, turn.news, house_rules.page(act).date(turn.number))
    act.about(News(turn))
    act.record(closed, quiet=True)
    resumed_play.keep_ids(act, turn)
    # A die that the preview did not roll leaves its effect out, and so changes the mark.
    settlement = _settle(act, turn, stored_dice.so_far(act, turn, no_dice))
    if settlement.preview.mark != mark:
        raise PreviewChanged("Something has changed since that preview, so the turn is still open.")
    settled = settlement.results
    owed = [each for each in settlement.everyone if each.is_owed_a_report]
    act.about(News(turn))
    act.mail.send([closed], News(turn), [each.character.member_id for each in owed])
    _withdraw_calls(act, turn)
    held_rolls.release(act, turn.id)
    for each in owed:
        _publish(act, turn, each, settled)
    for misfit in settled.befallen.misfits:
        act.tell(str(misfit), PREPARATION)
    for said in settled.befallen.arranged:
        act.tell(said, PREPARATION, quiet=True)
    turn.state = "closed"
    following = resumed_play.next_turn(act, turn, turn.channel_id or act.room.table_channel_id)
    act.whisper(Remark(f"Turn {turn.number} is closed, and its reports are ready to read."))
    advice = f"Turn {following.number} has no deadline yet, so nobody will be reminded."
    act.whisper(NextSteps(advice, {"Deadline": turns.SetDeadline()}))
    act.record(turns.opening(act, following.number, None), quiet=True)
    questions.put_those_due(act, following)
    resumed_play.resume(act, turn)


def _withdraw_calls(act: Action, turn: Turn) -> None:
    orders = {order.id for order in act.all(Order, turn_id=turn.id)}
    for call in act.all(Call, open=True):
        call.open = call.order_id not in orders


def _publish(act: Action, turn: Turn, addressee: _Addressee, settled: CloseResults) -> None:
    character = addressee.character
    report = reports.fill_in(addressee.report or act.add(Report(turn_id=turn.id, character_id=character.id)), settled)
    report.public = act.settings.reports == "public" and character.is_pc
    act.relies_on(report, "text")
    reports.publish(act, turn, character, report)
