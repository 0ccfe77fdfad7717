"""Lets every kind of effect have formulas, though its reader and its wording know only whole numbers.

Before a line is read, each formula is swapped for a stand-in: a number that is nowhere else in the line. Whichever
amount then holds that number gets the formula. Writing an effect out goes the other way.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from rules.effects import amounts
from rules.effects.amounts import MAX_QUANTITY
from rules.effects.patterns import AMOUNT, DIGITS, KEYWORD, QUOTED, SIGNED, VERBS, pattern
from rules.effects.values import ChangeNumbers, Effect
from rules.errors import Refusal
from rules.notation import formula_grammar, formulas
from rules.notation.formula_grammar import JOINING_WORDS, NAME
from rules.notation.formulas import DICE

MAX_FORMULAS = 20

# Dice, brackets or a function, which no plain amount starts with.
_UNMISTAKABLE = rf"(?:{DICE}|\(|(?:min|max) ?\()"
# Where a formula may start. Quoted text is matched too, so as to skip it.
_STARTS = pattern(
    rf"{QUOTED}"
    rf"|(?P<leading>^(?:{KEYWORD}(?:holding )?|(?:{VERBS}) )?)(?=[-+−–]?{_UNMISTAKABLE})"
    rf"|(?P<times> [x×] ?)(?={_UNMISTAKABLE})"
    rf"|(?P<detail>\b(?:income|upkeep|costs?|total):? )(?=[0-9]|{_UNMISTAKABLE})"
    r"|(?P<equals> ?= ?)"
    rf"|(?P<sign>(?<=\S) ?(?=\+)|(?<=\S) (?=[-−–])|(?<=[^\W\d])(?=[-−–]{DICE}))"
)
# What the readers take as it is: `+50`, or the `8/14` of wounds or of a project's progress.
_PLAIN = pattern(rf"(?:[-−–] )?{AMOUNT}")
_OUT_OF = pattern(rf"{AMOUNT} ?/ ?{AMOUNT}")
# A reason after a dash, as in `-300 - a bribe`. In a formula, a name that is taken away has a capital or no article.
_DASHED_REASON = re.compile(rf"{AMOUNT} [-–] (?:an?|the|his|her|their|from|for) ")
# Matches `-300 - bribes` and `+10 / BS +5`, which may be a sum, or else a reason and a second number.
_REASON_OR_SUM = re.compile(rf"(?P<amount>{AMOUNT}) [-–] (?P<words>[a-z][a-z' -]*)")
_LIST_OR_SUM = re.compile(rf"{SIGNED} / {NAME} [-+−–][0-9]")
# Matches `+10 -200 gold` and `300 - upkeep 50`, in which the next amount has begun.
_NEXT_AMOUNT = pattern(rf"{AMOUNT} (?:[-+−–]{DIGITS} (?!(?:{JOINING_WORDS})\b)[^\W\d]|[-–/] {NAME} [0-9])")
_STRAY_ROUNDING = pattern(r",? \(?round(?:ed|ing)?\b|(?<=floor)\(|(?<=ceil)\(|(?<=round)\(")


@dataclass(frozen=True)
class Lifted:
    """A line with a stand-in for each of its formulas."""

    text: str
    formulas: Mapping[int, str]

    def restored(self, text: str) -> str:
        """Text that quotes the line, such as a refusal, with the formulas back in it."""
        for stand_in, formula in self.formulas.items():
            sign = r"[-+−]?" if formula[0] in "+-−–" else ""
            text = re.sub(rf"{sign}{_either_spelling(stand_in)}", formula.replace("\\", ""), text)
        return text

    def put_into(self, effect: Effect) -> Effect:
        """The effect with a formula wherever it was read with a stand-in."""
        found = {}
        for place, amount in amounts.of(effect).items():
            number = amount if isinstance(amount, int) else amount.amount
            if formula := self.formulas.get(abs(number)):
                # A verb such as "lose" has turned it round.
                found[place] = formula if number > 0 else f"-{as_one(formula)}"
        if not found:
            return effect
        return amounts.filled_in(effect, dict.fromkeys(found, 1), formulas=tuple(found.items()))


def _either_spelling(stand_in: int) -> str:
    return rf"(?<![0-9]){stand_in // 1000},?{stand_in % 1000:03}(?![0-9])"


def _unused_in(text: str) -> Iterator[int]:
    """Numbers that any amount may be, and that the text does not hold."""
    digits = re.sub(r"[^0-9]", "", text)
    return (number for number in range(MAX_QUANTITY, 1000, -1) if str(number) not in digits)


def as_one(formula: str) -> str:
    """The formula in brackets, unless it is only dice or has them already."""
    is_one_part = pattern(_UNMISTAKABLE).match(formula) and formulas.end_of_operand(formula, 0) == len(formula)
    return formula if is_one_part else f"({formula})"


def _formula_at(text: str, start: re.Match[str], has_a_keyword: bool) -> str:
    """The formula that follows this start, or nothing if what is there is a plain amount."""
    at = start.end()
    if start["leading"] is not None or start["times"]:
        return text[at : formulas.end_of_operand(text, at) or at]
    formula = text[at : formulas.end_of_formula(text, at)]
    # After a keyword, or after a first amount, a dash with a space parts two details.
    only_separates = re.match("[-−–] ", formula) and (has_a_keyword or re.search("[0-9]", text[:at]))
    is_out_of = _OUT_OF.fullmatch(formula) and (has_a_keyword or start["equals"])
    if only_separates or is_out_of or _PLAIN.fullmatch(formula) or _DASHED_REASON.match(text, at):
        return ""
    if _NEXT_AMOUNT.match(text, at):
        return ""
    _check_is_only_a_sum(formula, text[at + len(formula) :])
    return formula


def _check_is_only_a_sum(formula: str, after: str) -> None:
    in_brackets = f"For a sum, put it in brackets: “+({formula.lstrip('+')[:60]})”."
    if reason := _REASON_OR_SUM.fullmatch(formula):
        as_a_reason = f"{reason['amount']} ({reason['words'][:40]})"
        raise Refusal(
            f"“{formula[:60]}” could give a reason or be a sum. For a reason, write “{as_a_reason}”. {in_brackets}"
        )
    if _LIST_OR_SUM.match(formula):
        raise Refusal(f"“{formula[:60]}” could be two numbers or a sum. For two, put a comma between. {in_brackets}")
    if after.startswith("%") and formulas.end_of_operand(formula, 0) != len(formula):
        raise Refusal(
            f"That % could be for all of “{formula[:60]}” or for its end. Write a share like “10% of treasury”."
        )


def lift(text: str, has_a_keyword: bool) -> Lifted:
    """Swap each formula in one effect's text for a stand-in. A formula that cannot be read is refused."""
    unused = _unused_in(text)
    lifted: dict[int, str] = {}
    plain = ""
    done = 0
    for start in _STARTS.finditer(text):
        if start.lastgroup is None or start.end() < done:
            continue
        formula = _formula_at(text, start, has_a_keyword)
        if not formula:
            continue
        formula_grammar.formula(formula)
        if len(lifted) == MAX_FORMULAS:
            raise Refusal(f"The limit is {MAX_FORMULAS} formulas between one ; and the next.")
        stand_in = next(unused)
        lifted[stand_in] = formula
        is_signed = formula[0] in "+-−–" and not start["equals"]
        plain += f"{text[done : start.end()]}{'+' if is_signed else ''}{stand_in}"
        done = start.end() + len(formula)
        if re.match(r" ?[*×÷]", text[done:]):
            raise Refusal(f"“{text[start.end() :][:60]}” is unfinished. Put a number, a name or dice after each sign.")
        if _STRAY_ROUNDING.match(text, done):
            raise Refusal("Say how to round inside the formula's brackets, as in -(Size / 2, rounded up).")
    return Lifted(plain + text[done:], lifted)


def written_out(effect: Effect, write: Callable[[Effect], str]) -> str:
    """What `write` says of the effect, with each formula in the place of its amount."""
    if not effect.formulas:
        return write(effect)
    unused = _unused_in(write(effect) + "".join(formula for _, formula in effect.formulas))
    stand_ins = {place: next(unused) for place, _ in effect.formulas}
    text = write(amounts.filled_in(effect, stand_ins))
    for place, formula in effect.formulas:
        before, sign, after = re.split(rf"(\+?){_either_spelling(stand_ins[place])}", text, maxsplit=1)
        text = before + _in_place(effect, formula, signed=bool(sign)) + after
    return text


def _in_place(effect: Effect, formula: str, signed: bool) -> str:
    """The formula as it must be written where a plain amount was, to be read the same again."""
    if signed:
        return formula if formula[0] in "+-−–" else f"+{formula}"
    return formula if isinstance(effect, ChangeNumbers) else as_one(formula)
