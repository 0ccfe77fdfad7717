"""Cards for a domain's accounts and projects, and for what a tax rate would do."""

from collections.abc import Sequence

from bot.services.economy import domains, projects
from bot.services.economy.domains import AllDomains, DomainView, TaxOutlook, TryTax
from bot.services.economy.payments import Pay
from bot.services.economy.projects import AllProjects, ProjectChanged, ProjectList
from bot.services.effects.domain_handover import GiveDomain
from bot.store.models.reports import Accounts, ProjectProgress
from bot.ui.economy import payments
from bot.ui.economy.ledger import LEDGER
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Line, Strong, bar
from bot.ui.table.roll_parts import number
from rules.names import signed

SHOW = router.view("domain", 1, domains.show)
SURVEY = router.view("domains", 0, domains.survey)
PROJECTS = router.view("projects", 0, projects.listing)
PROJECTS_OF = router.view("projects-of", 1, projects.listing)
SET_TAX = router.action("tax", 2, domains.set_tax, "update")


def treasury(amount: int) -> str:
    """Word a treasury's balance, and say so if it is a debt."""
    if amount < 0:
        return f"Treasury {number(amount)} (in debt)"
    return f"Treasury {number(amount)}"


def gist(accounts: Accounts) -> str:
    """Sum up a month's accounts as its net income and the treasury."""
    return f"Net {signed(accounts.month.net)} · {treasury(accounts.treasury)}"


def draw_project(card: Card, project: ProjectProgress, remark: str = "") -> None:
    if project.done >= project.total:
        state = " finished"
    elif project.paused:
        state = " paused"
    else:
        state = ""
    card.line(f"{project.name} {bar(project.done, project.total)}", state, remark)


def _cost(project: ProjectProgress) -> str:
    if project.paused:
        return f"{project.cost:,} a month once it goes on"
    return f"{project.cost:,} a month"


def draw_accounts(card: Card, accounts: Accounts, totals: bool = True) -> None:
    revenue = accounts.month.revenue
    if totals:
        card.line(Strong(gist(accounts)))
    card.line(f"Revenue: {signed(revenue.amount)}")
    card.small(
        f"({revenue.workers:,} workers × {revenue.laborer.monthly:,} + resources {revenue.resources:,})"
        f" × prosperity {revenue.prosperity}% × tax {revenue.tax}%"
    )
    for line in accounts.month.lines:
        card.line(f"{line.label}: {signed(line.amount)}")


def draw_prosperity(card: Card, accounts: Accounts) -> None:
    before = accounts.month.revenue.prosperity
    if accounts.prosperity != before:
        card.line(f"Prosperity {before} → {accounts.prosperity}")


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
    card.line(Strong(treasury(shown.treasury)))
    card.line(f"Population {revenue.population:,}")
    card.small(_settlements(shown.settlements, revenue.population))
    card.line(f"Prosperity {revenue.prosperity} · Tax {shown.tax}%")
    card.small(" · ".join(f"{name} {worth:,}" for name, worth in shown.resources.items()))
    if shown.holdings:
        card.line(f"Holdings: {', '.join(shown.holdings)}")
    for project in shown.projects:
        draw_project(card, project)
    card.rule()
    card.line(Strong(f"At the close: Net {signed(ahead.month.net)}"), f", leaving {number(ahead.treasury)}")
    draw_accounts(card, ahead, totals=False)
    draw_prosperity(card, ahead)
    payments.draw_monthly(card, shown.payments)
    who = shown.character_id
    card.buttons(
        form_button("Try a tax rate", TryTax(character=who)),
        form_button("Pay", Pay(character=who)),
        LEDGER.button("Ledger", who),
    )
    if shown.for_gm:
        card.buttons(form_button("Give domain", GiveDomain(character=who)))


@draw.register
def _outlook(shown: TaxOutlook, card: Card) -> None:
    rate = shown.then.month.revenue.tax
    card.title(f"If tax were {rate}%", "ask")
    for label, accounts in (("Now", shown.now), ("Then", shown.then)):
        revenue = accounts.month.revenue
        card.line(Strong(f"{label}, at {revenue.tax}%:"), f" Net {signed(accounts.month.net)}")
        card.small(f"Revenue {revenue.amount:,}\nProsperity {revenue.prosperity} → {accounts.prosperity}")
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
        heading = Line((Strong(each.who), f" · {treasury(each.treasury)}"))
        ahead = Line((f"At the close: Net {signed(each.forecast.month.net)} · Tax {each.tax}%",), "small")
        card.item(SHOW.button("Show", each.character_id), heading, ahead)
