"""The parts that every home card has: what waits on its reader, the month and a scene."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.home import inbox, recap
from bot.services.home.recap import Recap
from bot.services.months import turns
from bot.services.months.turns import TurnBoard
from bot.services.spine.context import Context
from bot.services.table import battlefield, current_turn, house_rules, rounds
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from bot.store.models.scenes import Scene
from rules.house.page import Page

# The card has buttons of its own for these lines of the inbox.
_ON_THE_CARD = {"action", "round", "orders", "resolve", "close", "nudge", "plan"}
_READING = {"report", "notice"}


@dataclass(frozen=True)
class HomeOverview:
    """The part that every home card has: the campaign, its month and battles, and what waits on the caller."""

    campaign: str
    system: System
    recap: Recap | None
    waiting: Sequence[inbox.InboxItem]
    # For a GM: the rolls and choices that players have yet to make.
    held_up: int
    battles: Sequence[tuple[int, str]]
    month: TurnBoard | None
    page: Page


@dataclass(frozen=True)
class SceneSummary:
    """A summary of an open scene, for a home card."""

    id: int
    name: str
    round: int
    # The players' characters who have yet to act or, under initiative, everyone in order.
    to_act: Sequence[str]
    # Whether this card's character has an action left. On the GM's card, whether any NPC has.
    can_act: bool
    # Its channel, if it is private and this is another, where a roll or a post would not stay in it.
    hidden_in: int | None


def of(ctx: Context, character: Character | None = None) -> HomeOverview:
    waiting = [each for each in inbox.items(ctx) if each.waiting.kind not in _ON_THE_CARD]
    if character:
        # Their card has their events.
        waiting = [each for each in waiting if (each.waiting.kind, each.waiting.ids) != ("event", (character.id,))]
    # What the GM could only do in a player's place stays in the inbox.
    own = [each for each in waiting if each.user_id is None]
    # A backlog of reading should not bury what holds up the table.
    own.sort(key=lambda each: (each.waiting.kind in _READING, each.waiting.since))
    battles = [(each.id, each.name) for each in battlefield.open_battles(ctx)]
    turn = current_turn.current(ctx)
    month = turns.board(ctx, turn) if turn else None
    return HomeOverview(
        ctx.campaign.name,
        ctx.campaign.system,
        recap.recap(ctx),
        own,
        len(waiting) - len(own),
        battles,
        month,
        house_rules.page(ctx),
    )


def of_scene(ctx: Context, scene: Scene, can_act: bool) -> SceneSummary:
    ready = (each.character for each in rounds.participants(ctx, scene) if each.actions)
    to_act = [each.name for each in ready if each.member_id or scene.initiative]
    away = scene.private and scene.channel_id != ctx.caller.channel_id
    return SceneSummary(scene.id, scene.name, scene.round, to_act, can_act, scene.channel_id if away else None)
