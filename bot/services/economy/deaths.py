"""Takes a domain's dead out of its population, and lists them in the month's report."""

from collections import Counter, defaultdict

from bot.services.economy import settlements
from bot.services.spine.action import Action
from bot.store.models.battles import Death
from bot.store.models.domains import Domain
from rules import names
from rules.changes import ChangeResult


def bury(act: Action, domain: Domain, role: str, count: int, battle: str = "") -> ChangeResult:
    """Takes people who have just left the payroll out of the population, and keeps their deaths for the report."""
    before = settlements.population(act, domain)
    after = max(0, before - count)
    settlements.set_population(act, domain, after, evenly=False)
    if count:
        act.adds(domain, "population", -count)
        act.add(Death(domain_id=domain.id, role=role, count=count, battle=battle))
    return ChangeResult("population", before, after)


def report(act: Action) -> dict[int, tuple[str, ...]]:
    """By domain, the lines for this close's report. Each death is reported once."""
    unreported = act.all(Death)
    dead: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for each in unreported:
        dead[each.domain_id, each.battle][each.role] += each.count
    lines: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for (domain_id, battle), roles in dead.items():
        who = names.listed(f"{count:,} {role}" for role, count in roles.items())
        where = f"at “{battle}”" if battle else "this month"
        lines[domain_id] += (f"Died {where}: {who}",)
    if unreported:
        act.remove(*unreported)
    return lines
