"""Opens and locks a turn, and keeps its deadline, reminders and news. No turn ever moves on by itself."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from bot.services.parsing import deadlines
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.boxes import Number, Pick, Prose, Text
from bot.services.spine.context import Context
from bot.services.spine.mail import THE_GMS
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION, News, Prompt
from bot.services.spine.view_models import Choice, InboxLine, LiveContent, Remark, ViewModel, defaults_suffice
from bot.services.table import action_menu, current_turn, house_rules, questions, roster, standing_orders
from bot.store.history import order as play_order
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.orders import Order
from bot.store.models.outbox import Notice
from bot.store.models.questions import GmPlan, Question
from bot.store.models.turns import Turn
from rules import names
from rules.errors import Refusal, within
from rules.house.page import MAX_ACTIONS, USUAL_ACTIONS

BOARD, REMINDER, DEADLINE, ALL_IN = "turn", "reminder", "deadline", "orders in"
TURN_NUMBERS = (1, 100_000)
MAX_NEWS = 6000


class TurnOpened(ViewModel, kind="turn opened"):
    """The event that a turn is open for orders."""

    upgrades = (defaults_suffice,)

    number: int
    deadline: datetime | None
    # What the calendar calls it, and how many actions each player has.
    date: str = ""
    actions: Annotated[int, Field(ge=1, le=MAX_ACTIONS)] = USUAL_ACTIONS


class DeadlineSet(ViewModel, kind="deadline set"):
    """The event that a turn's deadline was set or removed."""

    number: int
    deadline: datetime | None


class TurnBoard(ViewModel):
    """A turn's status: its deadline, and who has and has not sent orders."""

    number: int
    state: str
    deadline: datetime | None
    sent: Sequence[str]
    missing: Sequence[str]
    date: str = ""


class Reminder(ViewModel):
    """Reminds the players who have sent no orders that the deadline is near."""

    number: int
    deadline: datetime


class DeadlinePassed(ViewModel):
    """Tells the GMs that the deadline has passed, and whose orders are missing."""

    turn_id: int
    number: int
    missing: Sequence[str]


class OrdersAreIn(ViewModel):
    """Tells the GMs that every player has sent orders. It says nothing of answers to events, which are secret."""

    turn_id: int
    number: int


def opening(ctx: Context, number: int, deadline: datetime | None) -> TurnOpened:
    page = house_rules.page(ctx)
    return TurnOpened(number, deadline, page.date(number), page.actions)


def roll_call(ctx: Context, turn: Turn) -> tuple[dict[int, str], dict[int, str]]:
    """The players who have sent orders and those who have not, each under their active character's name."""
    active = {each.member_id: each.name for each in sorted(roster.party(ctx), key=lambda each: each.chosen)}
    players = {member: name for member, name in active.items() if member}
    sent = {order.member_id for order in ctx.all(Order, turn_id=turn.id) if not order.question_id}
    have_sent = {member: name for member, name in players.items() if member in sent}
    missing = {member: name for member, name in players.items() if member not in sent}
    return have_sent, missing


def board(ctx: Context, turn: Turn | None = None) -> TurnBoard:
    turn = turn or current_turn.need(ctx)
    sent, missing = roll_call(ctx, turn)
    standing = {
        order.member_id for order in ctx.all(Order, turn_id=turn.id) if order.standing and not order.question_id
    }
    who = [f"{name} (as every month)" if member in standing else name for member, name in sent.items()]
    return TurnBoard(
        turn.number, turn.state, turn.deadline, who, list(missing.values()), house_rules.page(ctx).date(turn.number)
    )


@sources.topic(BOARD)
def live_board(ctx: Context, turn_id: int) -> LiveContent | None:
    turn = ctx.peek(Turn, turn_id)
    return LiveContent((board(ctx, turn),)) if turn else None


@sources.board(BOARD)
def post_board(act: Action) -> None:
    if turn := current_turn.current(act):
        act.mail.schedule(BOARD, turn.id, News(turn))
        if _has_sent_the_last(act, turn) and not act.first(Notice, topic=ALL_IN, subject=turn.id):
            act.mail.schedule(ALL_IN, turn.id, Prompt(turn))


def _has_sent_the_last(act: Action, turn: Turn) -> bool:
    """Whether a player has just sent orders, and nobody's are missing. An answer to an event must set nothing off."""
    theirs = [] if act.is_gm else act.all(Order, turn_id=turn.id, member_id=act.member_id)
    is_new = any(each.since == act.now and not (each.question_id or each.standing) for each in theirs)
    return is_new and _all_are_in(act, turn)


def _all_are_in(ctx: Context, turn: Turn) -> bool:
    sent, missing = roll_call(ctx, turn)
    return turn.state == "open" and bool(sent) and not missing


@sources.topic(ALL_IN)
def live_all_in(ctx: Context, turn_id: int) -> LiveContent | None:
    turn = ctx.peek(Turn, turn_id)
    return LiveContent((OrdersAreIn(turn.id, turn.number),), (THE_GMS,)) if turn and _all_are_in(ctx, turn) else None


