"""The lines that say what planned effects will do, and what applied effects have changed."""

from collections.abc import Iterable

from bot.services.effects.completions import EffectsPlanned
from bot.store.models.effects import AppliedChange
from bot.ui.places.news import draw_news, headline
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Strong
from rules.changes import arrow
from rules.effects.descriptions import addressed


def describe_change(change: AppliedChange) -> str:
    """Describe one change in a line, such as `Gains Dwarf Axe` or `Levy 20 → 35`."""
    if change.is_of_a_place:
        return headline(change)
    remark = f" ({change.words})" if change.words else ""
    if change.kind == "thing" and not change.new:
        return f"Loses {change.name}"
    if change.kind == "thing":
        return f"{'Already has' if change.old else 'Gains'} {change.name}{remark}"
    if change.kind == "coin":
        return f"Treasury {arrow(change.old, change.new)} ({change.name})"
    if change.kind == "later":
        return change.name
    if change.kind == "words":
        return f"“{change.name}”"
    if change.kind == "step":
        return f"{change.name[:1].upper()}{change.name[1:]}"
    return f"{change.name[:1].upper()}{change.name[1:]} {arrow(change.old, change.new)}{remark}"


def draw_changes(card: Card, changes: Iterable[AppliedChange]) -> None:
    for change in changes:
        if change.is_of_a_place:
            draw_news(card, change)
        else:
            card.line(describe_change(change))
        if change.kind == "step":
            card.small(change.words)


@draw.register
def _planned(shown: EffectsPlanned, card: Card) -> None:
    card.line(Strong(f"{shown.when}:"), "" if shown.effects or shown.note else " nothing")
    for planned in shown.effects:
        targets = [shown.who.get(who, "someone") for who in planned.who]
        card.line(f"→ {addressed(targets, planned.effect)}")
    card.prose(shown.note)
