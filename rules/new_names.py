"""The one rule for a name that would make something new: it must be only a name, and not a slip for an old one.

Every reader of free text asks here before it makes a thing. Double quotes force a name past both checks.
"""

import re
from collections.abc import Iterable

from rules import names
from rules.errors import Refusal

# A quotation mark inside a quoted name is written twice.
IN_QUOTES = r'"(?:[^"]|"")+"(?!")|“[^”]+”'

NUMBER_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|dozen|hundred|thousand"
# These say when, how often or on what terms something happens, which a name or a remark cannot carry out.
_TERMS = (
    "if|unless|when|whenever|while|until|till|once|after|before|during|per|each|every|only|except|vs|versus|instead"
    "|next|tomorrow|later|soon|again|temporary|temporarily|permanent|permanently|monthly|weekly|yearly|daily|ongoing"
    "|turns?|months?|rounds|years|weeks|days|maybe|perhaps|or|not|no"
)
# These make a sentence of a name.
_SENTENCE_WORDS = (
    "and|but|so|then|also|too|plus|because|which|that|who|is|are|was|were|has|have|will|can|now|please|thanks|etc"
    "|it|he|she|they|him|them|you|worth|gives?|grants?|earns?|produces|yields?|provides?|costs?|heals?|lasts?|lasting"
    "|income|upkeep|destroyed|removed|lost|cured|upgraded|built|finished|completed"
)
_LINKS = "to|for|from|with|without|at|in|on|by|near|as|against|into"

_MARKS = r"[()\[\]{}<>+=%@|*_#~^\\→]|\s[-/&](?:\s|$)|--|^[-/&.,!?]|[-/&,?]$|[.!?]\s+[a-z]"
_DICE = r"\b[0-9]*[dD][0-9]+\b"
_SIGNED = r"(?<!\w)-\s?[0-9]"
_NUMBER = r"\b(?![0-9]+(?:st|nd|rd|th)\b)[x×]?[0-9]"
# A capital shows that a word belongs to a title, as in "Road to Oakford". So these match lower case alone.
_WORDS = (
    rf"(?<![\w'-])(?:(?:{_TERMS}|{_SENTENCE_WORDS}|{NUMBER_WORDS})(?![\w'-])"
    rf"|(?:{_LINKS}) (?:(?:the|an?) )?(?!(?:the|an?) )[a-z]"
    rf"|(?<= )(?:{_LINKS}|of|the|an?)$)"
)
_STRAY = re.compile("|".join([_MARKS, _DICE, _SIGNED, _WORDS]))
_STRAY_OR_NUMBER = re.compile(f"{_STRAY.pattern}|{_NUMBER}")
_STRAY_IN_A_REMARK = re.compile(rf"[()\[\]{{}}+=%]|{_NUMBER}|{_DICE}|\b(?:{_TERMS})\b", re.IGNORECASE)
_PLAIN = str.maketrans("‐‑–—−’（）", "-----'()")
_SMALL_WORDS = ("the", "a", "an")


class Quoted(str):
    """A name that was typed in quotes, and so is meant just as it stands."""


def is_quoted(typed: str) -> bool:
    return re.fullmatch(IN_QUOTES, typed.strip()) is not None


def unquoted(typed: str) -> str:
    """The text without any quotes around it."""
    text = typed.strip()
    return text[1:-1].replace('""', '"') if is_quoted(text) else text


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def tidy(typed: str, what: str = "A name") -> str:
    """The name with no check of its words. It is a `Quoted` if it was in quotes."""
    name = names.name(unquoted(typed), what)
    return Quoted(name) if isinstance(typed, Quoted) or is_quoted(typed) else name


def stray_part(name: str, numbered: bool = False) -> str:
    """The name from the first thing in it that is no part of a name, or nothing. A `numbered` one may hold a number."""
    found = (_STRAY if numbered else _STRAY_OR_NUMBER).search(name.translate(_PLAIN))
    return name[found.start() :].strip() if found else ""


def read(typed: str, what: str, advice: str = "", *, numbered: bool = False) -> str:
    """The tidy name of a new `what`, such as "place". It is refused if it holds more than a name."""
    name = tidy(typed, f"The {what}'s name")
    stray = "" if isinstance(name, Quoted) else stray_part(name, numbered)
    if stray:
        problem = f"I cannot place “{stray}”, and would have called the {what} “{name}”."
        remedy = f"If all of that is its name, put it in quotes: {quoted(name)}."
        raise Refusal(" ".join(filter(None, [problem, advice, remedy])))
    return name


def remark(typed: str, advice: str) -> str:
    """A few words that only say why, such as a ledger's line. They cannot hold a number or a condition."""
    text = tidy(typed, "A reason")
    found = None if isinstance(text, Quoted) else _STRAY_IN_A_REMARK.search(text)
    if found:
        problem = f"I cannot place “{text[found.start() :]}”, and would have taken “{text}” as only a label."
        raise Refusal(f"{problem} {advice} If it is only a label, put it in quotes.")
    return text


def _words(name: str) -> list[str]:
    """What is compared of a name: its words, without case, punctuation, a possessive or “the”."""
    words = re.findall(r"[^\W_]+", re.sub(r"'s\b", "", names.key(name)))
    return [word for word in words if word not in _SMALL_WORDS] or words


def _slips_allowed(letters: int) -> int:
    if letters < 3:
        return 0
    return 1 if letters < 8 else 2


def _holds(longer: list[str], shorter: list[str]) -> bool:
    return bool(shorter) and f" {' '.join(shorter)} " in f" {' '.join(longer)} "


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one may be meant for: a letter or two away, or the same with words added or left out."""
    words = _words(name)
    spelling = "".join(words) or name
    nearest: list[tuple[int, str]] = []
    for other in known:
        other_words = _words(other)
        slips = names.slips(spelling, "".join(other_words) or other)
        if slips <= _slips_allowed(len(spelling)) or _holds(words, other_words) or _holds(other_words, words):
            nearest.append((slips, other))
    return min(nearest)[1] if nearest else None


def check_is_new(what: str, name: str, known: Iterable[str]) -> None:
    """Refuse a name that matches nothing where a known one may be meant."""
    if not isinstance(name, Quoted) and (meant := near_miss(name, known)):
        problem = f"There is no {what} called “{name}”. Did you mean {meant}?"
        raise Refusal(f"{problem} For a new one, put its name in quotes: {quoted(name)}.")
