"""Dispelling, which reverses a spell's effects but not its caster's Curse."""

from collections.abc import Iterable, Iterator

from bot.services.games.realm import curses, enchantments, magic
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Request
from bot.services.spine.subjects import BetweenPlayers, Deed, FollowUp, SceneEvent
from bot.services.spine.view_models import InboxLine, Remark, ViewModel
from bot.services.table import battlefield, roster, rounds
from bot.store.models.characters import Character
from bot.store.models.rolls import Roll
from bot.store.models.scenes import Scene
from bot.store.models.spells import Casting, Spell
from rules import names
from rules.errors import Refusal
from rules.realm import odds
from rules.realm.magic import CastRoll, check_dice, roll_dispel
from rules.written_actions import WrittenAction


class DispelPrompt(ViewModel, kind="dispel ruling"):
    """The prompt that asks the GM whether a dispelled spell's damage is taken back."""

    casting_id: int
    spell: str
    target: str


def _enemy_battle_spells(ctx: Context, wizard: Character) -> list[Casting]:
    """The enemy's spells in this round of the wizard's battle."""
    post = battlefield.post_of(ctx, wizard)
    if post is None:
        return []
    theirs = [feat for feat in battlefield.feats(ctx, post.battle) if feat.side != post.side]
    castings = [ctx.peek(Casting, feat.casting_id) for feat in theirs]
    return [casting for casting in castings if casting]


def _in_reach(ctx: Context, wizard: Character) -> list[Casting]:
    """This round's spells in the wizard's scene, and lasting ones from before. The newest comes first."""
    scene = rounds.of(ctx, wizard)
    fresh = ctx.all(Casting, scene_id=scene.id, round=scene.round) if scene else []
    found = {*ctx.all(Casting, lasts=True), *fresh, *_enemy_battle_spells(ctx, wizard)}
    live = [each for each in found if each.cast.works and not each.counters and each.dispelled == "no"]
    seen = [each for each in live if ctx.sees(each.audience)]
    return sorted(seen, key=lambda each: -each.id)


def _label(ctx: Context, casting: Casting) -> str:
    spell = ctx.peek(Spell, casting.spell_id)
    assert spell
    return f"{spell.name[:45]} by {roster.name_of(ctx, casting.caster_id)[:45]}"


def _by_name(ctx: Context, oldest_first: Iterable[Casting]) -> dict[str, Casting]:
    """Each casting under its label, and under its spell's name alone. Of two that share one, the newer has it."""
    labeled = [(_label(ctx, each), each) for each in oldest_first]
    by_spell = {label.rpartition(" by ")[0]: each for label, each in labeled}
    return by_spell | dict(labeled)


def _choose(ctx: Context, wizard: Character, ref: Ref | None) -> Casting:
    """The casting to dispel: the one with that name or id, or else the newest of an enemy's."""
    castings = _in_reach(ctx, wizard)
    hostile = _enemy_battle_spells(ctx, wizard)
    if isinstance(ref, str):
        options = _by_name(ctx, reversed(castings))
        return ctx.use(names.pick("spell to dispel", ref, options, "Only this round's spells and lasting ones can be."))
    for casting in castings:
        caster = ctx.peek(Character, casting.caster_id)
        is_an_enemys = casting in hostile or (caster and caster.friendly != wizard.friendly)
        if casting.id == ref or (ref is None and is_an_enemys):
            return ctx.use(casting)
    raise Refusal(
        "There is no enemy spell to dispel. A spell can be dispelled until its round ends, or while it lasts."
    )


def _dispeller(ctx: Context, ref: Ref | None) -> Character:
    wizard = roster.acting(ctx, ref, lambda each: each.power and each.state == "up" and _in_reach(ctx, each))
    return roster.able(ctx, wizard.id)


def chances(ctx: Context, casting_id: int | None, character: Ref | None = None) -> magic.SpellOdds:
    wizard = _dispeller(ctx, character)
    check_dice(1, wizard.power, wizard.name)
    casting = _choose(ctx, wizard, casting_id)
    unseen = ctx.get(Character, casting.caster_id).hidden and not ctx.is_gm
    value = 0 if unseen else casting.cast.casting_value
    table = [odds.cast(dice, value, dispelling=True) for dice in range(1, wizard.power + 1)]
    return magic.SpellOdds(wizard.name, ctx.get(Spell, casting.spell_id).name, value, (), table, casting.id, wizard.id)


