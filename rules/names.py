"""Tidies, compares and looks up the names that people type, and formats counts and lists for messages."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from rules.errors import Refusal

T = TypeVar("T")

MAX_NAME = 60

_PLAIN = str.maketrans("‘’‚ʼ´“”„«»‐‑–—−", "'''''\"\"\"\"\"-----")
# Controls, lone surrogates, zero-width spaces and direction overrides. Joiners stay, since emoji and scripts need them.
# Matches the zero-width space in "Bob\u200b".
_UNSEEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
# Joiners, and the fillers that people use to make a name that shows nothing.
_BLANKS = " \u200c\u200d\ufe0f\u115f\u1160\u2800\u3164\uffa0"
# What people write in a box that they mean to leave empty.
_NOTHING = ("", "-", "--", "n/a", "no", "no one", "nobody", "none", "nothing")


def prose(text: str, limit: int, what: str = "That text") -> str:
    """Tidy text that may run over several lines."""
    text = unicodedata.normalize("NFC", _UNSEEN.sub("", "\n".join(text.splitlines()))).strip()
    if len(text) > limit:
        raise Refusal(f"{what} has {len(text):,} characters, and the limit is {limit:,}.")
    return text


def line(text: str, limit: int, what: str = "That text") -> str:
    """Tidy text onto one line."""
    # Some whitespace is also unseen, so it is turned into spaces before it can be dropped.
    spaced = " ".join(text.split())
    visible = _UNSEEN.sub("", spaced)
    return prose(" ".join(visible.split()), limit, what)


def name(text: str, what: str = "A name") -> str:
    """Tidy a new name, which must be short enough to fit on buttons and in suggestions."""
    tidy = line(text, MAX_NAME, what)
    if not tidy.strip(_BLANKS):
        raise Refusal(f"{what} cannot be empty.")
    return tidy


def key(text: str) -> str:
    """The form in which names are compared.

    It ignores spacing, case, the encoding of accents and the style of quotes.
    """
    return _known_key(text) if len(text) <= MAX_NAME else _key(text)


def _key(text: str) -> str:
    plain = unicodedata.normalize("NFKC", " ".join(text.split()).translate(_PLAIN))
    return " ".join(_UNSEEN.sub("", plain).casefold().split())


# Finding one name means taking the key of every name that it might be.
_known_key = lru_cache(maxsize=2048)(_key)


def means_nothing(text: str) -> bool:
    """Whether the text only fills a box, as “n/a” does."""
    return key(text).rstrip(".") in _NOTHING


def is_short_for(typed: str, name: str) -> bool:
    """Whether the typed words start or end a longer name, as “Kara” and “Troll” do “Kara Dunn” and “Cave Troll”."""
    short, whole = key(typed).removeprefix("the "), key(name)
    is_a_word = len(short) > 1 and short != "the" and not short.isdecimal()
    return is_a_word and (whole.startswith((f"{short} ", f"{short},")) or whole.endswith(f" {short}"))


def edit_distance(one: str, other: str) -> int:
    """The edit distance: how many letters would have to be added, dropped, changed or swapped."""
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other)


def _starts_alike(one: str, other: str) -> bool:
    """Whether a word of each starts with the same two letters."""
    starts = {word[:2] for word in key(one).split()}
    return any(word[:2] in starts for word in key(other).split())


def unknown(what: str, typed: str, known: Iterable[str], advice: str = "") -> Refusal:
    """A refusal that offers the nearest name. A near miss is only ever suggested, never used."""
    from rapidfuzz import fuzz, process

    shown = " ".join(_UNSEEN.sub("", typed).split())[:MAX_NAME]
    # A few letters in the middle of a word, as “soldiers” shares with “gold”, make no likeness.
    alike = [each for each in known if _starts_alike(shown, each) or fuzz.ratio(key(shown), key(each)) >= 65]
    nearest = process.extractOne(shown, alike, scorer=fuzz.WRatio, processor=key, score_cutoff=65)
    hint = f"Did you mean {nearest[0]}?" if nearest else advice
    return Refusal(f"There is no {what} called “{shown}”. {hint}".strip())


def pick(what: str, typed: str, options: Mapping[str, T], advice: str = "") -> T:
    """The option whose name was typed."""
    wanted = key(typed)
    for known, option in options.items():
        if key(known) == wanted:
            return option
    raise unknown(what, typed, options, advice)


def singulars(name: str) -> list[str]:
    """The name itself, and then each word of which it may be the English plural."""
    found = [name]
    for plural, singular in (("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man")):
        if name.lower().endswith(plural):
            found.append(name[: -len(plural)] + singular)
    return found


def is_the_same_noun(one: str, other: str) -> bool:
    """Whether two names are the same, or one is the other's plural."""
    return key(one) in singulars(key(other)) or key(other) in singulars(key(one))


def is_a_form_of(typed: str, name: str) -> bool:
    """Whether the typed words are short for a longer name, or are its plural or singular."""
    return is_short_for(typed, name) or is_the_same_noun(key(typed).removeprefix("the "), name)


def cut(text: str, limit: int) -> str:
    """The text, ending in an ellipsis if it had to be cut to that length."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def count(amount: int, one: str, many: str = "") -> str:
    """A number with its noun, as in `1 victory` or `3 victories`."""
    plural = many or f"{one}s"
    noun = one if abs(amount) == 1 else plural
    return f"{amount:,} {noun}"


def count_in_words(amount: int, one: str) -> str:
    """A number from 1 to 10 with its noun, as in `two actions`."""
    word = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")[amount - 1]
    return f"{word} {one}" if amount == 1 else f"{word} {one}s"


def stack(name: str, quantity: int) -> str:
    """An item with its quantity, as in `Arrow ×20`."""
    return name if quantity == 1 else f"{name} ×{quantity:,}"


def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−")


def percent(chance: Fraction) -> str:
    """A chance as a percentage, to one decimal, with a half rounded up.

    Only what is certain or impossible reads 100.0% or 0.0%.
    """
    tenths = int(chance * 1000 + Fraction(1, 2))
    if 0 < chance < 1 and tenths in (0, 1000):
        return "over 99.9%" if tenths else "under 0.1%"
    return f"{tenths / 10:.1f}%"


def listed(items: Iterable[str], word: str = "and") -> str:
    """The items joined as in `a, b and c`."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {word} {last}" if most else last
