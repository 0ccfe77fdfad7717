"""/gm event: puts an event with choices to players, now or in a later turn, and cancels one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from bot.services.effects import batches, written_effects
from bot.services.effects.written_effects import WrittenEffects
from bot.services.games.registry import example_effects
from bot.services.spine.action import Action
from bot.services.spine.boxes import Text
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.rooms import Room
from bot.services.spine.subjects import PREPARATION, Secret
from bot.services.spine.view_models import ViewModel
from bot.services.table import current_turn, gm_plans, house_rules, orders, questions, roster
from bot.services.table.common_boxes import turn_box
from bot.store.models.characters import Character
from bot.store.models.effects import Effects
from bot.store.models.questions import Option, Options, Question
from bot.store.models.turns import Turn
from rules import names
from rules.effects import event_choices, kinds
from rules.effects.event_choices import MAX_TEXT, TypedChoice
from rules.effects.values import MAX_TURNS, EffectLine
from rules.errors import Refusal, on_line, within

_ABOUT_CHOICES = "One to a line: the button's words, a colon, and effects that players never see."
_IN_PUBLIC_REPORTS = (
    "Reports are public. They leave answers out, but show each treasury, prosperity, project and upkeep as it then "
    "stands. To keep those secret, set reports to private."
)


class EventPlanned(ViewModel, kind="event planned"):
    """An event as the GMs see it, with what each choice does in words."""

    turn: int
    is_put: bool
    # Empty for whoever is in the party when its turn comes.
    who: tuple[str, ...]
    text: str
    # Each choice's label, whether it is the default, and its effects.
    choices: tuple[tuple[str, bool, tuple[str, ...]], ...]


def _recipient(ctx: Context, question: Question) -> str:
    character = ctx.get(Character, question.character_id)
    can_have_it = question.is_put or questions.can_be_asked(character)
    return character.name if can_have_it else f"{character.name} (only if back in play)"


def planned(ctx: Context, alike: Sequence[Question]) -> EventPlanned:
    """One event that is for several characters."""
    first = alike[0]
    who = tuple(_recipient(ctx, each) for each in alike if each.character_id)
    choices = tuple((each.label, each.is_default, written_effects.worded(ctx, each.effects)) for each in first.options)
    # One whose character was out of play when its turn opened is tried again at the next.
    turn = current_turn.current(ctx)
    number = max(first.turn, turn.number + 1) if turn and not first.is_put else first.turn
    return EventPlanned(number, first.is_put, who, first.text, choices)


def grouped(every: Sequence[Question]) -> list[list[Question]]:
    """The rows of each event, which has one for each of its characters."""
    groups: dict[object, list[Question]] = {}
    for each in every:
        groups.setdefault((each.turn, each.is_put, each.character_id is None, each.text, each.options), []).append(each)
    return list(groups.values())


def _lines(ctx: Context, choice: TypedChoice) -> list[EffectLine]:
    with on_line(choice.line):
        lines = event_choices.read_effects(choice.effects, house_rules.vocabulary(ctx))
    return [replace(each, number=choice.line) for each in lines]


def _read_choices(ctx: Context, text: str) -> list[tuple[TypedChoice, list[EffectLine]]]:
    return [(each, _lines(ctx, each)) for each in event_choices.read(text)]


def _check_suits_several(lines: Sequence[EffectLine]) -> None:
    """A choice's effects happen once for each player who takes it."""
    for line in lines:
        with on_line(line.number):
            if "everyone" in map(names.key, line.who):
                raise Refusal("Everyone would have that once for each who chooses it. Leave out “everyone:”.")
            if kinds.has_one_holder(line.effect):
                raise Refusal("A place has one holder, and several could choose that. Put the event to one character.")


def _checked(act: Action, lines: list[EffectLine], characters: Sequence[Character]) -> list[Effects]:
    """One choice's effects as they are meant for each character. They are tried, and a slip is refused."""
    meant = [written_effects.aim(act, lines, owner=each.id) for each in characters]
    aimed = [written.aimed_at(each.id) for written, each in zip(meant, characters, strict=True)]
    together = WrittenEffects(sum((each.effects for each in aimed), ()), sum((each.lines for each in aimed), ()))
    written_effects.check_load(act, [together.effects])
    written_effects.check_for_later(act, together)
    return [each.effects for each in meant]


