"""The home card: where someone stands, what waits on them, and what they can do now."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.games.registry import (
    game,
    sheets_of,
)
from bot.services.home import inbox, recap
from bot.services.home.recap import Recap
from bot.services.months import reports, turns
from bot.services.months.turns import TurnBoard
from bot.services.play import attacks, characters
from bot.services.spine.context import Context
from bot.services.spine.rooms import Room
from bot.services.spine.view_models import Choice, ViewModel
from bot.services.table import battlefield, current_turn, orders, roster, rounds
from bot.store.models.campaigns import Member, System
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.orders import Order
from bot.store.models.places import Finding, Place
from bot.store.models.reports import Report
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn
from rules.errors import Refusal

# The card has buttons of its own for these lines of the inbox.
_ON_THE_CARD = {"action", "round", "orders", "resolve", "close", "nudge"}
_READING = {"report", "notice"}


@dataclass(frozen=True)
class Around:
    """What every home card has."""

    campaign: str
    system: System
    recap: Recap | None
    waiting: Sequence[inbox.Item]
    # For a GM: the rolls and choices that players have yet to make.
    held_up: int
    battles: Sequence[tuple[int, str]]
    month: TurnBoard | None


@dataclass(frozen=True)
class InScene:
    id: int
    name: str
    round: int
    # The players' characters who have yet to act or, under initiative, everyone in order.
    to_act: Sequence[str]
    # Whether this card's character has, or on the GM's, any NPC.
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


class Archived(ViewModel):
    campaign: str


class NoCharacter(ViewModel):
    around: Around


class PlayerHome(ViewModel):
    around: Around
    character: Character
    condition: str
    # Why they cannot play, if they cannot.
    out: str
    to_spend: Sequence[str]
    scene: InScene | None
    casts: bool
    # The slots that have orders this month, and whether those are standing ones.
    ordered: Sequence[str]
    standing: bool
    last_report: int
    treasury: int | None
    has_map: bool
    # Those who have yet to act come first.
    others: Sequence[OtherCharacter]
    for_gm: bool
    needs_heir: bool


@dataclass(frozen=True)
class SetUp:
    characters: int
    has_domains: bool
    has_places: bool
    time_zone: str


class GmHome(ViewModel):
    around: Around
    # Until the first month has closed.
    set_up: SetUp | None
    landless: Sequence[str]
    unresolved: int
    unwritten: int
    scene: InScene | None
    can_start: bool
    has_party: bool
    # The scenes that are going on in other channels, with those.
    elsewhere: Sequence[tuple[str, int | None]]


class More(ViewModel):
    system: System
    # 0 on the GM's own card.
    character_id: int
    is_pc: bool
    for_gm: bool
    reminded: bool
    # The open turn, if it can be locked.
    turn_id: int


class Cast(ViewModel):
    characters: Sequence[Choice]


def home(ctx: Context, character_id: int = 0) -> ViewModel:
    if ctx.campaign.archived:
        return Archived(ctx.campaign.name)
    if character_id:
        return _for_a_character(ctx, roster.mine(ctx, character_id))
    if ctx.is_gm:
        return _for_the_gm(ctx)
    run = _run(ctx)
    return _for_a_character(ctx, run[0]) if run else NoCharacter(_around(ctx))


def _run(ctx: Context) -> list[Character]:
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


def _can_cast(ctx: Context, character: Character) -> bool:
    magic = game(ctx).magic
    return magic is not None and magic.can_cast(ctx, character)


def _around(ctx: Context) -> Around:
    waiting = [each for each in inbox.items(ctx) if each.waiting.kind not in _ON_THE_CARD]
    # What the GM could only do in a player's place stays in the inbox.
    own = [each for each in waiting if each.user_id is None]
    # A backlog of reading should not bury what holds up the table.
    own.sort(key=lambda each: (each.waiting.kind in _READING, each.waiting.since))
    battles = [(each.id, each.name) for each in battlefield.going(ctx)]
    turn = current_turn.current(ctx)
    month = turns.board(ctx, turn) if turn else None
    return Around(
        ctx.campaign.name, ctx.campaign.system, recap.recap(ctx), own, len(waiting) - len(own), battles, month
    )


def _in_scene(ctx: Context, scene: Scene, can_act: bool) -> InScene:
    ready = (each.character for each in rounds.participants(ctx, scene) if each.actions)
    to_act = [each.name for each in ready if each.member_id or scene.initiative]
    away = scene.private and scene.channel_id != ctx.caller.channel_id
    return InScene(scene.id, scene.name, scene.round, to_act, can_act, scene.channel_id if away else None)


def _scene_of(ctx: Context, character: Character) -> InScene | None:
    """For a GM, the name of an NPC's copies stands for them."""
    group = roster.group_of(ctx, character)
    if scene := next(filter(None, (rounds.of(ctx, each) for each in group)), None):
        present = rounds.participants(ctx, scene)
        return _in_scene(ctx, scene, any(each.actions for each in present if each.character in group))
    return None


