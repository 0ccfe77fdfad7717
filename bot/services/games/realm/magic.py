"""Casting spells. A spell takes effect at once, and is amended later if fate or a dispel calls for it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from bot.services.games.realm import curses, enchantments, spell_effects, wounds
from bot.services.games.realm import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.subjects import Deed, SceneEvent, Secret
from bot.services.spine.view_models import Choice, ViewModel, marked
from bot.services.table import battlefield, roster, rounds, sheet_rolls, wings
from bot.services.table.battlefield import HeroInBattle
from bot.services.table.sheet_rolls import RerollOffer
from bot.store.models.battles import HeroAction
from bot.store.models.blows import Blow
from bot.store.models.characters import Character
from bot.store.models.items import Item
from bot.store.models.rolls import Modifiers, Roll
from bot.store.models.scenes import Scene
from bot.store.models.spells import Casting, Enchantment, Spell, SpellEffects
from bot.store.models.traits import Trait
from rules import names
from rules.dice import Modifier
from rules.errors import Refusal
from rules.realm import magic, odds
from rules.realm.magic import CastRoll, Severity
from rules.realm.odds import CastOdds
from rules.war.troops import WINGS


class SpellCast(ViewModel, kind="cast"):
    """The event of a spell being cast or dispelled. `cast` is None when its numbers are hidden."""

    is_story = True
    upgrades = (lambda data: data | {"hidden_value": False},)

    casting_id: int
    who: str
    spell: str
    target: str
    effect: str
    dispelling: bool
    works: bool
    curse: Severity | None
    cast: CastRoll | None
    hidden: bool = False
    dispellable: bool = False
    reroll: RerollOffer | None = None
    # Whether it dispels the spell of a caster whose numbers are hidden.
    hidden_value: bool = False

    def masked(self) -> Self:
        if self.hidden:
            return replace(self, cast=None)
        if self.cast and self.hidden_value:
            return replace(self, cast=without_value(self.cast))
        return self


def without_value(roll: CastRoll) -> CastRoll:
    return replace(roll, casting_value=0)


def hides_value(ctx: Context, casting: Casting) -> bool:
    """Whether the casting is a dispel of a spell whose caster's numbers are hidden."""
    countered = ctx.peek(Casting, casting.counters)
    return countered is not None and ctx.get(Character, countered.caster_id).hidden


class SpellOdds(ViewModel):
    """For each number of dice, the chances that a spell works and that it brings a Curse.

    With `casting_id`, these are the odds of dispelling it. A casting value that is hidden is 0.
    """

    who: str
    spell: str
    casting_value: int
    modifiers: Modifiers
    odds: Sequence[CastOdds]
    casting_id: int = 0
    character_id: int = 0


def known(ctx: Context, wizard: Character, name: Ref) -> Spell:
    advice = f"/sheet lists the spells that {wizard.name} knows, and the GM grants more."
    options = {spell.name: spell for spell in sheets.known_spells(ctx, wizard)}
    if isinstance(name, int):
        if all(spell.id != name for spell in options.values()):
            raise Refusal(f"{wizard.name} knows no such spell. {advice}")
        return ctx.get(Spell, name)
    if not name:
        raise Refusal(f"Say which spell. {advice}")
    return ctx.use(names.pick(f"spell known to {wizard.name}", name, options, advice))


def menu(ctx: Context, wizard: Character) -> list[Choice]:
    """The wizard's spells, with those that were taught in private last."""
    private = {spell.name for spell in sheets.private_spells(ctx, wizard)}
    return marked((spell.name for spell in sheets.known_spells(ctx, wizard)), private)


def suggest_known(ctx: Context, character: str | None = None) -> list[Choice]:
    return menu(ctx, roster.mine(ctx, character))


def hindrances(ctx: Context, wizard: Character, spell: Spell) -> Modifiers:
    """The penalties to casting from armor and a shield."""
    if spell.ease_in_armor or ctx.first(Trait, character_id=wizard.id, ease_in_armor=True):
        return ()
    worn = ctx.all(Item, character_id=wizard.id, worn=True)
    natural_armor = max(0, wizard.armor - enchantments.armor(ctx, wizard))
    worn_armor = sum(item.value for item in worn if item.kind == "armor")
    has_shield = any(item.kind == "shield" for item in worn)
    return magic.hindrances(natural_armor + worn_armor, has_shield)


