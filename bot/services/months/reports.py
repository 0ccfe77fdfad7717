"""Writes, publishes and shows each character's monthly report, which has the bot's figures and the GM's prose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from sqlalchemy import select

from bot.services.economy import accounting
from bot.services.effects import stored_dice
from bot.services.months import close_steps, earlier_closes, report_figures
from bot.services.months.close_steps import CloseResults
from bot.services.places import findings
from bot.services.places.findings import PlacesDiscovered
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.boxes import Prose
from bot.services.spine.context import Context, Ref
from bot.services.spine.reply import Outcome
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION, News, PrivateBusiness
from bot.services.spine.view_models import InboxLine, ViewModel, defaults_suffice, fingerprint
from bot.services.spine.visit import Visit
from bot.services.table import current_turn, orders, questions, roster
from bot.services.table.answers import EventAnswered
from bot.services.table.orders import OrderLine
from bot.store.models.characters import Character
from bot.store.models.effects import AppliedChange
from bot.store.models.orders import Order
from bot.store.models.reports import Report, ReportFigures
from bot.store.models.turns import Turn
from rules import names
from rules.dice import Dice
from rules.errors import Refusal

MAX_REPORT = 50_000


class ReportView(ViewModel, kind="report"):
    """One character's report for one turn, as it is shown and journaled."""

    is_story = True
    upgrades = (defaults_suffice, defaults_suffice)
    versions_share = ("character_id", "turn")

    character_id: int
    who: str
    turn: int
    text: str
    orders: tuple[OrderLine, ...]
    figures: ReportFigures
    corrected: bool = False
    is_draft: bool = False
    changes: tuple[AppliedChange, ...] = ()
    news: tuple[str, ...] = ()
    # The month's closing treasury, where a later correction or undo has made it differ from the one in the accounts.
    restated: int | None = None


class ReportDraft(ViewModel):
    """A report's prose as it stands, with its fingerprint."""

    character_id: int
    who: str
    turn: int
    text: str
    mark: int


class ReportProgress(ViewModel):
    """How much prose each PC's report has so far, in the open turn."""

    turn: int
    # Each character's id and name, and the words written for them so far.
    rows: Sequence[tuple[int, str, int]]


class ReportSaved(ViewModel):
    """Tells the GM that a report's prose was saved, and which report to write next."""

    character_id: int
    turn: int
    is_draft: bool
    unwritten: tuple[int, str] | None


class ReportCorrected(ViewModel, kind="report corrected"):
    """Tells players that a closed turn's report has been corrected."""

    turn: int


class OtherReports(ViewModel):
    """The reader's other characters who have a report for the same turn."""

    turn: int
    others: Sequence[tuple[int, str]]


def fill_in(report: Report, settled: CloseResults) -> Report:
    who = report.character_id
    report.figures = settled.figures.get(who, ReportFigures())
    report.changes, report.news = settled.befallen.changes.get(who, ()), settled.befallen.news.get(who, ())
    return report


def foresee(ctx: Context, turn: Turn, character: Character, report: Report | None, settled: CloseResults) -> ReportView:
    """The report as that close would publish it."""
    copy = Report(turn_id=turn.id, character_id=character.id, text=report.text if report else "")
    return replace(compose(ctx, turn, character, fill_in(copy, settled)), is_draft=True)


def as_stored(ctx: Context, turn: Turn, character: Character, report: Report) -> ReportView:
    """The report from its own row and its orders, whatever has become of the ledger since."""
    given = sorted(ctx.all(Order, turn_id=turn.id, character_id=character.id), key=lambda order: order.position)
    shown = ReportView(
        character.id,
        character.name,
        turn.number,
        report.text,
        tuple(orders.line(ctx, order) for order in given),
        report_figures.figures(report),
        report.corrected,
        changes=report_figures.changes(report),
        news=report.news,
    )
    return shown if ctx.runs(character) else for_the_table(shown)


