"""Looks up the campaign's page of house rules, and reads effects in its words."""

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.store.models.house_rules import HouseRules
from rules import names
from rules.effects import effect_reader, event_choices
from rules.effects.values import EffectLine
from rules.effects.vocabulary import Vocabulary
from rules.house import page_reader
from rules.house.page import NO_PAGE, Page

MOST_LISTED = 8


def text(ctx: Context) -> str:
    row = ctx.first(HouseRules)
    return row.text if row else ""


def page(ctx: Context) -> Page:
    """The house rules. A campaign with none has an empty page."""
    written = text(ctx)
    return page_reader.read(written) if written else NO_PAGE


def rely_on(act: Action) -> None:
    """Says that this action is only right under the page as it stands, so that undo takes the two together."""
    if row := act.first(HouseRules):
        act.relies_on(act.use(row), "text")


def vocabulary(ctx: Context) -> Vocabulary:
    """The campaign's words for effects, in which the page's numbers come before the game's."""
    ours = page(ctx)
    numbers = (*(rule.name for rule in ours.settable), *ctx.features.example_numbers)
    return Vocabulary(ours.coin, numbers, ctx.features.arms)


def number_list(ctx: Context) -> str:
    """A sentence that names the first of the page's numbers, for a refusal of one that is not there."""
    known = [rule.name for rule in page(ctx).settable]
    if not known:
        return "This campaign has no numbers yet."
    shown = known if len(known) <= MOST_LISTED else [*known[:MOST_LISTED], "more"]
    return f"This campaign has {names.listed(shown)}."


def read_effects(ctx: Context, typed: str) -> tuple[EffectLine, ...]:
    return effect_reader.read("" if event_choices.is_nothing(typed) else typed, vocabulary(ctx))