def dispel(act: Action, dice: int, character: Ref | None = None, spell: Ref | None = None) -> None:
    act.need_game("realm", "spells")
    wizard = _dispeller(act, character)
    check_dice(dice, wizard.power, wizard.name)
    countered = _choose(act, wizard, spell)
    scene = rounds.of(act, wizard)
    act.about(SceneEvent(scene, naming=[countered]) if scene else Deed([wizard], naming=[countered]))
    post = battlefield.post_of(act, wizard) if countered in _enemy_battle_spells(act, wizard) else None
    feat = battlefield.spend(act, post, "dispel") if post else None
    if scene and not post:
        rounds.spend(act, scene, wizard, "spell", in_turn=False)
    roll = roll_dispel(dice, countered.cast.casting_value, act.dice)
    casting = magic.begin(act, wizard, act.get(Spell, countered.spell_id), roll, scene)
    casting.counters = countered.id
    magic.announce(act, casting, magic.keep_for_reroll(act, wizard, casting, feat))
    if roll.works:
        _reverse(act, countered)
        _tell_caster(act, countered, casting)
    curses.strike(act, casting)


class Dispel(Request):
    """Dispels a spell: the one named, or else the newest of an enemy's. In place of a form it has a card of odds."""

    character: Ref | None = None
    spell: Ref | None = None
    dice: int | None = None

    def open(self, ctx: Context) -> ViewModel:
        return chances(ctx, None, self.character)

    def carry_out(self, act: Action) -> None:
        if self.dice is None:
            raise Refusal("Say how many dice, as in [[dispel with 2 dice]].")
        dispel(act, self.dice, self.character, self.spell)


def written_dispel(wizard: Character, written: WrittenAction) -> Dispel:
    return Dispel(character=wizard.id, spell=written.subject or None, dice=written.dice or None)


def _reverse(act: Action, casting: Casting) -> None:
    """Takes back a dispelled spell's effects. If its target has fallen since, the GM rules on the damage."""
    if magic.overtaken(act, casting):
        casting.dispelled = "contested"
        casting.lasts = False
        enchantments.remove_effects(act, casting, healing_too=False)
        act.hint("Its target has fallen or rolled Fortitude since, so the GM decides whether the damage is taken back.")
        act.ask_gms(_ruling(act, casting))
    else:
        casting.dispelled = "yes"
        scene = act.peek(Scene, casting.scene_id)
        in_the_same_round = bool(scene and scene.open and scene.round == casting.round)
        magic.lose_effect(act, casting, healing_too=in_the_same_round)


def _tell_caster(act: Action, spell: Casting, dispel: Casting) -> None:
    """Tells whoever runs the caster that the spell is gone, though not who ended it if that was in private."""
    caster = act.get(Character, spell.caster_id)
    if caster.member_id is None:
        # A contested dispel has already gone to the GM, for a ruling.
        if not act.is_gm and spell.dispelled != "contested":
            wizard = act.get(Character, dispel.caster_id)
            act.ask_gms(Remark(f"{wizard.name} has dispelled {_label(act, spell)}."))
        return
    hearers = act.hearers()
    if hearers is None or caster.member_id in hearers:
        act.ping(caster.member_id)
    else:
        news = Remark(f"{_label(act, spell)} has been dispelled.")
        act.mail.send([news], BetweenPlayers([caster], "A spell has been dispelled"))


def _ruling(ctx: Context, casting: Casting) -> DispelPrompt:
    return DispelPrompt(casting.id, ctx.get(Spell, casting.spell_id).name, ctx.get(Character, casting.target_id).name)


def ruling(ctx: Context, casting_id: int) -> DispelPrompt:
    ctx.need_gm("rule on a dispel")
    casting = ctx.get(Casting, casting_id)
    if casting.dispelled != "contested":
        raise Refusal("That has already been decided.")
    return _ruling(ctx, casting)