def _for_a_character(ctx: Context, character: Character) -> PlayerHome:
    around, turn, run = _around(ctx), current_turn.current(ctx), _run(ctx)
    given = orders.of(ctx, turn, character) if turn and character.is_pc and character.member_id else []
    latest = ctx.query(Report, Report.character_id == character.id, Report.figures.is_not(None), newest=1)
    domain = ctx.first(Domain, character_id=character.id)
    return PlayerHome(
        around,
        character,
        characters.condition(ctx, character),
        roster.out_of_play(character),
        sheets_of(ctx).to_spend(ctx, character) if character.is_pc and character.state != "dead" else [],
        _scene_of(ctx, character),
        _can_cast(ctx, character),
        ["both" if each.rune else each.slot for each in given],
        any(each.standing for each in given),
        next((ctx.get(Turn, each.turn_id).number for each in latest), 0),
        ctx.treasury(domain.id) if domain else None,
        bool(ctx.query(Finding, Finding.character_id == character.id, newest=1)),
        _others(ctx, character),
        ctx.is_gm,
        not ctx.is_gm and all(each.state == "dead" for each in run if each.is_pc),
    )


def _for_the_gm(ctx: Context) -> GmHome:
    around, turn, party = _around(ctx), current_turn.current(ctx), roster.party(ctx)
    landed = {each.character_id for each in ctx.all(Domain)}
    set_up = None
    if not ctx.query(Turn, Turn.state == "closed", newest=1):
        set_up = SetUp(len(party), bool(landed), bool(ctx.query(Place, newest=1)), ctx.settings.time_zone)
    going, room = ctx.all(Scene, open=True), Room(ctx)
    scene = room.scene or (going[0] if len(going) == 1 and room.kind == "gms" else None)
    return GmHome(
        around,
        set_up,
        [each.name for each in party if each.id not in landed] if landed or set_up else [],
        sum(not each.resolved for each in ctx.all(Order, turn_id=turn.id)) if turn else 0,
        len(reports.without_prose(ctx, turn)) if turn else 0,
        _in_scene(ctx, scene, bool(attacks.npcs_to_act(ctx, scene))) if scene else None,
        room.kind != "gms",
        bool(party),
        [(each.name, each.channel_id) for each in going if each is not scene],
    )


def more(ctx: Context, character_id: int) -> More:
    character = roster.mine(ctx, character_id) if character_id else None
    member, turn = ctx.peek(Member, ctx.member_id), ctx.first(Turn, state="open")
    return More(
        ctx.campaign.system,
        character.id if character else 0,
        bool(character and character.is_pc),
        ctx.is_gm,
        member is None or member.reminders,
        turn.id if turn else 0,
    )


def cast(ctx: Context) -> Cast:
    """Whom a GM can act for: their own, those in this scene and their groups, the party, and the newest NPCs."""
    ctx.need_gm("act for anyone")
    scene = Room(ctx).scene
    present = [each.character for each in rounds.participants(ctx, scene) if not each.out] if scene else []
    groups = filter(None, (ctx.peek(Character, each.template_id) for each in present))
    likely = (*_run(ctx), *groups, *(each for each in present if not each.template_id), *roster.party(ctx))
    everyone = dict.fromkeys([*likely, *present, *reversed(roster.visible(ctx))])
    if not everyone:
        raise Refusal("There are no characters yet.")
    return Cast(roster.as_choices(ctx, everyone))


def act_as(ctx: Context, *, character: str = "", name: str = "") -> ViewModel:
    ctx.need_gm("act for anyone")
    return home(ctx, roster.find(ctx, name.strip() or character).id)
