"""Tracks who is in a scene and who may still act in its round, for both games' fights."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick, RollPick, Text
from bot.services.spine.context import Context, Ref, Refs
from bot.services.spine.mail import THE_GMS, Mail
from bot.services.spine.requests import Request
from bot.services.spine.rooms import Room, can_watch
from bot.services.spine.subjects import SceneEvent
from bot.services.spine.view_models import Choice, ViewModel, defaults_suffice
from bot.services.table import roster
from bot.services.table.common_boxes import GivenModifier, modifier_box
from bot.store.models.characters import Character
from bot.store.models.scenes import Move, Presence, Scene
from rules.demigod.contests import Kind
from rules.errors import Refusal
from rules.names import MAX_NAME
from rules.rounds import INITIATIVE, actions_left, initiative, must_wait


class AllActed(ViewModel, kind="all acted"):
    """The notice to the GMs that every player's character has acted in a scene's round."""

    upgrades = (defaults_suffice, defaults_suffice)

    scene_id: int
    round: int
    npcs_have_acted: bool = False
    is_won: bool = False


class AttackRequest(Request):
    """What is said of an attack, as each game's rules read it. `attacks.Attack` adds its form and carries it out."""

    scene: int | None = None
    character: Ref | None = None
    target: Annotated[Refs, Pick("Target", required=True)] = ""
    using: Annotated[str, RollPick("With", required=True)] = ""
    # An open goal's id, a kind of goal, or "own" for the attacker's last. With none, it joins the last of anyone's.
    toward: Annotated[int | Kind | Literal["own"] | None, Pick("Goal", required=True)] = None
    goal: Annotated[str, Text("Name for a new goal", example="Take the crown", limit=MAX_NAME)] = ""
    modifier: GivenModifier = 0
    thing: Annotated[str, Text("Aim at something that they hold", example="crown", limit=MAX_NAME, extra=True)] = ""
    resistance: Annotated[int, modifier_box("Dice for the defender", extra=True)] = 0


@dataclass(frozen=True)
class Participant:
    """A character in a scene, with the moves that they have made in this round."""

    character: Character
    presence: Presence
    moves: list[Move]

    @property
    def out(self) -> str:
        """Why they take no part, or nothing."""
        if self.presence.defeated:
            return "defeated"
        if self.character.state != "up":
            return self.character.state
        return ""

    @property
    def spent(self) -> int:
        return sum(move.kind != "grant" for move in self.moves)

    @property
    def granted(self) -> int:
        return sum(move.kind == "grant" for move in self.moves)

    @property
    def actions(self) -> int:
        return 0 if self.out else actions_left(self.granted, self.spent)


def here(ctx: Context) -> Scene | None:
    """The open scene in the caller's channel, if there is one."""
    scene = Room(ctx).scene
    return scene and ctx.use(scene)


def of(ctx: Context, character: Character) -> Scene | None:
    """The scene that the character is in, if any."""
    presence = ctx.first(Presence, character_id=character.id)
    return ctx.get(Scene, presence.scene_id) if presence else None


def need(ctx: Context, scene_id: int | None = None) -> Scene:
    """The scene of a button or of this channel. From the GM channel, the only open scene."""
    ctx.need_feature(ctx.features.sheet_rolls, "fights, and so no scenes")
    scene = here(ctx) if scene_id is None else ctx.get(Scene, scene_id)
    if scene and not can_watch(ctx, scene):
        raise Refusal("You have no character in that scene.")
    if scene and not scene.open:
        raise Refusal(f"The scene “{scene.name}” has already ended.")
    if scene:
        return scene
    scenes = ctx.all(Scene, open=True)
    if len(scenes) == 1 and Room(ctx).kind == "gms":
        return ctx.use(scenes[0])
    raise Refusal("There is no scene in this channel. The GM starts one with /scene start.")


