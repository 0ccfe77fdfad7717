"""Tells from an entry's stored JSON that it cannot match a search, many times faster than it could be drawn.

A card may join what is stored to marks and words of its own, as in "Bob's" or "+20". So a word is cut into pieces, and
each piece must be either in the JSON or among the words that such an event's drawing can add.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from bot.store.models.base import adapter
from bot.store.models.journal import Stored
from bot.ui.history import vocabulary

# A run of letters, a run of digits, or a symbol. None has a character that our JSON escapes.
_PIECE = re.compile(r"[^\W\d_]+|\d+|[^\x00-\x7f]")
_OPENING = '{"kind":"'


def _folded(text: str) -> str:
    """As `names.key` does it, as far as any piece can tell."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold()


class Sieve:
    def __init__(self, words: Iterable[str]) -> None:
        """The words have been through `names.key`."""
        # A card makes a plural by adding an s.
        self._pieces = {piece.removesuffix("s") for word in words for piece in _PIECE.findall(word)}
        self._has_numbers = any(piece.isdecimal() for piece in self._pieces)
        self._needed = cache(self._never_added_by)

    def _never_added_by(self, kind: str) -> frozenset[str]:
        return frozenset(piece for piece in self._pieces if not vocabulary.of(kind).has(piece))

    def __call__(self, events: Sequence[str]) -> bool:
        missing: Iterable[str] = self._pieces
        for stored in events:
            text = stored
            if not text.startswith(_OPENING):
                # A migration wrote it, perhaps with its accents escaped.
                text = adapter(Stored).dump_json(adapter(Stored).validate_json(text)).decode()
            needed = self._needed(text[len(_OPENING) : text.index('"', len(_OPENING))])
            text = _folded(text.replace(",", "") if self._has_numbers else text)
            if not (missing := [piece for piece in missing if piece in needed and piece not in text]):
                return True
        return False
