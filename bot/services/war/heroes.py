"""A hero's action in a round of battle: leading a wing, rallying those who fled, or casting a spell.

The roll is made at once, and its wing stays secret until the round is fought.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from bot.services.games.registry import heroes_of, magic_of
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request, first_in_the_open
from bot.services.spine.view_models import Choice
from bot.services.table import battlefield, roster, wings
from bot.services.table.battlefield import HeroInBattle
from bot.services.table.common_boxes import GivenModifier
from bot.store.models.battles import Battle, HeroAction
from bot.store.models.characters import Character
from bot.store.models.rolls import Roll
from bot.store.models.spells import Casting, Spell
from rules import names
from rules.errors import Refusal
from rules.realm.checks import Check
from rules.war.orders import HeroAid
from rules.war.troops import WINGS, Wing

_CHECKS = {"lead": ("Fellowship", "tries to lead a wing"), "rally": ("Willpower", "tries to rally the fled")}


def _post(ctx: Context, battle_id: int, number: int | None, hero_id: int) -> HeroInBattle:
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


class CastInBattle(Request, route="battle-spell", opener="battle-cast"):
    """Casts a spell as a hero's action for the round."""

    battle: int = 0
    # The round, on the button of a card that may be old. A form depends on the round instead.
    round: int | None = None
    hero: int = 0
    spell: Annotated[str, Pick("Spell", required=True)] = ""
    dice: Annotated[int, Pick("Dice", required=True)] = 0
    target: Annotated[Ref | None, Pick("Target", required=True)] = None
    modifier: GivenModifier = 0

    def form(self, ctx: Context) -> Form:
        post = _post(ctx, self.battle, self.round, self.hero)
        hero = post.hero
        self.round = None
        form = Form(self, f"{hero.name} casts, round {post.battle.round}", depends_on=post.battle.round)
        spells = magic_of(ctx).menu(ctx, hero)
        form.offer("spell", spells, first_in_the_open(spells))
        form.offer("dice", [Choice(dice, label=names.count(dice, "die", "dice")) for dice in range(1, hero.power + 1)])
        targets = [Choice(wing, label=f"{wing.title()} wing") for wing in wings.to_cast_at(ctx, post)]
        heroes = [each.hero for each in battlefield.posts(ctx, post.battle) if each.hero.in_play]
        targets += roster.as_choices(ctx, dict.fromkeys([*heroes, *roster.company(ctx)]))
        form.offer("target", targets, first_in_the_open(targets))
        return form

    def carry_out(self, act: Action) -> None:
        post = _post(act, self.battle, self.round, self.hero)
        magic_of(act).cast(act, post.hero, self.spell, self.dice, self.target, post, self.modifier)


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
