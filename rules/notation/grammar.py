"""Reading free dice notation: where the note starts, and a strict grammar for what comes before it."""

import re
import unicodedata
from dataclasses import replace
from functools import cache
from itertools import accumulate

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from rules import names
from rules.errors import Refusal, within
from rules.notation.terms import (
    MAX_DEPTH,
    MAX_DIGITS,
    MAX_ROLLS,
    MAX_TEXT,
    Brackets,
    Chain,
    Keep,
    Negative,
    Node,
    Target,
    Term,
    terms,
    written,
)

_GRAMMAR = r"""
    start: rolls (";" rolls)*
    rolls: [REPEAT] sum
    ?sum: product ((PLUS | MINUS) product)+ -> chain | product
    ?product: signed ((TIMES | OVER) signed)+ -> chain | signed
    ?signed: atom | PLUS atom -> positive | MINUS atom -> negative
    ?atom: NUMBER -> number | "(" sum ")" -> brackets | DICE (EXPLODE | KEEP | TARGET)* -> term

    // "2 d6" is left out: it may be 2d6 or two rolls.
    REPEAT.3: /\d+( ?x| (?=\d+d|\())/
    DICE.2: /\d*d(\d+|%)/
    NUMBER: /\d+/
    // "!>5" is left out: some bots explode on that target and others count it.
    EXPLODE: /(?<! )!(?![a-z]{3}|[<>=≤≥])|i?e\d+/
    KEEP: /[kdp][hl]\d*|k\d+/
    TARGET: /([<>]=?|[=≤≥]) ?\d+|t\d+/
    PLUS: "+"
    MINUS: "-"
    TIMES: "*"
    OVER: "/"
    %ignore " "
"""

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_SAME_SIGN = dict(zip("−–‐‑×✕⋅·÷∕", "----****//", strict=True))
_COMPARISONS = {"t": ">=", "≥": ">=", "≤": "<="}

# Other bots' operators are here too, so that "4d6 r1" is refused and not rolled plain with a note.
_OPERATOR_WORD = (
    r"(?:[kdp][hl]?|i?[er]|r[roa]|m[ia]|min|max|c[sf]|[tfb]|xd?)[\d%<>=≤≥]"
    r"|(?:[kdp][hl]|[kdetrx]|df|adv|dis)(?![^ +*/;!()])"
)
_WORD = rf"(?!{_OPERATOR_WORD})(?:[^-+*/;!#<>=≤≥()%^.,&|±\d ]|<(?:[@#]|a?:))"
_NOTE = re.compile(rf"(?P<mark>#| ! ?(?={_WORD}|\d+ ?[a-z]{{2}}))| (?=\(?{_WORD})")
_NOTATION_IN_NOTE = re.compile(r"(?<!\w)\d*d(?:\d+|%)|(?:[+*]|(?<!\w)[-/]) ?\d+")

_ADVICE = (
    (r"x ?\d", "Write 2d6*2 to multiply, or 2x2d6 to roll twice."),
    (r"d\d", "Write 2d6 with no space, 2d6 + d8 to add dice, 2x d6 to roll twice, or 4d6dl1 to drop the lowest."),
    (r"\d|\(", "Put + or * between the parts, ; between separate rolls, or # before a note."),
    (r"![<>=≤≥]", "Write 8d10e9 to explode on 9 or more, or 8d10e10>=6 to explode and count successes."),
    (r"!", "Write 3d6! with no space to explode, or put # before a note."),
    (r"[<>=≤≥]", "A target goes straight after its dice, as in 8d10>=6, and a note goes after #."),
    (r"adv|dis", "Write 2d20kh1 for advantage or 2d20kl1 for disadvantage, or put # before a note."),
    (r"[.,]\d", "Use whole numbers, with nothing between the digits."),
    (r"\)", "Remove that bracket, or open it earlier."),
    (r"", "Write dice like 2d6+3, 4d6kh3, 3d6! or 8d10>=6, and put # before a note."),
)

_STARTS_LIKE_DICE = re.compile(
    r"""[-+( ]*(?:
        \d+d(?:[\d%]|f\b|\ ?(?:$|[-+*/\d]))
        | d(?:%|\d+(?:[kdp][hl]|(?:[kdetrx]|i[er]|r[ro]|m[ia])\d+)*\d*(?!\w))
        | \d[\d.,]*(?:\ ?(?:$|[#;)])|[-+*/x^( ]+(?:$|\d|d[\d%]))
    )""",
    re.VERBOSE,
)


def looks_like_dice(text: str) -> bool:
    """Whether the text starts like dice or arithmetic, valid or not, and so is not a name."""
    start = " ".join(text.split())[:MAX_TEXT]
    return bool(_STARTS_LIKE_DICE.match(_plain(names.line(start, 4 * MAX_TEXT))))


