"""Puts events with choices to players, at once or when their turn opens. Only the GMs ever see a choice's effects."""

from collections.abc import Iterator, Sequence

from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref, check_limit
from bot.services.spine.subjects import PREPARATION, PrivateBusiness, Secret
from bot.services.spine.view_models import InboxLine, ViewModel
from bot.services.table import current_turn, orders, roster
from bot.services.table.orders import OrderLine
from bot.store.models.characters import Character
from bot.store.models.effects import TargetedEffect
from bot.store.models.orders import Order
from bot.store.models.questions import Option, Options, Question
from bot.store.models.rolls import Call
from bot.store.models.turns import Turn
from rules import names
from rules.errors import Refusal
from rules.house.page import Event

MAX_IN_A_TURN = 10
MAX_WAITING = 1000


class EventPut(ViewModel, kind="event put"):
    """An event as its player sees it: its words, and the label of each choice."""

    is_story = True

    question_id: int
    character_id: int
    who: str
    turn: int
    text: str
    labels: tuple[str, ...]
    # The label of the choice that silence takes, if there is one.
    default: str = ""


class OpenEvents(ViewModel):
    """This turn's events for one character, each with any answer that the player has given."""

    character_id: int
    events: Sequence[tuple[EventPut, OrderLine | None]]
    locked: bool


class EventsWait(ViewModel):
    """Tells the reader of a report that their character has events to answer."""

    character_id: int
    count: int


def options_of(event: Event) -> Options:
    """The choices of an event in the house rules."""
    return tuple(
        Option(each.label, tuple(TargetedEffect((), effect) for effect in each.effects), each.is_default)
        for each in event.choices
    )


def opening_words(question: Question) -> str:
    return names.cut(" ".join(question.text.split()), 60)


def of_turn(ctx: Context, turn: Turn) -> list[Question]:
    """The events that have been put in that turn."""
    return [each for each in ctx.all(Question, turn=turn.number) if each.is_put]


def waiting_for_their_turn(ctx: Context) -> list[Question]:
    return ctx.all(Question, is_put=False)


def answer_to(ctx: Context, turn: Turn, question: Question) -> Order | None:
    """The order that answers it, which may be its default."""
    return next((each for each in ctx.all(Order, turn_id=turn.id) if each.question_id == question.id), None)


def unanswered(ctx: Context, turn: Turn) -> list[Question]:
    """The turn's events that wait on a player, whether or not they have a default."""
    asked = of_turn(ctx, turn)
    if not asked:
        return []
    given = [each for each in ctx.all(Order, turn_id=turn.id) if each.question_id]
    ctx.load_each(Call, "order_id", [each.id for each in given if each.standing])
    answered = {each.question_id for each in given if not each.standing or orders.is_begun(ctx, each)}
    return [each for each in asked if each.id not in answered and ctx.get(Character, each.character_id).in_play]


def reminder_for(ctx: Context, character: Character) -> list[EventsWait]:
    """One if the caller plays the character, and has events to answer."""
    turn = ctx.first(Turn, state="open") if character.member_id == ctx.member_id else None
    count = sum(each.character_id == character.id for each in unanswered(ctx, turn)) if turn else 0
    return [EventsWait(character.id, count)] if count else []


def has(ctx: Context, character_id: int | None, number: int, text: str) -> bool:
    """Whether that turn has this event for the character already."""
    return any((each.character_id, each.text) == (character_id, text) for each in ctx.all(Question, turn=number))


def can_be_asked(character: Character) -> bool:
    return character.is_pc and character.has_a_player and character.in_play


def add(act: Action, character: Character | None, number: int, text: str, options: Options) -> Question:
    """Keeps an event for a turn. With no character, it is for whoever is in the party then."""
    character_id = character.id if character else None
    if character and not character.is_pc:
        raise Refusal(f"{character.name} is an NPC. An event is put to a PC, whose player may send a champion.")
    theirs = [each for each in act.all(Question, turn=number) if each.character_id == character_id]
    check_limit(theirs, MAX_IN_A_TURN, "events for one character in a turn")
    check_limit(waiting_for_their_turn(act), MAX_WAITING, "events that wait for their turn")
    return act.add(Question(character_id=character_id, turn=number, text=text, options=options, since=act.now))


def put(act: Action, turn: Turn, question: Question, with_a_ping: bool = True) -> None:
    """Sends the event to its player, and enters its default as their answer.

    A turn's opening pings everyone already, and one more ping would show the table who has drawn an event.
    """
    character = act.get(Character, question.character_id)
    question.turn = turn.number
    question.is_put = True
    enter_default(act, turn, question)
    shown = as_put(act, question)
    if with_a_ping:
        act.record(shown, Secret(character.member_id), quiet=True)
    else:
        act.record(shown, PrivateBusiness(character.member_id), quiet=True)
        act.mail.copy_to_own_channel([shown], character)


def enter_default(act: Action, turn: Turn, question: Question) -> None:
    character = act.get(Character, question.character_id)
    for position, option in enumerate(question.options):
        if option.is_default:
            assert character.member_id
            order = Order(
                turn_id=turn.id,
                member_id=character.member_id,
                character_id=character.id,
                slot="event",
                text="",
                since=act.now,
                standing=True,
                question_id=question.id,
                option=position,
            )
            act.add(order)


