"""Choosing how to resist, for one attack or as a standing order."""

from collections.abc import Iterator, Sequence

from bot.services.games.demigod import contests
from bot.services.games.demigod import rolls as pools
from bot.services.games.demigod import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.subjects import Affairs, Fortune, InScene
from bot.services.spine.view_models import ViewModel, fingerprint
from bot.services.table import roster, rounds, sheet_rolls
from bot.store.models.characters import Character
from bot.store.models.goals import Contest
from rules import names
from rules.demigod.contests import Attack
from rules.demigod.rolls import Pool
from rules.errors import Refusal

Buttons = Sequence[tuple[str, int]]
"""For each pool, its button's label and mark."""


class DefenseChoice(ViewModel):
    contest_id: int
    pools: Buttons


class KeepDefense(ViewModel, kind="keep defense"):
    contest_id: int
    pool: str
    against: Attack


def mark(pool: Pool) -> int:
    """How a button names a pool."""
    return fingerprint(pool.name)


def as_buttons(ctx: Context, character: Character) -> Buttons:
    demigod = sheets.load(ctx, character)
    return [
        (f"{pool.name} ({pool.ranks}{', private' if pool.ability in demigod.secrets else ''})", mark(pool))
        for pool in demigod.pools()
    ]


def marked(ctx: Context, character: Character, pool_mark: int) -> Pool:
    if pool := next((each for each in sheets.load(ctx, character).pools() if mark(each) == pool_mark), None):
        return pool
    raise Refusal(f"{character.name} no longer has that pool. Pick another.")


def _awaited(ctx: Context, contest_id: int) -> tuple[Contest, Character]:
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


def challenge(ctx: Context, contest_id: int) -> contests.Challenged:
    shown = contests.challenge(ctx, _awaited(ctx, contest_id)[0])
    return shown if ctx.is_gm else shown.masked()


def choices(ctx: Context, contest_id: int) -> DefenseChoice:
    return DefenseChoice(contest_id, as_buttons(ctx, _awaited(ctx, contest_id)[1]))


def press(act: Action, contest_id: int, pool_mark: int = 0) -> None:
    target = _awaited(act, contest_id)[1]
    resist(act, contest_id, marked(act, target, pool_mark).name if pool_mark else None)


def resist(act: Action, contest_id: int, using: str | None, modifier: int = 0) -> None:
    contest, target = _awaited(act, contest_id)
    against = contests.attack_type(contest.attack.pool)
    pool = pools.pool_of(
        act, target, using or contests.usual_defense(act, target, against).name, sheet_rolls.typed(act, modifier)
    )
    act.about(InScene(rounds.need(act, contest.scene_id)))
    roster.freeze(act, target)
    contests.resolve(act, contest, pool, repeatable=act.get(Character, contest.attacker_id).member_id is not None)
    if target.defenses.get(against) != pool.name:
        act.show(KeepDefense(contest.id, pools.as_known(act, target, pool).name, against))


def answer(act: Action, character: Character, using: str | None, modifier: int) -> bool:
    """Resist the oldest attack that waits on the character, if there is one."""
    if contest := next(_waiting_on(act, character), None):
        resist(act, contest.id, using, modifier)
    return contest is not None


def resist_all(act: Action, character_id: int) -> None:
    """Every attack that waits, each with the usual defense against its kind."""
    character = roster.mine(act, character_id)
    if not any(_waiting_on(act, character)):
        raise Refusal(f"No attack waits on {character.name} any more.")
    act.about(Fortune([character]))
    for contest in _waiting_on(act, character):
        act.next_entry()
        roster.freeze(act, character)
        usual = contests.usual_defense(act, character, contests.attack_type(contest.attack.pool))
        contests.resolve(act, contest, pools.pool_of(act, character, usual.name), repeatable=False)


def keep(act: Action, contest_id: int) -> None:
    """Make the pool that answered this attack the standing defense, and let it answer any others like it."""
    contest = act.peek(Contest, contest_id)
    if contest is None or contest.defense is None:
        raise Refusal("That defense is no longer there to keep. Set one with /defense.")
    stand(act, contests.attack_type(contest.attack.pool), contest.defense.pool.name, contest.target_id)


def stand(act: Action, against: Attack, using: str, character: Ref | None = None) -> None:
    act.need_game("demigod", "defenses: armor and Toughness are taken off for you")
    chosen = roster.mine(act, character)
    for each in roster.group_of(act, chosen, lasting=True):
        with roster.blaming(each, chosen):
            _stand(act, each, against, using)


def _stand(act: Action, found: Character, against: Attack, using: str) -> None:
    if names.key(using) == "ask":
        found.defenses = {kind: pool for kind, pool in found.defenses.items() if kind != against}
        act.tell(f"{found.name} has no standing defense against {against} attacks.", Affairs(found.member_id))
        return
    pool = pools.pool_of(act, found, using)
    found.defenses = {**found.defenses, against: pool.name}
    act.tell(f"{found.name} will resist {against} attacks with {pool.name}.", Affairs(found.member_id))
    for contest in _waiting_on(act, found):
        if contests.attack_type(contest.attack.pool) == against and not act.get(Character, contest.attacker_id).is_pc:
            act.next_entry()
            act.about(Fortune([found]))
            contests.resolve(act, contest, pools.pool_of(act, found, pool.name), repeatable=False)


def suggest(ctx: Context, character: str | None = None) -> list[str]:
    return [*pools.suggest(ctx, roster.mine(ctx, character)), "ask"]
