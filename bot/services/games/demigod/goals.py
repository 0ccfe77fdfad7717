"""Goals, which an attack's victories count toward: finding, making, scoring and editing them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.services.games.demigod import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context, check_limit, named
from bot.services.spine.rooms import can_watch
from bot.services.spine.subjects import HarmOrHealing
from bot.services.spine.view_models import Choice, Quoted, Sentence, ViewModel, marked
from bot.services.table import roster, rounds
from bot.services.table.rounds import AttackRequest
from bot.store.models.characters import Character
from bot.store.models.goals import Contest, Goal
from bot.store.models.scenes import Presence, Scene
from rules import changes, names, new_names
from rules.demigod import contests
from rules.demigod.contests import Kind, default_defense, is_won
from rules.demigod.rolls import Pool
from rules.errors import Refusal, within

MAX_GOALS = 50
_UNNAMED: dict[Kind, str] = {"nonlethal": "Overcome", "lethal": "Wound", "curse": "Curse"}


@dataclass(frozen=True)
class GoalProgress:
    """A goal's victories and threshold, as a card shows them."""

    name: Quoted
    target: Sentence
    kind: Kind
    victories: int
    threshold: int
    won: bool

    @property
    def title(self) -> str:
        """Its name. One that nobody named also says whom it is against, or a fight would have several alike."""
        stem, _, number = self.name.partition(" ")
        if stem not in _UNNAMED.values() or (number and not number.isdecimal()):
            return self.name
        return f"{stem} {self.target} ({number})" if number else f"{stem} {self.target}"

    @property
    def with_its_target(self) -> str:
        return f"{self.name} against {self.target}" if self.title == self.name else self.title


class GoalStatus(ViewModel, kind="goal"):
    """A goal's progress bar, shown when the GM edits the goal and on the scene's board."""

    goal: GoalProgress


def progress(goal: Goal, target: Character) -> GoalProgress:
    aimed_at = f"{target.name}'s {goal.thing}" if goal.thing else target.name
    return GoalProgress(goal.name, aimed_at, goal.kind, goal.victories, goal.threshold, goal.won)


def menu(ctx: Context, targets: Sequence[Character]) -> list[Choice]:
    """What an attack can be for: the attacker's own last goal, a kind of goal, or an open one against a target."""
    choices = [Choice("own", "If you have none, a nonlethal one", "Your last goal on them")]
    choices += [
        Choice(kind, "Joins an open goal of this kind, or starts one. You can name it below", kind.title())
        for kind in _UNNAMED
    ]
    by_id = {each.id: each for each in targets}
    for goal in sorted(_known_and_open(ctx, by_id), key=lambda goal: goal.scene_id is None):
        shown = progress(goal, by_id[goal.target_id])
        about = f"{shown.target} · {goal.kind} · {goal.victories}/{goal.threshold or '?'}"
        choices.append(Choice(goal.id, about, shown.title, private=goal.is_private and not goal.scene_id))
    return choices


def requested(
    act: Action, scene: Scene, attacker: Character, target: Character, thing: str, request: AttackRequest
) -> Goal:
    """The goal that a request is for, against one of its targets."""
    toward = request.toward
    if isinstance(toward, int):
        goal = act.get(Goal, toward)
        if request.goal or thing:
            raise Refusal(f"You picked “{goal.name}” and also described a goal. For a new one, pick its kind.")
        if goal.target_id != target.id:
            whose = act.get(Character, goal.target_id).name
            raise Refusal(f"“{goal.name}” is a goal against {whose}, not {target.name}. Change the target or the goal.")
        return goal_for_attack(act, scene, target, goal.thing, goal.name, None)
    if toward != "own":
        return goal_for_attack(act, scene, target, thing, request.goal, toward)
    if request.goal:
        return goal_for_attack(act, scene, target, thing, request.goal, None)
    for contest in reversed(act.all(Contest, scene_id=scene.id)):
        last = act.peek(Goal, contest.goal_id)
        is_theirs = contest.attacker_id == attacker.id and contest.target_id == target.id
        if is_theirs and last and not last.won and names.key(thing) in ("", names.key(last.thing)):
            return goal_for_attack(act, scene, target, last.thing, last.name, None)
    return goal_for_attack(act, scene, target, thing, None, "nonlethal")


