"""Lingering harm: how wounds and curses fade at a scene's end or with rest, and how they are cured."""

from collections.abc import Sequence

from bot.services.games.demigod import contests, goals
from bot.services.spine.action import Action
from bot.services.spine.context import Context, named
from bot.services.spine.subjects import HarmOrHealing, PrivateBusiness
from bot.services.table import roster, rounds, traits
from bot.store.models.characters import Character
from bot.store.models.goals import Goal
from bot.store.models.scenes import Scene
from rules import names
from rules.demigod import harm
from rules.errors import Refusal


def _after_scene(ctx: Context, goal: Goal) -> tuple[int, str]:
    """The victories that a goal keeps when its scene ends, and a sentence that says so."""
    left = harm.after_scene(goal.kind, goal.victories, goal.gained)
    if not left:
        outcome = "clears"
    elif left == goal.victories:
        outcome = f"stays at {left}/{goal.threshold}"
    else:
        verb = "halves" if goal.gained >= goal.victories else "eases"
        outcome = f"{verb} from {goal.victories} to {left}/{goal.threshold}"
    shown = goals.progress(goal, ctx.get(Character, goal.target_id))
    return left, f"{shown.with_its_target} ({goal.kind}) {outcome}."


def aftermath(ctx: Context, scene: Scene) -> list[str]:
    lines = [_after_scene(ctx, goal)[1] for goal in ctx.all(Goal, scene_id=scene.id) if goal.victories]
    if waiting := contests.unanswered(ctx, scene):
        lines.append(f"{names.count(len(waiting), 'attack')} still waiting for a defense will come to nothing.")
    return [*lines, *traits.aftermath(ctx, (each.character for each in rounds.participants(ctx, scene)))]


def end_scene(act: Action, scene: Scene, allies: int, enemies: int) -> None:
    _settle(act, act.all(Goal, scene_id=scene.id))
    traits.leave_scene(act, (each.character for each in rounds.participants(act, scene)))


def leave_scene(act: Action, characters: Sequence[Character]) -> None:
    act.load(Goal)
    ending: list[Goal] = []
    for character in characters:
        ending += [goal for goal in act.all(Goal, target_id=character.id) if goal.scene_id]
    _settle(act, ending)
    traits.leave_scene(act, characters)


def _settle(act: Action, ending: list[Goal]) -> None:
    """Takes the goals out of their scene, and fades or clears each one."""
    cleared = []
    for goal in ending:
        left, line = _after_scene(act, goal)
        if goal.victories:
            act.relate(line)
        goal.scene_id, goal.gained, goal.won = None, 0, False
        if left:
            goal.victories = left
        else:
            cleared.append(goal)
    act.remove(*cleared)


def _leave(act: Action, goal: Goal, victories: int) -> None:
    """Leaves the goal with that many victories, or removes it if there are none."""
    if victories:
        goal.victories, goal.gained = victories, min(goal.gained, victories)
    else:
        act.remove(goal)


def rest(act: Action, character: Character) -> None:
    """Eases the character's lethal harm. Harm that this audience may not know of is told in private."""
    healed: list[str] = []
    unsaid: list[str] = []
    for goal in act.all(Goal, target_id=character.id, kind="lethal"):
        if not goal.victories:
            continue
        left = harm.after_rest(goal.kind, goal.victories)
        said = f"{goal.name} eases to {left}/{goal.threshold}" if left else f"{goal.name} is healed"
        if act.may_name(character, goal):
            healed.append(said)
        else:
            unsaid.append(said)
        goals.score(act, goal, left - goal.victories)
        _leave(act, goal, left)
    act.tell(f"{character.name} takes an extended rest" + (f": {names.listed(healed)}." if healed else "."))
    if unsaid:
        act.tell(f"{character.name}: {names.listed(unsaid)}.", PrivateBusiness(character.member_id))


def cure(act: Action, target: str, name: str | None = None) -> None:
    """Remove one goal, or else every curse."""
    act.need_gm("cure harm")
    act.need_game("demigod", "lingering goals. Use /gm heal")

    def afflicted(each: Character) -> object:
        return goals.has_goal(act, each, name) if name else act.first(Goal, target_id=each.id, kind="curse")

    for character in roster.those_who_fit(roster.group_of(act, roster.find(act, target)), afflicted):
        _cure(act, character, name)


def _cure(act: Action, character: Character, name: str | None) -> None:
    cured = [goals.find(act, character, name)] if name else act.all(Goal, target_id=character.id, kind="curse")
    if not cured:
        raise Refusal(f"{character.name} bears no curse. To cure other harm, name its goal.")
    _clear(act, cured)
    cures = names.listed(goal.name for goal in cured)
    act.relate(f"{character.name} is cured of {cures}.", HarmOrHealing([character], naming=cured))


def _clear(act: Action, cured: Sequence[Goal]) -> None:
    for goal in cured:
        goals.score(act, goal, -goal.victories)
    act.remove(*cured)


def cure_by_effect(act: Action, character: Character, name: str) -> str:
    """Clears the goal of that name, for an effect. Gives its proper name, or nothing if they bore none."""
    goal = named(act.all(Goal, target_id=character.id), name)
    if goal is None:
        return ""
    _clear(act, [goal])
    return goal.name


def has_lingering_harm(ctx: Context, character: Character) -> bool:
    return ctx.first(Goal, target_id=character.id) is not None
