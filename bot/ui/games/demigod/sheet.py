"""The card for a Demigod character's sheet."""

from bot.services.games.demigod.abilities import BuyRanks, ProposeAbilities
from bot.services.games.demigod.sheet import DemigodSheet
from bot.services.play.sheet_requests import EditStats
from bot.store.models.abilities import Ability
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Strong, bar
from bot.ui.table import sheets
from rules import names
from rules.demigod.sheet import ATTRIBUTES, attribute_cap, cost, spent_for

_REVIEW = {"waiting": "waits for the GM", "changes": "the GM asked for changes", "rejected": "rejected"}


def _terms(ability: Ability) -> str:
    """The ability's tier and cost, and where its review stands."""
    review = _REVIEW.get(ability.review, "")
    if ability.tier is None:
        return review
    price = f"Tier {ability.tier}, {cost(ability.tier, ability.ranks)} spent"
    return f"{price}, new wording: {review}" if review else price


def _headline(shown: DemigodSheet) -> str:
    """The level, a PC's points, and any fate dice."""
    character = shown.demigod.character
    parts = [f"Level {shown.level}"]
    if character.is_pc:
        left = shown.demigod.points_left
        parts.append(f"a debt of {names.count(-left, 'point')}" if left < 0 else f"{names.count(left, 'point')} left")
    if shown.has_fate:
        parts.append(f"Fate {character.fate}")
    return " · ".join(parts)


@draw.register
def _sheet(shown: DemigodSheet, card: Card) -> None:
    demigod, character = shown.demigod, shown.demigod.character
    sheets.draw_heading(card, character)
    card.line(_headline(shown))
    if character.is_pc:
        card.small(f"{demigod.spent:,} spent, and level {shown.level + 1} comes at {spent_for(shown.level + 1):,}.")
    for pair in (ATTRIBUTES[:2], ATTRIBUTES[2:]):
        card.line(Strong(" · ".join(f"{name} {character.stats[name]}" for name in pair)))
    spare = shown.attribute_points
    if spare > 0:
        card.small(f"{names.count(spare, 'attribute point')} to spend, up to rank {attribute_cap(shown.level)}.")
    for goal in shown.harm:
        thing = f" ({goal.thing})" if goal.thing else ""
        card.line(f"{goal.name}{thing}, {goal.kind}\n{bar(goal.victories, goal.threshold or goal.victories)}")
    for against, pool in shown.defenses.items():
        card.small(f"Resists {against} attacks with {pool}.")
    if character.is_pc:
        can_buy = any(each.tier is not None for each in demigod.abilities)
        can_edit = spare > 0 or character.standing != "approved"
        card.buttons(
            form_button("Buy ranks", BuyRanks(character=character.id)) if can_buy else None,
            form_button("Propose abilities", ProposeAbilities(character=character.id)),
            form_button("Edit stats", EditStats(character=character.id)) if can_edit else None,
        )
    if demigod.abilities:
        card.rule()
    for ability in sorted(demigod.abilities, key=lambda each: (-each.ranks, each.review == "rejected")):
        terms = _terms(ability)
        card.line(Strong(f"{ability.name} {ability.ranks}"), f" · {terms}" if terms else "")
        card.small(ability.description or ability.proposed)
    sheets.gear(card, shown.items)
    sheets.talents(card, shown.traits, "demigod")
