"""/domain give: passes a domain to an heir, along with the pending effects, plans and events that concern it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from bot.services.economy import domains, inheritance
from bot.services.effects import due, numbers, written_effects
from bot.services.house import house_numbers
from bot.services.places import findings
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION, PrivateBusiness
from bot.services.table import current_turn, gm_plans, questions, roster
from bot.services.table.orders import is_begun
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.effects import Effects, ProjectCompletion, TargetedEffect
from bot.store.models.orders import Order
from bot.store.models.questions import GmPlan
from rules import names
from rules.effects import amounts, kinds
from rules.effects.values import Arrangement, ChangeNumbers, Effect, Remind
from rules.errors import Refusal


def _of_the_domain(ctx: Context, holder: Character, name: str) -> bool:
    """The house rules' numbers go with the domain of someone who is out of play."""
    place = numbers.place_if_known(ctx, holder, name)
    return place in ("domain", "payroll") or (place == "house" and not holder.in_play)


def _parted(ctx: Context, holder: Character, heir: Character, effect: Effect) -> Iterator[tuple[Effect, bool]]:
    """Each part of the effect, and whether it goes to the heir rather than staying with the holder."""
    if isinstance(effect, Arrangement):
        yield effect, not holder.in_play and (isinstance(effect, Remind) or questions.can_be_asked(heir))
        return
    if not isinstance(effect, ChangeNumbers):
        yield effect, kinds.goes_with_the_domain(effect)
        return
    landed = tuple(each for each in effect.changes if _of_the_domain(ctx, holder, each[0]))
    if own := tuple(each for each in effect.changes if each not in landed):
        yield replace(amounts.with_only(effect, own), reason=""), False
    if landed:
        yield amounts.with_only(effect, landed), True


def _runs(effects: Effects) -> Iterator[list[TargetedEffect]]:
    """Each effect, with those after it that share its condition."""
    run: list[TargetedEffect] = []
    for aimed in effects:
        if run and not aimed.effect.shares_a_condition:
            yield run
            run = []
        run.append(aimed)
    if run:
        yield run


def _passed_on(ctx: Context, effects: Effects, holder: Character, heir: Character, owner: int = 0) -> Effects:
    """The effects, with each part that concerns the holder's domain aimed at the heir instead.

    Those that share a condition are one bargain, and go together.
    """
    passed: list[TargetedEffect] = []
    for run in _runs(effects):
        who = run[0].who or (owner,)
        parts = [part for aimed in run for part in _parted(ctx, holder, heir, aimed.effect)] if holder.id in who else []
        heirs = tuple(dict.fromkeys(heir.id if each == holder.id else each for each in who))
        if not any(goes for _, goes in parts):
            passed += run
        elif run[0].effect.condition:
            passed += [TargetedEffect(heirs, aimed.effect) for aimed in run]
        else:
            passed += [TargetedEffect(heirs if goes else run[0].who, part) for part, goes in parts]
    return tuple(passed)


def _take_up_orders(act: Action, left: list[Order], heir: Character) -> None:
    """Gives the heir those of the month's orders that have not been begun, since the actions are the player's."""
    if untouched := [each for each in left if not (each.rune or each.question_id or is_begun(act, each))]:
        for order in untouched:
            order.character_id = heir.id
        act.tell(f"{heir.name} also takes up {names.count(len(untouched), 'order')} for this month.", PREPARATION)


def _pass_on_numbers(act: Action, holder: Character, heir: Character) -> None:
    inherited, kept = house_numbers.pass_on(act, holder, heir)
    if inherited:
        act.tell(f"{heir.name} also takes over {names.listed(inherited)}.", PrivateBusiness(heir.member_id))
    if kept:
        act.tell(f"{heir.name} keeps their own {names.listed(kept)}, which /gm set can change.", PREPARATION)


def leaving_plans_or_events(ctx: Context) -> list[Character]:
    """The dead and the retired who have plans or events that an heir could take up."""
    about = [each.character_id for each in ctx.all(GmPlan)] + [each.character_id for each in questions.unbegun(ctx)]
    return roster.departed(ctx, about)


def _takes_only_plans_and_events(ctx: Context, holder: Character, heir: Character) -> bool:
    domain = ctx.first(Domain, character_id=holder.id)
    return not (domain and inheritance.can_take(ctx, heir, domain)) and holder in leaving_plans_or_events(ctx)


