"""`/rules`: looks up a topic in the rulebook, with this campaign's settings filled in."""

from collections.abc import Sequence

from bot.services.games.registry import GAMES
from bot.services.spine.view_models import ViewModel
from bot.services.spine.visit import Visit
from bot.store.models.settings import Settings
from rules import book, names


class RulesTopic(ViewModel):
    """The rules of one topic, as this campaign plays them."""

    topic: str
    # Each rule's text and its mark, if it has one.
    rules: Sequence[tuple[str, str]]


class RulesIndex(ViewModel):
    """The list of topics that `/rules` can show."""

    topics: Sequence[str]


def _topics(visit: Visit) -> dict[str, book.Topic]:
    campaign = visit.here()
    if campaign:
        return {topic.name: topic for topic in book.topics(campaign.system)}
    return {f"{system.title()}: {topic.name}": topic for system in GAMES for topic in book.topics(system)}


def suggest(visit: Visit) -> list[str]:
    return list(_topics(visit))


def _score(wanted: str, name: str, topic: book.Topic) -> int:
    """How well a topic matches: 1 for each use of the words in its rules, and 100 if they are in its name."""
    score = sum(names.key(rule.text).count(wanted) for rule in topic.rules)
    if wanted in names.key(name):
        score += 100
    return score


def look_up(visit: Visit, typed: str | None = None) -> ViewModel:
    """Finds a topic by its name, or else by a word that its rules use. With nothing typed, it lists them."""
    topics = _topics(visit)
    if typed is None:
        return RulesIndex(list(topics))
    wanted = names.key(typed)
    scores = {name: _score(wanted, name, topic) for name, topic in topics.items()}
    exact = next((name for name in topics if names.key(name) == wanted), None)
    name = exact or max(scores, key=lambda each: scores[each])
    if not scores[name]:
        raise names.unknown("topic", typed, topics, "/rules by itself lists them.")
    campaign = visit.here()
    values = campaign.settings_in_force if campaign else Settings()
    changed = set(campaign.settings) if campaign else set()
    return RulesTopic(name, [rule.as_played(values.model_dump(), changed) for rule in topics[name].rules])


def press(visit: Visit, index: int) -> ViewModel:
    """Shows the topic at that place in the list, or the list itself if there is none there."""
    from_there = suggest(visit)[index:]
    return look_up(visit, from_there[0] if from_there else None)
