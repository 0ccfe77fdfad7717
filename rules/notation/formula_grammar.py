"""The grammar of formulas and conditions, which adds names, decimals and functions to that of dice."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, Literal

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken, v_args

from rules.errors import Refusal
from rules.notation.grammar import GRAMMAR, Meaning, check_size, clip, folded
from rules.notation.terms import (
    MAX_DICE_PER_TERM,
    Comparison,
    Condition,
    Extreme,
    Joined,
    Name,
    Node,
    Pool,
    Rounded,
    Share,
    as_node,
    terms,
)

MAX_FORMULA = 300
MAX_FORMULA_DICE = 1_000

# These join the parts of an effect, so a name ends before one.
JOINING_WORDS = "if|and|or|for|from|on|to|with|each|every|per|a|x|until|monthly|permanent(?:ly)?|rounded|vs"
# A hyphen between small letters is part of the word, as in "man-at-arms". Any other is a minus.
_WORD = (
    rf"(?!(?i:{JOINING_WORDS})(?![\w'’])|[dD][0-9%])"
    r"[^\W\d_](?:[^\W\d_]|['’]|(?<=[a-z])-(?=[a-z])(?!d[0-9]))*(?![\w'’])"
)
NAME = rf"{_WORD}(?: {_WORD})*"

_FORMULAS = rf"""
    ?formula: sum
    %extend atom: FIGURE -> figure
        | NAME -> name
        | PERCENT_OF atom -> share
        | EXTREME sum ("," sum)+ ")" -> extreme
        | "(" sum "," ROUNDING ")" -> rounded
        | "(" sum ")" DICE (REROLL | EXPLODE | KEEP | TARGET)* -> pool
        | "(" sum "," ROUNDING ")" DICE (REROLL | EXPLODE | KEEP | TARGET)* -> rounded_pool
        | "(" sum ")" "% of" atom -> share_in_brackets

    FIGURE.1: /\d*\.\d{{1,6}}k?|\d+k\b/
    PERCENT_OF.4: /\d+(\.\d{{1,6}})? ?% of\b/i
    EXTREME.4: /(min|max) ?\(/i
    ROUNDING.4: /rounded( up| down)?/i
    NAME: /{NAME}/
"""
# In a condition a comparison is always of the total, so only `t` counts successes, as in `(Size)d6t5 > 2`.
_CONDITIONS = r"""
    ?either: both (_OR both)+ -> any_of | both
    ?both: test (_AND test)+ -> all_of | test
    ?test: sum COMPARE sum -> comparison | "(" either ")"

    %override TARGET: /t\d+/
    COMPARE: /[<>!=]=|<>|[<>=≤≥≠]/
    _AND.4: /and\b/i
    _OR.4: /or\b/i
"""
_SAME_COMPARISON = {"==": "=", "!=": "≠", "<>": "≠", "≥": ">=", "≤": "<="}
_ADVICE = "A formula has numbers, names and dice, with + - * / or brackets between them, as in (d20 + Economy) / 3."
_CONDITION_ADVICE = "A condition compares with <, <=, =, >=, > or !=, as in “turn > 5 and treasury < 0”."
# For a formula that cannot be read: a pattern for a common slip in it, and the advice.
_SLIPS = (
    (r"(?i)\b(?:floor|ceil(?:ing)?|round(?:ed|up|down)?)\b", "Round inside brackets, as in (Size / 2, rounded up)."),
    (r"[^\W\d] d[0-9]", "Put a number of dice in brackets, as in (Size)d6. To add dice, put + before them."),
    (r"(?i)\bif\b", "Only an effect takes an “if”, as in “treasury +5 for Tolls if turn > 3” under After orders."),
)


@lru_cache(maxsize=4096)
def formula(text: str) -> Node:
    """Parse a formula, such as `(d20 + Economy) / 3`."""
    node: Node = _parse(text, "formula", _ADVICE)
    return node


@lru_cache(maxsize=4096)
def condition(text: str) -> Condition:
    """Parse what follows an `if`, such as `Unrest > 5 and treasury < 0`."""
    parsed: Condition = _parse(text, "either", _CONDITION_ADVICE)
    return parsed


def _plain(text: str) -> str:
    """The text with plain signs, small letters in its dice, and no commas in its thousands. Names keep their case."""
    plain = "".join(each if each.isalpha() else folded(each) for each in text)
    plain = re.sub(r"(?<![^\W\d])D[0-9%]\w*", lambda dice: dice[0].lower(), plain)
    plain = re.sub(r"(?<= )[xX](?= )", "*", plain)
    plain, thousands = re.subn(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", plain)
    if thousands and re.search(r"(?i)\b(?:min|max) ?\(", plain):
        raise Refusal(
            f"Beside min or max, a comma in “{text[:60]}” could mark thousands or part two numbers. Write 1500 for "
            "one, or “1, 500” for two."
        )
    return plain


def _parse(text: str, start: str, advice: str) -> Any:
    if len(text) > MAX_FORMULA:
        raise Refusal(f"“{clip(text)}” has {len(text):,} characters, and the limit for a formula is {MAX_FORMULA}.")
    plain = _plain(text)
    check_size(plain)
    try:
        parsed: Any = _parser(start).parse(plain)
    except UnexpectedCharacters as error:
        raise _misread(plain, error.pos_in_stream or 0, advice) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise Refusal(f"“{text[:60]}” is unfinished. {advice}") from None
        raise _misread(plain, error.token.start_pos or 0, advice) from None
    dice = sum(term.count for term in terms(parsed))
    if dice > MAX_FORMULA_DICE:
        raise Refusal(f"“{clip(text)}” has {dice:,} dice, and the limit for a formula is {MAX_FORMULA_DICE:,}.")
    return parsed


def _misread(text: str, position: int, advice: str) -> Refusal:
    advice = next((better for slip, better in _SLIPS if re.search(slip, text)), advice)
    return Refusal(f"I cannot read “{clip(text[position:])}” in “{text[:60]}”. {advice}")


@cache
def _parser(start: str) -> Lark:
    grammar = GRAMMAR + _FORMULAS + (_CONDITIONS if start == "either" else "")
    return Lark(grammar, parser="lalr", start=start, transformer=_FormulaMeaning())


def _figure(digits: str) -> Node:
    return as_node(Fraction(digits.removesuffix("k")) * (1000 if digits.endswith("k") else 1))


@v_args(inline=True)
class _FormulaMeaning(Meaning):
    """One method for each rule that formulas and conditions add."""

    def figure(self, digits: Token) -> Node:
        return _figure(digits)

    def name(self, text: Token) -> Name:
        return Name(str(text))

    def share(self, percent: Token, of: Node) -> Share:
        return Share(_figure(percent.partition("%")[0].strip()), of)

    def share_in_brackets(self, percent: Node, of: Node) -> Share:
        return Share(self.brackets(percent), of)

    def extreme(self, word: Token, *parts: Node) -> Extreme:
        which: Literal["min", "max"] = "min" if word.lower().startswith("min") else "max"
        return Extreme(which, parts)

    def rounded(self, inner: Node, how: Token) -> Rounded:
        return Rounded(inner, how.lower())

    def pool(self, count: Node, dice: Token, *options: Token) -> Pool:
        if not dice.startswith("d"):
            raise Refusal(f"“{dice}” has a number of dice, and so have the brackets before it. Give one, or add a *.")
        # Any number of dice may be kept or dropped, since the count is not known yet.
        term = self.term(Token("DICE", f"{MAX_DICE_PER_TERM}{dice}"), *options)
        return Pool(count, replace(term, count=1))

    def rounded_pool(self, count: Node, how: Token, dice: Token, *options: Token) -> Pool:
        return self.pool(self.rounded(count, how), dice, *options)

    def comparison(self, left: Node, sign: Token, right: Node) -> Comparison:
        return Comparison(left, _SAME_COMPARISON.get(sign, str(sign)), right)

    def any_of(self, *parts: Condition) -> Joined:
        return Joined("or", parts)

    def all_of(self, *parts: Condition) -> Joined:
        return Joined("and", parts)
