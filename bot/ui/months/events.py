"""The card for effects that were applied."""

from bot.services.months.events import EffectsApplied
from bot.ui.effects.results import describe_change, draw_changes
from bot.ui.spine.cards import Card, draw


@draw.register
def _befell(shown: EffectsApplied, card: Card) -> None:
    card.title(shown.who)
    card.prose(shown.note)
    told = [describe_change(each) for each in shown.changes if each.is_of_a_place or each.kind in ("thing", "words")]
    card.gist = f"{shown.who}: {'; '.join(told)}" if told else ""
    draw_changes(card, shown.changes)
