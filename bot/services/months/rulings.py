"""What the GM can say of an order in the queue: its outcome, a roll, a project, a cost or a rune's success."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated

from bot.services.economy import domains, projects
from bot.services.effects import written_effects
from bot.services.games.registry import example_effects, game, magic_of
from bot.services.months import held_rolls, order_queue
from bot.services.months.order_queue import SLOTS
from bot.services.play import calls
from bot.services.play.calls import CallRoll
from bot.services.spine.action import Action
from bot.services.spine.boxes import Number, Pick, RollPick, Text
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.view_models import Choice
from bot.services.table import action_menu, house_rules, orders, roster, sheet_rolls
from bot.services.table.common_boxes import (
    Bonuses,
    Difficulty,
    Reason,
    check_effects,
    effects_box,
    modifier_box,
    name_box,
)
from bot.store.models.characters import Character
from bot.store.models.effects import TargetedEffect, keep_only
from bot.store.models.orders import Order
from bot.store.models.rolls import Call
from rules import names, new_names, stats
from rules.changes import NumberChange
from rules.economy.month import MAX_COIN
from rules.effects import descriptions, lands, normal_form
from rules.effects.numbers import is_coin
from rules.effects.values import AdvanceProject, ChangeNumbers, Effect, EffectLine
from rules.errors import Refusal

# Before a spell's name in the list of what to roll. No skill has a colon in its name.
_CAST = "Cast: "


class OrderRequest(Request):
    """The base of a request about one order."""

    order: int = 0
    # The order's fingerprint, on the button of a card that may be old.
    seen: int = 0

    def _begin(self, ctx: Context) -> Order:
        order = order_queue.find(ctx, self.order, self.seen or None)
        self.seen = 0
        return order

    def _form(self, ctx: Context, order: Order, title: str, shows_effects: bool = False) -> Form:
        """A form that shows the order and its rolls, and is shown again if those or its effects change."""
        line = orders.line(ctx, order)
        intro = "\n".join(
            [*filter(None, [names.cut(line.event, 300)]), line.text, *(f"→ {each}" for each in line.results)]
        )
        effects = action_menu.effects_of(ctx, order)
        depends_on = intro, line.champion, effects
        planned = [f"At the close: {each}" for each in written_effects.worded(ctx, effects)] if shows_effects else []
        return Form(self, title, "\n".join([intro, *planned]), depends_on=depends_on)


class WriteOutcome(OrderRequest, route="outcome", redraws=True):
    """Says what came of an order, and what it changes at the close."""

    outcome: Annotated[str, Text("What came of it", about="This goes into the report.", long=True, merges=True)] = ""
    effects: Annotated[str, effects_box("What it changes", "They are secret until the close, which applies them.")] = ""

    def form(self, ctx: Context) -> Form:
        order = self._begin(ctx)
        self.outcome = order.outcome
        self.effects = "\n".join(written_effects.spelled(ctx, action_menu.effects_of(ctx, order)))
        form = self._form(ctx, order, f"Outcome for {_giver(ctx, order).name}")
        form.change("effects", example=example_effects(ctx))
        if order.champion_id:
            form.change("effects", about="For the PC, unless a line starts with the champion's name and a colon.")
        return check_effects(ctx, form)

    def carry_out(self, act: Action) -> None:
        order_queue.write_outcome(act, order_queue.find(act, self.order), self.outcome, self.effects)


class CallOrderRoll(OrderRequest, route="order-check", opener="ask-check", redraws=True):
    """Asks the order's player for a roll, which is as secret as the order, with any bonus for both actions."""

    what: Annotated[str, RollPick("What to roll", about="Leave it empty to let them pick.")] = ""
    bonuses: Bonuses = ""
    difficulty: Difficulty = None
    reason: Reason = ""

    def form(self, ctx: Context) -> Form:
        order = self._begin(ctx)
        form = self._form(ctx, order, f"A roll for {_roller(ctx, order).name}")
        form.offer("what", calls.allowed_rolls(ctx, _roller(ctx, order), ""))
        about = "The bonus for both actions is added for you." if order.slot == "both" else ""
        form.change("bonuses", about=about, example=game(ctx).examples.bonuses)
        form.change("difficulty", label=ctx.features.difficulty_word)
        if not ctx.features.difficulties:
            form.hide("difficulty")
        return form

    def _call(self, order: Order) -> CallRoll:
        reason = self.reason or f"For your {SLOTS[order.slot]}"
        return CallRoll(what=self.what, difficulty=self.difficulty, bonuses=self.bonuses, reason=reason, secret=True)

    def carry_out(self, act: Action) -> None:
        order = order_queue.find(act, self.order)
        roller = _roller(act, order)
        calls.call_on(act, [roller], self._call(order), order)
        act.advise(f"{roller.name}'s player is being asked, in private. The result will show on the order.")
        order_queue.move_on(act, order)


