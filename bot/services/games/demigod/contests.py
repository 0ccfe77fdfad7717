"""Attacks, the defenses that answer them, and the victories between."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from bot.services.games.demigod import goals
from bot.services.games.demigod import rolls as pools
from bot.services.games.demigod import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import InScene
from bot.services.spine.view_models import ViewModel, Waiting
from bot.services.table import roster, rounds, sheet_rolls
from bot.services.table.rounds import AttackRequest
from bot.services.table.sheet_rolls import Reroll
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


class Side(ViewModel):
    """One half of a contest. `roll` is gone when its numbers are hidden."""

    who: str
    successes: int
    roll: PoolRoll | None
    hidden: bool
    reroll: Reroll | None = None

    def masked(self) -> Self:
        return replace(self, roll=None) if self.hidden else self


class Contested(ViewModel, kind="contest"):
    contest_id: int
    attack: Side
    defense: Side
    victories: int
    goal: goals.GoalProgress
    repeatable: bool

    def masked(self) -> Self:
        hidden = self.attack.hidden or self.defense.hidden
        return replace(self, attack=self.attack.masked(), defense=self.defense.masked()) if hidden else self


class Challenged(ViewModel, kind="challenge"):
    """An attack that waits for its defense, or needs none unless fate improves it."""

    upgrades = (lambda data: data | {"can_score": True},)

    contest_id: int
    attack: Side
    against: Attack
    defender: str
    usual: str
    goal: goals.GoalProgress
    can_score: bool = True

    def masked(self) -> Self:
        return replace(self, attack=self.attack.masked()) if self.attack.hidden else self


class Mobbed(ViewModel, kind="mobbed"):
    character_id: int
    who: str
    attacks: int


def _side(character: Character, roll: PoolRoll, reroll: Reroll | None = None) -> Side:
    return Side(character.name, roll.successes, roll, character.hidden, reroll)


def attack_type(pool: Pool) -> Attack:
    return contests.ATTACKS[pool.attribute]


def standing_defense(ctx: Context, character: Character, against: Attack) -> Pool | None:
    """The pool that they said they would use, if they still have it."""
    return next((p for p in sheets.load(ctx, character).pools() if p.name == character.defenses.get(against)), None)


def usual_defense(ctx: Context, character: Character, against: Attack) -> Pool:
    attribute = contests.default_defense(against, character.stats)
    return standing_defense(ctx, character, against) or Pool(attribute, character.stats[attribute])


def _aim(ctx: Context, scene: Scene, request: AttackRequest) -> tuple[list[Character], str]:
    """`Titan's crown` is the crown, for which the Titan resists."""
    typed, thing = request.target, request.thing or ""
    known = {names.key(name) for name in roster.by_name(roster.visible(ctx))}
    if names.key(typed) not in known:
        plain = typed.replace("’", "'")
        owner, mark, rest = plain.rpartition("'s ")
        if mark and names.key(owner) in known:
            typed, thing = owner, rest
    return rounds.targets(ctx, scene, typed), names.name(thing, "The thing's name") if thing else ""


def attack(act: Action, scene: Scene, request: AttackRequest) -> None:
    if within("The defender's modifier", request.resistance, -sheet_rolls.MAX_MODIFIER, sheet_rolls.MAX_MODIFIER):
        act.need_gm("give the defender a modifier")
    targets, thing = _aim(act, scene, request)
    for attacker, target, alone in rounds.pair_off(act, scene, request.character, targets):
        pool = pools.pool_of(act, attacker, request.using, sheet_rolls.typed(act, request.modifier))
        goal = goals.take_up(act, scene, target, thing, request.goal, request.kind)
        _strike(act, scene, attacker, goal, pool, alone, request.resistance)
        if goal.won and thing:
            break
    for target in targets:
        if (count := sum(each.target_id == target.id for each in unanswered(act, scene))) > 1:
            act.show(Mobbed(target.id, target.name, count))


def repeat(act: Action, contest_id: int) -> None:
    """The same pool toward the same goal. Modifiers were for that roll only."""
    # Only looked at, so that undoing the first attack leaves this one alone.
    last = act.peek(Contest, contest_id)
    if last is None:
        raise Refusal("That attack is no longer there to repeat. Use /attack.")
    attacker, scene = roster.mine(act, last.attacker_id), rounds.need(act, last.scene_id)
    act.about(InScene(scene))
    [target], goal = rounds.targets(act, scene, last.target_id), act.get(Goal, last.goal_id)
    pool = pools.pool_of(act, attacker, last.attack.pool.name)
    _strike(act, scene, attacker, goals.take_up(act, scene, target, goal.thing, goal.name, None), pool, alone=True)


def _strike(
    act: Action, scene: Scene, attacker: Character, goal: Goal, pool: Pool, alone: bool, resistance: int = 0
) -> None:
    target = act.get(Character, goal.target_id)
    rounds.spend(act, scene, attacker)
    lost = contests.CURSE_PENALTY if goal.kind == "curse" else pools.penalty(act, attacker)
    if goal.kind == "curse" and act.settings.curse_penalty == "scene":
        rounds.participant(act, scene, attacker).presence.cursing = True
    result = rolls.roll(pools.take_up(act, attacker, pool), act.dice, lost)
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


def _ask_for_defense(act: Action, contest: Contest, reroll: Reroll | None = None) -> None:
    if _can_score(contest):
        act.ping(act.get(Character, contest.target_id).member_id)
    act.record(challenge(act, contest, reroll))


def challenge(ctx: Context, contest: Contest, reroll: Reroll | None = None) -> Challenged:
    attacker, target = ctx.get(Character, contest.attacker_id), ctx.get(Character, contest.target_id)
    against = attack_type(contest.attack.pool)
    usual = pools.as_known(ctx, target, usual_defense(ctx, target, against)).name
    goal = goals.progress(ctx.get(Goal, contest.goal_id), target)
    return Challenged(
        contest.id, _side(attacker, contest.attack, reroll), against, target.name, usual, goal, _can_score(contest)
    )


def resolve(act: Action, contest: Contest, pool: Pool, reroll: Reroll | None = None, repeatable: bool = True) -> None:
    target, goal = act.get(Character, contest.target_id), act.get(Goal, contest.goal_id)
    if contest.resistance:
        pool = replace(pool, modifiers=(*pool.modifiers, Modifier("GM", contest.resistance)))
    contest.defense = rolls.roll(pools.take_up(act, target, pool), act.dice, pools.penalty(act, target))
    contest.shown = not target.hidden
    if not goal.threshold:
        goal.threshold = contests.threshold(sheets.load(act, target).level, pool, goal.level_only)
    act.shares(goal, "threshold")
    resisted = sheet_rolls.keep(act, target, "defense", contest.defense, contest.id) if contest.defense.faces else None
    _count(act, contest, goal, (reroll, resisted), repeatable)


def _count(
    act: Action, contest: Contest, goal: Goal, rerolls: tuple[Reroll | None, Reroll | None], repeatable: bool
) -> None:
    """Score the contest as it now stands. Only the difference moves the goal, so other attacks on it are kept."""
    assert contest.defense
    attacker, target = act.get(Character, contest.attacker_id), act.get(Character, contest.target_id)
    victories = contests.victories(contest.attack.successes, contest.defense.successes, contest.empty_tie)
    goals.score(act, goal, victories - contest.scored)
    for total in ("victories", "gained"):
        act.adds(goal, total, victories - contest.scored)
    contest.scored = victories
    defense = replace(contest.defense, pool=pools.as_known(act, target, contest.defense.pool))
    sides = _side(attacker, contest.attack, rerolls[0]), _side(target, defense, rerolls[1])
    act.record(Contested(contest.id, *sides, victories, goals.progress(goal, target), repeatable and not goal.won))
    if goal.won and not goal.thing:
        act.ping(target.member_id)


def amend(act: Action, stored: Roll) -> None:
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
        _count(act, contest, goal, (None, None), repeatable=False)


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
    standing = {each.character.id for each in rounds.participants(ctx, scene) if not each.out} if waiting else set()
    return [each for each in waiting if each.target_id in standing and ctx.peek(Goal, each.goal_id)]


def waiting(ctx: Context) -> Iterator[Waiting]:
    for scene in ctx.all(Scene, open=True):
        for contest in unanswered(ctx, scene):
            attacker, target = ctx.get(Character, contest.attacker_id), ctx.get(Character, contest.target_id)
            text = f"{target.name} must resist {attacker.name}'s attack"
            yield Waiting("defense", text, contest.since, (contest.id,), target.member_id, gm_may_answer=True)
