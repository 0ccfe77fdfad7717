"""Reads what was typed for a roll under the house rules: a table's name, a number's, or dice with numbers in them."""

import re
from dataclasses import dataclass

from rules import names
from rules.errors import Refusal
from rules.house.page import Page, Table
from rules.notation import formula_grammar, formulas
from rules.notation.terms import Node, RequestedRoll, Target, names_in, terms, written

_GOAL = re.compile(r"(?i) ?(?P<comparison>[<>]=?|=|vs\.?(?: dc)?) ?(?P<number>[-−–]?[0-9]{1,9})\b")


@dataclass(frozen=True)
class HouseRoll:
    """A roll that was asked for."""

    # Its proper name, which reads back as the same roll without its note.
    name: str
    node: Node
    table: Table | None = None
    goal: Target | None = None
    note: str = ""


def names_the_page(page: Page, typed: str) -> bool:
    """Whether the text is a table's name, or starts with a formula that has one of the page's own names in it.

    Without dice a name must be whole, so that a number called Temple does not take the skill Temple Dance.
    """
    if _table(page, typed.partition("#")[0]):
        return True
    start = typed.strip()[: formula_grammar.MAX_FORMULA]
    formula = start[: formulas.end_of_formula(start, 0)]
    is_the_pages = page.has_a_name_at_the_start if re.search(formulas.DICE, formula) else page.has_the_name
    return any(map(is_the_pages, re.findall(formula_grammar.NAME, formula)))


def _table(page: Page, text: str) -> tuple[Table, str] | None:
    """The table that the text names, with any note that follows it, as in “Omen for the harvest”."""
    name, link, note = text.strip().partition(" for ")
    if table := page.tables.get(names.key(text)):
        return table, ""
    table = page.tables.get(names.key(name))
    return (table, f"{link}{note}".strip()) if table else None


def read(page: Page, typed: str) -> HouseRoll:
    text, _, note = map(str.strip, typed.partition("#"))
    if found := _table(page, text):
        table, words = found
        return HouseRoll(table.name, formula_grammar.formula(table.formula), table, note=f"{words} {note}".strip())
    end = formulas.end_of_formula(text, 0)
    goal = _GOAL.match(text, end)
    words = text[goal.end() if goal else end :].strip()
    if not end or re.search(r"[0-9<>=≤≥]|^(?:[-+*/()]|vs\b)", words):
        example = " + ".join([page.dice or "2d6", next((rule.name for rule in page.numbers.values()), "3")])
        raise Refusal(f"I cannot read “{words[:40]}”. Write a roll like {example}, and put # before a note.")
    node = _with_dice(page, text[:end])
    target = None
    if goal:
        comparison = goal["comparison"]
        target = Target(">=" if comparison[0] in "vV" else comparison, int(names.key(goal["number"])))
    RequestedRoll(node, target).check()
    name = _spelled(page, node) + (f" {target.comparison} {target.number}" if target else "")
    return HouseRoll(name, node, goal=target, note=" ".join(filter(None, [words, note])))


def _with_dice(page: Page, formula: str) -> Node:
    """The formula, added to the page's own dice if it has none."""
    node = formula_grammar.formula(formula)
    if terms(node):
        return node
    if not any(map(page.has_a_name_at_the_start, names_in(node))):
        known = [*(table.name for table in page.tables.values()), *(each.name for each in page.named)]
        raise names.unknown("roll or number", formula, known, "Write dice like 2d6+3. /campaign rules has the rest.")
    if not page.dice:
        raise Refusal(f"Say which dice to roll, as in “d20 + {formula[:60]}”.")
    return formula_grammar.formula(f"{page.dice} + {formula}")


def _spelled(page: Page, node: Node) -> str:
    """The formula in its normal spelling, with each number as the page writes it."""

    def proper(name: re.Match[str]) -> str:
        rule = page.number(name[0])
        return rule.name if rule else name[0]

    return re.sub(rf"\b{formula_grammar.NAME}", proper, re.sub(r"\b1d", "d", written(node)))