class PutAnEvent(Request, route="event", gm="put an event to players"):
    """Puts an event to players. Its words may instead be the name of one in the house rules."""

    text: Annotated[str, Text("What happens", long=True, required=True, limit=MAX_TEXT)] = ""
    choices: Annotated[str, Text("Choices", about=_ABOUT_CHOICES, long=True)] = ""
    character: Annotated[str | None, Text("For whom", about="Leave it empty for the party.", example="Bob, Mira")] = (
        None
    )
    turn: Annotated[int | None, turn_box("Turn", about="Leave it empty for this one.")] = None

    def form(self, ctx: Context) -> Form:
        form = Form(self, "An event")
        effect = example_effects(ctx).splitlines()[0]
        form.change(
            "choices", example=f"Let them in: {effect}\nSend them away (default)", check=partial(_read_choices, ctx)
        )
        form.change("character", check=partial(written_effects.characters, ctx))
        if Room(ctx).kind in ("player", "unregistered"):
            form.change("character", about="Their names, or “everyone” for the party.")
        if on_the_page := suggest(ctx):
            form.change("text", about=f"Or name one from the house rules, such as {on_the_page[0]}.")
        return form

    def _options(self, act: Action, text: str, characters: Sequence[Character]) -> tuple[str, list[Options]]:
        """The event's words, and its choices for each of the characters."""
        event = house_rules.page(act).events.get(names.key(text))
        if event and self.choices.strip():
            raise Refusal(f"{event.name} has its choices in the house rules. Leave them out, or give other words.")
        if event:
            house_rules.rely_on(act)
            return event.text, [questions.options_of(event)] * len(characters)
        options: list[Options] = [()] * len(characters)
        for choice, lines in _read_choices(act, self.choices):
            if len(characters) > 1 or not self.character:
                _check_suits_several(lines)
            theirs = zip(options, _checked(act, lines, characters), strict=True)
            options = [(*earlier, Option(choice.label, effects, choice.is_default)) for earlier, effects in theirs]
        return text, options

    def carry_out(self, act: Action) -> None:
        typed = names.prose(self.text, MAX_TEXT, "The event")
        if not typed:
            raise Refusal("Say what happens.")
        if not self.character and act.room.present:
            raise Refusal("This place is private, so say whom the event is for: a name, or “everyone” for the party.")
        now = gm_plans.turn_now(act)
        number = within("The turn", now if self.turn is None else self.turn, now, now + MAX_TURNS)
        open_turn = _open_turn(act, number)
        is_for_the_party = names.key(self.character or "everyone") == "everyone"
        characters = written_effects.characters(act, self.character or "everyone")
        if is_for_the_party and open_turn:
            characters = list(filter(questions.can_be_asked, characters)) or characters
        batches.load_for(act, (each.id for each in characters))
        text, options = self._options(act, typed, characters)
        recipients: Sequence[Character | None] = [None] if is_for_the_party and not open_turn else characters
        added = []
        for character, theirs in zip(recipients, options, strict=False):
            _check_can_have(act, character, number, text)
            added.append(questions.add(act, character, number, text, theirs))
        for question in added if open_turn else ():
            questions.put(act, current_turn.need(act), question)
        act.record(planned(act, added), PREPARATION)
        if act.settings.reports == "public":
            act.advise(_IN_PUBLIC_REPORTS)


def _open_turn(ctx: Context, number: int) -> Turn | None:
    """The turn of that number, if it has begun."""
    turn = current_turn.current(ctx)
    if turn is None or turn.number != number:
        return None
    if turn.state == "locked":
        raise Refusal(f"Turn {number} is locked, so nobody could answer. Give turn {number + 1}, or reopen this one.")
    return turn


def _check_can_have(ctx: Context, character: Character | None, number: int, text: str) -> None:
    if character and character.is_pc and not questions.can_be_asked(character):
        raise Refusal(roster.out_of_play(character) or f"{character.name} has no player to ask.")
    if questions.has(ctx, character.id if character else None, number, text):
        raise Refusal(f"{character.name if character else 'The party'} has that event in turn {number} already.")


def still_to_come(ctx: Context) -> list[Question]:
    """This turn's events, and those that wait for a later one."""
    turn = current_turn.current(ctx)
    return [*(questions.of_turn(ctx, turn) if turn else ()), *questions.waiting_for_their_turn(ctx)]


def cancel(act: Action, question_id: int) -> None:
    """Cancels an event for everyone that it is for, with their answers."""
    act.need_gm("cancel an event")
    alike = next((group for group in grouped(still_to_come(act)) if question_id in [each.id for each in group]), None)
    if alike is None:
        raise Refusal("That event has been cancelled, or its turn has closed. /gm plan shows what is to come.")
    words = questions.opening_words(alike[0])
    for question in (each for each in alike if each.is_put):
        orders.discard(act, *filter(None, [questions.answer_to(act, current_turn.need(act), question)]))
        player = act.get(Character, question.character_id).member_id
        act.tell(f"The GM has withdrawn the event “{words}”.", Secret(player, "An event is withdrawn"), quiet=True)
    act.remove(*alike)
    act.tell(f"Cancelled: “{words}”", PREPARATION)


def suggest(ctx: Context) -> list[str]:
    return [each.name for each in house_rules.page(ctx).events.values()] if ctx.is_gm else []
