"""`/play`, the home card: where someone stands, what waits on them, and what they can do now."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from bot.services.economy import domains
from bot.services.games.registry import game, sheets_of
from bot.services.home import inbox, recap
from bot.services.home.recap import Recap
from bot.services.months import reports, turns
from bot.services.months.turns import TurnBoard
from bot.services.play import attacks, characters
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request, first_in_the_open
from bot.services.spine.rooms import Room
from bot.services.spine.view_models import ViewModel
from bot.services.table import (
    action_menu,
    battlefield,
    current_turn,
    gm_plans,
    house_rules,
    orders,
    questions,
    roster,
    rounds,
)
from bot.services.table.gm_plans import PlanLine
from bot.services.table.questions import OpenEvents
from bot.store.models.campaigns import Member, System
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.orders import Order
from bot.store.models.places import Finding, Place
from bot.store.models.reports import Report
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn
from rules.errors import Refusal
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


@dataclass(frozen=True)
class OtherCharacter:
    """Another PC or a champion whom the caller runs."""

    id: int
    name: str
    # The scene in which they have yet to act, if there is one.
    to_act_in: Scene | None


class ArchivedHome(ViewModel):
    """The home card of an archived campaign."""

    campaign: str


class NoCharacterHome(ViewModel):
    """The home card of a player who has no character yet."""

    around: HomeOverview


class PlayerHome(ViewModel):
    """The home card for one character, as their player or a GM who acts for them sees it."""

    around: HomeOverview
    character: Character
    condition: str
    # Why they cannot play, if they cannot.
    out: str
    to_spend: Sequence[str]
    scene: SceneSummary | None
    casts: bool
    # The slots that have orders this month, and whether those are standing ones.
    ordered: Sequence[str]
    standing: bool
    events: OpenEvents
    last_report: int
    treasury: int | None
    has_map: bool
    # Those who have yet to act come first.
    others: Sequence[OtherCharacter]
    for_gm: bool
    needs_heir: bool


@dataclass(frozen=True)
class SetupProgress:
    """How far the GM has got with setting up a new campaign."""

    characters: int
    has_domains: bool
    has_places: bool
    has_story: bool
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
    can_start: bool
    has_scenes: bool
    has_party: bool
    # The scenes that are going on in other channels, with those.
    elsewhere: Sequence[tuple[str, int | None]]


class MoreMenu(ViewModel):
    """The menu of less common actions behind the home card's More button."""

    system: System
    # 0 on the GM's own card.
    character_id: int
    is_pc: bool
    for_gm: bool
    reminded: bool
    # The open turn, if it can be locked.
    turn_id: int
    has_house_rules: bool


def home(ctx: Context, character_id: int = 0) -> ViewModel:
    if ctx.campaign.archived:
        return ArchivedHome(ctx.campaign.name)
    if character_id:
        return _for_a_character(ctx, roster.mine(ctx, character_id))
    if ctx.is_gm:
        return _for_the_gm(ctx)
    run = _own_characters(ctx)
    return _for_a_character(ctx, run[0]) if run else NoCharacterHome(_around(ctx))


def _own_characters(ctx: Context) -> list[Character]:
    """The caller's PCs, the active one first, and then their champions."""
    champions = [each for each in roster.run_by(ctx, ctx.member_id) if not each.is_pc]
    return [*roster.own(ctx), *champions]


def _others(ctx: Context, character: Character) -> list[OtherCharacter]:
    run = [each for each in roster.run_by(ctx, ctx.member_id) if each is not character]
    if not run:
        return []
    to_act_in = {}
    for scene in ctx.all(Scene, open=True):
        for participant in rounds.participants(ctx, scene):
            if participant.actions:
                to_act_in[participant.character] = scene
    others = [OtherCharacter(each.id, each.name, to_act_in.get(each)) for each in run]
    return sorted(others, key=lambda other: other.to_act_in is None)


def _around(ctx: Context, character: Character | None = None) -> HomeOverview:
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


def _in_scene(ctx: Context, scene: Scene, can_act: bool) -> SceneSummary:
    ready = (each.character for each in rounds.participants(ctx, scene) if each.actions)
    to_act = [each.name for each in ready if each.member_id or scene.initiative]
    away = scene.private and scene.channel_id != ctx.caller.channel_id
    return SceneSummary(scene.id, scene.name, scene.round, to_act, can_act, scene.channel_id if away else None)