def check_round(scene: Scene, number: int) -> None:
    """Refuses a button or a form from another round."""
    if number != scene.round:
        raise Refusal(f"Round {number} is over, and this is round {scene.round}.")


def participants(ctx: Context, scene: Scene) -> list[Participant]:
    """Everyone in the scene, in the order in which they act if it has one."""
    everyone = {character.id: character for character in ctx.all(Character, retired=False)}
    moves = ctx.all(Move, scene_id=scene.id, round=scene.round)
    found = []
    for presence in ctx.all(Presence, scene_id=scene.id):
        their_moves = [move for move in moves if move.character_id == presence.character_id]
        found.append(Participant(everyone[presence.character_id], presence, their_moves))
    if scene.initiative:
        found.sort(key=lambda participant: -initiative(participant.character.stats))
    return found


def participant(ctx: Context, scene: Scene, character: Character) -> Participant:
    presence = ctx.first(Presence, scene_id=scene.id, character_id=character.id)
    if presence is None:
        raise Refusal(f"{character.name} is not in this scene. The GM can bring them in with /scene add.")
    moves = ctx.all(Move, scene_id=scene.id, round=scene.round, character_id=character.id)
    return Participant(character, ctx.use(presence), moves)


def group(ctx: Context, scene: Scene, named: Character) -> list[Participant]:
    """The numbered copies in the scene that this NPC's name stands for, if any."""
    copies = [each for each in roster.group_of(ctx, named, scene=scene) if each is not named]
    if not copies:
        return []
    return [each for each in participants(ctx, scene) if each.character in copies]


def acting(ctx: Context, scene: Scene, ref: Ref | None) -> Character:
    """The character who acts in this scene. One who has acted still counts, so a repeat never falls to another."""
    return roster.acting(ctx, ref, lambda each: of(ctx, each) is scene)


def attackers(ctx: Context, scene: Scene, ref: Ref | None) -> list[Character]:
    """One character or, if the GM names an NPC whose copies are here, each of theirs that can still act."""
    named = acting(ctx, scene, ref)
    copies = group(ctx, scene, named)
    if not copies:
        return [named]
    copies = [copy for copy in copies if not copy.character.member_id] or copies
    if able := [ctx.use(copy.character) for copy in copies if copy.actions]:
        return able
    raise Refusal(f"No {named.name} here has an action left this round. /scene next starts another.")


def targets(ctx: Context, scene: Scene, ref: Refs) -> list[Character]:
    """Whom an attack is aimed at. A group may spread its attacks over several."""
    found: list[Character] = []
    ctx.load(Presence)
    ctx.load(Move, scene_id=scene.id, round=scene.round)
    for named in roster.several(ctx, ref):
        copies = group(ctx, scene, named)
        standing_copies = [each.character for each in copies if not each.out]
        if copies and not standing_copies:
            raise Refusal(f"No {named.name} here is left standing.")
        found += standing_copies or [named]
    for character in found:
        if out := participant(ctx, scene, character).out:
            raise Refusal(f"{character.name} is already {out} and cannot be targeted.")
    return found


def as_targets(
    ctx: Context, actor: Character, characters: Iterable[Character], health: Callable[[Character], str]
) -> list[Choice]:
    """The characters as a list of targets, each with their health and whether they are the actor's ally."""

    def about(each: Character) -> str:
        side = "Ally" if each.friendly == actor.friendly and each is not actor else ""
        return " · ".join(filter(None, [side, health(each)]))

    return roster.as_choices(ctx, characters, about)


