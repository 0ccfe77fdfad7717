"""What scenes and rests leave behind."""

from collections.abc import Sequence

from bot.services.games.demigod import contests, goals
from bot.services.spine.action import Action
from bot.services.spine.context import Context, named
from bot.services.spine.subjects import Affairs, Fortune
from bot.services.table import roster, rounds, traits
from bot.store.models.characters import Character
from bot.store.models.goals import Goal
from bot.store.models.scenes import Scene
from rules import names
from rules.demigod import harm
from rules.errors import Refusal


def _fate_of(ctx: Context, goal: Goal) -> tuple[int, str]:
    left = harm.after_scene(goal.kind, goal.victories, goal.gained)
    fades = f"{'halves' if goal.gained >= goal.victories else 'eases'} from {goal.victories} to"
    verb = "clears" if not left else "stays at" if left == goal.victories else fades
    target = goals.progress(goal, ctx.get(Character, goal.target_id)).target
    return left, f"{goal.name} against {target} ({goal.kind}) {verb}{f' {left}/{goal.threshold}' if left else ''}."


def aftermath(ctx: Context, scene: Scene) -> list[str]:
    lines = [_fate_of(ctx, goal)[1] for goal in ctx.all(Goal, scene_id=scene.id) if goal.victories]
    if waiting := contests.unanswered(ctx, scene):
        lines.append(f"{names.count(len(waiting), 'attack')} still waiting for a defense will come to nothing.")
    return [*lines, *traits.aftermath(ctx, (each.character for each in rounds.participants(ctx, scene)))]


def end_scene(act: Action, scene: Scene, allies: int, enemies: int) -> None:
    _settle(act, act.all(Goal, scene_id=scene.id))
    traits.leave_scene(act, (each.character for each in rounds.participants(act, scene)))


def leave_scene(act: Action, characters: Sequence[Character]) -> None:
    act.load(Goal)
    _settle(act, [goal for each in characters for goal in act.all(Goal, target_id=each.id) if goal.scene_id])
    traits.leave_scene(act, characters)


def _settle(act: Action, ending: list[Goal]) -> None:
    cleared = []
    for goal in ending:
        left, line = _fate_of(act, goal)
        if goal.victories:
            act.tell(line)
        goal.scene_id, goal.gained, goal.won = None, 0, False
        if left:
            goal.victories = left
        else:
            cleared.append(goal)
    act.remove(*cleared)


def _leave(act: Action, goal: Goal, victories: int) -> None:
    if victories:
        goal.victories, goal.gained = victories, min(goal.gained, victories)
    else:
        act.remove(goal)


def rest(act: Action, character: Character) -> None:
    healed: list[str] = []
    unsaid: list[str] = []
    for goal in (each for each in act.all(Goal, target_id=character.id, kind="lethal") if each.victories):
        left = harm.after_rest(goal.kind, goal.victories)
        said = f"{goal.name} eases to {left}/{goal.threshold}" if left else f"{goal.name} is healed"
        (healed if act.may_name(character, goal) else unsaid).append(said)
        goals.score(act, goal, left - goal.victories)
        _leave(act, goal, left)
    act.tell(f"{character.name} takes an extended rest" + (f": {names.listed(healed)}." if healed else "."))
    if unsaid:
        act.tell(f"{character.name}: {names.listed(unsaid)}.", Affairs(character.member_id))


def cure(act: Action, target: str, name: str | None = None) -> None:
    """Remove one goal, or else every curse."""
    act.need_gm("cure harm")
    act.need_game("demigod", "lingering goals. Use /gm heal")

    def afflicted(each: Character) -> object:
        return goals.bears(act, each, name) if name else act.first(Goal, target_id=each.id, kind="curse")

    for character in roster.those(roster.group_of(act, roster.find(act, target)), afflicted):
        _cure(act, character, name)


def _cure(act: Action, character: Character, name: str | None) -> None:
    cured = [goals.find(act, character, name)] if name else act.all(Goal, target_id=character.id, kind="curse")
    if not cured:
        raise Refusal(f"{character.name} bears no curse. To cure other harm, name its goal.")
    _clear(act, cured)
    cures = names.listed(goal.name for goal in cured)
    act.tell(f"{character.name} is cured of {cures}.", Fortune([character], naming=cured))


def _clear(act: Action, cured: Sequence[Goal]) -> None:
    for goal in cured:
        goals.score(act, goal, -goal.victories)
    act.remove(*cured)


def shake_off(act: Action, character: Character, name: str) -> str:
    """For an effect. Gives the name of the goal that was cleared, if they bore one of that name."""
    if goal := named(act.all(Goal, target_id=character.id), name):
        _clear(act, [goal])
    return goal.name if goal else ""


def lingers(ctx: Context, character: Character) -> bool:
    return ctx.first(Goal, target_id=character.id) is not None
