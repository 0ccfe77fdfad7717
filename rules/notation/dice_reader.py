"""Splits a typed roll into its dice and its notes. Words that could be an instruction are a note only after `#`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rules import names
from rules.errors import Refusal, within
from rules.notation.grammar import clip, folded, misread, parse
from rules.notation.terms import MAX_ROLLS, MAX_TEXT, RequestedRoll, terms

# Other bots' operators are here too, so that "6d10 km2" is refused and not rolled plain with a note.
# Matches `km2`, `t>5`, `kh` or `adv`.
_OPERATOR_WORD = (
    r"[a-z]{1,3}[\d%<>=≤≥]"
    r"|(?:[kdp][hl]|[kdetrx]|i[er]|r[ro]|c[sf]|df|adv|dis)(?![^ +*/;!()])"
)
# The first character of an ordinary word or a Discord mention, as in `sneak` or `<@123>`.
_WORD = rf"(?!{_OPERATOR_WORD})(?:[^-+*/;!#<>=≤≥()%^.,&|±\d ]|<(?:[@#]|a?:))"
# Where a note starts, as in `2d6 # stats`, `2d6 ! stats` or `2d6 sneak attack`.
_NOTE = re.compile(rf"(?P<mark>#| ! ?(?={_WORD}|\d+ ?[a-z]{{2}}|[a-z]{{2,3}}\d))| (?=\(?{_WORD})")
# Dice, a modifier or a target among words, as in `sneak 2d6`, `fire +3` or `hit >= 15`.
_NOTATION_IN_NOTE = re.compile(r"(?<!\w)\d*d(?:\d+|%)|(?:[+*]|(?<!\w)[-/]) ?\d+|[<>≤≥]=? ?\d+")
_AMOUNT = r"(?:\d|(?:one|two|three|four|five|six|ten)\b)"
# Words that ask for another way of rolling: `with advantage`, `drop the lowest`, `plus 3`, `vs dc 15` or `twice`.
_INSTRUCTION = re.compile(
    rf"""\b(?:
        (?:dis)?adv(?:antage)?\b | re-?roll(?:ing)?\ (?:on\ |all\ |any\ )?(?:{_AMOUNT}|ones|low)
        | (?:keep|drop|take)(?:p?ing)?\ (?:the\ )?(?:{_AMOUNT}|(?:high|low)(?:est|er)?\b|best\b|worst\b|top\b)
        | (?:plus|minus|times|add|subtract|count(?:ing)?|target|success(?:es)?|explod(?:es?|ing)
          |best|worst|highest|lowest)\ (?:on\ |of\ )?{_AMOUNT}
        | (?:k[hl]?|[dp][hl])\d+\b
    ) | ^(?:vs|versus|against|dc|ac|tn|(?:to\ )?beat|under|over)[.:]?\ (?:(?:dc|ac|tn)\ ?)?\d+$
    | ^(?:explod(?:es?|ing)(?:\ dice)?|re-?roll|highest|lowest|twice|doubled?|halved?|half)$""",
    re.VERBOSE,
)
# A label in square brackets, as in `2d6 [fire] + 3`.
_LABEL = re.compile(r"(?<=[\d%)!]) ?\[([^\[\]]*)\]")
# The semicolon that ends a note because more dice follow, as in `to hit; 2d6` or `stats; 6x4d6`.
_NEXT_ROLL = re.compile(r"; ?(?=(?:\d+(?: ?x ?| ))?\(*\d*d[\d%])")

# Matches the start of `2d6`, `4df`, `d20kh1` or `3 + 4`, but not of "d6th legion" or "3 wishes".
_STARTS_LIKE_DICE = re.compile(
    r"""[-+( ]*(?:
        \d+d(?:[\d%]|f\b|\ ?(?:$|[-+*/\d]))
        | d(?:%|\d+(?:[kdp][hl]|(?:[kdetrx]|i[er]|r[ro]|m[ia])\d+)*\d*(?!\w))
        | \d[\d.,]*(?:\ ?(?:$|[#;)])|[-+*/x^( ]+(?:$|\d|d[\d%]))
    )""",
    re.VERBOSE,
)


@dataclass
class ParsedRolls:
    """A typed roll once parsed: each roll with repeats written out, the notes, and the named numbers that it used."""

    rolls: list[RequestedRoll] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    named: list[str] = field(default_factory=list)


def looks_like_dice(text: str) -> bool:
    """Whether the text starts like dice or arithmetic, valid or not, and so is not a name."""
    start = " ".join(text.split())[:MAX_TEXT]
    return bool(_STARTS_LIKE_DICE.match(folded(names.line(start, 4 * MAX_TEXT))))


def read(text: str, numbers: Mapping[str, int]) -> ParsedRolls:
    """Parse a typed roll. `numbers` are those that may be named after a sign, as in 1d10+SB."""
    reading = ParsedRolls()
    rest = _take(reading, names.line(text, MAX_TEXT, "That roll"), numbers)
    while rest:
        rest = _take(reading, rest, numbers)
    within("The number of rolls", len(reading.rolls), 1, MAX_ROLLS)
    return reading


def _take(reading: ParsedRolls, text: str, numbers: Mapping[str, int]) -> str:
    """Read up to the end of the first note, and return the rolls that come after it."""
    plain = folded(text)
    # Names and labels are covered over at their own length, so that positions still match.
    covered = plain
    uses = []
    for name in numbers:
        for use in re.finditer(rf"[-+*/] ?({re.escape(name.lower())})\b", plain):
            covered = covered[: use.start(1)] + "0" * len(name) + covered[use.end(1) :]
            uses.append((use.start(1), name))
    labels = list(_LABEL.finditer(covered))
    covered = _LABEL.sub(lambda label: " " * len(label[0]), covered)

    split = _NOTE.search(covered)
    end, start = split.span() if split else (len(text), len(text))
    notation = covered[:end]
    for at, name in sorted(uses, reverse=True):
        if at < end and notation[at] == "0":
            notation = notation[:at] + str(numbers[name]).ljust(len(name)) + notation[at + len(name) :]
            reading.named.append(name)
    rolls = parse(notation, text)
    following = _NEXT_ROLL.search(plain, start)
    stop, resume = following.span() if following else (len(text), len(text))
    if not any(terms(each.node) for each in rolls) and _NOTATION_IN_NOTE.search(plain, start, stop):
        raise Refusal(
            f"The dice are all in the note, “{clip(text[start:].strip())}”. Put them first, as in 2d6 or 6x4d6."
        )

    # Where each label and the note start and stop, and the # or ! before them, if any.
    spans = [(label.start(1), label.end(1), "") for label in labels if label.start() < end]
    note_mark = split["mark"] if split else None
    spans.append((start, stop, note_mark or ""))
    for first, last, mark in spans:
        _check_words(text, plain, first, last, mark.strip())
        if note := text[first:last].strip():
            reading.notes.append(note)
    reading.rolls += rolls
    return text[resume:]


def _check_words(text: str, plain: str, start: int, stop: int, mark: str) -> None:
    """Refuse a note or label that holds an instruction or dice, unless its mark shows that it is only a note."""
    if mark == "#":
        return
    if instruction := _INSTRUCTION.search(plain[start:stop]):
        raise misread(text, start + instruction.start())
    if mark:
        return
    if text[start:stop][:1].isnumeric():
        raise misread(text, start)
    if stray := _NOTATION_IN_NOTE.search(plain, start, stop):
        raise Refusal(
            f"“{text[stray.start() : stray.end()]}” comes after words, so it would not be counted. "
            "Move it before the words, or put # before them to make it all a note."
        )
