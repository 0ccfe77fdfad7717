"""Applies a batch of effects so that each happens whole or not at all, and one that does not fit stops no other."""

from collections.abc import Callable, Iterable, Sequence

from bot.services.economy import accounting
from bot.services.effects import applying
from bot.services.effects.applying import EffectStep
from bot.services.spine.action import Action
from bot.services.spine.trial import trial
from bot.services.table import roster
from bot.store.models.effects import Results
from rules.errors import Refusal

Applier = Callable[[Action, EffectStep], Results]


def load_for(act: Action, character_ids: Iterable[int]) -> None:
    """If effects are for several characters, has their rows fetched at once and not for each."""
    if len(set(character_ids)) > 1:
        accounting.load_books(act)
        roster.load_sheets(act)


def apply_those_that_fit(act: Action, steps: Sequence[EffectStep], apply: Applier) -> list[Results | Refusal]:
    """Gives, for each step in order, what it changed or why it was left out.

    The whole batch is tried at once. After a misfit, the steps before it are applied and the rest are tried again.
    """
    if all(applying.is_simple(act, step) for step in steps):
        return [_outcome(act, step, apply) for step in steps]
    outcomes: list[Results | Refusal] = []
    while len(outcomes) < len(steps):
        remaining = steps[len(outcomes) :]
        refusals = _try_in_order(act, remaining, apply)
        for step, refusal in zip(remaining, refusals, strict=False):
            if refusal is None:
                outcomes.append(apply(act, step))
            else:
                outcomes.append(refusal)
    return outcomes


def _outcome(act: Action, step: EffectStep, apply: Applier) -> Results | Refusal:
    try:
        return apply(act, step)
    except Refusal as refusal:
        return refusal


def find_misfits(act: Action, steps: Sequence[EffectStep], apply: Applier) -> list[Refusal | None]:
    """Gives, for each step in order, why it would be left out, or None if it fits. It changes nothing."""
    refusals = _try_in_order(act, steps, apply)
    if len(refusals) == len(steps):
        return refusals
    with trial(act) as tried:
        load_for(tried, (step.character_id for step in steps))
        outcomes = apply_those_that_fit(tried, steps, apply)
    return [outcome if isinstance(outcome, Refusal) else None for outcome in outcomes]


def _try_in_order(act: Action, steps: Sequence[EffectStep], apply: Applier) -> list[Refusal | None]:
    """Gives each step's refusal, or None if it fits, and changes nothing.

    The list ends at a refusal that may have left its step half done, since the rest could not be judged fairly.
    """
    refusals: list[Refusal | None] = []
    with trial(act) as tried:
        load_for(tried, (step.character_id for step in steps))
        for step in steps:
            try:
                apply(tried, step)
            except Refusal as refusal:
                refusals.append(refusal)
                if tried.has_changed_rows():
                    break
            else:
                refusals.append(None)
    return refusals
