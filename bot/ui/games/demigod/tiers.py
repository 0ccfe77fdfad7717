"""The card on which the GM gives a proposed ability its tier.

A press redraws it as the next one, so the buttons stay under the thumb.
"""

from bot.services.games.demigod import tiers
from bot.services.games.demigod.abilities import BuyRanks
from bot.services.games.demigod.tiers import AskForChanges, BuyRanksButton, MoreProposalsButton, TierPrompt
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Strong
from rules import names
from rules.demigod.sheet import TIERS

TIER = router.action("tier", 5, tiers.press_tier, "update")
REJECT = router.action("reject", 3, tiers.press_reject, "update")
QUEUE = router.view("tiers", 0, tiers.review)


router.in_inbox("tiers", "Give tiers", QUEUE)


@draw.register
def _prompt(shown: TierPrompt, card: Card) -> None:
    card.asks = "An ability needs a tier."
    ids = shown.ability_id, shown.mark, shown.whole_queue
    card.rule()
    card.title(f"{shown.who} proposes {shown.name}", "ask")
    card.line(shown.wording)
    if shown.tier is not None:
        card.small(f"It is Tier {shown.tier} now, worded: {shown.old_wording}")
    if shown.confirming is not None:
        card.line(Strong(f"Tier {shown.confirming} is usually unacceptable."), " Allow it anyway?")
        card.buttons(TIER.button("Confirm", *ids, shown.confirming, True, look="danger"))
    card.buttons(
        *(
            TIER.button(f"Tier {number}", *ids, number, False, look="secondary" if tier.unusual else "primary")
            for number, tier in enumerate(TIERS)
        )
    )
    card.buttons(
        REJECT.button("Reject", *ids, look="danger"), form_button("Ask for changes", AskForChanges.from_ids(ids))
    )
    for number, tier in enumerate(TIERS):
        card.small(Strong(f"Tier {number}"), f" · {tier.price}: {tier.breadth}")
    if shown.others_waiting:
        card.small(f"{shown.others_waiting} more after this one.")


@draw.register
def _more(shown: MoreProposalsButton, card: Card) -> None:
    card.buttons(QUEUE.button(f"GM: {names.count(shown.count, 'more proposal')}"))


@draw.register
def _given(shown: BuyRanksButton, card: Card) -> None:
    card.buttons(form_button("Buy ranks", BuyRanks(character=shown.character_id), "primary"))
