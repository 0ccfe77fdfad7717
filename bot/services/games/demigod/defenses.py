"""Choosing how to resist, for one attack or as a standing order."""

from collections.abc import Iterator
from typing import Annotated

from bot.services.games.demigod import contests, menus
from bot.services.games.demigod import rolls as pools
from bot.services.games.demigod import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.boxes import RollPick
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request, first_in_the_open
from bot.services.spine.subjects import HarmOrHealing, PrivateBusiness, SceneEvent
from bot.services.spine.view_models import Choice, ViewModel, fingerprint, marked
from bot.services.table import roster, rounds, sheet_rolls
from bot.services.table.common_boxes import GivenModifier
from bot.store.models.characters import Character
from bot.store.models.goals import Contest
from rules import names
from rules.demigod.contests import Attack
from rules.demigod.rolls import Pool
from rules.errors import Refusal


class StandingDefenseOffer(ViewModel, kind="keep defense"):
    """The offer to make the pool that was just used a standing defense."""

    contest_id: int
    pool: str
    against: Attack


def pool_by_fingerprint(ctx: Context, character: Character, pool_mark: int) -> Pool:
    """The character's pool that a button's number names."""
    for pool in sheets.load(ctx, character).pools():
        if fingerprint(pool.name) == pool_mark:
            return pool
    raise Refusal(f"{character.name} no longer has that pool. Pick another.")


def _awaited(ctx: Context, contest_id: int) -> tuple[Contest, Character]:
    """The contest and its target, provided that it still waits for the caller's defense."""
    contest = ctx.get(Contest, contest_id)
    target = roster.mine(ctx, contest.target_id)
    if contest.defense:
        raise Refusal(f"{target.name} has already resisted that attack, with {contest.defense.pool.name}.")
    if contest not in contests.unanswered(ctx, rounds.need(ctx, contest.scene_id)):
        raise Refusal(f"That attack needs no answer now, since {target.name} or its goal is out of the scene.")
    return contest, target


def _waiting_on(ctx: Context, character: Character) -> Iterator[Contest]:
    """The attacks that wait on the character, oldest first, for as long as the character stands."""
    if scene := rounds.of(ctx, character):
        for contest in contests.unanswered(ctx, scene):
            if contest.target_id == character.id and not rounds.participant(ctx, scene, character).out:
                yield contest


def challenge(ctx: Context, contest_id: int) -> contests.DefensePrompt:
    contest, _ = _awaited(ctx, contest_id)
    shown = contests.challenge(ctx, contest)
    return shown if ctx.is_gm else shown.masked()


def press(act: Action, contest_id: int, pool_mark: int = 0) -> None:
    """Resists with the pool on the button that was pressed, or with the usual one if it names none."""
    _, target = _awaited(act, contest_id)
    using = pool_by_fingerprint(act, target, pool_mark).name if pool_mark else ""
    Resist(contest=contest_id, using=using).run(act)


class Resist(Request, route="resist-with", opener="defenses"):
    """Resists one attack with a pool of the player's choice, or else with their usual one."""

    contest: int = 0
    using: Annotated[str, RollPick("Resist with", required=True)] = ""
    modifier: GivenModifier = 0

    def form(self, ctx: Context) -> Form:
        contest, target = _awaited(ctx, self.contest)
        usual = contests.usual_defense(ctx, target, contests.attack_type(contest.attack.pool))
        menu = sorted(menus.rolls(ctx, target), key=lambda each: (each.private, each.value != usual.name))
        form = Form(self, f"{target.name} resists", depends_on=contest.attack.successes)
        form.offer("using", menu, first_in_the_open(menu))
        return form

    def carry_out(self, act: Action) -> None:
        contest, target = _awaited(act, self.contest)
        against = contests.attack_type(contest.attack.pool)
        using = self.using or contests.usual_defense(act, target, against).name
        pool = pools.pool_of(act, target, using, sheet_rolls.typed(act, self.modifier))
        act.about(SceneEvent(rounds.need(act, contest.scene_id)))
        roster.freeze(act, target)
        attacker = act.get(Character, contest.attacker_id)
        contests.resolve(act, contest, pool, repeatable=attacker.member_id is not None)
        if target.defenses.get(against) != pool.name:
            act.show(StandingDefenseOffer(contest.id, pools.as_known(act, target, pool).name, against))


def oldest(ctx: Context, character: Character, using: str, modifier: int) -> Resist | None:
    """The request to resist the oldest attack that waits on the character, if there is one."""
    contest = next(_waiting_on(ctx, character), None)
    return Resist(contest=contest.id, using=using, modifier=modifier) if contest else None


def resist_all(act: Action, character_id: int) -> None:
    """Resists every attack that waits on the character, each with the usual defense against its kind."""
    character = roster.mine(act, character_id)
    if not any(_waiting_on(act, character)):
        raise Refusal(f"No attack waits on {character.name} any more.")
    act.about(HarmOrHealing([character]))
    for contest in _waiting_on(act, character):
        act.next_entry()
        roster.freeze(act, character)
        usual = contests.usual_defense(act, character, contests.attack_type(contest.attack.pool))
        contests.resolve(act, contest, pools.pool_of(act, character, usual.name), repeatable=False)


def make_standing(act: Action, contest_id: int) -> None:
    """Make the pool that answered this attack the standing defense, and let it answer any others like it."""
    contest = act.peek(Contest, contest_id)
    if contest is None or contest.defense is None:
        raise Refusal("That defense is no longer there to keep. Set one with /defense.")
    set_standing(act, contests.attack_type(contest.attack.pool), contest.defense.pool.name, contest.target_id)


def set_standing(act: Action, against: Attack, using: str, character: Ref | None = None) -> None:
    """Sets a standing defense against one kind of attack. `ask` clears it."""
    act.need_game("demigod", "defenses: armor and Toughness are taken off for you")
    chosen = roster.mine(act, character)
    for each in roster.group_of(act, chosen, lasting=True):
        with roster.naming_in_refusals(each, chosen):
            _stand(act, each, against, using)


def _stand(act: Action, found: Character, against: Attack, using: str) -> None:
    if names.key(using) == "ask":
        found.defenses = {kind: pool for kind, pool in found.defenses.items() if kind != against}
        act.tell(f"{found.name} has no standing defense against {against} attacks.", PrivateBusiness(found.member_id))
        return
    pool = pools.pool_of(act, found, using)
    found.defenses = {**found.defenses, against: pool.name}
    act.tell(f"{found.name} will resist {against} attacks with {pool.name}.", PrivateBusiness(found.member_id))
    for contest in _waiting_on(act, found):
        if contests.attack_type(contest.attack.pool) == against and not act.get(Character, contest.attacker_id).is_pc:
            act.next_entry()
            act.about(HarmOrHealing([found]))
            contests.resolve(act, contest, pools.pool_of(act, found, pool.name), repeatable=False)


def suggest(ctx: Context, character: str | None = None) -> list[Choice]:
    defender = roster.mine(ctx, character)
    return marked([*pools.suggest(ctx, defender), "ask"], pools.secret_choices(ctx, defender))
