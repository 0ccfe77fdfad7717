"""The `/domain` commands: showing and changing a character's lands, people and coin.

A domain is the secret of its player and the GMs.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from bot.services.economy import accounting, deaths, dues, expenses, projects, settlements, wage_roles
from bot.services.economy.dues import PaymentView
from bot.services.economy.expenses import MAX_LINES
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.subjects import PrivateBusiness
from bot.services.spine.view_models import ViewModel
from bot.services.table import battlefield, house_rules, roster, sheet_numbers
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, Expense, Holding
from bot.store.models.projects import Project
from bot.store.models.reports import Accounts, ProjectProgress
from bot.store.models.wages import WageChart
from rules import changes, names, stats
from rules.changes import ChangeResult, Changes, Clamper, NumberChange
from rules.economy.month import MAX_COIN, MAX_PROSPERITY, AccountLine
from rules.errors import Refusal, within

MAX_PEOPLE = 10**7
_NUMBERS = {name.lower(): name for name in ("Population", "Resources", "Prosperity", "Tax", "Treasury")} | {
    "people": "Population",
    "pop": "Population",
}
_HIGHEST = {"Prosperity": MAX_PROSPERITY, "Tax": 100}
_COIN = ("gold", "gp", "gc", "coin", "coins", "crowns")
_DONE_TO_STAFF = {"hire": "hired", "dismiss": "dismissed", "lose": "lost"}


class DomainView(ViewModel):
    """One domain's card: its treasury, tax, people and holdings, and its forecast for the month."""

    character_id: int
    who: str
    treasury: int
    tax: int
    resources: Mapping[str, int]
    forecast: Accounts
    projects: Sequence[ProjectProgress]
    payments: Sequence[PaymentView]
    holdings: Sequence[str]
    # Each with its people, who are part of the population.
    settlements: Sequence[tuple[str, int]]
    for_gm: bool
    coin: str
    # Whether the house rules have steps at the close, which a forecast does not take.
    has_steps: bool


class AllDomains(ViewModel):
    """The GM's overview of every domain."""

    domains: Sequence[DomainView]


def find(ctx: Context, ref: Ref | None) -> tuple[Character, Domain]:
    character = roster.mine(ctx, ref)
    if domain := ctx.first(Domain, character_id=character.id):
        return character, ctx.use(domain)
    raise Refusal(f"{character.name} has no domain. The GM founds one with /domain set.")


def holder_ids(ctx: Context) -> set[int]:
    return {each.character_id for each in ctx.all(Domain)}


def treasury_of(ctx: Context, character: Character) -> int:
    domain = ctx.first(Domain, character_id=character.id)
    return accounting.treasury(ctx, domain) if domain else 0


def progress(ctx: Context, character: Character) -> tuple[ProjectProgress, ...]:
    going = ctx.all(Project, character_id=character.id, closed=False)
    return tuple(map(projects.progress_of, going))


def show(ctx: Context, ref: Ref | None = None) -> DomainView:
    character, domain = find(ctx, ref)
    treasury = accounting.treasury(ctx, domain)
    forecast = accounting.forecast(ctx, domain)
    page = house_rules.page(ctx)
    return DomainView(
        character_id=character.id,
        who=character.name,
        treasury=treasury,
        tax=domain.tax,
        resources=settlements.resources(ctx, domain),
        forecast=forecast,
        projects=progress(ctx, character),
        payments=dues.monthly(ctx, domain),
        holdings=[names.stack(each.name, each.quantity) for each in ctx.all(Holding, domain_id=domain.id)],
        settlements=[(each.name, each.population) for each in settlements.of(ctx, domain)],
        for_gm=ctx.is_gm,
        coin=page.coin,
        has_steps=bool(page.before or page.after),
    )


def survey(ctx: Context, ref: Ref | None = None) -> ViewModel:
    """Shows one domain or, to a GM who names nobody, every domain."""
    every = ctx.all(Domain) if ref is None and ctx.is_gm else []
    if not every:
        return show(ctx, ref)
    accounting.load_books(ctx)
    return AllDomains([show(ctx, domain.character_id) for domain in every])


def check_books(ctx: Context, character: Character) -> Accounts | None:
    """The forecast of their domain, if they have one. It is refused if it is more than a ledger can hold."""
    domain = ctx.first(Domain, character_id=character.id)
    if domain is None:
        return None
    ahead = accounting.forecast(ctx, domain)
    within("A month's revenue", sum(line.amount for line in ahead.month.income), -(10**13), 10**13)
    within("A month's net", ahead.month.net, -(10**13), 10**13)
    return ahead


def _report_change(act: Action, character: Character, said: str) -> None:
    act.tell(f"{character.name}'s domain: {said}.", PrivateBusiness(character.member_id))
    if ahead := check_books(act, character):
        act.advise(f"At the close: Net {names.signed(ahead.month.net)}. /domain show has the rest.")


