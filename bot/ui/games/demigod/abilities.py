"""The card for a proposed ability."""

from bot.services.games.demigod.abilities import AbilityProposed, ProposeAbilities
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw

router.in_inbox("reword", "Reword", ProposeAbilities.opener)


@draw.register
def _proposed(shown: AbilityProposed, card: Card) -> None:
    card.line(f"{shown.who} proposes {shown.name}.")
    card.small(shown.description)
