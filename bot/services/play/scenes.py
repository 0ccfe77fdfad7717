"""Running a scene: who is in it, its rounds, its board and its end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.services.games.registry import fights_of
from bot.services.play import npc_copies
from bot.services.spine import sources, subjects
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref, Refs, check_limit, named
from bot.services.spine.rooms import Room, players_in, players_of
from bot.services.spine.subjects import SceneEvent
from bot.services.spine.view_models import Choice, Hint, InboxLine, LiveContent, ViewModel, fingerprint
from bot.services.spine.visibility import among
from bot.services.table import current_turn, roster, rounds, sightings
from bot.services.table.roster import WhoActs
from bot.store.models.characters import Character
from bot.store.models.goals import Goal
from bot.store.models.scenes import Move, Presence, Scene
from rules import names
from rules.errors import Refusal, within

MAX_IN_SCENE = 100
MAX_OPEN_SCENES = 25
BOARD = "scene"
SAVE_MODIFIERS = (-20, 20)


@dataclass(frozen=True)
class BoardLine:
    """One character's line on a scene's board."""

    name: str
    friendly: bool
    health: str
    actions: int
    out: str


class SceneBoard(ViewModel):
    """A scene's status board: its round, and each character's health and actions."""

    scene_id: int
    name: str
    round: int
    open: bool
    initiative: bool
    lines: Sequence[BoardLine]
    progress: Sequence[ViewModel]


class SceneBegins(ViewModel, kind="scene begins"):
    """The event that announces a new scene, with its name and the names of the characters in it."""

    is_story = True

    name: str
    cast: tuple[str, ...]


class SmithLeftOut(ViewModel):
    """Tells the GM that a smith was left out of a scene to work on a rune, and offers to bring them in."""

    scene_id: int
    character_id: int
    who: str


class SceneEndPreview(ViewModel):
    """The preview of what ending a scene will do, for the GM to confirm. `mark` is its fingerprint."""

    scene_id: int
    mark: int
    name: str
    lines: Sequence[str]
    allies: int
    enemies: int
    # Cards on which the GM can settle a dying character's choice first.
    choices: Sequence[ViewModel]
    has_death_saves: bool


def board(ctx: Context, scene_id: int | None = None) -> SceneBoard:
    return _board(ctx, rounds.need(ctx, scene_id))


def _board(ctx: Context, scene: Scene) -> SceneBoard:
    fights = fights_of(ctx)
    lines = []
    for participant in rounds.participants(ctx, scene):
        character = participant.character
        health = fights.health(character)
        lines.append(BoardLine(character.name, character.friendly, health, participant.actions, participant.out))
    progress = fights.on_board(ctx, scene)
    return SceneBoard(scene.id, scene.name, scene.round, scene.open, scene.initiative, lines, progress)


@sources.topic(BOARD)
def live(ctx: Context, scene_id: int) -> LiveContent | None:
    scene = ctx.peek(Scene, scene_id)
    return LiveContent((_board(ctx, scene),)) if scene else None


@sources.board(BOARD)
def post_boards(act: Action) -> None:
    for scene in act.all(Scene, open=True):
        if scene.channel_id:
            act.mail.schedule(BOARD, scene.id, subjects.BoardUpdate(scene))


def check_place(ctx: Context) -> None:
    """Refuses if no scene can start in the caller's channel."""
    if local := rounds.here(ctx):
        raise Refusal(f"“{local.name}” is still going in this channel. End it with /scene end, or use a thread.")
    if Room(ctx).kind == "gms":
        raise Refusal("Players cannot see the GM channel. Start the scene where it will be played.")


