"""What a character can roll, strike with and cast, with the odds and the last choice first."""

from collections.abc import Sequence
from typing import Annotated

from bot.services.games.realm import checks, combat, magic, spells
from bot.services.games.realm import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick, Tick
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request, first_in_the_open
from bot.services.spine.subjects import Secret
from bot.services.spine.view_models import Choice, ViewModel, last_used_first, mark_private
from bot.services.table import battlefield, recent_choices, roster, rounds
from bot.services.table.common_boxes import GivenModifier
from bot.services.table.sheet_rolls import SheetRollRequest
from bot.store.models.blows import Blow
from bot.store.models.characters import Character
from bot.store.models.items import Item
from bot.store.models.rolls import Modifiers
from bot.store.models.scenes import Scene
from bot.store.models.spells import Casting, Spell, SpellEffects
from rules import names
from rules.dice import total
from rules.errors import Refusal
from rules.realm import odds
from rules.written_actions import Manner, WrittenAction


def _chance(ctx: Context, character: Character, stat: str, modifiers: Modifiers = ()) -> str:
    return names.percent(odds.passes(checks.challenge(ctx, character, SheetRollRequest(stat, modifiers))))


def rolls(ctx: Context, character: Character) -> list[Choice]:
    private = sheets.private_skills(ctx, character)
    choices = [
        Choice(stat, label=f"{stat} · {_chance(ctx, character, stat)}", private=stat in private)
        for stat in checks.suggest(ctx, character)
    ]
    for checked, audience in recent_choices.recent(ctx, checks.CheckRolled):
        if checked.who == character.name and checked.check and not checked.doing:
            return recent_choices.last_roll_first(ctx, choices, checked.check.challenge.stat, audience)
    return last_used_first("", choices)


def _weapon(ctx: Context, attacker: Character, name: str) -> Choice:
    item, stat = combat.weapon_and_stat(ctx, attacker, name)
    damage, to_hit = combat.weapon_modifiers(attacker, item, lambda rune: rune.word)
    about = f"{_chance(ctx, attacker, stat, to_hit)} to hit · d10{names.signed(total(damage))} damage"
    return Choice(name, about, private=bool(item and item.is_private and attacker.has_a_player))


def attacks(ctx: Context, attacker: Character) -> tuple[list[Choice], int | None]:
    """The weapons that the character can attack with, and the id of their last target."""
    weapons = [_weapon(ctx, attacker, name) for name in dict.fromkeys(combat.suggest(ctx, attacker))]
    latest = ctx.query(Blow, Blow.attacker_id == attacker.id, Blow.stat != "", newest=1)
    if not latest:
        return last_used_first("", weapons), None
    last = latest[0]
    item = ctx.peek(Item, last.weapon_id)
    return recent_choices.attacks_by_last_use(
        ctx, attacker, weapons, item.name if item else "", last.id
    ), last.target_id


def weapon_for(ctx: Context, attacker: Character, manner: Manner) -> str:
    """The first weapon on the menu that suits. A private one is not given away unless it is the usual one."""
    if manner == "any":
        return ""
    if manner == "unarmed":
        return "Unarmed"
    weapons, _ = attacks(ctx, attacker)
    for each in (each for each in weapons if each is weapons[0] or not each.private):
        item, _ = combat.weapon_and_stat(ctx, attacker, str(each.value))
        if item and item.ranged == (manner == "ranged"):
            return item.name
    if manner == "ranged":
        raise Refusal(f"Say what {attacker.name} shoots with, as in “shoot Ogre with Bow”. /sheet lists their weapons.")
    return "Unarmed"


def can_cast(ctx: Context, wizard: Character) -> bool:
    return bool(wizard.power and sheets.known_spells(ctx, wizard))


class CastableSpells(ViewModel):
    """The spells that a wizard picks from before the form for casting opens."""

    character_id: int
    who: str
    spells: Sequence[tuple[int, str, str]]


def _last_casting(ctx: Context, wizard: Character) -> Casting | None:
    latest = ctx.query(Casting, Casting.caster_id == wizard.id, Casting.counters.is_(None), newest=1)
    return latest[0] if latest else None