def chances(ctx: Context, wizard: Character, spell: Spell, modifiers: Modifiers = ()) -> SpellOdds:
    magic.check_dice(1, wizard.power, wizard.name)
    modifiers = (*hindrances(ctx, wizard, spell), *modifiers)
    table = [odds.cast(dice, spell.casting_value, modifiers) for dice in range(1, wizard.power + 1)]
    return SpellOdds(wizard.name, spell.name, spell.casting_value, modifiers, table)


def _targets(ctx: Context, scene: Scene | None, named: Character, spell: Spell) -> list[Character]:
    """Those whom a spell at `named` reaches.

    Damage is for one target. A spell's other effects reach each of a group.
    """
    group = [named]
    if spell.damage is None and spell.does != SpellEffects():
        group = roster.those_who_fit(roster.group_of(ctx, named, scene=scene), lambda each: each.in_play)
    for target in group:
        if scene:
            rounds.participant(ctx, scene, target)
        elif rounds.of(ctx, target):
            raise Refusal(f"{target.name} is in a scene. The GM can bring you into it with /scene add.")
        roster.check_in_play(target)
        too_late = spell.does != SpellEffects() and target.state in enchantments.BEYOND_HELP
        if too_late or (target.state != "up" and spell.damage is not None):
            raise Refusal(f"{target.name} is already {target.state} and cannot be targeted.")
    return group


def cast_as(
    act: Action,
    wizard: Character,
    name: Ref,
    dice: int,
    target: Ref | None,
    post: HeroInBattle | None,
    modifier: int = 0,
    secrecy: Secret | None = None,
    as_an_order: bool = False,
) -> Casting:
    """Casts the wizard's spell. With a `post` it is their action in that battle, and its target may be a wing.

    One that is cast `as_an_order` is part of no scene, and changes no sheet unless it has a target.
    """
    magic.check_dice(dice, wizard.power, wizard.name)
    spell = known(act, wizard, name)
    scene = None if post or as_an_order else rounds.of(act, wizard)
    wing = battlefield.wing_named(target) if post else None
    aimed_at = _find_target(act, target, post) if target and not wing else None
    targets = _targets(act, scene, aimed_at, spell) if aimed_at else []
    strikes_a_wing = spell.damage is not None and not aimed_at
    where = wings.aim_spell(act, post, wing) if post and strikes_a_wing else wing
    if secrecy:
        _check_can_be_secret(wizard, spell, targets, scene, post)
    if scene:
        _spend_scene_action(act, scene, wizard)
    act.about(secrecy or (SceneEvent(scene) if scene else Deed([wizard, *targets])))
    feat = battlefield.spend(act, post, "spell", where or "center") if post else None
    modifiers = (*hindrances(act, wizard, spell), *sheet_rolls.typed(act, modifier))
    roll = magic.roll_cast(dice, spell.casting_value, modifiers, act.dice)
    casting = begin(act, wizard, spell, roll, scene)
    # A damaging spell with no target is aimed at the scenery, and never at its caster.
    if spell.does != SpellEffects() and (targets or not (as_an_order or spell.damage is not None)):
        casting.does = spell.does
        casting.enchantments = tuple(Enchantment(each.id) for each in targets or [wizard])
    if aimed_at:
        casting.target_id = aimed_at.id
        if spell.damage is not None:
            bonuses = (Modifier(spell.name, spell.damage + spell.per_die * dice),)
            casting.blow_id = wounds.new_blow(act, wizard, aimed_at, bonuses).id
    announce(act, casting, keep_for_reroll(act, wizard, casting, feat))
    if casting.cast.works:
        take_effect(act, casting)
        if strikes_a_wing and not as_an_order:
            unaimed = "No target was named, so the GM deals any damage with /gm damage."
            act.hint("It strikes when the round is fought." if post else unaimed)
    curses.strike(act, casting)
    if post and wing and act.caller.typed_a_command:
        # Anyone can read the options of a command that is answered in public, and the wing is sealed.
        act.reply_by_post()
    return casting