def begin(act: Action, number: int, channel_id: int | None) -> Turn:
    return act.add(Turn(number=number, opened=act.now, entry=act.number, channel_id=channel_id))


_PRESETS = {"3d": "In 3 days", "7d": "In a week", "14d": "In 2 weeks", "none": "No deadline"}


class SetDeadline(Request, route="deadline", gm="open a turn or set its deadline"):
    """Takes orders until a deadline, whether that means opening the turn, reopening it or only moving its deadline."""

    deadline: Annotated[str | None, Pick("Orders are due", required=True)] = None
    when: Annotated[str, Text("Or at another time", example="friday 18:00", limit=deadlines.MAX_TEXT)] = ""
    turn: Annotated[int | None, Number("Start at turn", about="Leave it empty for turn 1.", bounds=TURN_NUMBERS)] = None

    def form(self, ctx: Context) -> Form:
        turn = current_turn.current(ctx)
        zone = ctx.settings.time_zone
        title, intro = "Open the first turn", ""
        if turn:
            title = f"Reopen turn {turn.number}" if turn.state == "locked" else f"The deadline for turn {turn.number}"
        if turn and turn.deadline:
            intro = f"The deadline is {turn.deadline.astimezone(ZoneInfo(zone)):%A %d %B, %H:%M}."
        form = Form(self, title, intro, depends_on=(title, intro))
        form.offer("deadline", [Choice(value, label=label) for value, label in _PRESETS.items()], "7d")
        form.change("when", about=f"In {zone}.", check=partial(_read_deadline, ctx))
        if ctx.first(Turn, state="closed"):
            form.hide("turn")
        return form

    def carry_out(self, act: Action) -> None:
        typed = self.when or self.deadline
        if typed is None:
            open_turn(act, None, self.turn)
            return
        deadline = _read_deadline(act, typed)
        turn = current_turn.current(act)
        if turn:
            turn.deadline = deadline
        if turn and turn.state == "open" and self.turn is None:
            act.record(DeadlineSet(turn.number, deadline), News())
        else:
            open_turn(act, deadline, self.turn)


def _read_deadline(ctx: Context, typed: str) -> datetime | None:
    return None if names.key(typed) == "none" else deadlines.read_deadline(typed, ctx.now, ctx.settings.time_zone)


def open_turn(act: Action, deadline: datetime | None, number: int | None) -> None:
    """Open the first turn, or reopen a locked one. Closing a turn opens the next by itself."""
    turn = current_turn.current(act)
    if turn and turn.state == "open" and number is None:
        _move_here(act, turn)
        return
    if number is not None and act.first(Turn, state="closed"):
        raise Refusal("A campaign can start at any turn, but cannot be renumbered once a turn has closed.")
    if number is not None and turn and play_order.waiting(act.session, act.campaign.id, turn.id):
        raise Refusal("Later play is on hold until this turn closes again, so it cannot be renumbered.")
    if turn is None:
        turn = begin(act, 1, act.room.table_channel_id)
        standing_orders.enter(act, turn)
    was_locked = turn.state == "locked"
    old_number = turn.number
    turn.number = within("The turn", old_number if number is None else number, *TURN_NUMBERS)
    turn.state = "open"
    for line in act.all(LedgerLine, turn=old_number):
        line.turn = turn.number
    if turn.number != old_number:
        _renumber_plans(act, old_number, turn.number)
    for domain in act.all(Domain):
        if domain.locked_tax not in (None, domain.tax):
            who = act.get(Character, domain.character_id).name
            act.advise(f"Tax is open again, so {who}'s {domain.tax}% now applies this turn, not {domain.locked_tax}%.")
        domain.locked_tax = None
    if deadline:
        turn.deadline = deadline
    elif turn.deadline and turn.deadline <= act.now:
        turn.deadline = None
    if was_locked:
        # A reminder that fell due while it was locked was dropped.
        schedule_deadline_notices(act, turn)
    for member_id in roll_call(act, turn)[1]:
        act.ping(member_id)
    act.record(opening(act, turn.number, turn.deadline), News())
    questions.put_those_due(act, turn)


def _renumber_plans(act: Action, old: int, new: int) -> None:
    """Keeps each plan and event as far ahead as it was, unless its turn can only be in the new numbering."""
    rows: list[GmPlan | Question] = [*act.all(GmPlan), *act.all(Question)]
    moved = [each for each in rows if new < old or each.turn < new]
    for each in moved:
        each.turn = max(1, each.turn + new - old)
    if moved:
        act.advise("Plans and events have moved with the turn's number. /gm plan shows them.")


def _move_here(act: Action, turn: Turn) -> None:
    here = act.caller.channel_id
    if here == turn.channel_id or not act.room.is_table:
        raise Refusal(f"Turn {turn.number} is already open. /turn close ends it and opens the next.")
    turn.channel_id = act.campaign.home_channel_id = here
    act.mail.schedule(BOARD, turn.id, News(turn))
    schedule_deadline_notices(act, turn)
    act.advise(f"Turn {turn.number} is already open. Its notices, and later turns', will now come to this channel.")


