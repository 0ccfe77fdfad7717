"""A player's answer to an event. It is an order that costs no action, and is as secret as any."""

from typing import Annotated

from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick, Text
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PrivateBusiness
from bot.services.spine.view_models import Choice, ViewModel, fingerprint
from bot.services.table import current_turn, order_champions, orders, questions, roster
from bot.services.table.orders import MAX_ORDER, OrderLine
from bot.store.models.characters import Character
from bot.store.models.orders import Order
from bot.store.models.questions import Question
from bot.store.models.turns import Turn
from rules import names
from rules.effects.event_choices import BY_CHAMPION, OWN_WORDS
from rules.errors import Refusal

# In the form's list, the choice that stands for the player's own words. The event's own count from 1.
_IN_OWN_WORDS = -1


class EventAnswered(ViewModel, kind="event answered"):
    """A player's answer to an event. It is both the event of giving it and their receipt."""

    character_id: int
    who: str
    turn: int
    # None if it has been taken back.
    line: OrderLine | None
    # Whether its turn has closed, so that it has its outcome.
    is_final: bool = False


def _open(ctx: Context, question_id: int) -> tuple[Turn, Question, Character]:
    """The event, if the caller can answer it now. One of someone else's is refused as if there were none."""
    question = ctx.peek(Question, question_id)
    character = ctx.peek(Character, question.character_id) if question else None
    if not (question and question.is_put and character and ctx.runs(character)):
        raise Refusal("That event is not yours to answer, or has been withdrawn. /play shows what waits on you.")
    if question.turn != current_turn.need(ctx).number:
        raise Refusal(f"That event was in turn {question.turn}, which has closed. Its report says what came of it.")
    roster.check_in_play(character)
    if not character.has_a_player:
        raise Refusal(f"{character.name} has no player to answer for. /character give gives them one.")
    return orders.accepting(ctx), ctx.use(question), character


def _send(act: Action, question_id: int, option: int | None, text: str, champion: str | None) -> None:
    """Answers with the option at that position, or else in words. With no `champion` given, any stays."""
    turn, question, character = _open(act, question_id)
    order = questions.answer_to(act, turn, question)
    before = order.champion if order else ""
    name, own = order_champions.read(act, character, before if champion is None else champion, [before])
    if not name and character.id in current_turn.busy_smith_ids(act) and not act.is_gm:
        raise Refusal(f"{character.name} is at the forge all month, and cannot go. Press {BY_CHAMPION}.")
    if order and not order.standing and (order.option, order.text, order.champion) == (option, text, name):
        act.whisper(_receipt(act, turn, character, order))
        return
    if order:
        _start_afresh(act, order)
    else:
        order = orders.place(act, turn, character, "event", text, question.id)
    act.works_from(question, "options")
    order.standing = False
    order.option, order.text = option, text
    order.champion, order.champion_id = name, own.id if own else None
    act.record(_receipt(act, turn, character, order), PrivateBusiness(character.member_id))


def _start_afresh(act: Action, order: Order) -> None:
    orders.check_untouched(act, order)
    if order.resolved or order.outcome or order.sealed:
        act.advise("The outcome and effects that were written for the earlier answer are gone.")
    order.resolved, order.outcome, order.sealed = False, "", ()


def _take_back(act: Action, question_id: int) -> None:
    turn, question, character = _open(act, question_id)
    order = questions.answer_to(act, turn, question)
    if order is None or order.standing:
        raise Refusal("Pick a choice, or say what you do.")
    orders.discard(act, order)
    questions.enter_default(act, turn, question)
    act.record(_receipt(act, turn, character, None), PrivateBusiness(character.member_id))


def _receipt(ctx: Context, turn: Turn, character: Character, order: Order | None) -> EventAnswered:
    return EventAnswered(character.id, character.name, turn.number, orders.as_sent(ctx, order) if order else None)


def choose(act: Action, question_id: int, mark: int) -> None:
    """Answers with one tap. The button has the fingerprint of its label, as a reopened month may draw other choices."""
    _, question, _ = _open(act, question_id)
    marks = [fingerprint(each.label) for each in question.options]
    if mark not in marks:
        raise Refusal("That is no longer one of the event's choices. /play shows them.")
    _send(act, question_id, marks.index(mark), "", None)


class AnswerEvent(Request, route="answer-event"):
    """Answers an event in the player's own words, or through a champion."""

    question: int = 0
    by_champion: int = 0
    choice: Annotated[int, Pick("What is done")] = 0
    text: Annotated[str, Text("In your own words", long=True, limit=MAX_ORDER)] = ""
    champion: Annotated[str, Text("Send a champion", about="Leave it empty to go yourself.", limit=names.MAX_NAME)] = ""

    def form(self, ctx: Context) -> Form:
        turn, question, character = _open(ctx, self.question)
        order = questions.answer_to(ctx, turn, question)
        if order and not order.standing:
            self.text, self.champion = order.text, order.champion
            if self.by_champion and order.option is not None:
                self.choice = order.option + 1
        form = Form(
            self,
            f"Turn {turn.number}: {character.name}",
            question.text,
            depends_on=[each.label for each in question.options],
        )
        choices = [Choice(position, label=each.label) for position, each in enumerate(question.options, 1)]
        if self.by_champion and choices:
            form.offer("choice", [*choices, Choice(_IN_OWN_WORDS, label=OWN_WORDS)])
        form.change("champion", example=", ".join(order_champions.suggest(ctx, character.id)))
        return form

    def carry_out(self, act: Action) -> None:
        text = names.prose(self.text, MAX_ORDER, "That answer")
        _, _, character = _open(act, self.question)
        champion = "" if order_champions.is_nobody(act, character, self.champion) else self.champion
        if self.choice > 0 and text:
            raise Refusal(f"Either pick a choice and empty the words, or pick {OWN_WORDS}.")
        if self.choice > 0 or text:
            _send(act, self.question, None if text else self.choice - 1, text, champion)
        elif champion:
            raise Refusal("Pick a choice for the champion, or say what they do.")
        else:
            _take_back(act, self.question)
