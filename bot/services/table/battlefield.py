"""Looks up battles, their commanders and heroes, and spends a hero's action for the round.

It is here and not in `war` because spells and fate need it too.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from bot.services.spine import visibility
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.mail import THE_GMS
from bot.services.spine.subjects import FollowUp
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster
from bot.store.models.battles import Battle, BattlePlan, Commander, HeroAction, men_of
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from rules import names
from rules.errors import Refusal
from rules.war.troops import WINGS, Side, Wing, standing


class BattleRoundReady(ViewModel, kind="all chosen"):
    """The notice to the GMs that a battle's round no longer waits for any player."""

    battle_id: int
    round: int
    name: str


@dataclass(frozen=True)
class HeroInBattle:
    """A hero, with the battle that they are in and the side that they fight on."""

    battle: Battle
    side: Side
    hero: Character


def open_battles(ctx: Context) -> list[Battle]:
    """The open battles that the caller can see."""
    return [each for each in ctx.all(Battle, open=True) if ctx.sees(each.audience)]


def need(ctx: Context, battle_id: int | None = None) -> Battle:
    """The battle of a button or of this channel, or else the only one."""
    if battle_id is None:
        battles = open_battles(ctx)
        for battle in battles:
            if battle.channel_id == ctx.caller.channel_id:
                return ctx.use(battle)
        if len(battles) != 1:
            raise Refusal("There is no battle in this channel. /inbox has any others, and /battle start begins one.")
        return ctx.use(battles[0])
    battle = known(ctx, battle_id)
    if not battle.open:
        raise Refusal(f"“{battle.name}” has already ended.")
    return battle


def known(ctx: Context, battle_id: int) -> Battle:
    """A battle that the caller can see, open or ended. Any other is refused like one that does not exist."""
    battle = ctx.peek(Battle, battle_id)
    return ctx.get(Battle, battle_id if battle and ctx.sees(battle.audience) else None)


def need_unfinished(ctx: Context, battle_id: int | None, number: int | None) -> Battle:
    """As `need`, but refuses if the fighting is over, or if `number` is not the current round."""
    battle = need(ctx, battle_id)
    if battle.victor:
        raise Refusal(f"The fighting at “{battle.name}” is over. The GM settles it with /battle end.")
    if number not in (None, battle.round):
        raise Refusal(f"That was for round {number}, and this is round {battle.round}. /inbox has its buttons.")
    return battle


def commanders(ctx: Context, battle: Battle) -> list[Commander]:
    """The battle's commanders. Their domains and characters are fetched at once, since callers go on to those."""
    ctx.load(Domain)
    ctx.load(Character, retired=False)
    return ctx.all(Commander, battle_id=battle.id)


def leader(ctx: Context, commander: Commander) -> Character | None:
    """The character who gives a commander's orders: the domain's present holder, or else the hero."""
    domain = ctx.peek(Domain, commander.domain_id)
    return ctx.peek(Character, domain.character_id if domain else commander.character_id)


def hears(ctx: Context, battle: Battle, member_id: int | None) -> bool:
    """Whether that player is in the battle's audience."""
    players = visibility.players_of_audience(ctx, battle.audience)
    return players is None or member_id in players


def player_of(ctx: Context, battle: Battle, commander: Commander) -> int | None:
    """The player who gives a commander's orders. With none, or one who is outside a private battle, the GM does."""
    character = leader(ctx, commander)
    if character is None or not hears(ctx, battle, character.member_id):
        return None
    return character.member_id


def men_in_battle(ctx: Context, domain: Domain) -> Counter[str]:
    """How many of the domain's men are in a battle, by role."""
    battles = ctx.all(Battle, open=True)
    fighting = []
    for battle in battles:
        fighting += ctx.all(Commander, battle_id=battle.id)
    return men_of([each for each in fighting if each.domain_id == domain.id], battles)


def posts(ctx: Context, battle: Battle) -> list[HeroInBattle]:
    """The battle's heroes, each with their side."""
    found = []
    for commander in commanders(ctx, battle):
        hero = ctx.peek(Character, commander.character_id)
        if hero:
            found.append(HeroInBattle(battle, commander.side, hero))
    return found


def post_of(ctx: Context, hero: Character) -> HeroInBattle | None:
    """The hero's place in a battle that is still being fought, if they have one."""
    for battle in open_battles(ctx):
        if battle.victor:
            continue
        for post in posts(ctx, battle):
            if post.hero is hero:
                return post
    return None


def feats(ctx: Context, battle: Battle) -> list[HeroAction]:
    """What the heroes have done in the current round."""
    return ctx.all(HeroAction, battle_id=battle.id, round=battle.round)


def ready(ctx: Context, battle: Battle) -> list[HeroInBattle]:
    """The heroes who can still act in the current round."""
    acted = {each.character_id for each in feats(ctx, battle)}
    return [it for it in posts(ctx, battle) if it.hero.id not in acted and it.hero.state == "up" and it.hero.in_play]


def undecided(ctx: Context, battle: Battle) -> list[Commander]:
    """Those whom the round waits for: commanders with no stance, and heroes with no troops who have not acted."""
    plans = ctx.all(BattlePlan, battle_id=battle.id, round=battle.round)
    with_a_stance = {plan.commander_id for plan in plans if plan.stances}
    heroes_to_act = {post.hero.id for post in ready(ctx, battle) if ctx.features.heroes}
    waited_for = []
    for commander in commanders(ctx, battle):
        if standing(unit for unit in battle.units if unit.commander == commander.id):
            is_awaited = commander.id not in with_a_stance
        else:
            is_awaited = commander.character_id in heroes_to_act
        if is_awaited:
            waited_for.append(commander)
    return waited_for


def awaits_players(ctx: Context, battle: Battle) -> bool:
    return any(player_of(ctx, battle, commander) for commander in undecided(ctx, battle))


def announce_if_all_chose(act: Action, battle: Battle) -> None:
    """Tells the GMs if the round no longer waits for a player. Call it only if it did before this action."""
    if not awaits_players(act, battle):
        act.mail.send([BattleRoundReady(battle.id, battle.round, battle.name)], FollowUp(battle), [THE_GMS])


def rivals(ctx: Context, post: HeroInBattle) -> list[Character]:
    """The other side's wizards who could still dispel this round."""
    return [each.hero for each in ready(ctx, post.battle) if each.side != post.side and each.hero.power]


def wing_named(typed: Ref | None) -> Wing | None:
    key = names.key(str(typed)).removeprefix("the ").removesuffix(" wing").replace("centre", "center")
    return next((wing for wing in WINGS if wing == key), None)


def spend(
    act: Action, post: HeroInBattle, kind: Literal["lead", "rally", "spell", "dispel"], wing: Wing = "center"
) -> HeroAction:
    """Take the hero's action for this round, or refuse."""
    battle = act.use(post.battle)
    hero = post.hero
    if any(each.character_id == hero.id for each in feats(act, battle)):
        raise Refusal(f"{hero.name} has already acted in round {battle.round} of “{battle.name}”.")
    act.relies_on(battle, "round")
    act.about(FollowUp(battle))
    roster.freeze(act, hero)
    was_waiting = awaits_players(act, battle)
    feat = act.add(
        HeroAction(battle_id=battle.id, round=battle.round, character_id=hero.id, side=post.side, wing=wing, kind=kind)
    )
    if was_waiting:
        announce_if_all_chose(act, battle)
    return feat


def is_fought(ctx: Context, feat: HeroAction) -> bool:
    """Whether the round in which a hero did this has since been fought."""
    battle = ctx.get(Battle, feat.battle_id)
    return not battle.open or battle.round != feat.round
