"""Contests: making an attack, rolling the defense against it, and scoring the victories."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from bot.services.games.demigod import goals
from bot.services.games.demigod import rolls as pools
from bot.services.games.demigod import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import SceneEvent
from bot.services.spine.view_models import InboxLine, ViewModel
from bot.services.table import roster, rounds, sheet_rolls
from bot.services.table.common_boxes import MAX_MODIFIER
from bot.services.table.rounds import AttackRequest
from bot.services.table.sheet_rolls import RerollOffer
from bot.store.models.characters import Character
from bot.store.models.goals import Contest, Goal
from bot.store.models.rolls import Roll
from bot.store.models.scenes import Scene
from rules import names
from rules.demigod import contests, rolls
from rules.demigod.contests import Attack
from rules.demigod.rolls import Pool, PoolRoll
from rules.dice import Modifier
from rules.errors import Refusal, within


class ContestSide(ViewModel):
    """The attacker's or the defender's roll in a contest. `roll` is None when its numbers are hidden."""

    who: str
    successes: int
    roll: PoolRoll | None
    hidden: bool
    reroll: RerollOffer | None = None

    def masked(self) -> Self:
        return replace(self, roll=None) if self.hidden else self


class ContestScored(ViewModel, kind="contest"):
    """The event of a Demigod attack meeting its defense: both rolls, and the victories won toward its goal."""

    is_story = True

    contest_id: int
    attack: ContestSide
    defense: ContestSide
    victories: int
    goal: goals.GoalProgress
    repeatable: bool

    def masked(self) -> Self:
        if not (self.attack.hidden or self.defense.hidden):
            return self
        return replace(self, attack=self.attack.masked(), defense=self.defense.masked())


class DefensePrompt(ViewModel, kind="challenge"):
    """The event of an attack that waits for its defense, or needs none unless fate improves it."""

    is_story = True
    upgrades = (lambda data: data | {"can_score": True},)

    contest_id: int
    attack: ContestSide
    against: Attack
    defender: str
    usual: str
    goal: goals.GoalProgress
    can_score: bool = True

    def masked(self) -> Self:
        return replace(self, attack=self.attack.masked()) if self.attack.hidden else self


class ResistAllOffer(ViewModel, kind="mobbed"):
    """The offer to resist all at once, for a character on whom several attacks wait."""

    character_id: int
    who: str
    attacks: int


def _side(character: Character, roll: PoolRoll, reroll: RerollOffer | None = None) -> ContestSide:
    return ContestSide(character.name, roll.successes, roll, character.hidden, reroll)


def attack_type(pool: Pool) -> Attack:
    return contests.ATTACKS[pool.attribute]


def standing_defense(ctx: Context, character: Character, against: Attack) -> Pool | None:
    """The pool that the character has set against this kind of attack, if they still have it."""
    name = character.defenses.get(against)
    return next((pool for pool in sheets.load(ctx, character).pools() if pool.name == name), None)


def usual_defense(ctx: Context, character: Character, against: Attack) -> Pool:
    """The standing defense, or else the bare attribute that resists this kind of attack."""
    attribute = contests.default_defense(against, character.stats)
    return standing_defense(ctx, character, against) or Pool(attribute, character.stats[attribute])


def _aim(ctx: Context, scene: Scene, request: AttackRequest) -> tuple[list[Character], str]:
    """Reads an attack's targets, and the thing of theirs that it is aimed at.

    `Titan's crown` is the crown, for which the Titan resists.
    """
    typed = request.target
    thing = request.thing
    known = {names.key(name) for name in roster.by_name(roster.visible(ctx))}
    if isinstance(typed, str) and names.key(typed) not in known:
        plain = typed.replace("’", "'")
        owner, mark, rest = plain.rpartition("'s ")
        if mark and names.key(owner) in known:
            typed, thing = owner, rest
    targets = rounds.targets(ctx, scene, typed)
    if thing:
        thing = names.name(thing, "The thing's name")
    return targets, thing


def attack(act: Action, scene: Scene, request: AttackRequest) -> None:
    within("The defender's modifier", request.resistance, -MAX_MODIFIER, MAX_MODIFIER)
    if request.resistance:
        act.need_gm("give the defender a modifier")
    targets, thing = _aim(act, scene, request)
    for attacker, target, alone in rounds.pair_off(act, scene, request.character, targets):
        pool = pools.pool_of(act, attacker, request.using, sheet_rolls.typed(act, request.modifier))
        goal = goals.requested(act, scene, attacker, target, thing, request)
        _strike(act, scene, attacker, goal, pool, alone, request.resistance)
        if goal.won and goal.thing:
            break
    for target in targets:
        count = sum(each.target_id == target.id for each in unanswered(act, scene))
        if count > 1:
            act.show(ResistAllOffer(target.id, target.name, count))


def repeat(act: Action, contest_id: int) -> None:
    """Attacks again with the same pool toward the same goal. The first roll's modifiers are not kept."""
    # Only looked at, so that undoing the first attack leaves this one alone.
    last = act.peek(Contest, contest_id)
    if last is None:
        raise Refusal("That attack is no longer there to repeat. Use /attack.")
    attacker = roster.mine(act, last.attacker_id)
    scene = rounds.need(act, last.scene_id)
    act.about(SceneEvent(scene))
    [target] = rounds.targets(act, scene, last.target_id)
    last_goal = act.get(Goal, last.goal_id)
    pool = pools.pool_of(act, attacker, last.attack.pool.name)
    goal = goals.goal_for_attack(act, scene, target, last_goal.thing, last_goal.name, None)
    _strike(act, scene, attacker, goal, pool, alone=True)


