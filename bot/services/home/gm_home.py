"""The GM's home card and the menus behind it, which offer what suits the state of play."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.economy import domains
from bot.services.games.registry import game
from bot.services.home import overview
from bot.services.home.overview import HomeOverview, SceneSummary
from bot.services.months import reports
from bot.services.play import attacks
from bot.services.spine.context import Context
from bot.services.spine.rooms import Room
from bot.services.spine.view_models import ViewModel
from bot.services.table import action_menu, current_turn, gm_plans, roster, rounds
from bot.services.table.gm_plans import PlanLine
from bot.store.models.battles import Battle
from bot.store.models.campaigns import Member
from bot.store.models.domains import Domain
from bot.store.models.orders import Order
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn


@dataclass(frozen=True)
class SetupProgress:
    """How far the GM has got with setting up a new campaign."""

    characters: int
    has_domains: bool
    has_threads: bool
    time_zone: str


class GmHome(ViewModel):
    """The GM's home card: the month's work, the scenes, and what is left to set up."""

    around: HomeOverview
    # Until the first month has closed.
    set_up: SetupProgress | None
    landless: Sequence[str]
    unresolved: int
    unwritten: int
    plans: Sequence[PlanLine]
    scene: SceneSummary | None
    # Whether the scene has enemies, and none of them is left standing.
    is_won: bool
    can_start: bool
    has_scenes: bool
    has_party: bool
    has_story: bool
    uses_land: bool
    reminded: bool
    # The current turn's, or 0.
    turn_id: int
    # The scenes that are going on in other channels, with those.
    elsewhere: Sequence[tuple[str, int | None]]


class GmMenu(ViewModel):
    """One of the menus behind the GM's More button, by its position. That of the menus themselves is 0."""

    position: int
    home: GmHome


def uses_land(ctx: Context) -> bool:
    """Whether the campaign has a use for domains and battles."""
    return not ctx.features.land_on_request or bool(ctx.first(Domain) or ctx.query(Battle, newest=1))


def show(ctx: Context) -> GmHome:
    around = overview.of(ctx)
    turn = current_turn.current(ctx)
    party = roster.party(ctx)
    landed = domains.holder_ids(ctx)
    set_up = None
    if not ctx.query(Turn, Turn.state == "closed", newest=1):
        has_threads = ctx.campaign.threads_channel_id is not None
        set_up = SetupProgress(len(party), bool(landed), has_threads, ctx.settings.time_zone)
    member = ctx.peek(Member, ctx.member_id)
    going = ctx.all(Scene, open=True)
    room = Room(ctx)
    scene = room.scene
    if scene is None and len(going) == 1 and room.kind == "gms":
        scene = going[0]
    unresolved = unwritten = 0
    if turn:
        unresolved = sum(action_menu.needs_the_gm(ctx, each) for each in ctx.all(Order, turn_id=turn.id))
        unwritten = len(reports.without_prose(ctx, turn))
    in_scene = None
    if scene:
        in_scene = overview.of_scene(ctx, scene, can_act=bool(attacks.npcs_to_act(ctx, scene)))
    return GmHome(
        around=around,
        set_up=set_up,
        landless=[each.name for each in party if each.id not in landed],
        unresolved=unresolved,
        unwritten=unwritten,
        plans=gm_plans.due(ctx),
        scene=in_scene,
        is_won=scene is not None and rounds.is_won(rounds.participants(ctx, scene)),
        can_start=room.kind != "gms",
        has_scenes=game(ctx).fights is not None,
        has_party=bool(party),
        has_story=bool(ctx.campaign.story_channels),
        uses_land=uses_land(ctx),
        reminded=member is None or member.reminders,
        turn_id=turn.id if turn else 0,
        elsewhere=[(each.name, each.channel_id) for each in going if each is not scene],
    )


def menu(ctx: Context, position: int) -> GmMenu:
    ctx.need_gm("use that menu")
    return GmMenu(position, show(ctx))