def start(act: Action, name: str, who: Refs | None = None, initiative: bool = False, move: bool = False) -> None:
    """Starts a scene in this channel, for `SetScene`, which has checked that the caller is a GM.

    Naming an open scene that has no channel, as after an import, takes it up here instead. With `move`, so does naming
    any open scene.
    """
    check_place(act)
    others = act.all(Scene, open=True)
    if move:
        _take_up(act, act.pick(Scene, name, others, "Only a scene that is still going can move."))
        return
    namesake = named(others, name)
    if namesake and namesake.channel_id is None:
        _take_up(act, namesake)
        return
    check_limit(others, MAX_OPEN_SCENES, "open scenes")
    cast = roster.several(act, who) if who else _free(act)
    if not act.campaign.story_channels and act.caller.reads_messages and not act.query(Scene, newest=1):
        act.advise("I read no ordinary posts yet, so their [[brackets]] do nothing. /story turns that on.")
    scene = act.add(Scene(name=names.name(name), round_began=act.now, initiative=initiative))
    _hold_here(act, scene)
    cast = _without_smiths(act, scene, cast)
    _bring_in(act, scene, cast)
    act.record(SceneBegins(scene.name, tuple(each.name for each in cast)))


def _hold_here(act: Action, scene: Scene) -> None:
    scene.channel_id = act.caller.channel_id
    scene.private = not act.room.is_table
    if scene.private:
        opening = ""
        if act.room.kind == "unregistered":
            opening = " To play later scenes here in the open, use /campaign bind."
        act.advise(f"This place is private, so only the players in the scene will find it in /log.{opening}")


def _take_up(act: Action, scene: Scene) -> None:
    if scene.private and not among(act.room.present, players_in(act, scene)):
        raise Refusal(
            f"“{scene.name}” is private, and players who are not in it can read this place. "
            "Take it up in a private thread or channel of its own."
        )
    _hold_here(act, scene)
    act.mail.schedule(BOARD, scene.id, SceneEvent(scene)).repost = True
    act.show(Hint(f"“{scene.name}” goes on here."), SceneEvent(scene))


def _is_here(act: Action, character: Character) -> bool:
    """Whether the character's player can read this place. A GM's own character always can."""
    return among(players_of(character) - {act.member_id}, act.room.present)


def _free(act: Action) -> list[Character]:
    """The party's characters who are on their feet, in no scene, and whose players can read this place."""
    roster.load_sheets(act)
    standing = [each for each in roster.company(act) if each.state == "up"]
    return [each for each in standing if not rounds.of(act, each) and _is_here(act, each)]


def _without_smiths(act: Action, scene: Scene, cast: Sequence[Character]) -> list[Character]:
    """Leaves out whoever is giving the month to a rune, and offers to bring each in anyway."""
    smiths = current_turn.busy_smith_ids(act)
    for smith in (each for each in cast if each.id in smiths):
        act.whisper(SmithLeftOut(scene.id, smith.id, smith.name))
    return [each for each in cast if each.id not in smiths]


def _bring_in(act: Action, scene: Scene, cast: Sequence[Character]) -> None:
    act.load(Presence)
    check_limit(act.all(Presence, scene_id=scene.id), MAX_IN_SCENE, "characters in a scene", len(cast))
    for character in cast:
        if character.state == "dead" and not character.is_pc:
            raise Refusal(f"{character.name} is dead. Add fresh copies with a count, or /gm set their wounds.")
        roster.check_in_play(character)
        if other := rounds.of(act, character):
            raise Refusal(f"{character.name} is already in “{other.name}”. /scene remove takes them out of it.")
        act.add(Presence(scene_id=scene.id, character_id=character.id))
        act.ping(character.member_id)
    if scene.channel_id == act.caller.channel_id:
        _warn_of_absent_players(act, cast)
    act.about(SceneEvent(scene))
    fights_of(act).join_scene(act, cast)


def _warn_of_absent_players(act: Action, cast: Sequence[Character]) -> None:
    absent = [each.name for each in cast if not _is_here(act, each)]
    if absent:
        doubt = "I cannot tell whether" if act.caller.obstacle else "I do not see that"
        act.advise(f"{doubt} the player of {names.listed(absent)} can read this place, so I will not ping them.")


