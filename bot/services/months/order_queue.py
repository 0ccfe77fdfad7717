"""/turn resolve: takes the GM through the month's orders one at a time, to write outcomes, rolls and effects."""

import re
from collections.abc import Sequence
from itertools import chain

from bot.services.economy import domains
from bot.services.effects import completions, due, written_effects
from bot.services.effects.written_effects import WrittenEffects
from bot.services.games.registry import crafts_of, game
from bot.services.months import briefing, close_steps, held_rolls, repeated_outcomes, reports
from bot.services.months.briefing import Briefing
from bot.services.months.repeated_outcomes import RepeatedEffects
from bot.services.play import calls
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PREPARATION
from bot.services.spine.view_models import ViewModel, fingerprint
from bot.services.table import action_menu, current_turn, orders, roster
from bot.services.table.orders import OrderLine
from bot.store.models.characters import Character
from bot.store.models.orders import ACTIONS, Order
from bot.store.models.reports import ProjectProgress
from bot.store.models.rolls import Call
from rules import names
from rules.effects.effect_reader import MAX_TEXT
from rules.errors import Refusal

# What looks like an effect among the words of an outcome, as in "treasury -300" or "+1 Fellowship".
_A_CHANGE = re.compile(r"\b[^\W\d]{1,30} [-+−–][0-9]{1,9}(?:,[0-9]{3})*|(?<!\S)[-+−–][0-9][0-9,]{0,11} \w{1,30}")
MAX_OUTCOME = 4000
SLOTS = {slot: f"{slot} action" for slot in ACTIONS} | {"both": "double action", "event": "answer to an event"}


class OrderToResolve(ViewModel):
    """One order as the GM sees it in the queue, with all that is needed to rule on it."""

    order_id: int
    mark: int
    who: str
    line: OrderLine
    position: int
    count: int
    unresolved: int
    runs_by_itself: bool
    resolved: bool
    awaiting_roll: bool
    rune: str
    projects: Sequence[ProjectProgress]
    # Its effects, as they are read back.
    read_back: Sequence[str]
    briefing: Briefing
    # Whether a roll has been called that names what to roll, so that the GM can make it with one tap.
    roll_is_ready: bool
    # Whether last month had the very same order, with an outcome to repeat.
    repeats: bool
    # Why its character is out of play, if they are.
    out: str


class AllResolved(ViewModel):
    """The end of the queue, when every order has an outcome, with the next report that lacks prose."""

    turn: int
    count: int
    unwritten: tuple[int, str] | None
    # How many are picks or choices, which apply as they stand.
    by_themselves: int


def _queue(ctx: Context) -> list[Order]:
    ctx.need_gm("resolve orders")
    given = ctx.all(Order, turn_id=current_turn.need(ctx).id)
    # Standing orders and defaults come last, which leaves their players the longest to send others.
    return sorted(given, key=lambda order: (order.standing, order.member_id, order.position))


def mark_of(order: Order) -> int:
    return fingerprint(order.text, order.champion, *([order.option] if order.question_id else []))


def find(ctx: Context, order_id: int, mark: int | None = None) -> Order:
    order = next((each for each in _queue(ctx) if each.id == order_id), None)
    if order is None:
        raise Refusal("That order has been withdrawn, or its turn has closed. /turn resolve shows the current ones.")
    if mark not in (None, mark_of(order)):
        raise Refusal("The player has changed that order since you read it. /turn resolve shows it as it stands.")
    return ctx.use(order)


def look_at(ctx: Context, order_id: int) -> OrderToResolve:
    order = find(ctx, order_id)
    queue = _queue(ctx)
    character = ctx.get(Character, order.character_id)
    crafts = game(ctx).crafts
    return OrderToResolve(
        order_id=order.id,
        mark=mark_of(order),
        who=character.name,
        line=orders.line(ctx, order),
        position=queue.index(order) + 1,
        count=len(queue),
        unresolved=sum(action_menu.needs_the_gm(ctx, each) for each in queue),
        runs_by_itself=action_menu.runs_by_itself(ctx, order),
        resolved=order.resolved,
        awaiting_roll=ctx.first(Call, order_id=order.id, open=True) is not None,
        rune=crafts.outlook(ctx, order) if crafts else "",
        projects=domains.progress(ctx, character),
        read_back=written_effects.worded(ctx, action_menu.effects_of(ctx, order)),
        briefing=briefing.on(ctx, order),
        roll_is_ready=any(each.what for each in ctx.all(Call, order_id=order.id, open=True)),
        repeats=not order.resolved and _last_time(ctx, order) is not None,
        out=roster.out_of_play(character),
    )


