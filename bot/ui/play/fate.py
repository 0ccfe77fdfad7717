"""The card that asks the GM to allow a late use of fate, and the inbox's buttons for decisions about fate."""

from bot.services.play import fate
from bot.services.play.fate import LateFateRequest
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw

RULE = router.action("rule-fate", 2, fate.rule, "close")
REQUEST = router.view("late-fate", 1, fate.request)
CHOICE = router.view("fate-choice", 1, fate.choice)
router.in_inbox("fate choice", "Choose", CHOICE)
router.in_inbox("late fate", "Decide", REQUEST)


@draw.register
def _asked(shown: LateFateRequest, card: Card) -> None:
    card.asks = "A player asks to reroll an earlier roll."
    card.tone = "ask"
    card.line(f"{shown.who} asks to use fate on #{shown.entry}, though {shown.why}.")
    card.buttons(RULE.button("Grant", shown.roll_id, True, look="success"), RULE.button("Refuse", shown.roll_id, False))
