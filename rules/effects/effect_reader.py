"""Parses the effects that a GM types. Any text gives effects, or a refusal that names the line.

A line is parted at each ";". A part may start with whom it is for, and its first word says which reader takes it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rules import names, new_names
from rules.effects import belongings, conditions, details, lands, numbers, reminders, stand_ins
from rules.effects.clause import Clause
from rules.effects.patterns import AMOUNT, COIN, KEYWORD, QUOTED, SIGNED, SYNONYMS, VERBS, pattern
from rules.effects.values import Effect, EffectLine, PutEvent, RollTable, Words
from rules.effects.vocabulary import ANY_GAME, Vocabulary
from rules.errors import Refusal, on_line
from rules.notation.formulas import DICE

MAX_TEXT = 4000
MAX_EFFECTS = 200
MAX_TARGETS = 50

# The bullet or number that starts a line, as in `- WP +3`, `• WP +3` or `2) WP +3`.
_BULLET = re.compile(r"^(?:[-–—*>] |[•·◦] ?|-(?=[^\W\d])|[0-9]{1,3}[.)] )+")
_DASH_AND_NUMBER = re.compile(r"[-–—−] [0-9]")
_DASH_AND_WORD = re.compile(r"[-–—] [^0-9]")
_PLAIN = str.maketrans("：；，＋（）", ":;,+()")
_PART = re.compile(rf"(?:{QUOTED}|[^;])+")

# Those whom an effect is for, such as `Bob, Mira`. It stops short of a signed number, a formula or a keyword.
_NAMES = rf"(?P<who>(?:{QUOTED}|(?! ?{SIGNED}| ?[+=]| [-−–][\w(]|[0-9] for |, ?{KEYWORD})[^:\"“])+?)"
# In "WS: +5" and "Income: 50 a turn", what stands before the colon names a number and not a character.
_ONLY_A_NUMBER = rf" ?=? ?(?:- )?(?>{AMOUNT})(?:$| ?[^\w ]| (?:for|from|on|per|each|every|a|monthly)\b| \w+:)"
_A_NUMBERS_NAME = rf"(?:treasury|income|upkeep|{COIN}) ?:"
# The names that start an effect: before a colon, as in `Bob, Mira: WP +3`, or a verb, as in `Bob gains 5 xp`.
_WHO = (
    pattern(rf"(?!{_A_NUMBERS_NAME}){_NAMES}:(?!{_ONLY_A_NUMBER}) ?"),
    pattern(rf"(?![-+0-9]|(?:{VERBS}) ){_NAMES} (?=(?:{VERBS}) )"),
)


def _project(text: str) -> Clause:
    return lands.project(text, read)


def _roll(text: str) -> Clause:
    parts = details.split(text.removeprefix("on "), [details.FOR_TURNS])
    return Clause(RollTable(parts.name, turns=parts.turns, each_turn=bool(parts.turns)), parts.rest)


def _event(text: str) -> Clause:
    parts = details.split(text, [])
    return Clause(PutEvent(parts.name), parts.rest)


_READERS: dict[str, Callable[[str], Clause]] = {
    "item": belongings.item,
    "lose": belongings.lose,
    "spell": belongings.spell,
    "talent": belongings.talent,
    "condition": belongings.condition,
    "project": _project,
    "holding": lands.holding,
    "reveal": lands.reveal,
    "claim": lands.claim,
    "roll": _roll,
    "event": _event,
    "remind": reminders.read,
}
# The keywords whose text is all names and words.
_WITHOUT_AMOUNTS = ("reveal", "claim", "spell", "learn", "roll", "event", "remind")


def has_bullets(lines: Iterable[str]) -> bool:
    """Whether any line starts with a dash that can only be a bullet."""
    return any(_DASH_AND_WORD.match(each) for each in lines)


def tidy(typed: str, in_a_list: bool) -> str:
    """The line without Markdown, a bullet or a closing period.

    `in_a_list` says that other lines have dashes for bullets.
    """
    plain = " ".join(re.sub(r"\*\*|^```\w*$|`", "", typed).translate(_PLAIN).split())
    if _DASH_AND_NUMBER.match(plain) and not in_a_list:
        number = plain[2:42]
        raise Refusal(f"That dash could be a bullet or a minus. Write “+{number}” or “-{number}”.")
    line = _BULLET.sub("", plain).rstrip(". ")
    # After dice, an exclamation mark makes them explode.
    return line if re.search(rf"{DICE}!$", line) else line.rstrip(".! ")


def _who(part: str) -> tuple[tuple[str, ...], str]:
    """The names that the part starts with, if any, and the rest of it."""
    if pattern(KEYWORD).match(part):
        return (), part
    found = _WHO[0].match(part) or _WHO[1].match(part)
    if found is None:
        return (), part
    typed = re.findall(rf" ?({QUOTED}|[^,]+)", found["who"])
    if len(typed) > MAX_TARGETS:
        raise Refusal(f"The limit is {MAX_TARGETS} names before a colon. “everyone:” is for all the players.")
    return tuple(str(new_names.tidy(each)) for each in typed if each.strip()), part[found.end() :]


def _plain_clause(text: str, after_a_loss: bool, vocabulary: Vocabulary) -> Clause:
    found = pattern(KEYWORD).match(text)
    if found is None:
        return numbers.read(text, after_a_loss, vocabulary)
    typed = names.key(found["keyword"])
    keyword = SYNONYMS.get(typed, typed)
    rest = text[found.end() :]
    try:
        if not rest:
            raise Refusal(f"“{text[:40]}” is unfinished.")
        return _READERS[keyword](rest)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {vocabulary.suggestion(keyword)}") from None


def _clause(text: str, after_a_loss: bool, vocabulary: Vocabulary) -> Clause:
    """The first effect in the text, with its formulas."""
    if new_names.is_quoted(text):
        return Clause(Words(names.line(new_names.unquoted(text), lands.MAX_WORDS, "What is in those quotes")), "")
    keyword = pattern(KEYWORD).match(text)
    if keyword and names.key(keyword["keyword"]).startswith(_WITHOUT_AMOUNTS):
        return _plain_clause(text, after_a_loss, vocabulary)
    lifted = stand_ins.lift(text, has_a_keyword=keyword is not None)
    try:
        clause = _plain_clause(lifted.text, after_a_loss, vocabulary)
    except Refusal as refusal:
        raise Refusal(lifted.restored(str(refusal))) from None
    effect = lifted.put_into(clause.effect)
    left_for_later = [each for each in lifted.formulas if str(each) in clause.rest]
    if len(effect.formulas) + len(left_for_later) < len(lifted.formulas):
        raise Refusal(f"I cannot place the formula in “{text[:60]}”. It can only stand where an amount does.")
    return replace(clause, effect=effect, rest=lifted.restored(clause.rest))


def _clauses(line: str, vocabulary: Vocabulary) -> Iterator[tuple[tuple[str, ...], Clause | None]]:
    """Each effect of the line, with any names just before it. Names with nothing after them come with None."""
    for_the_rest = ""
    for part in _PART.findall(line):
        rest, in_front = conditions.in_front(part.strip())
        rest, its_own = conditions.at_the_end(rest)
        for_the_rest = in_front or for_the_rest
        if for_the_rest and its_own:
            raise Refusal("That effect would have two conditions. Give it a line of its own, and join them with “and”.")
        after_a_loss = False
        while rest:
            who, rest = _who(rest)
            clause = _clause(rest, after_a_loss and not who, vocabulary) if rest else None
            if its_own and (clause is None or clause.rest):
                raise Refusal(
                    "That “if” could be for the last effect or for them all. For them all, start with it, as in "
                    "“if treasury < 0: …”. For the last, put ; before that effect."
                )
            if clause and for_the_rest and clause.effect.each_turn:
                raise Refusal(
                    "An effect that repeats is judged again in each turn. Give it a line and an “if” of its own."
                )
            if clause:
                clause = replace(clause, effect=replace(clause.effect, condition=its_own or for_the_rest))
                rest = clause.rest.strip()
                after_a_loss = clause.loses
            yield who, clause


def _nothing_follows(heading: tuple[str, ...], vocabulary: Vocabulary) -> Refusal:
    return Refusal(f"Nothing follows “{', '.join(heading)[:60]}:”. Write what changes, such as “{vocabulary.change}”.")


def _read_line(
    number: int, line: str, heading: tuple[str, ...], vocabulary: Vocabulary
) -> tuple[list[EffectLine], tuple[str, ...]]:
    """The line's effects, and the names that hold for the lines below it."""
    who = heading
    effects = []
    try:
        for named, clause in _clauses(line, vocabulary):
            who = named or who
            if clause:
                effects.append(EffectLine(number, who, clause.effect, clause.counted))
    except Refusal as refusal:
        # Matches "reveal Blackfen: Lights move; nobody goes there".
        if prose := re.search(r"(?i)\b(reveal|remind)\b[^;:]*:[^;\"“]*;", line):
            whose = "finding" if names.key(prose[1]) == "reveal" else "reminder"
            raise Refusal(f"{refusal} If a {whose}'s words hold a “;”, put them in quotes.") from None
        raise
    return conditions.shared(effects), heading if effects else who


