"""Turns an entry's text, and a search, into the terms of the search index.

Each term is labelled with who may read its word, so the index offers a reader nothing for words that they cannot see.
"""

import re
import string
from collections.abc import Mapping, Sequence

from bot.store.history.search_index import Query
from bot.store.models.audiences import GMS, PUBLIC
from rules import names

_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3})")
# Thai, Lao, Burmese, Khmer, Chinese, Japanese and Korean, in which a word need not follow a space.
_UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7ff\U00020000-\U0003ffff"
# A run of letters, a run of digits, or any other character by itself.
_TOKEN = re.compile(rf"[^\W\d{_UNSPACED}]+|\d+|\S")
# ASCII punctuation is syntax to both databases, so it is indexed in its full-width form.
_FULL_WIDTH = {ord(mark): ord(mark) + 0xFEE0 for mark in string.punctuation}
_MAX_TOKEN = 16
# PostgreSQL holds 1 MB of terms in a row. An entry with more than this many is offered to every search instead.
MAX_TERMS = 5000
_TOO_LONG = "long_"


def fold(text: str) -> str:
    """The text without differences of case, spacing or the style of quotes, and without thousands separators."""
    return _THOUSANDS.sub("", names.key(text))


def _tokens(folded: str) -> set[str]:
    return {token[:_MAX_TOKEN] for token in _TOKEN.findall(folded.translate(_FULL_WIDTH))}


def _starts_one_of(tokens: set[str], start: str) -> bool:
    return any(token.startswith(start) for token in tokens)


def matches(words: Sequence[str], text: str) -> bool:
    """Whether the text has each of these folded words, whole or as the start of a longer one."""
    folded = fold(text)
    if not all(word in folded for word in words):
        return False
    tokens = _tokens(folded)
    return all(_starts_one_of(tokens, start) for start in _tokens(" ".join(words)))


def _labels(audience: int) -> list[str]:
    """A GM is in every audience, so all private words also go under one label for the GMs."""
    if audience == PUBLIC:
        return [str(PUBLIC)]
    if audience == GMS:
        return ["gm"]
    return ["gm", str(audience)]


def _author_term(member_id: int) -> str:
    """The id may come from a button, so a minus sign must not reach the database as syntax."""
    return f"by{str(member_id).translate(_FULL_WIDTH)}_"


def of_entry(member_id: int, texts: Mapping[int, str]) -> set[str]:
    """The terms of an entry, from who made it and the text that it has for each audience."""
    terms: set[str] = set()
    for audience, text in texts.items():
        tokens = _tokens(fold(text))
        for label in _labels(audience):
            terms.update(f"{label}_{token}" for token in tokens)
    if len(terms) > MAX_TERMS:
        terms = {_TOO_LONG}
    return terms | {_author_term(member_id)}


def query(words: Sequence[str], audiences: Sequence[int] | None, member_id: int) -> Query:
    """What to ask the index for these folded words. `audiences` is None for a GM, and `member_id` is 0 for anyone's."""
    if audiences is None:
        labels = [str(PUBLIC), "gm"]
    else:
        # A reader who is not a member has a negative id, under which nothing is stored.
        labels = [str(audience) for audience in audiences if audience >= PUBLIC]
    clauses = []
    for token in sorted(_tokens(" ".join(words))):
        terms = [f"{label}_{token}" for label in labels]
        clauses.append([*terms, _TOO_LONG])
    if member_id:
        clauses.append([_author_term(member_id)])
    return clauses
