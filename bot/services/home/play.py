"""The home card: where someone stands, what waits on them, and what they can do now."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.games.registry import game
from bot.services.home import inbox, recap
from bot.services.home.recap import Recap
from bot.services.months import reports, turns
from bot.services.months.turns import TurnBoard
from bot.services.play import attacks, characters
from bot.services.spine.rooms import Room
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Choice, Shown
from bot.services.table import battlefield, current_turn, orders, roster, rounds
from bot.store.models.campaigns import Member, System
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.places import Finding, Place
from bot.store.models.scenes import Scene
from bot.store.models.turns import Order, Report, Turn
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


class Archived(Shown):
    campaign: str


class NoCharacter(Shown):
    around: Around


class PlayerHome(Shown):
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


class GmHome(Shown):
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


class More(Shown):
    system: System
    # 0 on the GM's own card.
    character_id: int
    is_pc: bool
    for_gm: bool
    reminded: bool
    # The open turn, if it can be locked.
    turn_id: int


class Cast(Shown):
    characters: Sequence[Choice]


def home(seat: Seat, character_id: int = 0) -> Shown:
    if seat.campaign.archived:
        return Archived(seat.campaign.name)
    if character_id:
        return _for_a_character(seat, roster.mine(seat, character_id))
    if seat.is_gm:
        return _for_the_gm(seat)
    run = _run(seat)
    return _for_a_character(seat, run[0]) if run else NoCharacter(_around(seat))


def _run(seat: Seat) -> list[Character]:
    """The caller's PCs, the active one first, and then their champions."""
    champions = [each for each in roster.run_by(seat, seat.member_id) if not each.is_pc]
    return [*roster.own(seat), *champions]


def _others(seat: Seat, character: Character) -> list[OtherCharacter]:
    run = [each for each in roster.run_by(seat, seat.member_id) if each is not character]
    if not run:
        return []
    to_act_in = {}
    for scene in seat.all(Scene, open=True):
        for participant in rounds.participants(seat, scene):
            if participant.actions:
                to_act_in[participant.character] = scene
    others = [OtherCharacter(each.id, each.name, to_act_in.get(each)) for each in run]
    return sorted(others, key=lambda other: other.to_act_in is None)


def _around(seat: Seat) -> Around:
    waiting = [each for each in inbox.items(seat) if each.waiting.kind not in _ON_THE_CARD]
    # What the GM could only do in a player's place stays in the inbox.
    own = [each for each in waiting if each.user_id is None]
    # A backlog of reading should not bury what holds up the table.
    own.sort(key=lambda each: (each.waiting.kind in _READING, each.waiting.since))
    battles = [(each.id, each.name) for each in battlefield.going(seat)]
    turn = current_turn.current(seat)
    month = turns.board(seat, turn) if turn else None
    return Around(
        seat.campaign.name, seat.campaign.system, recap.recap(seat), own, len(waiting) - len(own), battles, month
    )


def _in_scene(seat: Seat, scene: Scene, can_act: bool) -> InScene:
    ready = (each.character for each in rounds.participants(seat, scene) if each.actions)
    to_act = [each.name for each in ready if each.member_id or scene.initiative]
    away = scene.private and scene.channel_id != seat.caller.channel_id
    return InScene(scene.id, scene.name, scene.round, to_act, can_act, scene.channel_id if away else None)


def _scene_of(seat: Seat, character: Character) -> InScene | None:
    """For a GM, the name of an NPC's copies stands for them."""
    group = roster.meant(seat, character)
    if scene := next(filter(None, (rounds.of(seat, each) for each in group)), None):
        present = rounds.participants(seat, scene)
        return _in_scene(seat, scene, any(each.actions for each in present if each.character in group))
    return None


def _for_a_character(seat: Seat, character: Character) -> PlayerHome:
    around, turn, run = _around(seat), current_turn.current(seat), _run(seat)
    given = orders.of(seat, turn, character) if turn and character.is_pc and character.member_id else []
    latest = seat.query(Report, Report.character_id == character.id, Report.figures.is_not(None), newest=1)
    domain = seat.first(Domain, character_id=character.id)
    return PlayerHome(
        around,
        character,
        characters.condition(seat, character),
        roster.out_of_play(character),
        game(seat).to_spend(seat, character) if character.is_pc and character.state != "dead" else [],
        _scene_of(seat, character),
        game(seat).can_cast(seat, character),
        ["both" if each.rune else each.slot for each in given],
        any(each.standing for each in given),
        next((seat.get(Turn, each.turn_id).number for each in latest), 0),
        seat.treasury(domain.id) if domain else None,
        bool(seat.query(Finding, Finding.character_id == character.id, newest=1)),
        _others(seat, character),
        seat.is_gm,
        not seat.is_gm and all(each.state == "dead" for each in run if each.is_pc),
    )


def _for_the_gm(seat: Seat) -> GmHome:
    around, turn, party = _around(seat), current_turn.current(seat), roster.party(seat)
    landed = {each.character_id for each in seat.all(Domain)}
    set_up = None
    if not seat.query(Turn, Turn.state == "closed", newest=1):
        set_up = SetUp(len(party), bool(landed), bool(seat.query(Place, newest=1)), seat.settings.time_zone)
    going, room = seat.all(Scene, open=True), Room(seat)
    scene = room.scene or (going[0] if len(going) == 1 and room.kind == "gms" else None)
    return GmHome(
        around,
        set_up,
        [each.name for each in party if each.id not in landed] if landed or set_up else [],
        sum(not each.resolved for each in seat.all(Order, turn_id=turn.id)) if turn else 0,
        len(reports.without_prose(seat, turn)) if turn else 0,
        _in_scene(seat, scene, bool(attacks.npcs_to_act(seat, scene))) if scene else None,
        room.kind != "gms",
        bool(party),
        [(each.name, each.channel_id) for each in going if each is not scene],
    )


def more(seat: Seat, character_id: int) -> More:
    character = roster.mine(seat, character_id) if character_id else None
    member, turn = seat.peek(Member, seat.member_id), seat.first(Turn, state="open")
    return More(
        seat.campaign.system,
        character.id if character else 0,
        bool(character and character.is_pc),
        seat.is_gm,
        member is None or member.reminders,
        turn.id if turn else 0,
    )


def cast(seat: Seat) -> Cast:
    """Whom a GM can act for: their own, those in this scene and their groups, the party, and the newest NPCs."""
    seat.need_gm("act for anyone")
    scene = Room(seat).scene
    present = [each.character for each in rounds.participants(seat, scene) if not each.out] if scene else []
    groups = filter(None, (seat.peek(Character, each.template_id) for each in present))
    likely = (*_run(seat), *groups, *(each for each in present if not each.template_id), *roster.party(seat))
    everyone = dict.fromkeys([*likely, *present, *reversed(roster.visible(seat))])
    if not everyone:
        raise Refusal("There are no characters yet.")
    return Cast(roster.as_choices(seat, everyone))


def act_as(seat: Seat, *, character: str = "", name: str = "") -> Shown:
    seat.need_gm("act for anyone")
    return home(seat, roster.find(seat, name.strip() or character).id)