def goal_for_attack(
    act: Action, scene: Scene, target: Character, thing: str, name: str | None, kind: Kind | None
) -> Goal:
    """Finds the goal that an attack is for, or makes it, and brings it into the scene.

    Harm that lingers from an earlier scene is its head start.
    """
    every = act.all(Goal, target_id=target.id)
    goals = [goal for goal in every if names.key(goal.thing) == names.key(thing)]
    known_here = [each for each in goals if each.scene_id == scene.id or act.may_name(target, each)]
    name = new_names.tidy(name, "A goal's name") if name else None
    if name and not _called(goals, target, name) and (meant := _kind_called(act, scene, target, name)):
        name = _UNNAMED[meant]
        kind = kind or (None if named(goals, name) else meant)
    goal = _called(goals, target, name) if name else _last_open(act, scene, known_here, kind)
    if goal is None:
        if name:
            new_names.check_is_new("goal", name, (each.name for each in known_here if not each.won))
            label = names.name(name, "A goal's name")
        else:
            label = _fresh_name(goals, _UNNAMED[kind or "nonlethal"])
        check_limit(every, MAX_GOALS, "goals against one character")
        goal = act.add(Goal(target_id=target.id, name=label, kind=kind or "nonlethal", thing=thing))
    elif goal.won:
        raise Refusal(f"“{goal.name}” has already been won. Name another goal.")
    elif kind and kind != goal.kind:
        declared = "a curse" if goal.kind == "curse" else goal.kind
        raise Refusal(f"“{goal.name}” was declared {declared} with its first roll. Name a new goal for another kind.")
    if goal.scene_id != scene.id:
        goal.scene_id, goal.gained = scene.id, 0
        act.remake(goal)
    for field in ("", "scene_id", "audience"):
        act.shares(goal, field)
    return act.use(goal)


def _words(name: str) -> list[str]:
    return [word for word in names.key(name).split() if word != "the"]


def _called(goals: Sequence[Goal], target: Character, typed: str) -> Goal | None:
    """The goal of that name, or else the one that its cards call so, as in “overcome the Titan”."""
    titled = (goal for goal in goals if _words(progress(goal, target).title) == _words(typed))
    return named(goals, typed) or next(titled, None)


def _kind_called(ctx: Context, scene: Scene, target: Character, typed: str) -> Kind | None:
    """The kind of goal that the cards would call so if nobody had named it, as “Wound Titan” is a lethal one."""
    stem, *whom = _words(typed) or [""]
    kind = next((kind for kind, each in _UNNAMED.items() if names.key(each) == stem), None)
    if kind is None or isinstance(typed, new_names.Quoted):
        return None
    present = (each.character for each in rounds.participants(ctx, scene))
    meant = [each for each in present if whom in (_words(each.name), _words(roster.group_name(each)))]
    if meant and target not in meant:
        raise Refusal(f"“{typed}” is a goal against {meant[0].name}, not {target.name}. Change the target or the goal.")
    return kind if meant or not whom else None


def _last_open(ctx: Context, scene: Scene, goals: list[Goal], kind: Kind | None) -> Goal | None:
    """The open goal that was attacked last, for an attack that names none.

    Harm from an earlier scene is only taken up when asked for, so that no attack turns lethal by default.
    """
    open_goals = [goal for goal in goals if not goal.won]
    if kind:
        fitting = [goal for goal in open_goals if goal.kind == kind]
    else:
        fitting = [goal for goal in open_goals if goal.scene_id == scene.id]
    latest = {contest.goal_id: contest.id for contest in ctx.all(Contest, scene_id=scene.id)}
    return max(fitting, key=lambda goal: latest.get(goal.id, 0), default=None)


def _fresh_name(goals: list[Goal], stem: str) -> str:
    candidates = (stem if n == 1 else f"{stem} {n}" for n in range(1, MAX_GOALS + 2))
    return next(name for name in candidates if not named(goals, name))


def score(act: Action, goal: Goal, victories: int) -> None:
    """Add victories, or take them back, and settle whether the target is defeated."""
    goal.victories = max(0, goal.victories + victories)
    if goal.scene_id:
        goal.gained = max(0, goal.gained + victories)
    if victories:
        _judge(act, goal)


def _judge(act: Action, goal: Goal) -> None:
    """Updates whether the goal is won, and with it whether its target is defeated."""
    won = goal.scene_id is not None and is_won(goal.victories, goal.threshold)
    if won == goal.won:
        return
    goal.won = won
    if goal.thing:
        return
    if presence := act.first(Presence, character_id=goal.target_id):
        by_another = any(each.won and not each.thing for each in act.all(Goal, target_id=goal.target_id))
        presence.defeated = won or (presence.defeated and by_another)


def _by_name(ctx: Context, target: Character) -> dict[str, Goal]:
    """Each goal under its name and its title. One that is against a thing is also under `Name (thing)`."""
    goals = ctx.all(Goal, target_id=target.id)
    options = {progress(goal, target).title: goal for goal in goals} | {goal.name: goal for goal in goals}
    for goal in goals:
        label = f"{goal.name} ({goal.thing})" if goal.thing else goal.name
        options[label] = goal
    return options


def find(ctx: Context, target: Character, name: str) -> Goal:
    options = _by_name(ctx, target)
    return ctx.use(names.pick(f"goal against {target.name}", name, options, "/scene status and /sheet list them."))