def read(text: str, vocabulary: Vocabulary = ANY_GAME) -> tuple[EffectLine, ...]:
    """Read every effect in the text.

    Characters' names hold to the end of their line. On a line of their own, they hold for the lines below.
    """
    names.prose(text, MAX_TEXT, "The list of effects")
    lines: list[EffectLine] = []
    heading: tuple[str, ...] = ()
    typed_lines = [names.line(each, MAX_TEXT) for each in text.splitlines()]
    in_a_list = has_bullets(typed_lines)
    # Blank lines are counted too, so that a refusal's number is the one in the box.
    for number, typed in enumerate(typed_lines, 1):
        with on_line(number):
            effects, heading = _read_line(number, tidy(typed, in_a_list), heading, vocabulary)
            conditions.check_sharing(lines, effects)
            lines += effects
            if len(lines) > MAX_EFFECTS:
                raise Refusal(f"The limit is {MAX_EFFECTS} effects at a time.")
    if heading and not lines:
        raise _nothing_follows(heading, vocabulary)
    return tuple(lines)


def unsigned(name: str) -> Refusal:
    """The refusal for a number in front of something that is not counted, as in "10 WS"."""
    name = name[:40]
    return Refusal(f"That could add to {name} or set it. Write “{name} +10” to add, or “{name} 10” to set.")


def read_for_one(text: str, vocabulary: Vocabulary = ANY_GAME) -> tuple[Effect, ...]:
    """Read effects whose target is settled elsewhere, as a spell's is."""
    lines = read(text, vocabulary)
    for line in lines:
        with on_line(line.number):
            if line.who:
                raise Refusal("these effects cannot name whom they are for. Leave out the name.")
            if line.counted:
                raise unsigned(line.counted[0])
    return tuple(line.effect for line in lines)


def read_line(line: str, vocabulary: Vocabulary = ANY_GAME) -> list[EffectLine]:
    """The effects on one line that is tidy already. A refusal does not give the line's number."""
    effects, heading = _read_line(0, line, (), vocabulary)
    if heading:
        raise _nothing_follows(heading, vocabulary)
    conditions.check_sharing((), effects)
    return effects


def carried_name(line: str, vocabulary: Vocabulary) -> str:
    """The first name on a tidy line that is followed by an effect which names nobody, if there is one."""
    latest = ""
    for named, _ in _clauses(line, vocabulary):
        if latest and not named:
            return latest
        latest = named[0] if named else ""
    return ""