def _strike(
    act: Action, scene: Scene, attacker: Character, goal: Goal, pool: Pool, alone: bool, resistance: int = 0
) -> None:
    """Rolls one attack, and either asks the target's player for a defense or rolls the usual one."""
    target = act.get(Character, goal.target_id)
    rounds.spend(act, scene, attacker)
    lost = contests.CURSE_PENALTY if goal.kind == "curse" else pools.curse_penalty(act, attacker)
    if goal.kind == "curse" and act.settings.curse_penalty == "scene":
        rounds.participant(act, scene, attacker).presence.cursing = True
    result = rolls.roll(pools.use_traits(act, attacker, pool), act.dice, lost)
    contest = act.add(
        Contest(
            scene_id=scene.id,
            attacker_id=attacker.id,
            target_id=target.id,
            goal_id=goal.id,
            since=act.now,
            attack=result,
            resistance=resistance,
            empty_tie=act.settings.empty_tie,
        )
    )
    reroll = sheet_rolls.keep(act, attacker, "attack", result, contest.id) if result.faces else None
    against = attack_type(pool)
    if target.has_a_player and (attacker.has_a_player or not standing_defense(act, target, against)):
        _ask_for_defense(act, contest, reroll)
    else:
        resolve(act, contest, usual_defense(act, target, against), reroll, repeatable=alone)


def _can_score(contest: Contest) -> bool:
    return contests.can_score(contest.attack.successes, contest.empty_tie)


def _ask_for_defense(act: Action, contest: Contest, reroll: RerollOffer | None = None) -> None:
    if _can_score(contest):
        act.ping(act.get(Character, contest.target_id).member_id)
    act.record(challenge(act, contest, reroll))


def challenge(ctx: Context, contest: Contest, reroll: RerollOffer | None = None) -> DefensePrompt:
    attacker = ctx.get(Character, contest.attacker_id)
    target = ctx.get(Character, contest.target_id)
    against = attack_type(contest.attack.pool)
    usual = pools.as_known(ctx, target, usual_defense(ctx, target, against)).name
    goal = goals.progress(ctx.get(Goal, contest.goal_id), target)
    attack_side = _side(attacker, contest.attack, reroll)
    return DefensePrompt(contest.id, attack_side, against, target.name, usual, goal, _can_score(contest))