def put_those_due(act: Action, turn: Turn) -> None:
    """Puts the events that were waiting for a turn that has just opened. One that cannot be put goes on waiting."""
    for question in [each for each in waiting_for_their_turn(act) if each.turn <= turn.number]:
        if question.character_id is None:
            _put_to_the_party(act, turn, question)
        elif question.turn < turn.number and has(act, question.character_id, turn.number, question.text):
            # It has waited until the same event came round again.
            act.remove(question)
        elif can_be_asked(act.get(Character, question.character_id)):
            put(act, turn, question, with_a_ping=False)
        elif question.turn == turn.number:
            who = roster.name_of(act, question.character_id)
            act.tell(f"“{opening_words(question)}” waits under Plans, since nobody is playing {who}.", PREPARATION)


def _put_to_the_party(act: Action, turn: Turn, question: Question) -> None:
    party = list(filter(can_be_asked, roster.party(act)))
    for character in party:
        if not has(act, character.id, turn.number, question.text):
            copy = Question(
                character_id=character.id, turn=turn.number, text=question.text, options=question.options, since=act.now
            )
            put(act, turn, act.add(copy), with_a_ping=False)
    if party:
        act.remove(question)


def settle(act: Action, turn: Turn) -> None:
    """Has a close rest on its turn's events.

    Someone who is out of play takes no default. An event that they have not answered waits for an heir, or for them.
    """
    for question in of_turn(act, turn):
        act.use(question)
        if act.get(Character, question.character_id).in_play:
            continue
        answer = answer_to(act, turn, question)
        if answer and answer.standing and not orders.is_begun(act, answer):
            act.remove(answer)
        elif answer:
            continue
        question.is_put = False


def unbegun(ctx: Context) -> list[Question]:
    """The events that wait for their turn, and those of this turn that the GM has not begun to resolve."""
    turn = current_turn.current(ctx)
    if turn is None:
        return waiting_for_their_turn(ctx)
    ctx.load_each(Call, "order_id", [each.id for each in ctx.all(Order, turn_id=turn.id) if each.question_id])
    return [*waiting_for_their_turn(ctx), *(each for each in of_turn(ctx, turn) if not _is_begun(ctx, turn, each))]


def _is_begun(ctx: Context, turn: Turn, question: Question) -> bool:
    answer = answer_to(ctx, turn, question)
    return bool(answer and orders.is_begun(ctx, answer))


def as_put(ctx: Context, question: Question) -> EventPut:
    character = ctx.get(Character, question.character_id)
    labels = tuple(each.label for each in question.options)
    default = next((each.label for each in question.options if each.is_default), "")
    return EventPut(question.id, character.id, character.name, question.turn, question.text, labels, default)


def open_to(ctx: Context, character: Character) -> OpenEvents:
    turn = current_turn.current(ctx)
    events = []
    for question in of_turn(ctx, turn) if turn else ():
        if turn and question.character_id == character.id:
            answer = answer_to(ctx, turn, question)
            events.append(
                (as_put(ctx, question), orders.as_sent(ctx, answer) if answer and not answer.standing else None)
            )
    return OpenEvents(character.id, events, locked=turn is not None and turn.state == "locked" and not ctx.is_gm)


def show(ctx: Context, character: Ref) -> OpenEvents:
    return open_to(ctx, roster.mine(ctx, character))


def pass_on(act: Action, holder: Character, heir: Character) -> list[Question]:
    """Gives an heir the events that the GM has not begun to resolve. One that the heir has too is not had twice."""
    turn = current_turn.current(act)
    passed = []
    for question in [each for each in unbegun(act) if each.character_id == holder.id]:
        answer = answer_to(act, turn, question) if turn else None
        given = answer if answer and not answer.standing else None
        words = opening_words(question)
        if has(act, heir.id, question.turn, question.text):
            if given:
                continue
            orders.discard(act, *filter(None, [answer]))
            act.remove(question)
            act.tell(f"{heir.name} was given “{words}” too, so {holder.name}'s is dropped.", PREPARATION)
        elif given and heir.member_id == holder.member_id:
            question.character_id = given.character_id = heir.id
        else:
            orders.discard(act, *filter(None, [answer]))
            if given:
                act.tell(
                    f"{holder.name}'s answer to “{words}” is dropped, as {heir.name} has another player.", PREPARATION
                )
            _ask_afresh(act, turn, question, heir)
        passed.append(question)
    return passed


def _ask_afresh(act: Action, turn: Turn | None, question: Question, heir: Character) -> None:
    """Nobody can answer in a turn that is locked, so the event then waits for the next."""
    question.character_id = heir.id
    if question.is_put and turn and turn.state == "open":
        put(act, turn, question)
    else:
        question.is_put = False


@sources.inbox
def waiting(ctx: Context) -> Iterator[InboxLine]:
    turn = ctx.first(Turn, state="open")
    for question in unanswered(ctx, turn) if turn else ():
        character = ctx.get(Character, question.character_id)
        text = f"{character.name} has an event to answer: {opening_words(question)}"
        yield InboxLine("event", text, question.since, (character.id,), character.member_id, gm_may_answer=True)
