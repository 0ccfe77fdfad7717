"""Late fate, and the choice between two casts."""

from bot.services.play import fate
from bot.services.play.fate import FateAsked, FateChoice
from bot.ui.games.realm.magic import working
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Line

RULE = router.action("rule-fate", 2, fate.rule, "close")
REQUEST = router.view("late-fate", 1, fate.request)
CHOOSE = router.action("keep-roll", 2, fate.choose, "close")
CHOICE = router.view("fate-choice", 1, fate.choice)


@draw.register
def _asked(shown: FateAsked, card: Card) -> None:
    card.tone = "ask"
    card.line(f"{shown.who} asks to use fate on #{shown.entry}, though {shown.why}.")
    card.buttons(RULE.button("Grant", shown.roll_id, True, look="success"), RULE.button("Refuse", shown.roll_id, False))


@draw.register
def _choice(shown: FateChoice, card: Card) -> None:
    card.title(f"Which roll does {shown.who} keep?", "ask")
    for second, cast in enumerate((shown.first, shown.second)):
        gist = f"{'Works' if cast.works else 'Fails'}, with {'a ' + cast.curse if cast.curse else 'no Curse'}"
        button = CHOOSE.button(f"Keep the {'second' if second else 'first'}", shown.roll_id, second)
        card.item(button, Line((gist,), "strong"), Line(working(cast)))