@dataclass(frozen=True)
class GoalChanges:
    """What the GM sets on a goal. Whatever is None stays as it is."""

    threshold: int | None
    victories: int | None
    level_only: bool | None
    kind: Kind | None

    @property
    def can_make_one(self) -> bool:
        return bool(self.kind and (self.threshold or self.level_only))


def edit(act: Action, target: str, name: str, asked: GoalChanges) -> None:
    act.need_gm("edit a goal")
    act.need_game("demigod", "goals")
    group = roster.group_of(act, roster.find(act, target))
    for character in roster.those_who_fit(group, lambda each: asked.can_make_one or has_goal(act, each, name)):
        _edit(act, character, name, asked)


def has_goal(ctx: Context, target: Character, name: str) -> bool:
    """Whether there is a goal of that name against the target."""
    return names.key(name) in map(names.key, _by_name(ctx, target))


def _numbers(goal: Goal) -> dict[str, int]:
    return {"Victories": goal.victories, "Threshold": goal.threshold}


def _edit(act: Action, character: Character, name: str, asked: GoalChanges) -> None:
    act.about(HarmOrHealing([character], naming=[_called(act.all(Goal, target_id=character.id), character, name)]))
    before = _numbers(find(act, character, name)) if has_goal(act, character, name) else {}
    goal = _find_or_make(act, character, name, asked)
    goal.kind = asked.kind or goal.kind
    if asked.level_only is not None:
        goal.level_only = asked.level_only
        goal.threshold = sheets.load(act, character).level if asked.level_only else 0
    if asked.threshold is not None:
        goal.threshold = within("A threshold", asked.threshold, 1, 10_000)
    if asked.victories is not None:
        score(act, goal, within("Victories", asked.victories, 0, 10_000) - goal.victories)
    goal.threshold = goal.threshold or _full_threshold(act, goal, character)
    _judge(act, goal)
    act.about(HarmOrHealing([character], naming=[] if goal.scene_id else [goal]))
    act.record(GoalStatus(progress(goal, character)))
    if moved := changes.between(before, _numbers(goal)):
        act.hint(changes.listed(moved))


def _full_threshold(ctx: Context, goal: Goal, target: Character) -> int:
    """The threshold by the pool that first resisted.

    If none has, any victories are measured against the target's bare attribute.
    """
    defenses = [each.defense for each in ctx.all(Contest, goal_id=goal.id) if each.defense]
    if defenses:
        pool = defenses[0].pool
    elif goal.victories:
        attribute = default_defense("melee", target.stats)
        pool = Pool(attribute, target.stats[attribute])
    else:
        return 0
    return contests.threshold(sheets.load(ctx, target).level, pool)


def _find_or_make(act: Action, target: Character, name: str, asked: GoalChanges) -> Goal:
    """The goal that the GM is editing.

    Giving both a kind and a threshold makes the goal, so that the GM can set one up or record old harm.
    """
    goals = act.all(Goal, target_id=target.id)
    if not (asked.kind and asked.can_make_one) or _called(goals, target, new_names.unquoted(name)):
        return find(act, target, new_names.unquoted(name))
    check_limit(goals, MAX_GOALS, "goals against one character")
    scene = rounds.of(act, target)
    label = new_names.tidy(name, "A goal's name")
    new_names.check_is_new("goal", label, (each.name for each in goals if not each.won))
    return act.add(Goal(target_id=target.id, name=str(label), kind=asked.kind, scene_id=scene.id if scene else None))


def on_board(ctx: Context, scene: Scene) -> list[ViewModel]:
    """The progress bars for the scene's board, without those of a mob's fallen, which would bury the rest."""
    present = {}
    for participant in rounds.participants(ctx, scene):
        character = participant.character
        if not (participant.out and character.template_id):
            present[character.id] = character
    goals = ctx.all(Goal, scene_id=scene.id)
    return [GoalStatus(progress(goal, present[goal.target_id])) for goal in goals if goal.target_id in present]


def _is_watched(ctx: Context, goal: Goal) -> bool:
    scene = ctx.peek(Scene, goal.scene_id)
    return scene is not None and can_watch(ctx, scene)


def _known_and_open(ctx: Context, target_ids: Collection[int]) -> list[Goal]:
    goals = [goal for goal in ctx.all(Goal) if goal.target_id in target_ids and not goal.won]
    return [goal for goal in goals if ctx.sees(goal.audience) or _is_watched(ctx, goal)]


def suggest(ctx: Context, target: str | None = None) -> list[Choice]:
    """The names of the open goals that the caller knows of, with those in a scene first."""
    known = roster.group_of(ctx, roster.find(ctx, target)) if target else roster.visible(ctx)
    goals = _known_and_open(ctx, {character.id for character in known})
    goals.sort(key=lambda goal: goal.scene_id is None)
    # Many goals can share a name, which is no secret if any of them was set in the open.
    public = {goal.name for goal in goals if not goal.is_private}
    return marked((goal.name for goal in goals), {goal.name for goal in goals} - public)