def number_names(ctx: Context, domain: Domain | None) -> list[str]:
    if not ctx.features.taxes:
        return ["Treasury", *_COIN]
    return [*_NUMBERS.values(), *_NUMBERS, *_COIN, *(settlements.resources(ctx, domain) if domain else ())]


def is_coin(name: str) -> bool:
    return stats.bare(name) in ("treasury", *_COIN)


def numbers(ctx: Context, domain: Domain) -> dict[str, int]:
    """Every number on the domain. Its resources may have any name, so they are marked with the word."""
    return {
        "Population": settlements.population(ctx, domain),
        "Prosperity": domain.prosperity,
        "Tax": domain.tax,
        "Treasury": accounting.treasury(ctx, domain),
        **{_resource_key(name): worth for name, worth in settlements.resources(ctx, domain).items()},
    }


def _resource_key(name: str) -> str:
    return name if name == "Resources" else f"resource {name}"


def founded(act: Action, character: Character) -> Domain:
    """Their domain, which is new if they had none."""
    if held := act.first(Domain, character_id=character.id):
        return held
    if character.retired or character.state == "dead":
        raise Refusal(f"{roster.out_of_play(character)} They hold no domain, so say whose this is for.")
    return act.add(
        Domain(character_id=character.id, prosperity=act.settings.starting_prosperity, tax=act.settings.starting_tax)
    )


def give_a_treasury(act: Action, character: Character) -> None:
    """In a game without tax, every living PC has a domain, for their treasury."""
    if not act.features.taxes and character.is_pc and not character.retired and character.state != "dead":
        founded(act, character)


def change_treasury(act: Action, domain: Domain, change: NumberChange, reason: str, turn: int | None) -> ChangeResult:
    """Moves coin, as a line of the ledger. `reason` and `turn` are as in `change_numbers`."""
    before = accounting.treasury(act, domain)
    after = within("The treasury", change.apply("Treasury", before), -MAX_COIN, MAX_COIN)
    if after != before and turn is not None:
        accounting.book(act, domain, AccountLine(reason, after - before), turn)
    elif after != before:
        line = accounting.adjust(act, domain, reason, after - before)
        if change.kind != "add":
            act.balances(line, after)
    return ChangeResult("Treasury", before, after)


def change_numbers(
    act: Action, character: Character, asked: Changes, reason: str = "Set by the GM", turn: int | None = None
) -> list[ChangeResult]:
    """Changes the numbers on a character's domain, which it founds if need be.

    `reason` labels the ledger's line for any coin. With a `turn`, that coin is part of that month's accounts.
    """
    held = act.first(Domain, character_id=character.id)
    domain = held or founded(act, character)
    before = numbers(act, domain)
    page = house_rules.page(act)
    in_plain_words = {"treasury" if page.is_coin(name) else name: change for name, change in asked.items()}
    given = _by_proper_name(in_plain_words, settlements.resources(act, domain))
    for name in given.keys() - {"Treasury"}:
        act.need_feature(act.features.taxes, f"{name.lower()}. /gm set changes the numbers in /campaign rules")
    stops = Clamper()
    for name, change in given.items():
        # A domain has none of what it lacks, so that can be added to.
        is_new = not (held and name in before) and change.kind == "dash"
        start = None if is_new else before.get(name, 0)
        if name == "Treasury":
            change_treasury(act, domain, change, reason, turn)
            continue
        value = change.apply(name, start, rate=name in ("Tax", "Prosperity"))
        _set_number(act, domain, name, stops.limit(name, change, value, 0, _HIGHEST.get(name)), change.percent)
    _declare_for_undo(act, domain, given)
    old = {name: before.get(name, 0) for name in given} if held else {}
    return stops.marked(changes.between(old, numbers(act, domain), given))


def _by_proper_name(asked: Changes, resources: Mapping[str, int]) -> Changes:
    """The changes under the names that `numbers` uses. A word for coin means the treasury, unless a resource has it."""
    resource_keys = {names.key(name) for name in resources}
    words_for_coin = {word: "Treasury" for word in _COIN if word not in resource_keys}
    given, rest = stats.sort(asked, _NUMBERS | words_for_coin)
    for typed, change in rest.items():
        key = _resource_key(_resource_name(resources, typed, abs(change.amount)))
        if given.setdefault(key, change) is not change:
            raise Refusal(f"{typed[:40]} is given twice. Give it once.")
    return given


def _declare_for_undo(act: Action, domain: Domain, given: Changes) -> None:
    fields = {"Population": "population", "Prosperity": "prosperity"}
    for name in given:
        if name not in ("Population", "Prosperity", "Tax", "Treasury"):
            fields[name] = f"resources.{name.removeprefix('resource ')}"
    sheet_numbers.declare_for_undo(act, domain, given, fields)