def _scene_for_gm(act: Action, to: str, scene_id: int | None = None) -> Scene:
    """Checks that the caller is a GM, finds the scene, and makes it the action's subject."""
    act.need_gm(to)
    scene = rounds.need(act, scene_id)
    act.about(SceneEvent(scene))
    return scene


def add(act: Action, name: Ref, count: int = 1, scene_id: int | None = None, copied: bool = False) -> None:
    """Brings the named characters into a scene. A count above 1, or `copied`, brings numbered copies of an NPC."""
    scene = _scene_for_gm(act, "bring someone into a scene", scene_id)
    within("The count", count, 1, MAX_IN_SCENE)
    if count == 1 and not copied:
        cast = _without_smiths(act, scene, roster.several(act, name))
        if not cast:
            return
        who = names.listed(each.name for each in cast)
    else:
        cast = npc_copies.copy(act, roster.find(act, name), count)
        who = names.listed(each.name for each in cast) if count < 3 else f"{cast[0].name} to {cast[-1].name}"
    _bring_in(act, scene, cast)
    act.relate(f"{who} {'joins' if len(cast) == 1 else 'join'} the scene.")


def insist(act: Action, scene_id: int, character_id: int) -> None:
    """Brings in a smith who was left out to work on a rune."""
    scene = _scene_for_gm(act, "bring someone into a scene", scene_id)
    smith = roster.find(act, character_id)
    _bring_in(act, scene, [smith])
    act.relate(f"{smith.name} joins the scene.")


def _named(ctx: Context, scene: Scene, name: Ref | None) -> list[rounds.Participant]:
    """One character, or all the copies of an NPC."""
    character = rounds.acting(ctx, scene, name)
    group = rounds.group(ctx, scene, character)
    return group or [rounds.participant(ctx, scene, character)]


def direct(act: Action, name: str, change: Literal["remove", "grant", "keep"]) -> None:
    """Removes someone from the scene, grants them another action, or keeps them in after a defeat."""
    scene = _scene_for_gm(act, "do that to someone in a scene")
    participants = _named(act, scene, name)
    who = names.listed(participant.character.name for participant in participants)
    if change == "remove":
        act.tell(f"{who}: out of the scene.")
        fights_of(act).leave_scene(act, [participant.character for participant in participants])
        _dismiss(act, scene, participants)
    elif change == "grant":
        for participant in participants:
            nth = max((move.nth + 1 for move in participant.moves if move.kind == "grant"), default=0)
            act.add(
                Move(scene_id=scene.id, round=scene.round, character_id=participant.character.id, kind="grant", nth=nth)
            )
        act.tell(f"{who}: one more action this round.")
    else:
        if not any(participant.presence.defeated for participant in participants):
            raise Refusal(f"{who} has not been put out of the scene by a goal.")
        for participant in participants:
            participant.presence.defeated = False
        act.tell(f"The GM keeps {who} in the scene.")


def _dismiss(act: Action, scene: Scene, participants: Sequence[rounds.Participant]) -> None:
    """Takes participants out of the scene.

    Numbered copies then leave play, unless they are living allies or carry lingering harm.
    """
    present = [participant.character for participant in rounds.participants(act, scene)]
    sightings.remember(act, present, SceneEvent(scene))
    act.remove(*(participant.presence for participant in participants))
    act.load(Goal)
    for participant in participants:
        character = participant.character
        stays = (character.ally and character.state != "dead") or fights_of(act).has_lingering_harm(act, character)
        if character.template_id and not stays:
            character.retired = True


def skip(act: Action, scene_id: int | None = None, name: Ref | None = None, number: int | None = None) -> None:
    """Spend an action on something that needs no roll, or on nothing. A button may give the round that it is for."""
    scene = rounds.need(act, scene_id)
    if number is not None:
        rounds.check_round(scene, number)
    act.about(SceneEvent(scene))
    try:
        participants = _named(act, scene, name)
    except WhoActs as question:
        theirs = [each for each in rounds.participants(act, scene) if each.character.id in question.able]
        if ready := [each.character for each in theirs if each.actions]:
            raise WhoActs(ready) from None
        participants = theirs
    # If none of them has an action left, `spend` refuses for the first.
    skipping = [each for each in participants if each.actions] or participants[:1]
    for participant in skipping:
        rounds.spend(act, scene, participant.character, "skip", in_turn=False)
    who = names.listed(participant.character.name for participant in skipping)
    act.tell(f"{who}: done for round {scene.round}.")