class RollForThem(CallOrderRoll, route="order-roll", opener="ask-roll", redraws=True):
    """Makes a roll or casts a spell at once. It takes the place of any call that left the player to pick."""

    what: Annotated[str, RollPick("What to roll", about="They can use fate on it until the close.", required=True)] = ""
    dice: Annotated[int, Pick("Dice, for a spell")] = 0
    target: Annotated[int, Pick("Target, for a spell", about="With none, it changes no sheet.", extra=True)] = 0

    def form(self, ctx: Context) -> Form:
        form = super().form(ctx)
        wizard = _roller(ctx, order_queue.find(ctx, self.order))
        magic = game(ctx).magic
        if magic and magic.can_cast(ctx, wizard):
            spells = [replace(each, value=f"{_CAST}{each.value}") for each in magic.menu(ctx, wizard)]
            form.offer("what", [*spells, *calls.allowed_rolls(ctx, wizard, "")])
            counts = [Choice(dice, label=names.count(dice, "die", "dice")) for dice in range(1, wizard.power + 1)]
            form.offer("dice", counts)
            theirs = [each for each in roster.company(ctx) if each.member_id == wizard.member_id]
            form.offer("target", roster.as_choices(ctx, theirs))
        return form

    def carry_out(self, act: Action) -> None:
        order = order_queue.find(act, self.order)
        for waiting in act.all(Call, order_id=order.id, open=True, what=""):
            waiting.open = False
        if self.what.startswith(_CAST):
            self._cast(act, order)
        elif self.dice or self.target:
            raise Refusal("Dice and a target are for a spell. Pick one, or leave them empty.")
        else:
            [asked] = calls.make(act, [_roller(act, order)], self._call(order), order)
            calls.roll_for(act, asked)
        held_rolls.hold(act, order)
        act.whisper(order_queue.look_at(act, order.id))

    def _cast(self, act: Action, order: Order) -> None:
        """A call that is answered at once carries the result to the order."""
        if not self.dice:
            raise Refusal("Pick how many dice the spell is cast with. More make it likelier, and a Curse too.")
        wizard = roster.able(act, _roller(act, order).id)
        [asked] = calls.make(act, [wizard], CallRoll(reason=self._call(order).reason, secret=True), order)
        asked.open, asked.rolled_for = False, True
        spell = self.what.removeprefix(_CAST)
        modifier = sum(stats.bonuses(self.bonuses).values())
        result = magic_of(act).cast_for_an_order(act, wizard, spell, self.dice, self.target or None, modifier)
        sheet_rolls.answer(act, asked, result)


def _giver(ctx: Context, order: Order) -> Character:
    """The PC whom the order's effects are for, whoever rolls."""
    return ctx.get(Character, order.character_id)


def _roller(ctx: Context, order: Order) -> Character:
    return ctx.get(Character, order.champion_id or order.character_id)


