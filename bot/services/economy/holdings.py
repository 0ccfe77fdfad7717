"""Buildings and other assets, which stay with a domain and are in every month's accounts."""

from bot.services.spine.action import Action
from bot.services.spine.context import Context, check_limit, named
from bot.services.table import house_rules, sheet_numbers
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, Holding
from rules import names
from rules.changes import ChangeResult, ClampedChange, Clamper, NumberChange
from rules.economy.month import MAX_COIN
from rules.effects.amounts import MAX_QUANTITY
from rules.effects.values import GainHolding
from rules.errors import within

MAX_HOLDINGS = 100


def of(ctx: Context, character: Character) -> list[Holding]:
    """The holdings of their domain, or none if they have no domain."""
    domain = ctx.first(Domain, character_id=character.id)
    return ctx.all(Holding, domain_id=domain.id) if domain else []


def how_many_more(ctx: Context, effect: GainHolding) -> int:
    """A kind in the house rules is counted, so naming it gives one more, unless that is to change its figures."""
    is_counted = names.key(effect.name) in house_rules.page(ctx).holdings
    return effect.quantity or int(is_counted and not (effect.income or effect.upkeep))


def gain(
    act: Action, domain: Domain, name: str, income: NumberChange | None, upkeep: NumberChange | None, more: int
) -> tuple[Holding, bool, list[ChangeResult]]:
    """Adds or changes a holding. Returns it, whether it is new, and how its numbers moved.

    There are `more` of it than there were, and at least one. One that is already there keeps whatever is not given.
    """
    held = act.all(Holding, domain_id=domain.id)
    old = named(held, name)
    if old is None:
        check_limit(held, MAX_HOLDINGS, "holdings in a domain")
    quantity = within("The number of one holding", old.quantity + more if old else max(1, more), 1, MAX_QUANTITY)
    holding = act.use(old) if old else act.add(Holding(domain_id=domain.id, name=names.name(name)))
    holding.quantity = quantity
    if old and more:
        act.adds(holding, "quantity", more)
    asked = {field: change for field, change in (("income", income), ("upkeep", upkeep)) if change}
    changed = []
    stops = Clamper()
    for field, change in asked.items():
        label = f"{holding.name} {field}"
        before = getattr(holding, field) if old else None
        # A new holding has none of either, and that can be added to.
        start = 0 if before is None and change.kind == "add" else before
        value = change.apply(label, start)
        if old:
            value = stops.limit(label, ClampedChange.like(change), value, 0)
        setattr(holding, field, within(label, value, 0, MAX_COIN))
        changed.append(ChangeResult(label, before, getattr(holding, field)))
    sheet_numbers.declare_for_undo(act, holding, asked, {field: field for field in asked})
    return holding, old is None, stops.marked(changed)


def lose(act: Action, domain: Domain, name: str, quantity: int) -> ChangeResult:
    """Takes that many away, or as many as there are. Gives how many there were, and how many are left."""
    holding = act.pick(Holding, name, act.all(Holding, domain_id=domain.id), "/domain show lists them.")
    before = holding.quantity
    if quantity >= before:
        act.remove(holding)
        return ChangeResult(holding.name, before, 0)
    holding.quantity -= quantity
    act.adds(holding, "quantity", -quantity)
    return ChangeResult(holding.name, before, holding.quantity)
