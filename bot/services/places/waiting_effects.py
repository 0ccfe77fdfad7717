"""Updates the pending effects that reveal or claim a place, when that place is renamed or removed."""

from dataclasses import dataclass, replace

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.table import current_turn, questions, roster
from bot.store.models.battles import Battle
from bot.store.models.characters import Character
from bot.store.models.effects import Effects, ProjectCompletion, ScheduledEvent, TargetedEffect, keep_only
from bot.store.models.orders import Order
from bot.store.models.projects import Project
from bot.store.models.questions import Question
from rules import names
from rules.effects import kinds


@dataclass(frozen=True)
class EffectSource:
    """An order, an event, a project's completion or a battle, whose effects have yet to apply."""

    row: Order | ScheduledEvent | ProjectCompletion | Battle | Question
    # Where the GM wrote them, as in “the outcome of Bob's order”.
    where: str
    # Whom an effect that names nobody is for.
    owner_id: int = 0
    # Of an event with choices, the position of one.
    option: int = 0

    @property
    def effects(self) -> Effects:
        if isinstance(self.row, Order):
            return self.row.sealed
        if isinstance(self.row, Question):
            return self.row.options[self.option].effects
        return self.row.spoils if isinstance(self.row, Battle) else self.row.effects

    def rewrite(self, effects: Effects) -> None:
        if isinstance(self.row, Order):
            self.row.sealed = effects
        elif isinstance(self.row, Question):
            options = list(self.row.options)
            options[self.option] = replace(options[self.option], effects=effects)
            self.row.options = tuple(options)
        elif isinstance(self.row, Battle):
            self.row.spoils = effects
        else:
            self.row.effects = effects


def _is_about(aimed: TargetedEffect, place: str) -> bool:
    effect = kinds.on_a_place(aimed.effect)
    return effect is not None and names.key(effect.name) == names.key(place)


def _sources(ctx: Context) -> list[EffectSource]:
    ctx.load(Character, retired=False)
    ctx.load(Project)
    turn = current_turn.current(ctx)
    orders = ctx.all(Order, turn_id=turn.id) if turn else []
    found = [
        EffectSource(order, f"the outcome of {roster.name_of(ctx, order.character_id)}'s order", order.character_id)
        for order in orders
    ]
    # One that has run its course comes back if its close is undone.
    for event in ctx.all(ScheduledEvent):
        if event.first_turn == event.last_turn:
            found.append(EffectSource(event, f"the event scheduled for turn {event.first_turn}"))
        else:
            found.append(EffectSource(event, f"the event scheduled for turns {event.first_turn} to {event.last_turn}"))
    for completion in ctx.all(ProjectCompletion):
        project = ctx.get(Project, completion.project_id)
        where = f"the finishing of {roster.name_of(ctx, project.character_id)}'s {project.name}"
        found.append(EffectSource(completion, where, project.character_id))
    for question in (*questions.waiting_for_their_turn(ctx), *(questions.of_turn(ctx, turn) if turn else ())):
        for position, option in enumerate(question.options):
            found.append(EffectSource(question, f"the choice “{option.label}”", question.character_id or 0, position))
    found += [EffectSource(battle, f"the spoils of “{battle.name}”") for battle in ctx.all(Battle, open=True)]
    return found


def rename(ctx: Context, old: str, new: str) -> None:
    """Puts the new name in each pending effect, or a reveal would make the old name a new place."""
    for source in _sources(ctx):
        effects = []
        for aimed in source.effects:
            effect = kinds.on_a_place(aimed.effect)
            if effect and _is_about(aimed, old):
                ending = f"the place {new}" if effect.wears_off else ""
                effects.append(replace(aimed, effect=replace(effect, name=new, wears_off=ending)))
            else:
                effects.append(aimed)
        source.rewrite(tuple(effects))


def drop(act: Action, place: str) -> list[str]:
    """Takes out each effect on the place, and says what and where it was."""
    turn = current_turn.current(act)
    dropped = []
    for source in _sources(act):
        is_over = isinstance(source.row, ScheduledEvent) and turn is not None and source.row.last_turn < turn.number
        doomed = [aimed for aimed in source.effects if _is_about(aimed, place)]
        if is_over or not doomed:
            continue
        for aimed in doomed:
            who = names.listed(roster.name_of(act, each) for each in aimed.who or (source.owner_id,))
            dropped.append(f"“{aimed.effect.kind} {place}” for {who}, in {source.where}")
        source.rewrite(keep_only(source.effects, lambda aimed: not _is_about(aimed, place)))
        holds_only_effects = isinstance(source.row, ProjectCompletion) or (
            isinstance(source.row, ScheduledEvent) and not source.row.note
        )
        if holds_only_effects and not source.effects:
            act.remove(source.row)
    return dropped