def for_the_table(shown: ReportView) -> ReportView:
    """The report without its answers to events, its news of places, its secret numbers and all working.

    Those stay with its character, and a public report shows them only when they read it themselves.
    """
    changes = tuple(each for each in shown.changes if not (each.is_of_a_place or each.secret))
    accounts = tuple(report_figures.without_secrets(books, shown.changes) for books in shown.figures.accounts)
    actions = tuple(each for each in shown.orders if not each.event)
    return replace(shown, orders=actions, changes=changes, figures=replace(shown.figures, accounts=accounts))


def restated(shown: ReportView, held: int) -> int | None:
    """What the ledger now holds at the end of the report's month, if the report's accounts say otherwise."""
    return held if any(each.treasury != held for each in shown.figures.accounts) else None


def compose(ctx: Context, turn: Turn, character: Character, report: Report) -> ReportView:
    shown = as_stored(ctx, turn, character, report)
    if turn.state != "closed" or not shown.figures.domain_id:
        return shown
    held = accounting.treasury_after(ctx, shown.figures.domain_id, turn.number)
    return replace(shown, restated=restated(shown, held))


def _for_writing(ctx: Context, ref: Ref, number: int | None) -> tuple[Character, Turn, Report | None]:
    ctx.need_gm("write a report")
    character = roster.find(ctx, ref)
    turn = current_turn.need(ctx) if number is None else current_turn.numbered(ctx, number)
    report = ctx.first(Report, turn_id=turn.id, character_id=character.id)
    if not character.is_pc:
        raise Refusal(f"{character.name} is an NPC, and reports go to PCs.")
    if turn.state == "closed" and report is None:
        raise Refusal(f"{character.name} had no report in turn {turn.number}, so there is none to correct.")
    return character, turn, report


def draft(ctx: Context, ref: Ref, number: int | None = None) -> ReportDraft:
    character, turn, report = _for_writing(ctx, ref, number)
    text = report.text if report else ""
    mark = fingerprint(text, turn.state == "closed")
    return ReportDraft(character.id, character.name, turn.number, text, mark)


def listing(ctx: Context) -> ReportProgress:
    ctx.need_gm("write the reports")
    turn = current_turn.need(ctx)
    words = {each.character_id: len(each.text.split()) for each in ctx.all(Report, turn_id=turn.id)}
    return ReportProgress(turn.number, [(each.id, each.name, words.get(each.id, 0)) for each in roster.party(ctx)])


def without_prose(ctx: Context, turn: Turn) -> list[Character]:
    written = {each.character_id for each in ctx.all(Report, turn_id=turn.id) if each.text}
    return [each for each in roster.party(ctx) if each.id not in written]


def unwritten(ctx: Context, turn: Turn) -> tuple[int, str] | None:
    """The next character whose report has no prose, for the GM to go on to."""
    return next(((each.id, each.name) for each in without_prose(ctx, turn)), None)


def write(act: Action, ref: Ref, number: int | None, text: str, add: bool = False) -> None:
    """Save the prose, or correct a report that has been published."""
    character, turn, report = _for_writing(act, ref, number)
    report = report or earlier_closes.add_report(act, turn, character)
    if report.figures:
        act.works_from(report, "text")
    before = report.text
    report.text = names.prose(f"{before}\n\n{text}" if add else text, MAX_REPORT, "That report")
    if report.text == before:
        raise Refusal("That leaves the report as it was.")
    if report.figures:
        correct(act, turn, [(character, report)])
        how = "corrected"
    elif before and not add:
        how = "replaced (/undo brings the old text back)"
    else:
        how = "saved"
    words = names.count(len(report.text.split()), "word")
    act.tell(f"{character.name}'s report for turn {turn.number} is {how}: {words}.", PREPARATION)
    following = None if report.figures else unwritten(act, turn)
    act.whisper(ReportSaved(character.id, turn.number, report.figures is None, following))


