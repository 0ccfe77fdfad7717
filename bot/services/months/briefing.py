"""Gathers what a GM would look up before ruling on an order."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.economy import accounting
from bot.services.games.registry import sheets_of
from bot.services.house import number_views
from bot.services.places import maps
from bot.services.places.maps import Belief
from bot.services.spine.context import Context
from bot.services.table import notes, orders
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.orders import Order


@dataclass(frozen=True)
class Briefing:
    """The stats, coin, past outcomes, notes and places that are shown to the GM beside an order."""

    # Of whoever acts: the champion, if they have a sheet.
    stats: str
    # The treasury and the month's forecast net, if there is a domain.
    coin: tuple[int, int] | None
    last_month: Sequence[str]
    # By name: the character's, and their champion's.
    notes: Sequence[tuple[str, str]]
    places: Sequence[Belief]


def on(ctx: Context, order: Order) -> Briefing:
    giver = ctx.get(Character, order.character_id)
    actor = ctx.get(Character, order.champion_id or order.character_id)
    numbers = [
        sheets_of(ctx).status_line(ctx, actor),
        number_views.stat_line(ctx, actor),
        *(f"{name} {value}" for name, value in actor.skills.items()),
    ]
    domain = ctx.first(Domain, character_id=order.character_id)
    earlier = orders.month_before(ctx, order)
    stats = ", ".join(filter(None, numbers))
    if order.champion_id:
        stats = f"{actor.name}: {stats}"
    coin = None
    if domain:
        coin = accounting.treasury(ctx, domain), accounting.forecast(ctx, domain).month.net
    last_month = [each.outcome for each in sorted(earlier, key=lambda each: each.position) if each.outcome]
    all_notes = [(each.name, notes.on(ctx, each)) for each in dict.fromkeys((giver, actor))]
    gm_notes = [(name, text) for name, text in all_notes if text]
    return Briefing(stats, coin, last_month, gm_notes, maps.beliefs(ctx, giver, order.text))