def _last_time(ctx: Context, order: Order) -> Order | None:
    earlier = [] if order.rune or order.question_id else orders.month_before(ctx, order)
    return next((each for each in earlier if each.resolved and not each.question_id and each.text == order.text), None)


def repeat_outcome(act: Action, order_id: int, mark: int) -> None:
    order = find(act, order_id, mark)
    last = _last_time(act, order)
    if last is None or order.resolved:
        raise Refusal("That order has been resolved, or is not last month's. /turn resolve shows it as it stands.")
    # Effects that this month's order has already, from the GM or the menu, take the place of last month's.
    own = action_menu.effects_of(act, order)
    repeat = RepeatedEffects(own, ()) if own else repeated_outcomes.of(act, last)
    if repeat.not_repeated:
        once = "; ".join(written_effects.spelled(act, repeat.not_repeated))
        act.advise(f"Only the month's work is repeated, and nothing is started or set again from: {once}")
    effects = "\n".join(written_effects.spelled(act, repeat.effects))
    write_outcome(act, order, last.outcome, effects)


def upcoming(ctx: Context, after: int = 0) -> ViewModel:
    """The next order that needs the GM, going round the queue.

    Picks and choices apply by themselves, so each is shown only on the first time round.
    """
    queue = _queue(ctx)
    start = next((index + 1 for index, order in enumerate(queue) if order.id == after), 0)
    later = (order for order in queue[start:] if not order.resolved)
    earlier = (order for order in queue[:start] if action_menu.needs_the_gm(ctx, order))
    following = next(chain(later, earlier), None)
    turn = current_turn.need(ctx)
    if following:
        return look_at(ctx, following.id)
    by_themselves = sum(not order.resolved for order in queue)
    return AllResolved(turn.number, len(queue), reports.unwritten(ctx, turn), by_themselves)


def step(ctx: Context, position: int) -> ViewModel:
    """Any order by its place in the queue, resolved or not."""
    queue = _queue(ctx)
    return look_at(ctx, queue[(position - 1) % len(queue)].id) if queue else upcoming(ctx)


def write_outcome(act: Action, order: Order, outcome: str, effects: str) -> None:
    """Saves an order's outcome and effects, and moves on to the next order."""
    order.outcome = names.prose(outcome, MAX_OUTCOME, "The outcome")
    seal(act, order, written_effects.read(act, effects, owner=order.character_id))
    if not order.sealed and (change := _A_CHANGE.search(order.outcome)):
        act.advise(
            f"⚠ “{change[0]}” is only words in the report, and changes nothing. "
            "To apply it, go back to that order's Outcome and put it under What it changes."
        )
    if order.rune and not order.resolved:
        note(act, order, "has its outcome. Now say whether the rune succeeds or fails")
        act.whisper(look_at(act, order.id))
        return
    order.resolved = True
    note(act, order, "is resolved, for the report")
    if order.sealed:
        # Beside a champion, an effect with no name could be taken for theirs.
        whose = f", for {roster.name_of(act, order.character_id)}" if order.champion_id else ""
        act.record(completions.planned(act, f"At the close{whose}", order.sealed), PREPARATION)
    move_on(act, order)


def move_on(act: Action, order: Order) -> None:
    following = upcoming(act, order.id)
    if isinstance(following, AllResolved):
        held_rolls.release(act, order.turn_id)
    act.whisper(following)


def note(act: Action, order: Order, what: str) -> None:
    act.tell(f"{act.get(Character, order.character_id).name}'s {SLOTS[order.slot]} {what}.", PREPARATION)


def roll_called(act: Action, order_id: int, mark: int) -> None:
    order = find(act, order_id, mark)
    asked = next((each for each in act.all(Call, order_id=order.id, open=True) if each.what), None)
    if asked is None:
        raise Refusal("That roll has been made or withdrawn. /turn resolve shows the order as it stands.")
    calls.roll_for(act, asked)
    held_rolls.hold(act, order)
    act.whisper(look_at(act, order.id))


def seal(act: Action, order: Order, written: WrittenEffects) -> None:
    """Stores the effects on the order until the close, and refuses any that the close would leave out."""
    # The form is opened again with them as they were understood, so that has to fit in its box too.
    names.prose(
        "\n".join(written_effects.spelled(act, written.effects)), MAX_TEXT, "Written out in full, the list of effects"
    )
    order.sealed = written.effects
    turn = current_turn.need(act)
    due.check_load(act, turn.number, turn.number)
    close_steps.check_fits(act, turn, order.id, written)


def rule_on_rune(
    act: Action, order_id: int, mark: int | None, succeeds: int, bonus: int = 0, modifier: int = 0
) -> None:
    order = find(act, order_id, mark)
    crafts_of(act).rule(act, order.character_id, succeeds, bonus, modifier)
    move_on(act, order)