def lock(act: Action, turn_id: int | None = None) -> None:
    act.need_gm("lock the turn")
    turn = current_turn.need(act, turn_id)
    if turn.state == "locked":
        raise Refusal(f"Turn {turn.number} is already locked. /turn open reopens it.")
    turn.state = "locked"
    for domain in act.all(Domain):
        domain.locked_tax = domain.tax
    missing = roll_call(act, turn)[1].values()
    act.about(News())
    act.tell(f"Orders for turn {turn.number} are locked" + (f", without {names.listed(missing)}." if missing else "."))


class WriteNews(Request, route="news", opener="write-news", gm="write the news"):
    """Writes the news that everyone reads when the turn closes. With `add`, it follows what is there."""

    add: int = 0
    text: Annotated[str, Prose("News", about="Everyone reads this when the turn closes.")] = ""

    def form(self, ctx: Context) -> Form:
        turn = current_turn.need(ctx)
        # An earlier release's form has a fingerprint in this place.
        self.add = int(self.add == 1)
        self.text = "" if self.add else turn.news
        return Form(self, f"Public news for turn {turn.number}", depends_on=turn.id)

    def carry_out(self, act: Action) -> None:
        turn = current_turn.need(act)
        before = turn.news
        turn.news = names.prose(f"{before}\n\n{self.text}" if self.add else self.text, MAX_NEWS, "The news")
        lost = before not in turn.news
        if not turn.news:
            how = "cleared"
        elif lost:
            how = "replaced, and goes to everyone at the close"
        else:
            how = "saved, and goes to everyone at the close"
        act.tell(f"The news for turn {turn.number} is {how}.", PREPARATION)
        if lost:
            act.advise("/undo brings the old text back, and the add option keeps both.")


def set_reminders(act: Action, on: int) -> None:
    act.member.reminders = bool(on)
    act.whisper(
        Remark(f"Your deadline reminders in this campaign are {'on' if on else 'off'}. More, in /play, changes that.")
    )


def schedule_deadline_notices(act: Action, turn: Turn) -> None:
    """Set the reminder and the GM's notice by the deadline. With little time left, the reminder comes halfway."""
    if turn.deadline and (left := turn.deadline - act.now) > timedelta():
        lead = timedelta(hours=act.settings.reminder_hours)
        act.mail.schedule(REMINDER, turn.id, News(turn), left - lead if left > lead else left / 2).message_ids = ()
        act.mail.schedule(DEADLINE, turn.id, Prompt(turn), left).message_ids = ()


def restore_deadline_notices(act: Action) -> None:
    """Sets the deadline's notices again if they were sent too early.

    A clock that ran ahead, and has been put back, spent the notices of a deadline that is still to come.
    """
    for turn in (each for each in act.all(Turn, state="open") if each.deadline and each.deadline > act.now):
        if act.first(Notice, topic=DEADLINE, subject=turn.id, due=None):
            schedule_deadline_notices(act, turn)


@sources.topic(REMINDER)
def live_reminder(ctx: Context, turn_id: int) -> LiveContent | None:
    turn = ctx.peek(Turn, turn_id)
    if not (turn and turn.state == "open" and turn.deadline and ctx.now < turn.deadline) or ctx.campaign.archived:
        return None
    wanting = tuple(member for member in roll_call(ctx, turn)[1] if ctx.get(Member, member).reminders)
    return LiveContent((Reminder(turn.number, turn.deadline),), wanting) if wanting else None


@sources.topic(DEADLINE)
def live_deadline(ctx: Context, turn_id: int) -> LiveContent | None:
    turn = ctx.peek(Turn, turn_id)
    if not (turn and turn.state == "open" and turn.deadline and ctx.now >= turn.deadline) or ctx.campaign.archived:
        return None
    return LiveContent((DeadlinePassed(turn.id, turn.number, list(roll_call(ctx, turn)[1].values())),), (THE_GMS,))


@sources.inbox
def waiting(ctx: Context) -> Iterator[InboxLine]:
    turn = current_turn.current(ctx)
    if turn is None:
        return
    missing = roll_call(ctx, turn)[1]
    if turn.state == "open":
        for member_id, name in missing.items():
            yield InboxLine("orders", f"{name} has sent no orders for turn {turn.number}", turn.opened, (), member_id)
    if not ctx.is_gm:
        return
    orders = ctx.all(Order, turn_id=turn.id)
    if unresolved := [order for order in orders if action_menu.needs_the_gm(ctx, order)]:
        text = f"Resolve {names.count(len(unresolved), 'order')} for turn {turn.number}"
        yield InboxLine("resolve", text, min(order.since for order in unresolved))
    elif turn.state == "locked" or (orders and not missing) or (turn.deadline and turn.deadline <= ctx.now):
        yield InboxLine("close", f"Turn {turn.number} is ready to close", turn.opened)