class WorkOnProject(OrderRequest, route="order-project", opener="ask-project", redraws=True):
    """Gives the order its work on a project, in place of any that it had on the same one."""

    name: Annotated[str, name_box("Project", "Stone keep")] = ""
    advance: Annotated[int, Number("Progress made")] = 0
    total: Annotated[int | None, Number("Total needed, if new or changed", bounds=(1, projects.MAX_TOTAL))] = None
    cost: Annotated[
        int | None, Number("Monthly cost", about="It is charged from next month.", bounds=(0, MAX_COIN))
    ] = None
    done: Annotated[str, effects_box("What it gives when finished", example="holding Mill: income 300")] = ""

    def form(self, ctx: Context) -> Form:
        order = self._begin(ctx)
        going = domains.progress(ctx, ctx.get(Character, order.character_id))
        if len(going) == 1:
            self.name = going[0].name
        for work in (aimed.effect for aimed in action_menu.effects_of(ctx, order) if not aimed.who):
            if isinstance(work, AdvanceProject) and work.progress.kind == "add" and work.is_plain and not work.turns:
                self.name, self.advance, self.total, self.cost = work.name, work.progress.amount, work.total, work.cost
                self.done = "\n".join(map(normal_form.spelled, work.done))
        form = self._form(ctx, order, f"A project for {_giver(ctx, order).name}", shows_effects=True)
        form.change("advance", about=f"For: {orders.as_sent(ctx, order).text}")
        form.change("name", about="Another name adds a second project. To take one away, use Outcome.")
        return check_effects(ctx, form)

    def carry_out(self, act: Action) -> None:
        order = order_queue.find(act, self.order)
        project = projects.typed_name(act, act.get(Character, order.character_id), self.name, self.total)
        # All that is in that box is the name, just as if it were in quotes.
        quoted = isinstance(project, new_names.Quoted) or bool(new_names.stray_part(project))
        gives = house_rules.read_effects(act, self.done)
        progress = NumberChange("add", self.advance)
        work = AdvanceProject(str(project), progress, self.total, self.cost, lands.rewards(gives), quoted=quoted)
        counted = tuple(each for line in gives for each in line.counted)
        [aimed] = written_effects.aim(act, [EffectLine(1, (), work, counted)], owner=order.character_id).effects
        _bring(act, order, aimed.effect, partial(_is_the_work, work.name))


def _is_the_work(name: str, effect: Effect) -> bool:
    return isinstance(effect, AdvanceProject) and not effect.turns and names.key(effect.name) == names.key(name)


class ChargeOrder(OrderRequest, route="order-cost", opener="ask-cost", redraws=True):
    """Gives the order a cost, to be paid at the close. It replaces any cost of the same name."""

    name: Annotated[str, name_box("What for", "Timber")] = ""
    amount: Annotated[
        int, Number("Coin", about="Charged when the turn closes. A minus pays them instead.", required=True)
    ] = 0

    def form(self, ctx: Context) -> Form:
        order = self._begin(ctx)
        return self._form(ctx, order, f"A cost for {_giver(ctx, order).name}", shows_effects=True)

    def carry_out(self, act: Action) -> None:
        order = order_queue.find(act, self.order)
        label = names.name(self.name)
        if not self.amount:
            raise Refusal("A cost of 0 would change nothing. To take one away, edit the effects under Outcome.")
        domains.find(act, order.character_id)
        cost = ChangeNumbers((("treasury", NumberChange("add", -self.amount)),), label)
        _bring(act, order, cost, partial(_is_the_cost, label))


def _is_the_cost(label: str, effect: Effect) -> bool:
    if not isinstance(effect, ChangeNumbers) or names.key(effect.reason) != names.key(label):
        return False
    return all(is_coin(name) for name, _ in effect.changes)


def _bring(act: Action, order: Order, effect: Effect, replaces: Callable[[Effect], bool]) -> None:
    """Gives the order one more effect, and drops those of its own character's that this one replaces."""
    others = keep_only(action_menu.effects_of(act, order), lambda each: each.who or not replaces(each.effect))
    order_queue.seal(act, order, written_effects.one_to_a_line((*others, TargetedEffect((), effect))))
    order_queue.note(act, order, f"has this effect at the close: {descriptions.worded(effect)}")
    act.whisper(order_queue.look_at(act, order.id))


class RuneSucceeds(OrderRequest, route="order-rune", opener="ask-rune", redraws=True):
    """Rules that the order's rune succeeds, and says what it adds."""

    bonus: Annotated[int, Number("Bonus to the item's damage or armor", example="1", bounds=(-99, 99))] = 0
    modifier: Annotated[int, modifier_box("Modifier to hit with it")] = 0

    def form(self, ctx: Context) -> Form:
        order = self._begin(ctx)
        if order.rune:
            self.bonus, self.modifier = order.rune.bonus, order.rune.modifier
        return self._form(ctx, order, f"The rune for {_roller(ctx, order).name}")

    def carry_out(self, act: Action) -> None:
        order_queue.rule_on_rune(act, self.order, None, True, self.bonus, self.modifier)
