"""Cards for a domain's accounts and projects, and for what a tax rate would do."""

from collections.abc import Sequence

from bot.services.economy import domains, projects, tax_rates
from bot.services.economy.domains import AllDomains, DomainView
from bot.services.economy.payments import Pay
from bot.services.economy.projects import AllProjects, ProjectChanged, ProjectList
from bot.services.economy.tax_rates import TaxOutlook, TryTax
from bot.services.effects.domain_handover import GiveDomain
from bot.store.models.reports import Accounts, ProjectProgress
from bot.ui.economy import payments
from bot.ui.economy.ledger import LEDGER
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Line, Strong, bar
from bot.ui.table.roll_parts import number
from rules.economy.month import AccountLine, Revenue
from rules.names import signed

SHOW = router.view("domain", 1, domains.show)
SURVEY = router.view("domains", 0, domains.survey)
PROJECTS = router.view("projects", 0, projects.listing)
PROJECTS_OF = router.view("projects-of", 1, projects.listing)
SET_TAX = router.action("tax", 2, tax_rates.set_tax, "update")


def treasury(amount: int, coin: str = "") -> str:
    """Word a treasury's balance in the campaign's coin, and say so if it is a debt."""
    balance = f"Treasury {number(amount)} {coin}".rstrip()
    return f"{balance} (in debt)" if amount < 0 else balance


def gist(accounts: Accounts, coin: str = "") -> str:
    """Sum up a month's accounts as its net income and the treasury."""
    return f"Net {signed(accounts.month.net)} · {treasury(accounts.treasury, coin)}"


def draw_project(card: Card, project: ProjectProgress, remark: str = "") -> None:
    if project.done >= project.total:
        state = " finished"
    elif project.paused:
        state = " paused"
    else:
        state = f" +{project.pace:,} a month" if project.pace else ""
    card.line(f"{project.name} {bar(project.done, project.total)}", state, remark)


def _cost(project: ProjectProgress) -> str:
    if project.paused:
        return f"{project.cost:,} a month once it goes on"
    return f"{project.cost:,} a month"


def _formula(revenue: Revenue) -> str:
    wage = revenue.laborer.day_wage * revenue.laborer.days
    return (
        f"({revenue.workers:,} workers × {wage:,} + resources {revenue.resources:,})"
        f" × prosperity {revenue.prosperity}% × tax {revenue.tax}%"
    )


def _draw_lines(card: Card, lines: Sequence[AccountLine]) -> None:
    for line in lines:
        card.line(f"{line.label}: not counted" if line.fault else f"{line.label}: {signed(line.amount)}")
        card.small(line.fault or line.working)


def draw_accounts(card: Card, accounts: Accounts, totals: bool = True, coin: str = "") -> None:
    month = accounts.month
    if totals:
        card.line(Strong(gist(accounts, coin)))
    _draw_lines(card, month.income)
    if month.revenue and month.own_income is None:
        card.small(_formula(month.revenue))
    _draw_lines(card, month.lines)


def draw_prosperity(card: Card, accounts: Accounts) -> None:
    revenue = accounts.month.revenue
    if revenue and accounts.prosperity != revenue.prosperity:
        card.line(f"Prosperity {revenue.prosperity} → {accounts.prosperity}")


def _settlements(places: Sequence[tuple[str, int]], population: int) -> str:
    """List a domain's places with their people, and then those who live in none of them."""
    parts = [f"{name} {people:,}" if people else name for name, people in places]
    elsewhere = population - sum(people for _, people in places)
    if places and elsewhere:
        parts.append(f"elsewhere {elsewhere:,}")
    return " · ".join(parts)


@draw.register
def _domain(shown: DomainView, card: Card) -> None:
    ahead = shown.forecast
    revenue = ahead.month.revenue
    card.title(f"{shown.who}'s domain", "bad" if shown.treasury < 0 else "plain")
    card.source = SHOW.link(shown.character_id)
    card.line(Strong(treasury(shown.treasury, shown.coin)))
    if revenue:
        card.line(f"Population {revenue.population:,}")
        card.small(_settlements(shown.settlements, revenue.population))
        card.line(f"Prosperity {revenue.prosperity} · Tax {shown.tax}%")
        if shown.resources:
            card.small("Resources: ", " · ".join(f"{name} {worth:,}" for name, worth in shown.resources.items()))
    elif shown.settlements:
        card.line(f"Places: {', '.join(name for name, _ in shown.settlements)}")
    if shown.holdings:
        card.line(f"Holdings: {', '.join(shown.holdings)}")
    for project in shown.projects:
        draw_project(card, project)
    card.rule()
    card.line(Strong(f"At the close: Net {signed(ahead.month.net)}"), f", leaving {number(ahead.treasury)}")
    draw_accounts(card, ahead, totals=False)
    draw_prosperity(card, ahead)
    if shown.has_steps:
        card.small("This does not count your orders, or what the house rules do each turn.")
    payments.draw_monthly(card, shown.payments)
    who = shown.character_id
    card.buttons(
        form_button("Try a tax rate", TryTax(character=who)) if revenue else None,
        form_button("Pay", Pay(character=who)),
        LEDGER.button("Ledger", who),
    )
    if shown.for_gm:
        card.buttons(form_button("Give domain", GiveDomain(character=who)))


@draw.register
def _outlook(shown: TaxOutlook, card: Card) -> None:
    assert shown.then.month.revenue
    rate = shown.then.month.revenue.tax
    card.title(f"If tax were {rate}%", "ask")
    for label, accounts in (("Now", shown.now), ("Then", shown.then)):
        revenue = accounts.month.revenue
        assert revenue
        income = sum(line.amount for line in accounts.month.income)
        card.line(Strong(f"{label}, at {revenue.tax}%:"), f" Net {signed(accounts.month.net)}")
        card.small(f"Revenue {income:,}\nProsperity {revenue.prosperity} → {accounts.prosperity}")
    card.buttons(SET_TAX.button(f"Set tax to {rate}%", shown.character_id, rate, look="primary"))


@draw.register
def _moved(shown: ProjectChanged, card: Card) -> None:
    heading = f"{shown.who}'s project"
    if shown.project.cost:
        heading += f", at {_cost(shown.project)}"
    card.small(heading)
    draw_project(card, shown.project)


@draw.register
def _projects(shown: ProjectList, card: Card) -> None:
    card.title(f"{shown.who}'s projects")
    for project in shown.projects:
        draw_project(card, project)
        if project.cost:
            card.small(_cost(project))
    if not shown.projects:
        card.line("None yet. Order one, and the GM will start it.")


@draw.register
def _all_projects(shown: AllProjects, card: Card) -> None:
    card.source = PROJECTS.link()
    for each in shown.owners:
        draw(each, card)
    if not shown.owners:
        card.advice("Nobody has a project yet. /project set starts one.")


@draw.register
def _all(shown: AllDomains, card: Card) -> None:
    card.title("The domains")
    card.source = SURVEY.link()
    for each in shown.domains:
        heading = Line((Strong(each.who), f" · {treasury(each.treasury, each.coin)}"))
        tax = f" · Tax {each.tax}%" if each.forecast.month.revenue else ""
        ahead = Line((f"At the close: Net {signed(each.forecast.month.net)}{tax}",), "small")
        card.item(SHOW.button("Show", each.character_id), heading, ahead)
