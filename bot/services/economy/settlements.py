"""Totals and sets a domain's population and resources, which include those of the places that it holds."""

from collections import Counter

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.store.models.domains import Domain
from bot.store.models.places import Place
from rules.economy.settlements import spread


def of(ctx: Context, domain: Domain) -> list[Place]:
    """The places that the domain holds."""
    return ctx.all(Place, domain_id=domain.id)


def population(ctx: Context, domain: Domain) -> int:
    return domain.population + sum(each.population for each in of(ctx, domain))


def resources(ctx: Context, domain: Domain) -> dict[str, int]:
    worth = Counter(domain.resources)
    for place in of(ctx, domain):
        worth.update(place.resources)
    return dict(worth)


def set_population(act: Action, domain: Domain, total: int, evenly: bool) -> None:
    """Brings the domain's whole population to that total, sharing the change with its places."""
    places = of(act, domain)
    domain.population, shares = spread(domain.population, [each.population for each in places], total, evenly)
    for place, share in zip(places, shares, strict=True):
        if share != place.population:
            act.relies_on(place, "domain_id")
            place.population = share


def set_resource(act: Action, domain: Domain, name: str, total: int, evenly: bool) -> None:
    """Brings a resource's whole worth to that total, sharing the change with the places that have it."""
    places = [each for each in of(act, domain) if name in each.resources]
    own, shares = spread(domain.resources.get(name, 0), [each.resources[name] for each in places], total, evenly)
    holders: list[Domain | Place] = [domain, *places]
    for holder, share in zip(holders, (own, *shares), strict=True):
        if share != holder.resources.get(name, 0):
            updated = {**holder.resources, name: share}
            holder.resources = {each: worth for each, worth in updated.items() if worth}
            if holder is not domain:
                act.relies_on(holder, "domain_id")
