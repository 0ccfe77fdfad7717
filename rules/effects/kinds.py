"""Says what each kind of effect touches, for the services that treat some kinds differently from others.

Every `match` here names every kind, so mypy points to each question that a new kind has yet to answer.
"""

from typing import assert_never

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


def needs_a_domain(effect: Effect) -> bool:
    """Whether the kind always changes a domain. For `ChangeNumbers` that depends on the number."""
    match effect:
        case GainHolding() | LoseHolding():
            return True
        case (
            ChangeNumbers()
            | GainItem()
            | LoseItem()
            | LearnSpell()
            | GainTrait()
            | AdvanceProject()
            | Reveal()
            | Claim()
            | RollTable()
            | Words()
            | PutEvent()
            | Remind()
        ):
            return False
        case _:
            assert_never(effect)


def goes_with_the_domain(effect: Effect) -> bool:
    """Whether the kind always passes to a domain's next holder. For `ChangeNumbers` that depends on the number."""
    match effect:
        case GainHolding() | LoseHolding() | AdvanceProject() | Claim():
            return True
        case ChangeNumbers() | GainItem() | LoseItem() | LearnSpell() | GainTrait() | Reveal():
            return False
        case RollTable() | Words() | PutEvent() | Remind():
            return False
        case _:
            assert_never(effect)


def counts_its_own_turns(effect: Effect) -> bool:
    """Whether "for N turns" is counted on the sheet, so that nothing has to be scheduled to end it."""
    match effect:
        case GainTrait():
            return True
        case ChangeNumbers() | GainItem() | LoseItem() | LearnSpell() | GainHolding() | LoseHolding():
            return False
        case AdvanceProject() | Reveal() | Claim() | RollTable() | Words() | PutEvent() | Remind():
            return False
        case _:
            assert_never(effect)


def may_fit_later(effect: Effect) -> bool:
    """Whether one that is refused today may apply in a later month. If not, a refusal means a slip in its text."""
    match effect:
        case ChangeNumbers() | GainItem() | LoseItem() | GainHolding() | LoseHolding() | AdvanceProject() | Claim():
            return True
        case LearnSpell() | GainTrait() | Reveal() | RollTable() | Words() | PutEvent() | Remind():
            return not effect.is_plain
        case _:
            assert_never(effect)


def on_a_place(effect: Effect) -> Reveal | Claim | None:
    """The effect itself if its `name` is a place's, and otherwise None."""
    match effect:
        case Reveal() | Claim():
            return effect
        case ChangeNumbers() | GainItem() | LoseItem() | LearnSpell() | GainTrait() | GainHolding() | LoseHolding():
            return None
        case AdvanceProject() | RollTable() | Words() | PutEvent() | Remind():
            return None
        case _:
            assert_never(effect)


def has_one_holder(effect: Effect) -> bool:
    """Whether what it gives can be only one character's at a time, so that characters compete for it."""
    match effect:
        case Claim():
            return True
        case ChangeNumbers() | GainItem() | LoseItem() | LearnSpell() | GainTrait() | GainHolding() | LoseHolding():
            return False
        case AdvanceProject() | Reveal() | RollTable() | Words() | PutEvent() | Remind():
            return False
        case _:
            assert_never(effect)
