"""Reads the lines of a page's Numbers and Holdings."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rules import names
from rules.effects import effect_reader
from rules.effects.numbers import is_coin
from rules.effects.values import ChangeNumbers, Effect, GainHolding
from rules.errors import Refusal
from rules.house.outline import Line
from rules.house.page import MONTHLY, HoldingKind, NumberRule, Page
from rules.notation import formula_grammar
from rules.notation.formula_grammar import NAME
from rules.notation.terms import terms

MAX_NUMBER_NAME = 40

WHOLE = r"[-−–]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
TO = r" ?(?:to|\.\.\.?|…|[-–—]) ?"
_BOUNDS = re.compile(
    rf"(?:from )?(?P<low>{WHOLE}){TO}(?P<high>{WHOLE})"
    rf"|(?:at least|min(?:imum)?) (?P<least>{WHOLE})|(?P<or_more>{WHOLE})(?: or more|\+)"
    rf"|(?:at most|up to|max(?:imum)?) (?P<most>{WHOLE})|(?P<or_less>{WHOLE}) or less"
)
_START = re.compile(rf"start(?:s|ing)?(?: at| with)? ({WHOLE})")
_PUBLIC_AT_THE_END = re.compile(r"(?i)(?:[,;:] ?(public|secret)| \((public|secret)\))$")
# A comma or a semicolon that is neither in brackets nor among a number's thousands.
_BETWEEN = re.compile(r"(?:;|,(?![0-9]{3}\b))(?![^()]*\)) ?")
# Matches `upkeep Families / 100`, or else `Economy +3` or `+3 Economy`.
_MONTHLY_SUM = re.compile(r"(?i)(?P<name>income|upkeep):? (?P<formula>.+)")
_ADDITION = re.compile(
    rf"(?P<name>{NAME}):? ?(?P<formula>[-+−–0-9(dD].*)|(?P<amount>[-+−–][0-9d]+) (?:to )?(?P<to>{NAME})"
)
_ADVICE = "After a number's colon, write such things as “0 to 20”, “at least 0”, “starts at 5” and “public”."


def whole(text: str) -> int:
    return int(names.key(text).replace(",", ""))


def _only_effect(text: str) -> Effect | None:
    with suppress(Refusal):
        lines = effect_reader.read_line(text)
        if len(lines) == 1 and not lines[0].who:
            return lines[0].effect
    return None


def _number_name(typed: str, is_worked_out: bool) -> str:
    """A name that formulas can use and, unless it is worked out, that effects can change."""
    name = names.line(typed, MAX_NUMBER_NAME, "A number's name")
    if is_coin(name):
        raise Refusal(f"“{name}” means the treasury, which is there already. To name its money, write “Coin: {name}”.")
    if re.search("[0-9]", name):
        raise Refusal(f"I cannot place the figures in “{name}”. {_ADVICE}")
    if not re.fullmatch(NAME, name):
        raise Refusal(
            f"“{name}” could not be told from the rest of a formula. Use only letters in a number's name, and none of "
            "the words “and”, “or”, “if”, “for” or “to”. Put commas between names."
        )
    effect = _only_effect(f"{name} +1")
    can_be_changed = isinstance(effect, ChangeNumbers) and effect.changes[0][0] == name
    if names.key(name) in ("turn", "result", "public", "secret") or not (is_worked_out or can_be_changed):
        raise Refusal(f"“{name}” has another meaning in an effect. Give the number another name.")
    return name


def _with_terms(rule: NumberRule, text: str) -> NumberRule:
    """The number with what follows its colon: its bounds, its start and whether it is public."""
    start = None
    for term in filter(None, _BETWEEN.split(names.key(text))):
        if term in ("public", "secret"):
            rule = replace(rule, public=term == "public")
        elif starts := _START.fullmatch(term):
            start = whole(starts[1])
        elif bounds := _BOUNDS.fullmatch(term):
            low = bounds["low"] or bounds["least"] or bounds["or_more"]
            high = bounds["high"] or bounds["most"] or bounds["or_less"]
            rule = replace(rule, low=whole(low) if low else rule.low, high=whole(high) if high else rule.high)
        else:
            raise Refusal(f"I cannot place “{term[:40]}”. {_ADVICE} For a formula, use = in place of the colon.")
    if rule.low > rule.high:
        raise Refusal(f"{rule.low:,} is above {rule.high:,}. Give the lower bound first.")
    if start is not None and start != rule.clamp(start):
        raise Refusal(f"{rule.name} cannot start at {start:,}, which is outside its bounds.")
    return replace(rule, start=rule.clamp(start or 0))


def numbers(line: Line) -> Iterator[NumberRule]:
    """Read `Economy, Loyalty`, `Unrest: 0 to 20, public` or `DC = 20 + Size`."""
    marked = _PUBLIC_AT_THE_END.search(line.text)
    is_public = marked is not None and names.key(marked[1] or marked[2]) == "public"
    text = line.text[: marked.start()] if marked else line.text
    named, is_worked_out, formula = map(str.strip, text.partition("="))
    listed, has_a_colon, its_terms = map(str.strip, named.partition(":"))
    if marked and marked[0].startswith(",") and "," in listed and not has_a_colon:
        raise Refusal("“public” could be for the last number or for them all. Put a colon before it, for them all.")
    if is_worked_out and terms(formula_grammar.formula(formula)):
        raise Refusal(f"{listed[:40]} would differ each time that it is read. Put dice in a step, a roll or a holding.")
    for typed in filter(None, _BETWEEN.split(listed)):
        name = _number_name(typed, bool(is_worked_out))
        yield _with_terms(NumberRule(name, line.number, public=is_public, formula=formula), its_terms)


def _additions(text: str, page: Page) -> dict[str, str]:
    adds = {}
    for part in filter(None, _BETWEEN.split(text)):
        found = _ADDITION.fullmatch(part) or _MONTHLY_SUM.fullmatch(part)
        if found is None:
            example = ", ".join([*(f"{rule.name} +1" for rule in page.settable[:1]), "income 3"])
            raise Refusal(f"I cannot read “{part[:40]}”. Say what each one adds, as in “{example}”.")
        name, formula = found["name"] or found["to"], found["formula"] or found["amount"]
        rule = None if names.key(name) in MONTHLY else page.number_meant(name)
        key = names.key(rule.name if rule else name)
        if formula[0] not in "+-−–" and key not in MONTHLY:
            raise Refusal(f"Put + or - before the amount in “{part[:40]}”.")
        if formula[0] in "-−–" and key == "upkeep":
            raise Refusal(f"“{part[:40]}” could be a cost or a saving. Write “upkeep 2” for a cost, or “income 2”.")
        if is_coin(name):
            raise Refusal("Coin that a holding brings or costs each month is written like “income 3” or “upkeep 2”.")
        if key in adds:
            raise Refusal(f"{name} is given twice. Give it once.")
        formula_grammar.formula(formula)
        adds[key] = formula
    return adds


def holdings(line: Line, page: Page) -> Iterator[HoldingKind]:
    """Read `Heavy taxes: Economy +3, Loyalty -4`, or names that add nothing and are only counted.

    Only the page's numbers are needed.
    """
    listed, _, text = map(str.strip, line.text.partition(":"))
    adds = {} if names.key(text) in ("nothing", "none") else _additions(text, page)
    for typed in filter(None, _BETWEEN.split(listed)):
        name = names.name(typed)
        effect = _only_effect(f"holding {name}")
        if re.search(r"[+=]| [-−–][0-9d]", name) or not (isinstance(effect, GainHolding) and effect.name == name):
            raise Refusal(f"I cannot read “{name}” as only a name. Write it like “Farm: Consumption -2”.")
        yield HoldingKind(name, line.number, adds)