def _scene_of(ctx: Context, character: Character) -> SceneSummary | None:
    """The scene that the character is in. For a GM, the name of an NPC with numbered copies stands for them."""
    group = roster.group_of(ctx, character)
    for member in group:
        scene = rounds.of(ctx, member)
        if scene:
            present = rounds.participants(ctx, scene)
            can_act = any(each.actions for each in present if each.character in group)
            return _in_scene(ctx, scene, can_act)
    return None


def _for_a_character(ctx: Context, character: Character) -> PlayerHome:
    around = _around(ctx, character)
    turn = current_turn.current(ctx)
    given = []
    if turn and character.is_pc and character.member_id:
        given = orders.of(ctx, turn, character)
    latest = ctx.query(Report, Report.character_id == character.id, Report.figures.is_not(None), newest=1)
    domain = ctx.first(Domain, character_id=character.id)
    magic = game(ctx).magic
    can_spend = character.is_pc and character.state != "dead"
    return PlayerHome(
        around=around,
        character=character,
        condition=characters.condition(ctx, character),
        out=roster.out_of_play(character),
        to_spend=sheets_of(ctx).to_spend(ctx, character) if can_spend else [],
        scene=_scene_of(ctx, character),
        casts=magic is not None and magic.can_cast(ctx, character),
        ordered=["both" if each.rune else each.slot for each in given],
        standing=any(each.standing for each in given),
        events=questions.open_to(ctx, character),
        last_report=ctx.get(Turn, latest[0].turn_id).number if latest else 0,
        treasury=ctx.treasury(domain.id) if domain else None,
        has_map=bool(ctx.query(Finding, Finding.character_id == character.id, newest=1)),
        others=_others(ctx, character),
        for_gm=ctx.is_gm,
        needs_heir=not ctx.is_gm and all(each.state == "dead" for each in roster.own(ctx)),
    )


def _for_the_gm(ctx: Context) -> GmHome:
    around = _around(ctx)
    turn = current_turn.current(ctx)
    party = roster.party(ctx)
    landed = domains.holder_ids(ctx)
    set_up = None
    if not ctx.query(Turn, Turn.state == "closed", newest=1):
        has_places = bool(ctx.query(Place, newest=1))
        has_story, has_threads = bool(ctx.campaign.story_channels), ctx.campaign.threads_channel_id is not None
        set_up = SetupProgress(len(party), bool(landed), has_places, has_story, has_threads, ctx.settings.time_zone)
    landless = []
    if landed or set_up:
        landless = [each.name for each in party if each.id not in landed]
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
        in_scene = _in_scene(ctx, scene, can_act=bool(attacks.npcs_to_act(ctx, scene)))
    return GmHome(
        around=around,
        set_up=set_up,
        landless=landless,
        unresolved=unresolved,
        unwritten=unwritten,
        plans=gm_plans.due(ctx),
        scene=in_scene,
        can_start=room.kind != "gms",
        has_scenes=game(ctx).fights is not None,
        has_party=bool(party),
        elsewhere=[(each.name, each.channel_id) for each in going if each is not scene],
    )


def more(ctx: Context, character_id: int) -> MoreMenu:
    character = roster.mine(ctx, character_id) if character_id else None
    member = ctx.peek(Member, ctx.member_id)
    turn = ctx.first(Turn, state="open")
    return MoreMenu(
        system=ctx.campaign.system,
        character_id=character.id if character else 0,
        is_pc=bool(character and character.is_pc),
        for_gm=ctx.is_gm,
        reminded=member is None or member.reminders,
        turn_id=turn.id if turn else 0,
        has_house_rules=bool(house_rules.text(ctx)),
    )


class ActAs(Request, route="act-as", opener="ask-whom", redraws=True, gm="act for anyone"):
    """Shows a GM the home card of any character."""

    character: Annotated[int, Pick("Character", required=True)] = 0

    def form(self, ctx: Context) -> Form:
        """It lists their own, those in this scene and their groups, the party, and then the newest NPCs."""
        scene = Room(ctx).scene
        present = [each.character for each in rounds.participants(ctx, scene) if not each.out] if scene else []
        groups = filter(None, (ctx.peek(Character, each.template_id) for each in present))
        not_copies = [each for each in present if not each.template_id]
        likely = (*_own_characters(ctx), *groups, *not_copies, *roster.party(ctx))
        everyone = dict.fromkeys([*likely, *present, *reversed(roster.visible(ctx))])
        if not everyone:
            raise Refusal("There are no characters yet.")
        choices = roster.as_choices(ctx, everyone)
        form = Form(self, "Act as")
        form.offer("character", choices, first_in_the_open(choices))
        return form

    def carry_out(self, act: Action) -> None:
        act.whisper(home(act.as_a_reader(), self.character))
