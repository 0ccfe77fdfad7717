"""What a close does to sheets, domains and projects. Its preview runs the same code, as a trial."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.services.economy import accounting, deaths, domains, dues
from bot.services.economy.dues import DuePayment
from bot.services.effects import due, stored_dice
from bot.services.effects.due import EffectResults
from bot.services.effects.occasion import Occasion
from bot.services.effects.written_effects import WrittenEffects
from bot.services.games.registry import game
from bot.services.house.number_views import Watch
from bot.services.play import champions
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.trial import trial
from bot.services.table import gm_plans, house_rules, questions, roster, sheet_rolls
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.orders import Order
from bot.store.models.projects import Project
from bot.store.models.reports import Report, ReportFigures
from bot.store.models.turns import Turn
from rules import names
from rules.dice import Dice
from rules.economy.month import AccountLine
from rules.errors import Refusal
from rules.house.kept_dice import KeptDice

# How many of the month's earlier movements of coin a report names.
LISTED = 10


@dataclass(frozen=True)
class CloseResults:
    """What a close did or would do: each character's figures, the effects' results and the monthly payments."""

    # By character, for everyone in play and anyone else whom the month touched.
    figures: Mapping[int, ReportFigures]
    befallen: EffectResults
    payments: Sequence[DuePayment]


def _notes(ctx: Context, turn: Turn, character: Character) -> tuple[str, ...]:
    """The notes in a character's report about the month ahead."""
    given = ctx.all(Order, character_id=character.id, turn_id=turn.id)
    notes: list[str] = []
    if crafts := game(ctx).crafts:
        notes += filter(None, (crafts.outlook(ctx, order) for order in given))
    notes += game(ctx).months.notes(ctx, character)
    if character.in_play and sheet_rolls.has_fate(ctx, character):
        notes.append(f"Fate {character.fate.recover()}")
    notes += champions.month_ahead(ctx, character)
    return tuple(notes)


def _reported(ctx: Context, lines: list[AccountLine]) -> list[AccountLine]:
    return dues.for_the_table(lines) if ctx.settings.reports == "public" else lines


def _meanwhile(ctx: Context, turn: Turn) -> dict[int, str]:
    """By domain, the coin that moved before the close, without which a report would not add up."""
    moved = defaultdict(list)
    for each in ctx.all(LedgerLine, turn=turn.number, kind="adjustment"):
        moved[each.domain_id].append(AccountLine(each.label, each.amount))
    notes = {}
    for domain_id, movements in moved.items():
        lines = _reported(ctx, movements)
        if not lines:
            continue
        if len(lines) > LISTED:
            rest = AccountLine("the rest", sum(each.amount for each in lines[LISTED:]))
            lines = [*lines[:LISTED], rest]
        told = "; ".join(f"{each.label} {names.signed(each.amount)}" for each in lines)
        notes[domain_id] = f"Coin during the month: {told}."
    return notes


def _line_dice(dice: KeptDice, character_id: int, label: str) -> Dice:
    return dice.for_step(character_id, f"Income/{label}")


def _has_a_month(ctx: Context, domain: Domain) -> bool:
    """Land yields whoever holds it. A treasury that every PC has stands still while they are out of play."""
    return ctx.features.taxes or ctx.get(Character, domain.character_id).in_play


def _plan_for_a_plot(act: Action, turn: Turn, finished: Project) -> list[str]:
    """Keeps a plan if the project is a GM's NPC's, since no player's report will bring that up."""
    owner = act.get(Character, finished.character_id)
    if owner.is_pc or owner.has_a_player:
        return []
    try:
        return [gm_plans.keep(act, owner, turn.number + 1, f"{finished.name} is finished.")]
    except Refusal as refusal:
        return [f"{owner.name}'s {finished.name} is finished, and no plan is kept for it. {refusal}"]


def settle(act: Action, turn: Turn, dice: KeptDice) -> CloseResults:
    """Pays the month's income, rests everyone, applies the effects that are due and makes the monthly payments.

    Income comes first, from each domain as it stood. Effects come after the month's rest, and so outlast it.
    """
    accounting.load_books(act)
    roster.load_sheets(act)
    questions.settle(act, turn)
    orders = act.all(Order, turn_id=turn.id)
    held = {each.character_id: each for each in act.all(Domain) if _has_a_month(act, each)}
    ids = {*held, *(each.id for each in roster.party(act)), *(each.character_id for each in orders)}
    ids |= {each.character_id for each in act.all(Report, turn_id=turn.id)}
    notes = {who: _notes(act, turn, act.get(Character, who)) for who in ids}
    dead = deaths.report(act)
    coin = _meanwhile(act, turn)
    for who, domain in held.items():
        notes[who] = (*filter(None, [coin.get(domain.id)]), *dead[domain.id], *notes[who])
    watch = Watch(act, (act.get(Character, who) for who in ids))
    house_rules.rely_on(act)
    if house_rules.page(act).numbers or not act.features.taxes:
        for character in roster.party(act):
            roster.freeze(act, character)
    accounts = {who: accounting.own_month(act, held[who], dice=partial(_line_dice, dice, who)) for who in held}

    for who, domain in held.items():
        accounting.pay(act, domain, accounts[who], turn.number)
    crafts = game(act).crafts
    for order in orders:
        act.use(order)
        if crafts:
            crafts.complete(act, order)
    everyone = act.all(Character, retired=False)
    game(act).months.begin(act, everyone)
    for character in everyone:
        if sheet_rolls.has_fate(act, character):
            character.set_fate(character.fate.recover())
    paid = {who: books.month.income for who, books in accounts.items()}
    befallen = due.carry_out(act, turn, Occasion(dice, turn.number, paid))
    # Last, so that nobody pays out coin that the month's effects have taken.
    payments = accounting.pay_dues(act, turn.number)
    for who, domain in held.items():
        accounts[who] = accounts[who].with_lines(_reported(act, dues.lines(act, domain, payments)))
    watch.restate(befallen.changes)

    page = house_rules.page(act)
    figures = {}
    for who in sorted({*ids, *befallen.changes, *befallen.news}):
        books = (replace(accounts[who], prosperity=held[who].prosperity),) if who in held else ()
        projects = domains.progress(act, act.get(Character, who))
        figures[who] = ReportFigures(
            projects, books, notes.get(who, ()), held[who].id if who in held else 0, page.date(turn.number), page.coin
        )
    for project in act.all(Project, closed=False):
        project.closed = project.character_id in figures and project.progress >= project.total
        if project.closed:
            befallen.arranged.extend(_plan_for_a_plot(act, turn, project))
    return CloseResults(figures, befallen, payments)


def try_settling(ctx: Context, turn: Turn, dice: KeptDice) -> CloseResults:
    """What closing the turn now would do. It changes nothing."""
    with trial(ctx) as tried:
        return settle(tried, tried.get(Turn, turn.id), dice)


def check_fits(act: Action, turn: Turn, source: int, written: WrittenEffects) -> None:
    """Refuses effects that have just been put on that row, if closing the turn now would leave one of them out."""
    if not written.effects:
        return
    for misfit in try_settling(act, turn, stored_dice.so_far(act, turn)).befallen.misfits:
        if misfit.source != source:
            continue
        problem = f"Line {written.lines[misfit.index]}, for {misfit.who}: {misfit.why}"
        if misfit.is_certain:
            raise Refusal(problem)
        act.advise(f"⚠ This may not fit, as the dice and the numbers fall. {problem}")
