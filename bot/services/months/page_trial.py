"""Tries a new page of house rules on the campaign: checks its names and effects, and plays a sample month."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from bot.services.economy import accounting, domains
from bot.services.economy.number_reader import NumberReader, check_is_known
from bot.services.effects import written_effects
from bot.services.effects.occasion import Occasion
from bot.services.house import number_views
from bot.services.months import close_steps, reports, turns
from bot.services.months.reports import ReportView
from bot.services.play import characters
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.trial import trial
from bot.services.table import current_turn, house_rules, roster
from bot.store.models.characters import Character
from bot.store.models.house_rules import HouseRules
from rules import names
from rules.dice import middle_face
from rules.economy.month import AccountLine
from rules.effects import amounts, normal_form
from rules.effects.values import Effect, EffectLine
from rules.errors import Refusal, on_line
from rules.house import page_reader
from rules.house.kept_dice import KeptDice
from rules.house.page import Band, EffectList, Page
from rules.notation import formula_grammar
from rules.notation.roller import Lookup
from rules.notation.terms import names_in

SAMPLE_NAME = "A new character"
# How many PCs the effects are tried on before a fault is taken for the page's.
MOST_TRIED = 6


@dataclass(frozen=True)
class PageTrial:
    """What a page would do to the campaign."""

    sample: ReportView
    # The effects that did not fit in the sample month: the page's for that character, and anyone's that were waiting.
    misfits: list[str]
    # For each character who would lose any: their values that would go or change.
    losses: list[str]


def install(act: Action, text: str) -> list[str]:
    """Puts the page in force, and gives for each character the values that this took away or changed."""
    accounting.load_books(act)
    holders = [each for each in act.all(Character) if each.numbers or (each.is_pc and not each.retired)]
    before = {each: number_views.of(act, each) for each in holders}
    row = act.first(HouseRules)
    if row and text:
        row.text = text
    elif row:
        act.remove(row)
    elif text:
        act.add(HouseRules(text=text))
    page = house_rules.page(act)
    losses = []
    for character in holders:
        had_been_set = set(character.numbers)
        kept = {page.number(name): value for name, value in character.numbers.items()}
        character.numbers = {rule.name: value for rule, value in kept.items() if rule and not rule.formula}
        now = {names.key(each.rule.name): each for each in number_views.of(act, character)}
        lost = []
        for old in (each for each in before[character] if not each.rule.formula):
            new = now.get(names.key(old.rule.name))
            if new is None and old.rule.name in had_been_set:
                lost.append(f"{old} is lost")
            elif new and new.value != old.value:
                lost.append(f"{old} becomes {new.figure}")
        if lost:
            losses.append(f"{character.name}: {', '.join(lost)}")
    return losses


def _check_own_names(ctx: Context, page: Page, party: Iterable[Character]) -> None:
    """Refuses a number or a holding whose name already means something in a formula or an effect."""
    for character in party:
        reader = NumberReader(ctx, character)
        for named in page.named:
            if found := reader.built_in(named.name):
                raise Refusal(
                    f"Line {named.line}: “{named.name}” means {found[0]} already, as a number of {character.name}'s. "
                    "Give it another name."
                )


def _for_anyone(party: list[Character], check: Callable[[Character], object]) -> None:
    """Refuses only what is wrong for every one of them, since some may have a skill or a resource that others lack."""
    refusals = []
    for character in party:
        try:
            check(character)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return
    raise refusals[0]


def _check_name(lookup: Callable[[Character], Lookup], name: str, character: Character) -> None:
    check_is_known(lookup(character), name)


def _check_formula(party: list[Character], line: int, formula: str, lookup: Callable[[Character], Lookup]) -> None:
    with on_line(line):
        for name in names_in(formula_grammar.formula(formula)) if formula else ():
            _for_anyone(party, partial(_check_name, lookup, name))


def _check_formulas(ctx: Context, page: Page, party: list[Character]) -> None:
    def plain(character: Character) -> Lookup:
        return NumberReader(ctx, character).lookup

    for rule in page.numbers.values():
        _check_formula(party, rule.line, rule.formula, plain)
    for kind in page.holdings.values():
        for formula in kind.adds.values():
            _check_formula(party, kind.line, formula, plain)
    above: list[AccountLine] = []
    for income in page.income or ():
        _check_formula(party, income.line, income.formula, lambda each: NumberReader(ctx, each).beside(above))
        above.append(AccountLine(income.name, 0))
    for table in page.tables.values():
        _check_formula(party, table.line, table.formula, lambda each: Occasion().lookup(ctx, each))


def _plain_version(effect: Effect) -> Effect:
    """The effect with 1 for each formula and no condition, so that trying it tries all of it."""
    return replace(effect, formulas=(), condition="")


def _check_effects(act: Action, lines: list[EffectList], character: Character) -> None:
    to_try = []
    for line in lines:
        lookup = Occasion().lookup(act, character, result=0 if isinstance(line, Band) else None)
        for effect in line.effects:
            with on_line(line.line):
                for name in amounts.names_in(effect):
                    check_is_known(lookup, name)
            to_try.append(EffectLine(line.line, (), _plain_version(effect), _counted(effect)))
    written = written_effects.aim(act, to_try, owner=character.id)
    for typed, meant in zip(to_try, written.effects, strict=False):
        if meant.who or type(meant.effect) is not type(typed.effect) or _name(meant.effect) != _name(typed.effect):
            raise Refusal(
                f"Line {typed.number}: on this page, write each effect by itself and in full, as in "
                f"“{normal_form.spelled(meant.effect)}”."
            )
    written_effects.check_for_later(act, written, character.id)


def _name(effect: Effect) -> str:
    return getattr(effect, "name", "")


def _counted(effect: Effect) -> tuple[str, ...]:
    """So that “lose 5 levies” is found out as a change to a number."""
    return (effect.name,) if effect.kind == "lose" else ()


def _party(act: Action) -> list[Character]:
    """The PCs, or a blank one if there are none yet."""
    if party := roster.party(act):
        return party
    sample = characters.enlist(act, SAMPLE_NAME, is_pc=True)
    sample.member_id = act.member_id
    domains.founded(act, sample)
    return [sample]


def run(ctx: Context, text: str) -> PageTrial:
    """Refuses a page that is wrong, by its line. It changes nothing, and rolls no dice."""
    page = page_reader.read(text)
    with trial(ctx) as tried:
        losses = install(tried, text)
        party = _party(tried)
        turn = current_turn.current(tried) or turns.begin(tried, 1, None)
        _check_own_names(tried, page, party)
        _check_formulas(tried, page, party)
        lines = sorted(page.effect_lists(), key=lambda each: each.line)
        _for_anyone(party[:MOST_TRIED], lambda each: _check_effects(tried, lines, each))
        settled = close_steps.settle(tried, turn, KeptDice(middle_face))
        sample = reports.foresee(tried, turn, party[0], None, settled)
        misfits = [str(each) for each in settled.befallen.misfits if each.source or each.who == party[0].name]
    return PageTrial(sample, misfits, losses)