def pair_off(
    act: Action, scene: Scene, ref: Ref | None, aimed_at: list[Character]
) -> Iterator[tuple[Character, Character, bool]]:
    """Each attacker with the next target who still stands, and whether they attack alone."""
    attacking = attackers(act, scene, ref)
    if len(attacking) > 1:
        roster.load_sheets(act)
    if len(aimed_at) > len(attacking):
        # A group may attack a larger one, as it must once it has dwindled.
        by_a_group = attacking[0] is not acting(act, scene, ref)
        at_one_group = len(set(map(roster.group_name, aimed_at))) == 1
        if not (by_a_group and at_one_group):
            raise Refusal("One attack has one target. Only a group can spread its attacks over several.")
    opponents = [participant(act, scene, each) for each in aimed_at]
    for turn, attacker in enumerate(attacking):
        standing = [each.character for each in opponents if not each.out]
        if not standing:
            act.hint("The rest have no target left, and keep their actions.")
            return
        target = standing[turn % len(standing)]
        if target is attacker:
            raise Refusal(f"{attacker.name} cannot be their own target.")
        act.next_entry()
        yield attacker, target, len(attacking) == 1


def ready(ctx: Context, scene: Scene, character: Character, in_turn: bool = True) -> Participant:
    """Refuses a character who has no action to take, or has to wait for it."""
    roster.check_in_play(character)
    standing = participant(ctx, scene, character)
    if standing.out:
        raise Refusal(f"{character.name} is {standing.out} and cannot act.")
    if not standing.actions:
        raise Refusal(
            f"{character.name} has already acted in round {scene.round}. "
            "The GM moves on with /scene next, or allows another action with /scene grant."
        )
    if scene.initiative and in_turn and not ctx.is_gm:
        to_act = [each.character for each in participants(ctx, scene) if each.actions]
        if must_wait(character.stats, (each.stats for each in to_act)):
            raise Refusal(
                f"This scene goes in order of {INITIATIVE}, and {to_act[0].name} is next. The GM can /scene skip them."
            )
    return standing


def spend(
    act: Action,
    scene: Scene,
    character: Character,
    kind: Literal["act", "spell", "skip"] = "act",
    *,
    in_turn: bool = True,
) -> None:
    """Take the character's action for this round, or refuse."""
    standing = ready(act, scene, character, in_turn)
    everyone = participants(act, scene) if character.has_a_player else []
    act.relies_on(scene, "round")
    # An undo can leave a gap, so this takes the first number that is free.
    taken = {move.nth for move in standing.moves if move.kind != "grant"}
    nth = 0
    while nth in taken:
        nth += 1
    # Only an action beyond the first rests on the grants.
    if nth > 0:
        for move in standing.moves:
            if move.kind == "grant":
                act.use(move)
    act.add(Move(scene_id=scene.id, round=scene.round, character_id=character.id, kind=kind, nth=nth))
    if kind != "skip":
        roster.freeze(act, character)
    # `everyone` was read before this move, so a count of 1 means that it was the players' last.
    players_actions = sum(each.actions for each in everyone if each.character.has_a_player)
    if character.has_a_player and players_actions == 1:
        act.afterwards(partial(_announce_all_acted, act.as_a_reader(), act.mail, scene))


def _announce_all_acted(ctx: Context, mail: Mail, scene: Scene) -> None:
    """Tells the GMs how the scene stands, now that the players' last action may have felled someone."""
    everyone = participants(ctx, scene)
    npcs_have_acted = not any(each.actions for each in everyone)
    mail.send([AllActed(scene.id, scene.round, npcs_have_acted, is_won(everyone))], SceneEvent(scene), [THE_GMS])


def is_won(everyone: Iterable[Participant]) -> bool:
    """Whether a scene has enemies, and none of them is left standing."""
    enemies = [each for each in everyone if not each.character.friendly]
    return bool(enemies) and all(each.out for each in enemies)


def suggest_targets(ctx: Context, character: str | None = None) -> list[str]:
    """Those still standing, opponents first."""
    standing = [each.character for each in participants(ctx, need(ctx)) if not each.out]
    friendly = roster.mine(ctx, character).friendly if character else not ctx.is_gm
    by_name = roster.by_name(standing)
    return sorted(by_name, key=lambda name: by_name[name].friendly == friendly)
