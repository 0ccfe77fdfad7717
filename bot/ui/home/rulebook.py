"""The cards for /rules: the list of topics, and one topic's rules."""

from bot.services import jobs
from bot.services.home import rulebook
from bot.services.home.rulebook import RulesIndex, RulesTopic
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Strong

TOPIC = router.job("rules", 1, lambda index: jobs.browsing(rulebook.press, index))


@draw.register
def _index(shown: RulesIndex, card: Card) -> None:
    card.title("The rules")
    card.buttons(*(TOPIC.button(topic, index) for index, topic in enumerate(shown.topics)))


@draw.register
def _topic(shown: RulesTopic, card: Card) -> None:
    card.title(shown.topic)
    for text, mark in shown.rules:
        if mark:
            card.line("• ", Strong(f"{mark}:"), " ", text)
        else:
            card.line("• ", text)