def rule(act: Action, casting_id: int, take_back: int) -> None:
    asked = ruling(act, casting_id)
    casting = act.get(Casting, casting_id)
    casting.dispelled = "yes"
    act.about(FollowUp(casting, [act.get(Character, casting.caster_id)]))
    if take_back:
        magic.lose_effect(act, casting)
    else:
        act.relate(f"{asked.spell} is dispelled, but its damage to {asked.target} stands.")


def end(act: Action, spell: str) -> None:
    """Ends a lasting spell at the GM's word. Its healing stays."""
    act.need_gm("end a lasting spell")
    lasting = _by_name(act, act.all(Casting, lasts=True))
    casting = act.use(names.pick("lasting spell", spell, lasting))
    casting.lasts = False
    act.about(FollowUp(casting, [act.get(Character, casting.caster_id)]))
    act.relate(f"{act.get(Spell, casting.spell_id).name} comes to an end.")
    enchantments.remove_effects(act, casting, healing_too=False)


def amend(act: Action, stored: Roll) -> None:
    """Applies a rerolled dispel, which may reverse the spell or bring it back."""
    assert isinstance(stored.result, CastRoll)
    casting = act.get(Casting, stored.subject)
    countered = act.get(Casting, casting.counters)
    first = casting.cast
    casting.cast = stored.result
    magic.announce(act, casting, None)
    if casting.cast.works and countered.dispelled == "no":
        _reverse(act, countered)
        _tell_caster(act, countered, casting)
    elif first.works and not casting.cast.works:
        countered.dispelled = "no"
        magic.take_effect(act, countered)
    curses.amend(act, casting, first)


def waiting(ctx: Context) -> Iterator[InboxLine]:
    if not ctx.is_gm:
        return
    for casting in ctx.all(Casting, dispelled="contested"):
        asked = _ruling(ctx, casting)
        text = f"Decide what dispelling {asked.spell} does for {asked.target}"
        yield InboxLine("dispel", text, casting.since, (casting.id,))


def _chance(ctx: Context, wizard: Character, casting: Casting) -> InboxLine:
    text = f"{wizard.name} can dispel {_label(ctx, casting)}"
    return InboxLine("enemy spell", text, casting.since, (casting.id, wizard.id), wizard.member_id)


def dispellable_spells(ctx: Context) -> Iterator[InboxLine]:
    """Inbox lines for the enemy spells that one of the caller's wizards can dispel with this round's action."""
    yield from _chances_in_battles(ctx)
    yield from _chances_in_scenes(ctx)


def _chances_in_battles(ctx: Context) -> Iterator[InboxLine]:
    for battle in battlefield.open_battles(ctx):
        for post in battlefield.ready(ctx, battle):
            wizard = post.hero
            if not wizard.power or wizard.member_id != ctx.member_id:
                continue
            for casting in _in_reach(ctx, wizard):
                if casting in _enemy_battle_spells(ctx, wizard):
                    yield _chance(ctx, wizard, casting)


def _chances_in_scenes(ctx: Context) -> Iterator[InboxLine]:
    for scene in ctx.all(Scene, open=True):
        for wizard in magic.ready_wizards(ctx, scene):
            if wizard.member_id != ctx.member_id:
                continue
            for casting in _in_reach(ctx, wizard):
                if casting.scene_id == scene.id and not ctx.get(Character, casting.caster_id).friendly:
                    yield _chance(ctx, wizard, casting)


def suggest(ctx: Context, character: str | None = None) -> list[str]:
    return [_label(ctx, each) for each in _in_reach(ctx, _dispeller(ctx, character))]


def suggest_lasting(ctx: Context) -> list[str]:
    return [_label(ctx, each) for each in ctx.all(Casting, lasts=True)] if ctx.is_gm else []


def suggest_dice(ctx: Context, character: str | None = None) -> dict[str, int]:
    shown = chances(ctx, None, character)
    return {magic.describe_odds(each, known=bool(shown.casting_value)): each.dice for each in shown.odds}
