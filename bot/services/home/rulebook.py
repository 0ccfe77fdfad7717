"""`/rules`: a topic as this campaign plays it."""

from collections.abc import Sequence

from bot.services.games.registry import GAMES
from bot.services.spine.view_models import ViewModel
from bot.services.spine.visit import Visit
from bot.store.models.settings import Settings
from rules import book, names


class RulesTopic(ViewModel):
    topic: str
    # Each rule's text and its mark, if it has one.
    rules: Sequence[tuple[str, str]]


class RulesIndex(ViewModel):
    topics: Sequence[str]


def _topics(visit: Visit) -> dict[str, book.Topic]:
    campaign = visit.here()
    if campaign:
        return {topic.name: topic for topic in book.topics(campaign.system)}
    return {f"{system.title()}: {topic.name}": topic for system in GAMES for topic in book.topics(system)}


def suggest(visit: Visit) -> list[str]:
    return list(_topics(visit))


def look_up(visit: Visit, typed: str | None = None) -> ViewModel:
    """By a topic's name, or else by a word that its rules use."""
    topics = _topics(visit)
    if typed is None:
        return RulesIndex(list(topics))
    wanted = names.key(typed)
    uses = {
        name: 100 * (wanted in names.key(name)) + sum(names.key(r.text).count(wanted) for r in topic.rules)
        for name, topic in topics.items()
    }
    exact = next((name for name in topics if names.key(name) == wanted), None)
    name = exact or max(uses, key=uses.__getitem__)
    if not uses[name]:
        raise names.unknown("topic", typed, topics, "/rules by itself lists them.")
    campaign = visit.here()
    values, changed = (campaign.settings_in_force, campaign.settings.keys()) if campaign else (Settings(), set[str]())
    return RulesTopic(name, [rule.as_played(values.model_dump(), changed) for rule in topics[name].rules])


def press(visit: Visit, index: int) -> ViewModel:
    return look_up(visit, next(iter(suggest(visit)[index:]), None))