def _check_can_be_secret(
    wizard: Character, spell: Spell, targets: Sequence[Character], scene: Scene | None, post: HeroInBattle | None
) -> None:
    if scene or post:
        raise Refusal(f"{wizard.name} is in a {'scene' if scene else 'battle'}, where others may dispel. Cast openly.")
    changes_a_sheet = spell.damage is not None or spell.does != SpellEffects()
    for target in targets:
        if changes_a_sheet and target.has_a_player and target.member_id != wizard.member_id:
            raise Refusal(
                f"{target.name}'s player would see that on their sheet. Cast it openly, or leave the target to the GM."
            )


def result_in_words(ctx: Context, casting: Casting) -> str:
    """The casting on one line, for an order and its report."""
    roll = casting.cast
    verdict = "works" if roll.works else "fails"
    curse = f", with the Curse of the Magi ({roll.curse})" if roll.curse else ""
    return f"{ctx.get(Spell, casting.spell_id).name}: {verdict} on {names.count(len(roll.faces), 'die', 'dice')}{curse}"


def cast_for_an_order(act: Action, wizard: Character, name: str, dice: int, target: int | None, modifier: int) -> str:
    """The GM casts in the player's place, in secret. Gives the result in words."""
    secrecy = Secret(wizard.member_id, f"The GM has rolled for {wizard.name}")
    return result_in_words(act, cast_as(act, wizard, name, dice, target, None, modifier, secrecy, as_an_order=True))


def _find_target(act: Action, typed: Ref, post: HeroInBattle | None) -> Character:
    """The character that a spell is aimed at, who must be within reach or in the wizard's battle."""
    if post and isinstance(typed, str):
        # In a battle, the refusal of an unknown name also suggests the wings.
        names.pick("wing or character", typed, dict.fromkeys([*WINGS, *roster.suggest_known(act)]))
    target = roster.find(act, typed)
    in_the_battle = [each.hero for each in battlefield.posts(act, post.battle)] if post else []
    if target not in in_the_battle:
        roster.check_within_reach(act, target)
    return target


def _spend_scene_action(act: Action, scene: Scene, wizard: Character) -> None:
    spells = sum(move.kind == "spell" for move in rounds.participant(act, scene, wizard).moves)
    if spells >= magic.SPELLS_A_ROUND and not act.is_gm:
        raise Refusal(f"{wizard.name} has already cast this round, and a wizard casts one spell a round.")
    rounds.spend(act, scene, wizard, "spell")


def keep_for_reroll(act: Action, wizard: Character, casting: Casting, feat: HeroAction | None) -> RerollOffer | None:
    """Stores the roll for fate to reroll, and links the battle's feat to it, if there is one."""
    reroll = sheet_rolls.keep(act, wizard, "dispel" if casting.cast.dispelling else "cast", casting.cast, casting.id)
    if feat:
        kept = act.first(Roll, character_id=wizard.id, entry=act.number)
        feat.casting_id = casting.id
        feat.roll_id = kept.id if kept else None
    return reroll


def begin(act: Action, wizard: Character, spell: Spell, roll: CastRoll, scene: Scene | None) -> Casting:
    """Adds the row for a casting or a dispel."""
    act.relies_on(wizard, "power", at_least=len(roll.faces))
    casting = Casting(caster_id=wizard.id, spell_id=spell.id, since=act.now, cast=roll)
    if scene:
        casting.scene_id, casting.round = scene.id, scene.round
    return act.add(casting)


def ready_wizards(ctx: Context, scene: Scene) -> list[Character]:
    """The players' wizards who could still dispel this round."""
    ready = (each.character for each in rounds.participants(ctx, scene) if each.actions)
    return [each for each in ready if each.has_a_player and each.power]


