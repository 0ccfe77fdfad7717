"""`/play`, the home card: where someone stands, what waits on them, and what they can do now."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from bot.services.games.registry import game, sheets_of
from bot.services.home import gm_home, overview
from bot.services.home.overview import HomeOverview, SceneSummary
from bot.services.play import characters
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request, first_in_the_open
from bot.services.spine.rooms import Room
from bot.services.spine.view_models import ViewModel
from bot.services.table import (
    current_turn,
    house_rules,
    orders,
    questions,
    roster,
    rounds,
)
from bot.services.table.questions import OpenEvents
from bot.store.models.campaigns import Member, System
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.places import Finding
from bot.store.models.reports import Report
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn
from rules.errors import Refusal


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


class MoreMenu(ViewModel):
    """The menu of less common actions behind the home card's More button."""

    system: System
    # 0 if they have no character yet.
    character_id: int
    is_pc: bool
    for_gm: bool
    reminded: bool
    has_house_rules: bool


def home(ctx: Context, character_id: int = 0) -> ViewModel:
    if ctx.campaign.archived:
        return ArchivedHome(ctx.campaign.name)
    if character_id:
        return _for_a_character(ctx, roster.mine(ctx, character_id))
    if ctx.is_gm:
        return gm_home.show(ctx)
    run = _own_characters(ctx)
    return _for_a_character(ctx, run[0]) if run else NoCharacterHome(overview.of(ctx))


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


def _scene_of(ctx: Context, character: Character) -> SceneSummary | None:
    """The scene that the character is in. For a GM, the name of an NPC with numbered copies stands for them."""
    group = roster.group_of(ctx, character)
    for member in group:
        scene = rounds.of(ctx, member)
        if scene:
            present = rounds.participants(ctx, scene)
            can_act = any(each.actions for each in present if each.character in group)
            return overview.of_scene(ctx, scene, can_act)
    return None


def _for_a_character(ctx: Context, character: Character) -> PlayerHome:
    around = overview.of(ctx, character)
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


def more(ctx: Context, character_id: int) -> ViewModel:
    if ctx.is_gm and not character_id:
        return gm_home.menu(ctx, 0)
    character = roster.mine(ctx, character_id) if character_id else None
    member = ctx.peek(Member, ctx.member_id)
    return MoreMenu(
        system=ctx.campaign.system,
        character_id=character.id if character else 0,
        is_pc=bool(character and character.is_pc),
        for_gm=ctx.is_gm,
        reminded=member is None or member.reminders,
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
