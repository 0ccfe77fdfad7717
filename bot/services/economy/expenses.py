"""A domain's named lines of cost and income, monthly or for the next close only."""

from bot.services.spine.action import Action
from bot.services.spine.context import check_limit
from bot.store.models.domains import Domain, Expense
from rules import names
from rules.economy.month import MAX_COIN
from rules.errors import Refusal, within

MAX_LINES = 100


def _entry(line: Expense) -> str:
    return f"{line.name} {names.signed(-line.amount)}"


def set_line(act: Action, domain: Domain, name: str, cost: int, once: bool) -> str:
    """Sets a cost, or income if it is negative, and returns what to say of it.

    It replaces the line of its name, and 0 removes that.
    """
    label = names.name(name)
    lines = act.all(Expense, domain_id=domain.id)
    within("The amount", cost, -MAX_COIN, MAX_COIN)
    namesakes = [each for each in lines if names.key(each.name) == names.key(label)]
    old = [each for each in namesakes if each.once == once]
    if not cost:
        old = old or namesakes or [act.pick(Expense, label, lines, "An amount of 0 removes one that is there.")]
        act.remove(*old)
        return f"{names.listed(map(_entry, old))} is removed"
    other = next((each for each in old if (each.amount > 0) != (cost > 0)), None)
    if other:
        raise Refusal(
            f"{other.name} is already {'a cost' if other.amount > 0 else 'an income'} of {abs(other.amount):,}. "
            "Give this another name, or first remove that with an amount of 0."
        )
    was = f", in place of {names.listed(names.signed(-each.amount) for each in old)}" if old else ""
    if old:
        line = old[0]
        act.remove(*old[1:])
        line.amount = cost
    else:
        check_limit(lines, MAX_LINES, "lines of cost and income in a domain")
        line = act.add(Expense(domain_id=domain.id, name=label, amount=cost, once=once))
    return f"{_entry(line)} {'once, at the next close' if once else 'a month'}{was}"
