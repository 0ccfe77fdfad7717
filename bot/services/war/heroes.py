"""A hero's action in a round of battle: leading a wing, rallying those who fled, or casting a spell.

The roll is made at once, and its wing stays secret until the round is fought.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from bot.services.games.registry import (
    heroes_of,
    magic_of,
)
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice, ViewModel
from bot.services.table import battlefield, roster, wings
from bot.services.table.battlefield import HeroInBattle
from bot.store.models.battles import Battle, HeroAction
from bot.store.models.characters import Character
from bot.store.models.rolls import Roll
from bot.store.models.spells import Casting, Spell
from rules import stats
from rules.errors import Refusal
from rules.realm.checks import Check
from rules.war.orders import HeroAid
from rules.war.troops import WINGS, Wing

_CHECKS = {"lead": ("Fellowship", "tries to lead a wing"), "rally": ("Willpower", "tries to rally the fled")}


class BattleSpellDraft(ViewModel):
    """What a hero's form for casting a spell in battle opens with."""

    battle_id: int
    round: int
    hero_id: int
    who: str
    power: int
    spells: Sequence[Choice]
    # The wings that have troops, and then the battle's heroes.
    targets: Sequence[Choice]


def _post(ctx: Context, battle_id: int, number: int, hero_id: int) -> HeroInBattle:
    """Find a hero's place in a battle, or refuse if they cannot act in it in this round."""
    battle = battlefield.need_unfinished(ctx, battle_id, number)
    hero = roster.able(ctx, hero_id)
    for post in battlefield.posts(ctx, battle):
        if post.hero is hero:
            return post
    raise Refusal(f"{hero.name} is not in this battle.")


def _check(act: Action, post: HeroInBattle, kind: Literal["lead", "rally"], wing: Wing) -> None:
    """Spend the hero's action, and roll to lead or rally a wing."""
    feat = battlefield.spend(act, post, kind, wing)
    feat.passed, feat.roll_id = heroes_of(act).check(act, post.hero, *_CHECKS[kind])


def lead(act: Action, battle_id: int, number: int, hero_id: int, wing: int) -> None:
    post = _post(act, battle_id, number, hero_id)
    where = WINGS[wing % len(WINGS)]
    wings.check_can_lead(act, post, where)
    _check(act, post, "lead", where)


def rally(act: Action, battle_id: int, number: int, hero_id: int, wing: int) -> None:
    post = _post(act, battle_id, number, hero_id)
    where = WINGS[wing % len(WINGS)]
    if not any(unit.fled and unit.side == post.side and unit.position == where for unit in post.battle.units):
        raise Refusal(f"Nobody on {post.hero.name}'s side has fled from the {where}.")
    _check(act, post, "rally", where)


def spell_draft(ctx: Context, battle_id: int, number: int, hero_id: int) -> BattleSpellDraft:
    post = _post(ctx, battle_id, number, hero_id)
    hero = post.hero
    targets = [Choice(wing, label=f"{wing.title()} wing") for wing in wings.to_cast_at(ctx, post)]
    heroes = [each.hero for each in battlefield.posts(ctx, post.battle) if each.hero.in_play]
    targets += roster.as_choices(ctx, heroes)
    return BattleSpellDraft(battle_id, number, hero.id, hero.name, hero.power, magic_of(ctx).menu(ctx, hero), targets)


def cast(act: Action, battle_id: int, number: int, hero_id: int, *, spell: str, dice: str, target: str = "") -> None:
    post = _post(act, battle_id, number, hero_id)
    magic_of(act).cast_in_battle(
        act, post.hero, spell, stats.number(dice, "The number of dice"), target.strip() or None, post
    )


def passed(ctx: Context, feat: HeroAction) -> bool:
    """Whether a hero's check to lead or rally has passed, after any reroll."""
    roll = ctx.peek(Roll, feat.roll_id)
    return roll.result.passed if roll and isinstance(roll.result, Check) else feat.passed


def describe(ctx: Context, feat: HeroAction) -> str:
    """Say what a hero has done this round, for their own side to read after the hero's name."""
    if feat.kind == "lead":
        return f"leads the {feat.wing}" if passed(ctx, feat) else f"failed to lead the {feat.wing}"
    if feat.kind == "rally":
        return f"rallies the {feat.wing}" if passed(ctx, feat) else f"failed to rally the {feat.wing}"
    casting = ctx.get(Casting, feat.casting_id)
    spell = ctx.get(Spell, casting.spell_id)
    if feat.kind == "dispel":
        return f"dispelled {spell.name}" if casting.cast.works else f"failed to dispel {spell.name}"
    if not casting.cast.works:
        return f"failed to cast {spell.name}"
    if casting.dispelled != "no":
        return f"cast {spell.name}, which was dispelled"
    if casting.target_id:
        return f"cast {spell.name} at {ctx.get(Character, casting.target_id).name}"
    if spell.damage is None:
        return f"cast {spell.name}"
    return f"casts {spell.name} at the {feat.wing}"


def helps(act: Action, battle: Battle) -> Iterator[HeroAid]:
    """Work out the help that heroes give this round, now that fate and dispels have had their chance.

    Any use of fate that still waits for a decision is closed.
    """
    for feat in battlefield.feats(act, battle):
        act.use(feat)
        hero = act.get(Character, feat.character_id).name
        roll = act.peek(Roll, feat.roll_id)
        if roll:
            act.relies_on(roll, "result")
            if roll.fate in ("choosing", "asked"):
                roll.fate = "used"
                roll.second = None
        if feat.kind == "lead" or feat.kind == "rally":
            if passed(act, feat):
                yield HeroAid(feat.side, feat.wing, hero, feat.kind)
        elif feat.kind == "spell":
            casting = act.peek(Casting, feat.casting_id)
            if casting is None:
                continue
            act.relies_on(casting, "dispelled")
            spell = act.get(Spell, casting.spell_id)
            dice = len(casting.cast.faces)
            takes_effect = casting.cast.works and casting.dispelled == "no"
            if takes_effect and spell.damage is not None and not casting.target_id:
                yield HeroAid(feat.side, feat.wing, hero, "spell", dice, spell.damage + spell.per_die * dice)