def resolve(
    act: Action, contest: Contest, pool: Pool, reroll: RerollOffer | None = None, repeatable: bool = True
) -> None:
    """Rolls the defense with this pool, and scores the contest."""
    target = act.get(Character, contest.target_id)
    goal = act.get(Goal, contest.goal_id)
    if contest.resistance:
        pool = replace(pool, modifiers=(*pool.modifiers, Modifier("GM", contest.resistance)))
    contest.defense = rolls.roll(pools.use_traits(act, target, pool), act.dice, pools.curse_penalty(act, target))
    contest.shown = not target.hidden
    if not goal.threshold:
        goal.threshold = contests.threshold(sheets.load(act, target).level, pool, goal.level_only)
    act.shares(goal, "threshold")
    defense_reroll = None
    if contest.defense.faces:
        defense_reroll = sheet_rolls.keep(act, target, "defense", contest.defense, contest.id)
    _score(act, contest, goal, repeatable, attack_reroll=reroll, defense_reroll=defense_reroll)


def _score(
    act: Action,
    contest: Contest,
    goal: Goal,
    repeatable: bool,
    attack_reroll: RerollOffer | None = None,
    defense_reroll: RerollOffer | None = None,
) -> None:
    """Scores the contest as it now stands. Only the difference moves the goal, so other attacks on it are kept."""
    assert contest.defense
    attacker = act.get(Character, contest.attacker_id)
    target = act.get(Character, contest.target_id)
    victories = contests.victories(contest.attack.successes, contest.defense.successes, contest.empty_tie)
    difference = victories - contest.scored
    goals.score(act, goal, difference)
    act.adds(goal, "victories", difference)
    act.adds(goal, "gained", difference)
    contest.scored = victories
    defense = replace(contest.defense, pool=pools.as_known(act, target, contest.defense.pool))
    attack_side = _side(attacker, contest.attack, attack_reroll)
    defense_side = _side(target, defense, defense_reroll)
    progress = goals.progress(goal, target)
    act.record(ContestScored(contest.id, attack_side, defense_side, victories, progress, repeatable and not goal.won))
    if goal.won and not goal.thing:
        act.ping(target.member_id)


def amend(act: Action, stored: Roll) -> None:
    """Replaces one side's roll with its reroll, and scores the contest again."""
    assert isinstance(stored.result, PoolRoll)
    contest = act.get(Contest, stored.subject)
    if stored.kind == "attack":
        contest.attack = stored.result
    else:
        contest.defense = stored.result
    goal = act.peek(Goal, contest.goal_id)
    if goal is None:
        act.tell("Its goal has been cleared since, so what follows is for the GM to say.")
    elif contest.defense is None:
        _ask_for_defense(act, contest)
    else:
        _score(act, contest, goal, repeatable=False)


def overtaken(ctx: Context, stored: Roll) -> bool:
    """Whether the target has fallen to something other than the roll that they now hope to change."""
    contest = ctx.get(Contest, stored.subject)
    goal = ctx.peek(Goal, contest.goal_id)
    later = ctx.query(Contest, Contest.scene_id == contest.scene_id, Contest.id > contest.id, Contest.scored > 0)
    hit_since = any(each.goal_id == contest.goal_id for each in later)
    return goal is None or (goal.won and (stored.kind == "attack" or hit_since))


def unanswered(ctx: Context, scene: Scene) -> list[Contest]:
    """Attacks that wait for a defense, on someone who is still there to make it."""
    waiting = [each for each in ctx.all(Contest, scene_id=scene.id, defense=None) if _can_score(each)]
    if not waiting:
        return []
    standing = {each.character.id for each in rounds.participants(ctx, scene) if not each.out}
    return [each for each in waiting if each.target_id in standing and ctx.peek(Goal, each.goal_id)]


def waiting(ctx: Context) -> Iterator[InboxLine]:
    for scene in ctx.all(Scene, open=True):
        attacks = unanswered(ctx, scene)
        for contest in attacks:
            attacker = ctx.get(Character, contest.attacker_id)
            target = ctx.get(Character, contest.target_id)
            theirs = [each for each in attacks if each.target_id == target.id]
            if len(theirs) > 1 and contest is theirs[0] and target.member_id == ctx.member_id:
                text = f"{target.name} can resist all {len(theirs)} attacks at once, as usual"
                yield InboxLine("defenses", text, contest.since, (target.id,))
            text = f"{target.name} must resist {attacker.name}'s attack"
            yield InboxLine("defense", text, contest.since, (contest.id,), target.member_id, gm_may_answer=True)
