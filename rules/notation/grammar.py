"""The grammar and parser of dice notation, and the advice that is given when a roll does not parse."""

import re
import unicodedata
from dataclasses import replace
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from rules.errors import Refusal, within
from rules.notation.terms import (
    MAX_DEPTH,
    MAX_DIGITS,
    MAX_ROLLS,
    Brackets,
    Chain,
    Keep,
    Negative,
    Node,
    RequestedRoll,
    Target,
    Term,
    terms,
    written,
)

GRAMMAR = r"""
    start: rolls ((";" | _COMMA) rolls)*
    // A target straight after dice is theirs, and counts them. Any other is for the total.
    rolls: [REPEAT] sum [TARGET]
    ?sum: product ((PLUS | MINUS) product)+ -> chain | product
    ?product: signed ((TIMES | OVER) signed)+ -> chain | signed
    ?signed: atom | PLUS atom -> positive | MINUS atom -> negative
    ?atom: NUMBER -> number | "(" sum ")" -> brackets | DICE (REROLL | EXPLODE | KEEP | TARGET)* -> term

    // "2 d6" is left out: it may be 2d6 or two rolls.
    REPEAT.3: /\d+( ?x| (?=\d+d|\())/
    DICE.2: /\d*d(\d+|%)/
    NUMBER: /\d+/
    // "!>5" is left out: some bots explode on that target and others count it.
    EXPLODE: /(?<! )!(?![a-z]{3}|[<>=≤≥])|i?e\d+/
    // "4d6 d8" is left out: it may lack a plus.
    KEEP: /[kdp][hl]\d*|k\d+|(?<! )d\d+/
    REROLL: /ro?(<=?|≤)?\d+/
    _COMMA: /,(?!\d{3})(?= ?\(?\d*d[\d%])/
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

# For text that cannot be read: a pattern for how it starts, such as "vs 15" or "x2", and the advice. The first that
# matches is used.
_ADVICE = (
    (
        r"(?:vs|versus|against|dc|ac|tn|to beat|beat|under|over)\b",
        "Write (1d20+5)>=15 to compare a total, or put # before a note.",
    ),
    (r"x ?\d", "Write 2d6*2 to multiply, or 2x2d6 to roll twice."),
    (r"d\d", "Write 2d6 with no space, 2d6 + d8 to add dice, 2x d6 to roll twice, or 4d6dl1 to drop the lowest."),
    (r"\d|\(", "Put + or * between the parts, ; between separate rolls, or # before a note."),
    (r"![<>=≤≥]", "Write 8d10e9 to explode on 9 or more, or 8d10e10>=6 to explode and count successes."),
    (r"!", "Write 3d6! with no space to explode, or put # before a note."),
    (r"[<>=≤≥]", "Write 8d10>=6 to count dice or 1d20+5>=15 to compare a total, and put # before a note."),
    (r"adv|dis", "Write 2d20kh1 for advantage or 2d20kl1 for disadvantage, or put # before a note."),
    (r"keep|drop|take|best|worst|high|low", "Write 4d6kh3 to keep or 4d6dl1 to drop, or put # before a note."),
    (r"plus|minus|times|add|sub", "Write 2d6+3, 2d6-3 or 2d6*3, or put # before a note."),
    (r"count|succ|target", "Write 5d6>=5 to count the dice that show 5 or more, or put # before a note."),
    (r"re-?roll|i?r", "Write 4d6r1 to roll each 1 again, once, or put # before a note."),
    (r"explod|ie", "Write 3d6! to explode, or put # before a note."),
    (r"[.,]\d", "Use whole numbers, with nothing between the digits."),
    (r"\)", "Remove that bracket, or open it earlier."),
    (r"", "Write dice like 2d6+3, 4d6kh3, 3d6! or 8d10>=6, and put # before a note."),
)


def folded(text: str) -> str:
    """Lower-case ASCII for each character that has such a form, one for one so that positions still match."""

    def one(character: str) -> str:
        if character.isdecimal():
            return str(int(character))
        if "！" <= character <= "～":
            character = unicodedata.normalize("NFKC", character)
        return character.lower() if character.isascii() else _SAME_SIGN.get(character, character)

    return "".join(map(one, text))


def parse(notation: str, typed: str) -> tuple[RequestedRoll, ...]:
    """Parse notation that has no notes in it. `typed` is the original text, which a refusal quotes."""
    if not notation.strip():
        raise Refusal("There are no dice to roll. Write them first, as in 2d6+3.")
    check_size(notation)
    try:
        rolls: tuple[RequestedRoll, ...] = _parser().parse(notation)  # type: ignore[assignment]
    except UnexpectedCharacters as error:
        raise misread(typed, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise misread(typed, error.token.start_pos or 0) from None
        before = typed[: len(notation)].strip()
        needed = "a number or dice" if before and notation.rstrip()[-1] in "+-*/(;x" else "a closing bracket"
        rest = typed[len(notation) :].strip()
        place = f"before “{clip(rest)}”" if rest else "at the end"
        raise Refusal(f"“{_tail(before)}” is unfinished. Add {needed} {place}.") from None
    return rolls


def check_size(notation: str) -> None:
    """Refuse a number that is too long, and brackets that are too deep."""
    if long := re.search(rf"\d{{{MAX_DIGITS + 1},}}", notation):
        raise Refusal(f"“{clip(long[0])}” has {len(long[0])} digits, and the limit is {MAX_DIGITS}.")
    depth = _deepest_brackets(notation)
    if depth > MAX_DEPTH:
        raise Refusal(f"The brackets are {depth} deep, and the limit is {MAX_DEPTH}.")


def _deepest_brackets(notation: str) -> int:
    depth = deepest = 0
    for character in notation:
        if character == "(":
            depth += 1
        elif character == ")":
            depth -= 1
        deepest = max(deepest, depth)
    return deepest


def misread(typed: str, position: int) -> Refusal:
    """The refusal for text that cannot be read from this position on, with advice that suits it."""
    before = typed[:position].strip()
    rest = typed[position:]
    advice = next(advice for pattern, advice in _ADVICE if re.match(pattern, folded(rest)))
    place = f" after “{_tail(before)}”" if before else " as dice"
    return Refusal(f"I cannot read “{clip(rest)}”{place}. {advice}")


def clip(text: str) -> str:
    return text if len(text) <= 24 else f"{text[:24]}…"


def _tail(text: str) -> str:
    return text if len(text) <= 24 else f"…{text[-24:]}"


def _target(token: str) -> Target:
    sign = token.rstrip("0123456789 ")
    return Target(_COMPARISONS.get(sign, sign), int(token[len(sign) :]))


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=Meaning())


@v_args(inline=True)
class Meaning(Transformer[Token, tuple[RequestedRoll, ...]]):
    """One method for each rule of the grammar."""

    def start(self, *groups: tuple[RequestedRoll, ...]) -> tuple[RequestedRoll, ...]:
        return tuple(asked for group in groups for asked in group)

    def rolls(self, repeat: Token | None, node: Node, goal: Token | None) -> tuple[RequestedRoll, ...]:
        asked = RequestedRoll(node, _target(goal) if goal else None)
        asked.check()
        if repeat is None:
            return (asked,)
        if not terms(node):
            raise Refusal(f"“{clip(written(node))}” has no dice to roll again. Use * to multiply.")
        return (asked,) * within("The number of rolls", int(repeat.rstrip(" x")), 1, MAX_ROLLS)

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
                rule = {"k": "kh", "d": "dl"}.get(word, word.replace("p", "d"))
                term = replace(term, keep=Keep(rule, int(digits or 1)))
            elif option.type == "REROLL":
                if word.isalpha() and int(digits) > 1:
                    raise Refusal(
                        f"“{option}” could mean that face alone, or lower ones too. "
                        f"Write {dice}r<={digits} to roll again on {digits} or less."
                    )
                highest = int(digits) - 1 if word.endswith("<") else int(digits)
                term = replace(term, rerolls_to=highest)
            else:
                term = replace(term, target=_target(option))
        term.check()
        return term