def _dispellers(ctx: Context, wizard: Character, casting: Casting, scene: Scene | None) -> list[Character]:
    """The PCs who could dispel the casting. NPCs are left out, since a button or a ping would give away their Power."""
    rivals: Sequence[Character] = []
    if scene and not wizard.friendly:
        rivals = ready_wizards(ctx, scene)
    post = battlefield.post_of(ctx, wizard)
    if post and ctx.first(HeroAction, casting_id=casting.id):
        rivals = battlefield.rivals(ctx, post)
    return [each for each in rivals if each.is_pc]


def announce(act: Action, casting: Casting, reroll: RerollOffer | None) -> None:
    """Records the casting, and pings the players who could dispel it."""
    wizard = act.get(Character, casting.caster_id)
    spell = act.get(Spell, casting.spell_id)
    target = act.peek(Character, casting.target_id)
    scene = rounds.of(act, wizard)
    roll = casting.cast
    takes_effect = roll.works and not roll.dispelling and casting.dispelled == "no"
    dispellers = _dispellers(act, wizard, casting, scene) if takes_effect else []
    for dispeller in dispellers:
        act.ping(dispeller.member_id)
    act.record(
        SpellCast(
            casting_id=casting.id,
            who=wizard.name,
            spell=spell.name,
            target=target.name if target else "",
            effect=spell.effect if takes_effect else "",
            dispelling=roll.dispelling,
            works=roll.works,
            curse=roll.curse,
            cast=roll,
            hidden=wizard.hidden,
            dispellable=bool(dispellers),
            reroll=reroll,
            hidden_value=hides_value(act, casting),
        )
    )


def take_effect(act: Action, casting: Casting) -> None:
    casting.lasts = act.get(Spell, casting.spell_id).lasting or spell_effects.must_last(casting.does)
    if casting.blow_id:
        blow = act.get(Blow, casting.blow_id)
        if not blow.landed:
            wounds.land(act, blow)
    enchantments.apply_effects(act, casting)


def lose_effect(act: Action, casting: Casting, healing_too: bool = True) -> None:
    casting.lasts = False
    enchantments.remove_effects(act, casting, healing_too=healing_too)
    if casting.blow_id:
        wounds.take_back(act, act.get(Blow, casting.blow_id))


def amend(act: Action, stored: Roll) -> None:
    """Applies a rerolled casting, which may give the spell its effect or take it away."""
    assert isinstance(stored.result, CastRoll)
    casting = act.get(Casting, stored.subject)
    first = casting.cast
    casting.cast = stored.result
    announce(act, casting, None)
    if casting.dispelled != "no":
        act.tell("The spell stays dispelled.")
    elif casting.cast.works and not first.works:
        take_effect(act, casting)
    elif first.works and not casting.cast.works:
        lose_effect(act, casting)
    curses.amend(act, casting, first)
    sheet_rolls.answer(act, sheet_rolls.made_for(act, stored), result_in_words(act, casting))


def overtaken(ctx: Context, casting: Casting) -> bool:
    return bool(casting.blow_id) and wounds.overtaken(ctx, ctx.get(Blow, casting.blow_id))


def suggest_targets(ctx: Context) -> list[str]:
    offered: list[str] = []
    for battle in battlefield.open_battles(ctx):
        for post in battlefield.ready(ctx, battle):
            if post.hero.power and ctx.runs(post.hero):
                offered += wings.to_cast_at(ctx, post)
    return [*dict.fromkeys(offered), *roster.suggest_known(ctx)]


def suggest_dice(ctx: Context, spell: str | None = None, character: str | None = None) -> dict[str, int]:
    """Each number of dice, with its chances if the spell has been chosen."""
    wizard = roster.mine(ctx, character)
    if not spell:
        return {names.count(dice, "die", "dice"): dice for dice in range(1, wizard.power + 1)}
    shown = chances(ctx, wizard, known(ctx, wizard, spell))
    return {describe_odds(each): each.dice for each in shown.odds}


def describe_odds(each: CastOdds, known: bool = True) -> str:
    works = f"{names.percent(each.works)} to work, " if known else ""
    return f"{names.count(each.dice, 'die', 'dice')}: {works}{names.percent(each.curse)} Curse"