def read(text: str) -> tuple[tuple[Node, ...], str]:
    """Each roll that the text asks for, with repeats written out, and the note."""
    text = names.line(text, MAX_TEXT, "That roll")
    plain = _plain(text)
    split = _NOTE.search(plain)
    end, note_start = split.span() if split else (len(text), len(text))
    rolls = _parse(plain[:end], text)
    note = text[note_start:].strip()
    marked = bool(split and split["mark"])
    if not marked and note[:1].isnumeric():
        raise _misread(text, note_start)
    stray = _NOTATION_IN_NOTE.search(plain, note_start)
    if stray and not any(map(terms, rolls)):
        raise Refusal(f"The dice are all in the note, “{_clip(note)}”. Put them first, as in 2d6 or 6x4d6.")
    if stray and not marked:
        raise Refusal(
            f"“{text[stray.start() : stray.end()]}” comes after words, so it would not be counted. "
            "Move it before the words, or put # before them to make it all a note."
        )
    return rolls, note


def _plain(text: str) -> str:
    """Lower-case ASCII for each character that has such a form, one for one so that positions still match."""

    def one(character: str) -> str:
        if character.isdecimal():
            return str(int(character))
        if "！" <= character <= "～":
            character = unicodedata.normalize("NFKC", character)
        return character.lower() if character.isascii() else _SAME_SIGN.get(character, character)

    return "".join(map(one, text))


def _parse(notation: str, typed: str) -> tuple[Node, ...]:
    if not notation.strip():
        raise Refusal("There are no dice to roll. Write them first, as in 2d6+3.")
    if long := re.search(rf"\d{{{MAX_DIGITS + 1},}}", notation):
        raise Refusal(f"“{_clip(long[0])}” has {len(long[0])} digits, and the limit is {MAX_DIGITS}.")
    depth = max(accumulate((character == "(") - (character == ")") for character in notation))
    if depth > MAX_DEPTH:
        raise Refusal(f"The brackets are {depth} deep, and the limit is {MAX_DEPTH}.")
    try:
        rolls: tuple[Node, ...] = _parser().parse(notation)  # type: ignore[assignment]
    except UnexpectedCharacters as error:
        raise _misread(typed, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise _misread(typed, error.token.start_pos or 0) from None
        before = typed[: len(notation)].strip()
        needed = "a number or dice" if before and notation.rstrip()[-1] in "+-*/(;x" else "a closing bracket"
        rest = typed[len(notation) :].strip()
        place = f"before “{_clip(rest)}”" if rest else "at the end"
        raise Refusal(f"“{_tail(before)}” is unfinished. Add {needed} {place}.") from None
    return rolls


def _misread(typed: str, position: int) -> Refusal:
    before, rest = typed[:position].strip(), typed[position:]
    advice = next(advice for pattern, advice in _ADVICE if re.match(pattern, _plain(rest)))
    place = f" after “{_tail(before)}”" if before else " as dice"
    return Refusal(f"I cannot read “{_clip(rest)}”{place}. {advice}")


def _clip(text: str) -> str:
    return text if len(text) <= 24 else f"{text[:24]}…"


def _tail(text: str) -> str:
    return text if len(text) <= 24 else f"…{text[-24:]}"


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Meaning())


@v_args(inline=True)
class _Meaning(Transformer[Token, tuple[Node, ...]]):
    """One method for each rule of the grammar."""

    def start(self, *groups: tuple[Node, ...]) -> tuple[Node, ...]:
        rolls = tuple(node for group in groups for node in group)
        within("The number of rolls", len(rolls), 1, MAX_ROLLS)
        return rolls

    def rolls(self, repeat: Token | None, node: Node) -> tuple[Node, ...]:
        if repeat is None:
            return (node,)
        if not terms(node):
            raise Refusal(f"“{_clip(written(node))}” has no dice to roll again. Use * to multiply.")
        return (node,) * within("The number of rolls", int(repeat.rstrip(" x")), 1, MAX_ROLLS)

    def chain(self, first: Node, *rest: Node | Token) -> Chain:
        signs = [_SIGNS[part] for part in rest if isinstance(part, Token)]
        operands = [part for part in rest if not isinstance(part, Token)]
        return Chain(first, tuple(zip(signs, operands, strict=True)))

    def positive(self, _sign: Token, inner: Node) -> Node:
        return inner

    def negative(self, _sign: Token, inner: Node) -> Negative:
        return Negative(inner)

    def brackets(self, inner: Node) -> Brackets:
        return Brackets(inner)

    def number(self, digits: Token) -> int:
        return int(digits)

    def term(self, dice: Token, *options: Token) -> Term:
        count, sides = dice.split("d")
        term = Term(int(count or 1), 100 if sides == "%" else int(sides))
        seen: dict[str, str] = {}
        for option in options:
            if option.type in seen:
                raise Refusal(f"“{dice}” has both “{seen[option.type]}” and “{option}”. Use one of them.")
            seen[option.type] = option
            word = option.rstrip("0123456789 ")
            digits = option[len(word) :]
            if option.type == "EXPLODE":
                term = replace(term, explodes_from=int(digits or term.sides))
            elif option.type == "KEEP":
                term = replace(term, keep=Keep(word.replace("p", "d").ljust(2, "h"), int(digits or 1)))
            else:
                term = replace(term, target=Target(_COMPARISONS.get(word, word), int(digits)))
        term.check()
        return term
