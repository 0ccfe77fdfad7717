"""Printing to a console whose encoding lacks some of the characters in cards and names, as cp1252 does."""

import codecs
import io
import sys

_HANDLER = "turnwright-lookalikes"
_LOOKALIKES = {
    "┌": "+",
    "│": "|",
    "▰": "#",
    "▱": "-",
    "−": "-",
    "✓": "x",
    "○": "o",
    "⚑": ">",
    "⚠": "!",
    "•": "*",
    "→": "->",
    "×": "x",
    "·": "-",
    "…": "...",
    "“": '"',
    "”": '"',
    "🎲": "(roll)",
}


def _lookalikes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_LOOKALIKES.get(character, "?") for character in lacking), error.end


def allow_any_character() -> None:
    """Have stdout print an ASCII lookalike, or else "?", for each character that it cannot encode."""
    codecs.register_error(_HANDLER, _lookalikes)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=_HANDLER)
