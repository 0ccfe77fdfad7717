"""The GMs' plans: lines that only they see, each of which comes up in its turn until it is done."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.boxes import Text
from bot.services.spine.context import Context, Ref, check_limit
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION
from bot.services.spine.view_models import InboxLine
from bot.services.table import current_turn, roster
from bot.services.table.common_boxes import turn_box
from bot.store.models.characters import Character
from bot.store.models.questions import GmPlan
from rules import names
from rules.effects import reminders
from rules.effects.reminders import MAX_PLAN
from rules.effects.values import MAX_TURNS
from rules.errors import Refusal, within

MAX_PLANS = 500


@dataclass(frozen=True)
class PlanLine:
    """One plan, as a GM's card shows it."""

    id: int
    turn: int
    # Whom it is about, if anyone.
    who: str
    text: str
    is_due: bool

    def __str__(self) -> str:
        return f"{self.who}: {self.text}" if self.who else self.text


def turn_now(ctx: Context) -> int:
    """The number of the current turn. Before the first, it is that of the first."""
    turn = current_turn.current(ctx)
    return turn.number if turn else 1


def _line(ctx: Context, plan: GmPlan) -> PlanLine:
    who = roster.name_of(ctx, plan.character_id) if plan.character_id else ""
    return PlanLine(plan.id, plan.turn, who, plan.text, plan.turn <= turn_now(ctx))


def every(ctx: Context) -> list[PlanLine]:
    """Every plan, the earliest first. Anyone but a GM has none."""
    plans = ctx.all(GmPlan) if ctx.is_gm else []
    return [_line(ctx, each) for each in sorted(plans, key=lambda each: each.turn)]


def due(ctx: Context) -> list[PlanLine]:
    """The plans whose turn has come, the latest to come up first."""
    return sorted((each for each in every(ctx) if each.is_due), key=lambda each: -each.turn)


def about(ctx: Context, characters: Iterable[Character]) -> list[PlanLine]:
    """The plans about any of these characters: those that are due, and then those to come."""
    ids = {each.id for each in characters}
    theirs = {each.id for each in ctx.all(GmPlan) if each.character_id in ids}
    later = [each for each in every(ctx) if not each.is_due]
    return [each for each in (*due(ctx), *later) if each.id in theirs]


def _kept(ctx: Context, character_id: int | None, number: int, text: str) -> GmPlan | None:
    wanted = character_id, number, text
    return next((each for each in ctx.all(GmPlan) if (each.character_id, each.turn, each.text) == wanted), None)


def keep(act: Action, character: Character | None, number: int, text: str) -> str:
    """Keeps a plan, unless that very one is kept already. Gives a sentence that says so."""
    character_id = character.id if character else None
    if plan := _kept(act, character_id, number, text):
        return f"Planned already for turn {number}: {_line(act, plan)}"
    check_limit(act.all(GmPlan), MAX_PLANS, "plans")
    plan = act.add(GmPlan(character_id=character_id, turn=number, text=text, since=act.now))
    return f"Planned for turn {number}: {_line(act, plan)}"


def _find(ctx: Context, plan_id: int) -> GmPlan:
    ctx.need_gm("keep plans")
    if plan := ctx.peek(GmPlan, plan_id):
        return ctx.use(plan)
    raise Refusal("That plan is done already. /gm plan lists the rest.")


class KeepPlan(Request, route="plan", gm="keep plans"):
    """Keeps a new plan, or rewrites one."""

    plan: int = 0
    text: Annotated[str, Text("The plan", about="Only GMs see it.", long=True, required=True, limit=MAX_PLAN)] = ""
    turn: Annotated[int | None, turn_box("The turn in which it comes up")] = None
    character: Annotated[Ref | None, Text("Whom it is about", about="It comes up on their orders too.")] = None

    def form(self, ctx: Context) -> Form:
        if self.plan:
            plan = _find(ctx, self.plan)
            self.text, self.turn = plan.text, plan.turn
            called = {each.id: name for name, each in roster.by_name(ctx.all(Character)).items()}
            self.character = called.get(plan.character_id or 0)
        form = Form(self, "A plan")
        form.change("turn", about=f"Empty for this one, turn {turn_now(ctx)}.")
        form.change("character", check=partial(self._character, ctx))
        return form

    def _character(self, ctx: Context, typed: Ref) -> Character:
        """A plan stays about someone who has retired since."""
        plan = ctx.peek(GmPlan, self.plan or None)
        before = ctx.peek(Character, plan.character_id) if plan else None
        return before if before and before.retired and before.name == typed else roster.find(ctx, typed)

    def carry_out(self, act: Action) -> None:
        text = names.prose(self.text, MAX_PLAN, "That plan")
        if not text:
            raise Refusal("Say what the plan is.")
        character = self._character(act, self.character) if self.character else None
        old = _find(act, self.plan) if self.plan else None
        if self.turn is None and (time := reminders.time_in(text)):
            raise Refusal(f"That says “{time}”, and gives no turn. Give the number of the turn in which it comes up.")
        now = turn_now(act)
        earliest = min(now, old.turn) if old else now
        number = within("The turn", now if self.turn is None else self.turn, earliest, now + MAX_TURNS)
        if old is None:
            act.tell(keep(act, character, number, text), PREPARATION)
            return
        old.text, old.turn, old.character_id = text, number, character.id if character else None
        act.tell(f"Planned for turn {number}: {_line(act, old)}", PREPARATION)


def finish(act: Action, plan_id: int) -> None:
    plan = _find(act, plan_id)
    act.tell(f"Done: {_line(act, plan)}", PREPARATION)
    act.remove(plan)


def put_off(act: Action, plan_id: int) -> None:
    """Moves a plan that has come up to the next turn."""
    plan = _find(act, plan_id)
    if plan.turn > turn_now(act):
        raise Refusal(f"That plan waits for turn {plan.turn} already. /gm plan can change that.")
    plan.turn = turn_now(act) + 1
    act.tell(f"Put off until turn {plan.turn}: {_line(act, plan)}", PREPARATION)


def pass_on(act: Action, holder: Character, heir: Character) -> list[GmPlan]:
    """Makes the plans about someone who is out of play plans about their heir."""
    theirs = [each for each in act.all(GmPlan) if each.character_id == holder.id]
    for plan in theirs:
        if _kept(act, heir.id, plan.turn, plan.text):
            act.remove(plan)
        else:
            plan.character_id = heir.id
    return theirs


@sources.inbox
def waiting(ctx: Context) -> Iterator[InboxLine]:
    for plan in due(ctx):
        yield InboxLine("plan", names.cut(str(plan), 200), ctx.get(GmPlan, plan.id).since)
