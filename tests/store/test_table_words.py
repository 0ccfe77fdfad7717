"""The words for the journal's changes keep up with the models."""

from string import Formatter
from typing import get_args

import pytest

from bot.services.history.table_words import WORDS
from bot.store.models.base import column_types
from bot.store.tables import MODELS


@pytest.mark.parametrize("key", WORDS)
def test_the_words_fit_their_model(key):
    words, fields = WORDS[key], column_types(MODELS[key.partition(".")[0]])
    quoted = {name for text in (words.comes, words.goes) for _, name, _, _ in Formatter().parse(text) if name}
    # The preview works out the wounds that are left, which no column holds.
    worked_out = {"wounds"} if key == "characters" else set()
    assert {*words.labels, *words.states, *words.summaries, *quoted} - worked_out <= fields.keys()
    for field, said in words.states.items():
        assert set(said) == ({False, True} if fields[field] is bool else set(get_args(fields[field]))), field
