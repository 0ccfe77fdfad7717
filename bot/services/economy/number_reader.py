"""Gives a formula the numbers that it names: those of the house rules, the domain, the payroll and the sheet."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.services.economy import settlements, wage_roles
from bot.services.spine import sources
from bot.services.spine.context import Context
from bot.services.table import current_turn, house_rules
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, Holding
from rules import names, stats
from rules.dice import no_dice
from rules.economy.month import AccountLine, Revenue
from rules.economy.wages import LABORER
from rules.effects.numbers import is_coin
from rules.errors import Refusal
from rules.house.page import NumberRule
from rules.notation import formula_grammar, formulas
from rules.notation.formula_grammar import MAX_FORMULA_DICE
from rules.notation.roller import Lookup
from rules.notation.terms import Bounded, Brackets, Chain, Name, Node, Term, as_node, walk

_OF_A_DOMAIN = {name.lower(): name for name in ("Population", "Prosperity", "Tax", "Resources", "Workers")} | {
    "people": "Population",
    "pop": "Population",
}


class UnknownNumber(Refusal):
    """The refusal for a name in a formula that is no number."""


@dataclass(frozen=True)
class _Parts:
    """What one of the page's numbers is made of, besides its own stored value."""

    fixed: int = 0
    # The parts that have dice, once for each holding.
    rolled: tuple[Node, ...] = ()


def check_is_known(lookup: Lookup, name: str) -> None:
    """Refuses a name that is no number. One that only cannot be worked out today is let by."""
    try:
        lookup(name)
    except UnknownNumber:
        raise
    except Refusal:
        return


def revenue_figures(ctx: Context, domain: Domain, tax: int | None = None) -> Revenue:
    """What a domain's revenue is worked out from, at the rate that will be charged or at another."""
    if tax is None:
        tax = domain.tax if domain.locked_tax is None else domain.locked_tax
    return Revenue(
        settlements.population(ctx, domain),
        wage_roles.wages(ctx)[LABORER],
        sum(settlements.resources(ctx, domain).values()),
        domain.prosperity,
        tax,
        ctx.settings.working_share,
    )