def _set_number(act: Action, domain: Domain, name: str, value: int, evenly: bool) -> None:
    match name:
        case "Population":
            settlements.set_population(act, domain, within(name, value, 0, MAX_PEOPLE), evenly)
        case "Prosperity":
            domain.prosperity = within(name, value, 0, MAX_PROSPERITY)
        case "Tax":
            domain.tax = within(name, value, 0, 100)
            if domain.locked_tax is not None:
                domain.locked_tax = domain.tax
        case _:
            _set_resource(act, domain, name.removeprefix("resource "), value, evenly)


def set_numbers(act: Action, name: str, typed: str) -> None:
    """Found a domain, or edit it. A named resource is written `resource Iron mine 400`, and 0 removes it."""
    act.need_gm("found or edit a domain")
    character = roster.find(act, name)
    _report_change(act, character, changes.listed(change_numbers(act, character, stats.read(typed))))


def _resource_name(resources: Mapping[str, int], typed: str, value: int) -> str:
    """The resource that was typed. A new one must have the word “resource” before its name."""
    insisted = stats.after("resource", typed)
    known = {names.key(name): name for name in resources}
    if name := known.get(names.key(insisted or typed)):
        return name
    if insisted:
        return names.name(insisted)
    unknown = names.unknown("number on a domain", typed, [*_NUMBERS, *resources])
    raise Refusal(f"{unknown} To name a local resource, write “resource {typed[:40]} {value}”.")


def _set_resource(act: Action, domain: Domain, name: str, value: int, evenly: bool) -> None:
    settlements.set_resource(act, domain, name, within(name, value, 0, MAX_COIN), evenly)
    if len(domain.resources) > MAX_LINES:
        raise Refusal(f"The limit is {MAX_LINES} resources in a domain.")


def change_staff(act: Action, domain: Domain, role: str, asked: NumberChange) -> ChangeResult:
    chart = wage_roles.wages(act)
    key = wage_roles.find_role(act, role)
    if key is None:
        raise names.unknown("role", role, (wage.role for wage in chart.values()), "/domain wages lists the roles.")
    label = f"{chart[key].role} on the payroll"
    before = domain.staff.get(key, 0)
    stops = Clamper()
    after = stops.limit(label, asked, asked.apply(chart[key].role, before), 0)
    if after < 0:
        raise Refusal(f"There are only {before:,} of those on the payroll.")
    if own_chart := act.first(WageChart):
        act.relies_on(act.use(own_chart), "wages")
    payroll = {**domain.staff, key: within("A payroll", after, 0, MAX_PEOPLE)}
    domain.staff = {each: count for each, count in payroll.items() if count}
    sheet_numbers.declare_for_undo(act, domain, {key: asked}, {key: f"staff.{key}"})
    return stops.mark(ChangeResult(label, before, after))


def staff(
    act: Action, name: str, role: str, asked: NumberChange, change: Literal["set", "hire", "dismiss", "lose"] = "set"
) -> None:
    act.need_gm("change a payroll")
    character, domain = find(act, name)
    why = ""
    if change != "set":
        if asked.percent:
            raise Refusal("For a share of them, leave change out and give a count such as -10%.")
        count = within("The count", asked.amount, 0, MAX_PEOPLE)
        asked = NumberChange("add", count if change == "hire" else -count)
        why = f" ({count:,} {_DONE_TO_STAFF[change]})"
    changed = change_staff(act, domain, role, asked)
    said = f"{changed}{why}"
    key = wage_roles.find_role(act, role) or role
    if change == "lose":
        said += f", {deaths.bury(act, domain, key, -asked.amount)}"
    _report_change(act, character, said)
    away = battlefield.men_in_battle(act, domain)[key]
    if away > domain.staff.get(key, 0):
        act.advise(f"{away:,} are in a battle, and fight on. To take any out, press Edit in its Details.")


def expense(act: Action, character: str, name: str, amount: int, once: bool = False) -> None:
    act.need_gm("charge or pay a domain")
    holder, domain = find(act, character)
    _report_change(act, holder, expenses.set_line(act, domain, name, amount, once))


def suggest_holders(ctx: Context) -> list[str]:
    ctx.load(Character, retired=False)
    holders = (ctx.get(Character, domain.character_id) for domain in ctx.all(Domain))
    return [each.name for each in holders if ctx.runs(each)]


def suggest_roles(ctx: Context) -> list[str]:
    return [wage.role for wage in wage_roles.wages(ctx).values()]


def suggest_counts(ctx: Context) -> list[str]:
    return ["+10", "-10", "-10%", "0"]


def suggest_lines(ctx: Context, character: str | None = None) -> list[str]:
    return [each.name for each in ctx.all(Expense, domain_id=find(ctx, character)[1].id)]