def next_round(
    act: Action, scene_id: int | None = None, leaving: int | None = None, *, initiative: bool | None = None
) -> None:
    """Starts the next round. A button gives the round that it is `leaving`, so that a stale one is refused."""
    scene = _scene_for_gm(act, "start the next round", scene_id)
    if leaving is not None:
        rounds.check_round(scene, leaving)
    scene.round += 1
    scene.round_began = act.now
    if initiative is not None:
        scene.initiative = initiative
    for participant in rounds.participants(act, scene):
        if participant.actions:
            act.ping(participant.character.member_id)
    act.tell(f"Round {scene.round} of “{scene.name}” begins.")
    if scene.channel_id:
        act.mail.schedule(BOARD, scene.id, SceneEvent(scene)).repost = True


def ending(ctx: Context, scene_id: int | None = None, allies: int = 0, enemies: int = 0) -> SceneEndPreview:
    """Previews the end of a scene. `allies` and `enemies` are the modifiers to each side's death saves."""
    ctx.need_gm("end a scene")
    scene = rounds.need(ctx, scene_id)
    for modifier in (allies, enemies):
        within("A death save's modifier", modifier, *SAVE_MODIFIERS)
    lines = fights_of(ctx).aftermath(ctx, scene)
    choices = fights_of(ctx).open_choices(ctx, scene)
    return SceneEndPreview(
        scene.id, fingerprint(lines), scene.name, lines, allies, enemies, choices, ctx.features.death_saves
    )


def end(act: Action, scene_id: int, allies: int, enemies: int, mark: int) -> None:
    """Ends the scene, unless it has changed since the preview or a dying character has a choice to make."""
    preview = ending(act, scene_id, allies, enemies)
    if preview.mark != mark:
        act.advise("The scene has moved on since that preview, so it has not ended. Here it is as it stands.")
        act.whisper(preview)
        return
    scene = _scene_for_gm(act, "end a scene", scene_id)
    if preview.choices:
        act.show(Hint(f"“{scene.name}” has not ended, and waits for this choice."))
        fights_of(act).ask_choices(act, scene)
        act.advise("You can choose for them. After /scene remove they choose later, and the scene can end now.")
        return
    act.tell(f"“{scene.name}” ends.")
    fights_of(act).end_scene(act, scene, allies, enemies)
    _dismiss(act, scene, rounds.participants(act, scene))
    scene.open = False


@sources.inbox
def waiting(ctx: Context) -> Iterator[InboxLine]:
    for scene in ctx.all(Scene, open=True):
        ready = [participant.character for participant in rounds.participants(ctx, scene) if participant.actions]
        where = f"round {scene.round} of “{scene.name}”"
        for each in ready:
            if each.member_id:
                yield InboxLine(
                    "action", f"{each.name} has yet to act in {where}", scene.round_began, (scene.id,), each.member_id
                )
        if ctx.is_gm and not any(each.has_a_player for each in ready):
            yield InboxLine("round", f"The players are done with {where}", scene.round_began, (scene.id,))


def suggest_attacks(ctx: Context, character: str | None = None) -> list[Choice]:
    weapons, _ = fights_of(ctx).menu(ctx, roster.mine(ctx, character))
    return weapons


def suggest_directed(ctx: Context) -> list[str]:
    """Those in the scene whom the caller runs and, for a GM, the groups that they came in."""
    present = [each.character for each in rounds.participants(ctx, rounds.need(ctx)) if ctx.runs(each.character)]
    groups = (ctx.peek(Character, each.template_id) for each in present if ctx.is_gm)
    return list(roster.by_name(dict.fromkeys([*filter(None, groups), *present])))