class NumberReader:
    """Reads one character's numbers by name. Make a new one after their domain or holdings have changed."""

    def __init__(self, ctx: Context, character: Character, tax: int | None = None) -> None:
        self._ctx = ctx
        self._character = character
        self._tax = tax
        self.page = house_rules.page(ctx)

    @cached_property
    def domain(self) -> Domain | None:
        return self._ctx.first(Domain, character_id=self._character.id)

    @cached_property
    def holdings(self) -> dict[str, Holding]:
        held = self._ctx.all(Holding, domain_id=self.domain.id) if self.domain else []
        return {names.key(each.name): each for each in held}

    def lookup(self, typed: str) -> tuple[str, Node]:
        """The proper name of a number, and what it stands for. The page's own names come before any other."""
        if rule := self.page.number(typed):
            return rule.name, self._node(rule)
        found = self.built_in(typed) or self._holding(typed)
        if found is None:
            raise self._unknown(typed)
        return found

    def beside(self, lines: Iterable[AccountLine]) -> Lookup:
        """A lookup that also knows these lines of the accounts, each by any label that no number has."""
        by_key = {names.key(line.label): line for line in lines}

        def lookup(typed: str) -> tuple[str, Node]:
            line = by_key.get(names.key(typed))
            if line is None or self.page.number(typed) or self.built_in(typed):
                return self.lookup(typed)
            if line.fault:
                raise Refusal(f"It rests on {line.label}.")
            return line.label, line.amount

        return lookup

    def own(self, rule: NumberRule) -> int:
        """The number as it was set and changed, without its holdings."""
        return self._character.numbers.get(rule.name, rule.start)

    def from_holdings(self, rule: NumberRule) -> int:
        """What holdings add to the number, apart from any dice."""
        return self._added(rule).fixed

    def value(self, rule: NumberRule) -> int:
        """The number as a sheet shows it, without any dice that holdings add."""
        own = self.own(rule)
        if rule.formula:
            own = formulas.work_out(rule.formula, self._without_dice, no_dice).total
        return rule.clamp(own + self.from_holdings(rule))

    def has_dice(self, rule: NumberRule) -> bool:
        """Whether a holding adds dice to the number, or to one that it is worked out from."""
        if not self.page.adds_dice:
            return False
        return bool(self._added(rule).rolled) or (bool(rule.formula) and self._rolls(rule.formula))

    def _without_dice(self, typed: str) -> tuple[str, Node]:
        rule = self.page.number(typed)
        return (rule.name, self.value(rule)) if rule else self.lookup(typed)

    def _rolls(self, formula: str) -> bool:
        for part in walk(formula_grammar.formula(formula)):
            rule = self.page.number(part.text) if isinstance(part, Name) else None
            if isinstance(part, Term) or (rule and self.has_dice(rule)):
                return True
        return False

    def _added(self, rule: NumberRule) -> _Parts:
        fixed = 0
        rolled: list[Node] = []
        for kind, formula in self.page.bonuses.get(names.key(rule.name), ()):
            holding = self.holdings.get(kind)
            if holding is None:
                continue
            if self.page.adds_dice and self._rolls(formula):
                # One past the limit is enough for the roll to be refused.
                rolled += [formula_grammar.formula(formula)] * min(holding.quantity, MAX_FORMULA_DICE + 1)
            else:
                fixed += holding.quantity * formulas.work_out(formula, self.lookup, no_dice).total
        return _Parts(fixed, tuple(rolled))

    def _node(self, rule: NumberRule) -> Node:
        if not self.has_dice(rule):
            return self.value(rule)
        added = self._added(rule)
        own = formula_grammar.formula(rule.formula) if rule.formula else self.own(rule)
        parts = [*([added.fixed] if added.fixed else []), *added.rolled]
        rest = tuple(("+", part if isinstance(part, Term) else Brackets(part)) for part in parts)
        return Bounded(Chain(own, rest), rule.low, rule.high)

    def _holding(self, typed: str) -> tuple[str, int] | None:
        """A holding's name stands for how many are held."""
        key = names.key(typed)
        if holding := self.holdings.get(key):
            return holding.name, holding.quantity
        kind = self.page.holdings.get(key)
        return (kind.name, 0) if kind else None

    def built_in(self, typed: str) -> tuple[str, Node] | None:
        """A number that the campaign has with or without its page."""
        key = names.key(typed)
        if key == "turn":
            turn = current_turn.current(self._ctx)
            return "turn", turn.number if turn else 0
        if key != "treasury" and (found := self._of_the_domain(typed) or self._of_the_payroll(typed)):
            return found
        if key == "treasury" or is_coin(typed) or self.page.is_coin(typed):
            return "treasury", self._ctx.treasury(self.domain.id) if self.domain else 0
        read_sheet = sources.SHEET_READERS.get(self._ctx.campaign.system)
        return read_sheet(self._ctx, self._character, typed) if read_sheet else None

    def _of_the_domain(self, typed: str) -> tuple[str, int] | None:
        if not self._ctx.features.taxes:
            return None
        if name := _OF_A_DOMAIN.get(names.key(typed)):
            figures = self.domain and revenue_figures(self._ctx, self.domain, self._tax)
            return name, getattr(figures, name.lower()) if figures else 0
        marked = stats.after("resource", typed)
        resources = settlements.resources(self._ctx, self.domain) if self.domain else {}
        for name, worth in resources.items():
            if names.key(name) == names.key(marked or typed):
                return name, worth
        return (marked, 0) if marked else None

    def _of_the_payroll(self, typed: str) -> tuple[str, Node] | None:
        role, _, last_word = typed.rpartition(" ")
        if names.key(last_word) == "wage" and (key := wage_roles.find_role(self._ctx, role)):
            wage = wage_roles.wages(self._ctx)[key]
            return f"{wage.role} wage", as_node(wage.monthly)
        if key := wage_roles.find_role(self._ctx, stats.after("staff", typed) or typed):
            return typed, self.domain.staff.get(key, 0) if self.domain else 0
        return None

    def _unknown(self, typed: str) -> UnknownNumber:
        known = [each.name for each in self.page.named]
        known += ["treasury", *self._character.stats, *self._character.skills]
        if self._ctx.features.taxes:
            known += _OF_A_DOMAIN.values()
        advice = "/campaign rules has this campaign's own numbers."
        if "-" in typed:
            advice = "If that dash is a minus, put a space on each side of it."
            known = []
        return UnknownNumber(str(names.unknown("number", typed, known, advice)))