class WriteReport(Request, route="report-text", opener="write-report"):
    """Writes a report's prose, in place of what it had."""

    character: Ref = 0
    turn: int | None = None
    text: Annotated[str, Prose("Report", about="Outcomes, projects and income are filled in for you.", spare=1)] = ""

    def open(self, ctx: Context) -> ViewModel:
        """One that is too long for the form can only be added to, or replaced with a file."""
        form = self.form(ctx)
        if Prose("").parts(self.text) is None:
            return AddToReport(character=self.character, turn=self.turn).form(ctx)
        return form

    def form(self, ctx: Context) -> Form:
        now = draft(ctx, self.character, self.turn)
        self.character, self.turn, self.text = now.character_id, now.turn, now.text
        is_closed = current_turn.numbered(ctx, now.turn).state == "closed"
        intro = f"Turn {now.turn} has closed, so this corrects a report that has been read." if is_closed else ""
        return Form(self, f"Turn {now.turn}: {now.who}", intro, depends_on=now.mark)

    def carry_out(self, act: Action) -> None:
        write(act, self.character, self.turn, self.text)


class AddToReport(WriteReport, route="report-more", opener="add-report"):
    """Adds prose to the end of a report."""

    text: Annotated[str, Prose("More", about="This is added after what is already there.", spare=2)] = ""

    def form(self, ctx: Context) -> Form:
        character, turn, _ = _for_writing(ctx, self.character, self.turn)
        self.character, self.turn = character.id, turn.number
        return Form(self, f"Turn {turn.number}: {character.name}", depends_on=turn.state == "closed")

    def carry_out(self, act: Action) -> None:
        write(act, self.character, self.turn, self.text, add=True)


def record(act: Action, turn: Turn, character: Character, report: Report) -> ReportView:
    """Journals the report for those who may read it, and gives the whole of it."""
    shown = compose(act, turn, character, report)
    if report.public:
        act.record(for_the_table(shown), News(turn), quiet=True)
    else:
        act.record(shown, PrivateBusiness(character.member_id), quiet=True)
    return shown


def publish(act: Action, turn: Turn, character: Character, report: Report) -> None:
    shown = record(act, turn, character, report)
    report.unread_since = act.now
    if report.public:
        posts = act.mail.send([for_the_table(shown)], News(turn))
        _send_news_of_places(act, character, shown)
        _send_answers(act, character, shown)
    else:
        posts = act.mail.copy_to_own_channel([shown], character)
    for post in posts:
        # So that it can be found and edited, if the month is corrected.
        post.subject = report.id


def _send_news_of_places(act: Action, character: Character, shown: ReportView) -> None:
    """What a public report leaves out. A loss also waits on /play, since its player has no cause to look for one."""
    places = tuple(each for each in shown.changes if each.is_of_a_place)
    if not places:
        return
    news = PlacesDiscovered(character.name, places)
    if findings.has_a_loss_to_another(places):
        act.record(news, findings.news_for(character, places, "News of your domain"), quiet=True)
    else:
        act.record(news, PrivateBusiness(character.member_id), quiet=True)
        act.mail.copy_to_own_channel([news], character)


def _send_answers(act: Action, character: Character, shown: ReportView) -> None:
    """What came of the month's events, which a public report leaves out."""
    for line in (each for each in shown.orders if each.event):
        answered = EventAnswered(character.id, character.name, shown.turn, line, is_final=True)
        act.record(answered, PrivateBusiness(character.member_id), quiet=True)
        act.mail.copy_to_own_channel([answered], character)


def correct(act: Action, turn: Turn, changed: Sequence[tuple[Character, Report]]) -> None:
    """Publish these reports again, and tell their players."""
    pings = []
    for character, report in changed:
        report.corrected = True
        publish(act, turn, character, report)
        # A ping for a place's loser, beside its taker's, would pair the two. The report waits on their /play.
        if len(changed) == 1 or not findings.has_a_loss_to_another(report.changes):
            pings.append(character.member_id)
    act.mail.send([ReportCorrected(turn.number)], News(turn), pings)


