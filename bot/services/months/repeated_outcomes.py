"""Chooses which of last month's effects happen again when an outcome is repeated: ongoing work, but no new start."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from bot.services.economy import domains
from bot.services.spine.context import Context, named
from bot.store.models.effects import Effects, TargetedEffect, keep_only
from bot.store.models.orders import Order
from bot.store.models.projects import Project
from bot.store.models.reports import Report
from rules import names
from rules.changes import NumberChange
from rules.effects import amounts, kinds
from rules.effects.numbers import OTHER
from rules.effects.values import (
    AdvanceProject,
    ChangeNumbers,
    Claim,
    Effect,
    GainHolding,
    GainItem,
    GainTrait,
    LearnSpell,
    LoseHolding,
    LoseItem,
    PutEvent,
    Remind,
    Reveal,
    RollTable,
    Words,
)


@dataclass(frozen=True)
class RepeatedEffects:
    """Last month's effects, split into those that happen again and those that do not."""

    effects: Effects
    # Last month's effects that are not repeated, or only in part.
    not_repeated: Effects


@dataclass(frozen=True)
class _Recipient:
    """What has to be known of the character that an effect is for."""

    projects: Sequence[Project]
    # What last month's report says that they gained, such as “the holding Mill”.
    gained: Sequence[str]

    def began(self, kind: str, name: str) -> bool:
        """Whether that project or holding was new last month. A project's name is followed by its figures."""
        thing = names.key(f"the {kind} {name}")
        return any(thing in (names.key(each), names.key(each.rpartition(" (")[0])) for each in self.gained)


def of(ctx: Context, last: Order) -> RepeatedEffects:
    ctx.load(Project)
    ctx.load(Report, turn_id=last.turn_id)

    def has_work(aimed: TargetedEffect) -> bool:
        return any(_work_in(aimed.effect, _recipient(ctx, last, who)) for who in aimed.who or (last.character_id,))

    effects: list[TargetedEffect] = []
    not_repeated = [aimed for aimed in last.sealed if not has_work(aimed)]
    for aimed in keep_only(last.sealed, has_work):
        # One effect may come to different work for different characters.
        recipients: dict[Effect | None, list[int]] = {}
        for who in aimed.who or (last.character_id,):
            work = _work_in(aimed.effect, _recipient(ctx, last, who))
            recipients.setdefault(work, []).append(who)
        for work, ids in recipients.items():
            whom = tuple(ids) if aimed.who else ()
            if work:
                effects.append(TargetedEffect(whom, work))
            if work != aimed.effect:
                not_repeated.append(TargetedEffect(whom, aimed.effect))
    return RepeatedEffects(tuple(effects), tuple(not_repeated))


def _recipient(ctx: Context, last: Order, character_id: int) -> _Recipient:
    report = ctx.first(Report, turn_id=last.turn_id, character_id=character_id)
    changes = report.changes if report else ()
    gained = [each.name for each in changes if each.kind == "thing" and not each.old]
    return _Recipient(ctx.all(Project, character_id=character_id), gained)


def _work_in(effect: Effect, recipient: _Recipient) -> Effect | None:
    """The part of an effect that can happen month after month, if any can."""
    # One that lasts some turns is a start too. A condition is only renewed.
    if effect.turns and not kinds.counts_its_own_turns(effect):
        return None
    match effect:
        case ChangeNumbers():
            return _additions(effect)
        case AdvanceProject():
            return _progress(effect, recipient)
        case GainHolding():
            return _growth(effect, recipient)
        case GainItem() | LoseItem() | RollTable() | Words():
            return effect
        case GainTrait():
            is_a_condition = effect.ends is not None
            return effect if is_a_condition else None
        case LearnSpell() | LoseHolding() | Reveal() | Claim() | PutEvent() | Remind():
            return None
        case _:
            assert_never(effect)


def _additions(effect: ChangeNumbers) -> ChangeNumbers | None:
    """Only the changes that add to a number, since one that was set would be set back to last month's figure."""
    added = tuple((name, change) for name, change in effect.changes if change.kind == "add")
    if not added:
        return None
    drops_coin = any(domains.is_coin(name) and change.kind != "add" for name, change in effect.changes)
    return replace(amounts.with_only(effect, added), reason="" if drops_coin else effect.reason)


def _progress(effect: AdvanceProject, recipient: _Recipient) -> AdvanceProject | None:
    """The month's progress alone. A project that began at 1/4 had a month's work of 1."""
    project = named(recipient.projects, effect.name)
    if project is None or project.progress >= project.total or not effect.progress.amount:
        return None
    if effect.progress.kind == "add":
        formulas = tuple(each for each in effect.formulas if each[0] == "progress")
        return AdvanceProject(effect.name, effect.progress, formulas=formulas, condition=effect.condition)
    if recipient.began("project", effect.name) and effect.is_plain:
        return AdvanceProject(effect.name, NumberChange("add", effect.progress.amount))
    return None


def _growth(effect: GainHolding, recipient: _Recipient) -> GainHolding | None:
    """What was added to a holding that was already there."""
    income, upkeep = _if_added(effect.income), _if_added(effect.upkeep)
    if effect.name == OTHER or recipient.began("holding", effect.name) or not (income or upkeep):
        return None
    growth = replace(effect, income=income, upkeep=upkeep, quantity=0)
    return replace(growth, formulas=tuple(each for each in effect.formulas if getattr(growth, each[0])))


def _if_added(change: NumberChange | None) -> NumberChange | None:
    return change if change and change.kind == "add" else None