class CastSpell(Request, route="cast"):
    """Casts a spell that the wizard knows."""

    character: Ref | None = None
    spell: Ref = 0
    dice: Annotated[int, Pick("Dice", required=True)] = 0
    target: Annotated[Ref | None, Pick("Target")] = None
    modifier: GivenModifier = 0
    secret: Annotated[bool, Tick("Show only me and the GMs")] = False

    def open(self, ctx: Context) -> ViewModel:
        """With no spell named, a wizard who knows several picks one first, since the odds are each spell's own.

        A private spell comes last and is never picked for them, since casting it names it to whoever can watch.
        """
        ctx.need_game("realm", "spells")
        wizard = roster.able(ctx, self.character)
        known, private = sheets.known_spells(ctx, wizard), sheets.private_spells(ctx, wizard)
        if isinstance(self.spell, str) and not spells.knows(ctx, wizard, self.spell):
            self.spell = 0
        if len(known) == 1 and not private:
            self.spell = self.spell or known[0].id
        if self.spell or not known:
            return self.form(ctx)
        last = _last_casting(ctx, wizard)
        known = sorted(known, key=lambda each: (each in private, not last or each.id != last.spell_id))
        listed = [(each.id, mark_private(each.name, each in private), spells.describe(each)) for each in known]
        return CastableSpells(wizard.id, wizard.name, listed)

    def form(self, ctx: Context) -> Form:
        wizard = roster.able(ctx, self.character)
        spell = magic.known(ctx, wizard, self.spell)
        self.character, self.spell = wizard.id, spell.id
        last = _last_casting(ctx, wizard)
        if last and last.spell_id != spell.id:
            last = None
        scene = rounds.of(ctx, wizard)
        name = mark_private(spell.name, spell in sheets.private_spells(ctx, wizard))
        when = f", round {scene.round}" if scene else ""
        form = Form(self, f"{wizard.name}: {name}{when}", depends_on=(scene and scene.id, when, spells.describe(spell)))
        usual = min(len(last.cast.faces), wizard.power) if last else wizard.power
        form.offer("dice", _dice_choices(ctx, wizard, spell), usual)
        targets = _target_choices(ctx, wizard, spell, scene, last)
        needs_a_target = scene is not None if spell.damage is not None else spell.does != SpellEffects()
        form.offer("target", targets, first_in_the_open(targets) if needs_a_target else None, required=needs_a_target)
        if scene:
            form.hide("secret")
        return form

    def carry_out(self, act: Action) -> None:
        act.need_game("realm", "spells. Roll the ability with /roll or /attack")
        knowing = roster.acting(act, self.character, lambda each: spells.knows(act, each, str(self.spell)))
        wizard = roster.able(act, knowing.id)
        post = None if rounds.of(act, wizard) else battlefield.post_of(act, wizard)
        # Only a spell that is cast in the battle's channel, or at a wing, is part of the battle.
        if post and post.battle.channel_id != act.caller.channel_id and not battlefield.wing_named(self.target):
            post = None
        secrecy = Secret(wizard.member_id, f"A secret spell by {wizard.name}") if self.secret else None
        magic.cast_as(act, wizard, self.spell, self.dice, self.target, post, self.modifier, secrecy)


def written_casting(wizard: Character, written: WrittenAction) -> CastSpell:
    request = CastSpell(character=wizard.id, spell=written.subject, dice=written.dice, modifier=written.modifier)
    request.target = written.target or None
    return request


def _dice_choices(ctx: Context, wizard: Character, spell: Spell) -> Sequence[Choice]:
    """Each number of dice with its odds, from one upward as /odds lists them."""
    choices = []
    for each in magic.chances(ctx, wizard, spell).odds:
        label, _, about = magic.describe_odds(each).partition(": ")
        choices.append(Choice(each.dice, about, label))
    return choices


def _target_choices(
    ctx: Context, wizard: Character, spell: Spell, scene: Scene | None, last: Casting | None
) -> Sequence[Choice]:
    """Enemies first for a spell that harms, and allies for any other. Within each, the last target leads."""
    harms = spell.damage is not None
    near = [each.character for each in rounds.participants(ctx, scene)] if scene else roster.company(ctx)
    if harms:
        near = [each for each in near if each.state == "up" and each is not wizard]
    else:
        near = list(dict.fromkeys([wizard, *near]))
    last_target_id = last.target_id if last and last.target_id else wizard.id

    def order(target: Character) -> tuple[bool, bool]:
        is_an_ally = target.friendly == wizard.friendly
        is_unlikely = is_an_ally if harms else not is_an_ally
        return is_unlikely, target.id != last_target_id

    return rounds.as_targets(ctx, wizard, sorted(near, key=order), sheets.health)
