from itertools import product
from string import Formatter

import pytest

from bot.store.models.settings import Settings, of_game
from rules import book

GAMES = ["demigod", "realm"]
DEFAULTS = Settings().model_dump()
# These say how the bot is run, not how the game is played.
NOT_RULES = {"time_zone", "reminder_hours"}


def rules_of(system):
    return [rule for topic in book.topics(system) for rule in topic.rules]


def values_of(setting):
    kind = Settings.model_fields[setting].annotation
    return [False, True] if kind is bool else [0, 17] if kind is int else list(kind.__args__)


@pytest.mark.parametrize("system", GAMES)
def test_each_setting_is_covered_and_each_one_named_exists(system):
    named = {setting for rule in rules_of(system) for setting in rule.settings}
    assert set(of_game(system)) - NOT_RULES <= named <= DEFAULTS.keys()


@pytest.mark.parametrize("system", GAMES)
def test_each_setting_changes_the_text_that_names_it(system):
    for rule in rules_of(system):
        for setting in rule.settings:
            texts = [rule.as_played(DEFAULTS | {setting: value})[0] for value in values_of(setting)]
            assert len(set(texts)) == len(texts), setting


@pytest.mark.parametrize("system", GAMES)
def test_every_text_formats_from_the_settings_that_it_names(system):
    for rule in rules_of(system):
        blanks = {
            name for text in (rule.text, *rule.ways.values()) for _, name, _, _ in Formatter().parse(text) if name
        }
        assert blanks <= set(rule.settings)
        for values in product(*map(values_of, rule.settings)):
            text, mark = rule.as_played(dict(zip(rule.settings, values, strict=True)))
            assert text.endswith(".")
            assert "{" not in text
            assert mark == book.MARKS[rule.mark]


def test_a_changed_setting_is_marked_as_the_campaigns_own():
    [rule] = [each for each in rules_of("demigod") if each.settings == ("ladder",)]
    assert rule.as_played(DEFAULTS)[1] == "Ruling"
    text, mark = rule.as_played({"ladder": "top"}, changed=["ladder"])
    assert "2/2 and 3/3/1 are legal" in text
    assert mark == "This campaign"


def test_each_game_has_its_own_topics_and_the_shared_ones():
    demigod, realm = ([topic.name for topic in book.topics(system)] for system in GAMES)
    assert set(demigod) & set(realm) == {
        "Items",
        "Scenes and rounds",
        "Turns",
        "Domains and tax",
        "Places",
        "House rules",
    }
    assert len(set(demigod)) + len(set(realm)) == len(demigod + realm)