def _pass_on_plans_and_events(act: Action, holder: Character, heir: Character) -> bool:
    """False if there were none that the heir could take."""
    plans = gm_plans.pass_on(act, holder, heir)
    events = questions.pass_on(act, holder, heir) if questions.can_be_asked(heir) else []
    passed = [names.count(len(rows), noun) for rows, noun in ((plans, "plan"), (events, "event")) if rows]
    if passed:
        act.tell(f"{heir.name} takes {holder.name}'s place in {names.listed(passed)}.", PREPARATION)
    return bool(passed)


class GiveDomain(Request, route="give-domain", gm="pass a domain on"):
    """Passes a domain on, with its treasury, places and projects, and the plans and events of someone who has gone."""

    character: Ref = 0
    to: Annotated[Ref, Pick("Who gets it", about="With its treasury, places and projects.", required=True)] = ""

    def _form_for_an_heir(self, ctx: Context, holder: Character) -> Form:
        heirs = sorted((each for each in roster.visible(ctx) if each.in_play), key=lambda each: not each.is_pc)
        if not heirs:
            raise Refusal("Nobody is in play to take their place yet.")
        domain = ctx.first(Domain, character_id=holder.id)
        form = Form(self, f"An heir for {holder.name}", depends_on=domain.id if domain else 0)
        land = ", and the domain unless they have one" if ctx.features.taxes else ", and the treasury"
        form.change("to", about=f"They take up the plans and events{land if domain else ''}.")
        form.offer("to", roster.as_choices(ctx, heirs))
        return form

    def form(self, ctx: Context) -> Form:
        holder = roster.find(ctx, self.character)
        if holder in leaving_plans_or_events(ctx):
            return self._form_for_an_heir(ctx, holder)
        _, domain = domains.find(ctx, holder.id)
        ctx.load(Domain)
        landless = [each for each in roster.visible(ctx) if each.in_play and inheritance.can_take(ctx, each, domain)]
        if not landless:
            raise Refusal("Every character in play has a domain, and a character holds one at most.")
        form = Form(self, f"Give {holder.name}'s domain", depends_on=domain.id)
        form.offer("to", roster.as_choices(ctx, sorted(landless, key=lambda each: not each.is_pc)))
        return form

    def carry_out(self, act: Action) -> None:
        holder = roster.find(act, self.character)
        heir = roster.find(act, self.to)
        if _takes_only_plans_and_events(act, holder, heir):
            roster.check_in_play(heir)
            if not _pass_on_plans_and_events(act, holder, heir):
                raise Refusal(f"{heir.name} cannot take those events, which go to a PC who does not have them already.")
            if act.first(Domain, character_id=holder.id):
                act.tell(f"{holder.name}'s domain stays as it is, since {heir.name} has one.", PREPARATION)
            return
        turn = current_turn.current(act)
        orders = act.all(Order, turn_id=turn.id) if turn else []
        waiting = [(order, "sealed", order.character_id) for order in orders]
        others = [
            (row, "effects", 0) for row in (*due.pending(act, turn.number if turn else 0), *act.all(ProjectCompletion))
        ]
        moved: list[TargetedEffect] = []
        # First, while the domain's resources can still be told from its holder's skills.
        for row, field, owner in (*waiting, *others):
            old = getattr(row, field)
            new = _passed_on(act, old, holder, heir, owner)
            if new != old:
                setattr(row, field, new)
                moved += [each for each in new if heir.id in each.who and each not in old]
        for question in (*questions.waiting_for_their_turn(act), *(questions.of_turn(act, turn) if turn else ())):
            asked = question.character_id or 0
            question.options = tuple(
                replace(each, effects=_passed_on(act, each.effects, holder, heir, asked)) for each in question.options
            )
        findings.give_domain(act, holder.id, heir.id)
        if not holder.in_play:
            _pass_on_numbers(act, holder, heir)
            _pass_on_plans_and_events(act, holder, heir)
        if heir.is_pc and heir.in_play and not holder.in_play and heir.member_id == holder.member_id:
            _take_up_orders(act, [each for each in orders if each.character_id == holder.id], heir)
        if moved:
            effects = "; ".join(written_effects.worded(act, tuple(moved)))
            act.tell(f"Effects still to come go with it, and any note stays with {holder.name}. {effects}", PREPARATION)
