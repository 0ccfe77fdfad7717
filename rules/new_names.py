"""Checks the name of a new thing: it must hold nothing but a name, and must not be a typo for an existing one.

Every reader of free text asks here before it makes a thing. Double quotes force a name past both checks.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules import names
from rules.errors import Refusal

# A quotation mark inside a quoted name is written twice.
IN_QUOTES = r'"(?:[^"]|"")+"(?!")|“[^”]+”'

NUMBER_WORDS = "one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|dozen|hundred|thousand"
# These say when, how often or on what terms something happens, which a name or a remark cannot carry out.
_TERMS = (
    "if|unless|when|whenever|while|until|till|once|after|before|during|per|each|every|only|except|vs|versus|instead"
    "|next|tomorrow|later|soon|again|temporary|temporarily|permanent|permanently|monthly|weekly|yearly|daily|ongoing"
    "|turns?|months?|rounds|years|weeks|days|maybe|perhaps|or|not|no|now|please|thanks|etc"
    "|nearby|here|there|lol|btw|though|anyway"
)
# These make a sentence of a name.
_SENTENCE_WORDS = (
    "and|but|so|then|also|too|plus|because|which|that|who|is|are|was|were|has|have|will|can"
    "|it|he|she|they|him|them|you|worth|gives?|grants?|earns?|produces|yields?|provides?|costs?|heals?|lasts?|lasting"
    "|income|upkeep|lost|built|burnt|broken|stolen|gone|sold|taken|given|done|complete|down|up|out|off|away"
    r"|[a-z]{2,}[^e\W]ed"
)
_LINKS = "to|for|from|with|without|at|in|on|by|near|as|against|into"

# Punctuation that no name has, as in `Mill (ruined)`, `Mill - new` or `Mill. then more`.
_MARKS = r"[()\[\]{}<>+=%@|*_#~^\\→]|\s[-/](?:\s|$)|--|^[-/&.,!?]|[-/&,?]$|[.!?]\s+[a-z]"
_DICE = r"\b[0-9]*[dD][0-9]+\b"
_SIGNED = r"(?<!\w)-\s?[0-9]"
# A number or a count, as in `Guard 2` or `Rope x3`, but not "3rd Legion".
_NUMBER = r"\b(?![0-9]+(?:st|nd|rd|th)\b)[x×]?[0-9]"
# A capital shows that a word belongs to a title, as in "Road to Oakford". So these two match lower case alone.
# The first finds the condition in `Mill if paid`.
_A_TERM = rf"(?<![\w'-])(?:{_TERMS})(?![\w'-])"
# What makes a sentence of `Mill is built`, `Rope for climbing`, `Road to` or `rebuild Oakford`.
_A_SENTENCE = (
    rf"(?<![\w'-])(?:(?:{_SENTENCE_WORDS}|{NUMBER_WORDS}|&)(?![\w'-])"
    rf"|(?:{_LINKS}) (?:(?:the|an?) )?(?!(?:the|an?) )[a-z]"
    rf"|(?<= )(?:{_LINKS}|of|the|an?)$"
    r"|^(?!(?:the|an?|de|von|van) )[a-z]+ [A-Z])"
)
# A name that has a capital on each word so far would have one on its last too, as "Wolf Den yonder" does not.
_AFTERTHOUGHT = re.compile(r"[A-Z][\w-]*(?: (?:of|the|[A-Z][\w-]*))* [A-Z][\w-]* (?P<words>[a-z]+)")
# A number, dice, a bracket or a condition, as in `timber 300`, `2d6 cows` or `until spring`.
_STRAY_IN_A_REMARK = re.compile(rf"[()\[\]{{}}+=%]| [*×÷] |{_NUMBER}|{_DICE}|\b(?:{_TERMS})\b", re.IGNORECASE)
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


def stray_part(name: str, *, numbered: bool = False, phrase: bool = False) -> str:
    """The name from the first thing in it that is no part of a name, or nothing.

    A `numbered` name may hold a number, as "Guard 2" does. A `phrase` may be a short sentence, as "Walk on water" is.
    """
    strays = [_MARKS, _DICE, _SIGNED, _A_TERM]
    if not numbered:
        strays.append(_NUMBER)
    if not phrase:
        strays.append(_A_SENTENCE)
    found = re.search("|".join(strays), name.translate(_PLAIN))
    if found:
        return name[found.start() :].strip()
    afterthought = None if phrase else _AFTERTHOUGHT.fullmatch(name)
    return afterthought["words"] if afterthought else ""


def read(typed: str, what: str, advice: str = "", *, numbered: bool = False, phrase: bool = False) -> str:
    """The tidy name of a new `what`, such as "place". It is refused if it holds more than a name."""
    name = tidy(typed, f"The {what}'s name")
    stray = "" if isinstance(name, Quoted) else stray_part(name, numbered=numbered, phrase=phrase)
    if stray:
        problem = f"I cannot place “{stray}”, and would have called the {what} “{name}”."
        remedy = f"If all of that is its name, put it in quotes: {quoted(name)}."
        raise Refusal(f"{problem} {advice} {remedy}" if advice else f"{problem} {remedy}")
    return name


def remark(typed: str, advice: str) -> str:
    """Read a few words that only say why, such as a ledger's line. They cannot hold a number or a condition."""
    text = tidy(typed, "A reason")
    found = None if isinstance(text, Quoted) else _STRAY_IN_A_REMARK.search(text)
    if found:
        problem = f"I cannot place “{text[found.start() :]}”, and would have taken “{text}” as only a label."
        raise Refusal(f"{problem} {advice} If it is only a label and changes nothing, put it in quotes.")
    return text


# A paste compares each of hundreds of names with hundreds more.
@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    """What is compared of a name: its words, without case, punctuation, a possessive or “the”."""
    words = re.findall(r"[^\W_]+", re.sub(r"'s\b", "", names.key(name)))
    main_words = [word for word in words if word not in _SMALL_WORDS]
    return tuple(main_words or words or [name])


def _is_a_slip(typed: str, known: str) -> bool:
    """Whether the typed word is one letter away from the known one, or two if it is long. A number never is."""
    if len(typed) < 3 or typed.isdecimal():
        return typed == known
    if typed.removesuffix("ies") == known.removesuffix("y") or typed.removesuffix("y") == known.removesuffix("ies"):
        return True
    return names.edit_distance(typed, known) <= (1 if len(typed) < 8 else 2)


def _is_misspelled(typed: Sequence[str], known: Sequence[str]) -> bool:
    """Whether one name is a typo for the other. It goes word by word if it can, so North Gate is not South Gate."""
    if len(typed) == len(known):
        return all(map(_is_a_slip, typed, known))
    return _is_a_slip("".join(typed), "".join(known))


def _holds(longer: Sequence[str], shorter: Sequence[str]) -> bool:
    return f" {' '.join(shorter)} " in f" {' '.join(longer)} "


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one may be meant for: a letter or two away, or the same with words added or left out."""
    words = _words(name)
    close = []
    for other in known:
        theirs = _words(other)
        if _is_misspelled(words, theirs) or _holds(words, theirs) or _holds(theirs, words):
            close.append(other)
    return min(close, key=lambda other: names.edit_distance(names.key(name), names.key(other)), default=None)


def check_is_new(what: str, name: str, known: Iterable[str]) -> None:
    """Refuse a name that matches nothing where a known one may be meant."""
    if isinstance(name, Quoted):
        return
    if meant := near_miss(name, known):
        problem = f"There is no {what} called “{name}”. Did you mean {meant}?"
        raise Refusal(f"{problem} For a new one, put its name in quotes: {quoted(name)}.")
