"""Works out the lines of a domain's accounts that the house rules give: its income, and that of its holdings."""

from collections.abc import Callable

from bot.services.economy.number_reader import NumberReader
from rules import names
from rules.dice import Dice, NotRolledYet, no_dice
from rules.economy.month import MAX_COIN, AccountLine
from rules.errors import Refusal, within
from rules.house.page import MONTHLY
from rules.notation import formula_grammar, formulas
from rules.notation.roller import Lookup
from rules.notation.terms import Brackets, Chain, Node

LineDice = Callable[[str], Dice]
"""Gives the dice for the line with that label."""


def unrolled(label: str) -> Dice:
    """The dice of a forecast, which rolls nothing."""
    return no_dice


def _line(label: str, formula: Node, lookup: Lookup, dice: LineDice) -> AccountLine:
    """One that cannot be worked out counts as 0, and says why."""
    try:
        worked = formulas.work_out(formula, lookup, dice(label))
        return AccountLine(label, within("It", worked.total, -MAX_COIN, MAX_COIN), worked.working)
    except NotRolledYet:
        return AccountLine(label, 0, fault="It is rolled at the close.")
    except Refusal as refusal:
        return AccountLine(label, 0, fault=str(refusal))


def own_lines(reader: NumberReader, dice: LineDice) -> tuple[AccountLine, ...] | None:
    """The page's Income, in which a line may name those above it. None if the page has no such part."""
    if reader.page.income is None:
        return None
    lines: list[AccountLine] = []
    for rule in reader.page.income:
        lines.append(_line(rule.name, formula_grammar.formula(rule.formula), reader.beside(lines), dice))
    return tuple(lines)


def holding_lines(reader: NumberReader, dice: LineDice) -> list[AccountLine]:
    """The income and upkeep of each holding: its own, and then any that its kind has."""
    lines = []
    for key, holding in reader.holdings.items():
        kind = reader.page.holdings.get(key)
        for side in MONTHLY:
            label = f"{names.stack(holding.name, holding.quantity)} {side}"
            times = holding.quantity if side == "income" else -holding.quantity
            if own := getattr(holding, side):
                lines.append(AccountLine(label, own * times))
            # A number of the page's that has this name is what the holding adds to.
            if kind and side in kind.adds and side not in reader.page.numbers:
                each = formula_grammar.formula(kind.adds[side])
                if isinstance(each, int):
                    lines.append(AccountLine(label, each * times))
                else:
                    lines.append(_line(label, Chain(times, (("×", Brackets(each)),)), reader.lookup, dice))
    return lines