def _readable(ctx: Context, ref: Ref | None, number: int | None) -> list[tuple[Turn, Character, Report]]:
    """The published reports of one turn that the caller asks for, their active character's first."""
    mine = [*roster.own(ctx), *ctx.all(Character, member_id=ctx.member_id, is_pc=True, retired=True)]
    wanted = {each.id: each for each in ([roster.find(ctx, ref)] if ref is not None else mine)}
    turns = ctx.all(Turn, state="closed") if number is None else [current_turn.numbered(ctx, number)]
    run = [key for key, each in wanted.items() if ctx.runs(each)]
    readable = (
        Report.character_id.in_(wanted),
        Report.figures.is_not(None),
        Report.public | Report.character_id.in_(run),
    )
    ours = select(Report.turn_id).where(Report.campaign_id == ctx.campaign.id, *readable)
    reported = set(ctx.session.scalars(ours))
    if turn := next((each for each in reversed(turns) if each.id in reported), None):
        reports = {each.character_id: each for each in ctx.query(Report, Report.turn_id == turn.id, *readable)}
        return [(turn, each, reports[key]) for key, each in wanted.items() if key in reports]
    if ref is not None:
        [character] = wanted.values()
        if not ctx.runs(character):
            raise Refusal(f"{character.name}'s reports are for their player and the GMs alone.")
    advice = "Reports come when the GM closes a turn."
    if ctx.is_gm and ref is None:
        advice = "Name a character to read theirs."
    when = "" if number is None else f" for turn {number}"
    raise Refusal(f"There is no report for you{when}. {advice}")


def _page(ctx: Context, character_id: int, number: int, source: Dice) -> ReportView:
    """One report. A GM may also see the open turn's, as its player will, which rolls the close's dice."""
    turn = current_turn.numbered(ctx, number)
    if ctx.is_gm and turn.state != "closed":
        character, _, report = _for_writing(ctx, character_id, number)
        with stored_dice.rolling(ctx, turn, source) as dice:
            settled = close_steps.try_settling(ctx, turn, dice)
        return foresee(ctx, turn, character, report, settled)
    return compose(ctx, *_readable(ctx, character_id, number)[0])


def page(visit: Visit, character_id: int, number: int) -> Outcome:
    ctx = visit.context()
    return Outcome((), [_page(ctx, character_id, number, visit.dice)], ctx.campaign.id, ctx.campaign.last_entry)


def read(visit: Visit, number: int | None = None, ref: Ref | None = None) -> Outcome:
    """Answers /report.

    Reading clears the report from its player's inbox, which is why it is not a plain view.
    """
    ctx = visit.context()
    turn = current_turn.current(ctx)
    shown: list[ViewModel]
    if ctx.is_gm and ref is not None and turn and number == turn.number:
        shown = [_page(ctx, roster.find(ctx, ref).id, turn.number, visit.dice)]
    else:
        (turn, character, report), *others = _readable(ctx, ref, number)
        if character.member_id == ctx.member_id:
            report.unread_since = None
        shown = [compose(ctx, turn, character, report), *questions.reminder_for(ctx, character)]
        if others:
            shown.append(OtherReports(turn.number, [(each.id, each.name) for _, each, _ in others]))
    return Outcome(private=shown, campaign_id=ctx.campaign.id, number=ctx.campaign.last_entry)


@sources.inbox
def waiting(ctx: Context) -> Iterator[InboxLine]:
    mine = {each.id: each for each in ctx.all(Character, member_id=ctx.member_id)}
    unread = ctx.query(Report, Report.unread_since.is_not(None), Report.character_id.in_(mine)) if mine else []
    turns = {each.id: each for each in ctx.all(Turn)} if unread else {}
    for report in unread:
        if report.figures and report.unread_since:
            number, who = turns[report.turn_id].number, mine[report.character_id]
            text = f"{who.name}'s {'corrected ' if report.corrected else ''}report for turn {number}"
            yield InboxLine("report", text, report.unread_since, (number, who.id))
