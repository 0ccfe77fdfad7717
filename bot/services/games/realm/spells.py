"""The GM's spell list, and how wizards come to know its spells."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.services.games.realm import sheet as sheets
from bot.services.games.realm import spell_effects
from bot.services.spine.action import Action
from bot.services.spine.boxes import MAX_CHOICES, YES_OR_NO, Number, Pick, Text, Tick
from bot.services.spine.context import Context, Ref, Refs, check_limit, named
from bot.services.spine.requests import Form, NextSteps, Request
from bot.services.spine.subjects import PREPARATION, SheetChange
from bot.services.spine.view_models import Choice, InboxLine, ViewModel
from bot.services.table import roster
from bot.services.table.common_boxes import name_box
from bot.store.models.characters import Character
from bot.store.models.spells import Spell, SpellOffer, WizardSpell
from rules import names
from rules.errors import Refusal, within
from rules.realm.magic import read_damage

MAX_SPELLS = 300
MAX_EFFECT = 1000
CASTING_VALUES = (1, 100)


class SpellList(ViewModel):
    """Every spell for the GM, or the known ones for a player."""

    spells: Sequence[Spell]
    for_gm: bool


class SpellsOffered(ViewModel, kind="spells offered"):
    """The event of the GM offering a wizard some spells to pick from."""

    character_id: int
    who: str
    picks: int


class SpellChoice(ViewModel):
    """The offered spells that a wizard can still pick from."""

    character_id: int
    who: str
    picks: int
    spells: Sequence[Spell]


def describe(spell: Spell) -> str:
    parts = [f"casting value {spell.casting_value}"]
    if spell.damage is not None:
        damage = "damage d10"
        if spell.damage:
            damage += f" + {spell.damage}"
        if spell.per_die:
            damage += f" + {spell.per_die} per die"
        parts.append(damage)
    parts += spell_effects.describe(spell.does)
    if spell.lasting:
        parts.append("lasting")
    if spell.ease_in_armor:
        parts.append("ignores armor penalties")
    return ", ".join(parts)


def _listed(ctx: Context, name: Ref) -> Spell:
    if isinstance(name, int):
        return ctx.get(Spell, name)
    return ctx.pick(Spell, name, ctx.all(Spell), "/spell add writes one.")


def _learn(act: Action, wizard: Character, spell: Spell) -> None:
    lore = act.first(WizardSpell, character_id=wizard.id, spell_id=spell.id)
    if lore:
        lore.known = True
        act.remake(lore)
    else:
        act.add(WizardSpell(character_id=wizard.id, spell_id=spell.id))
    _close_empty_offer(act, wizard)


def _close_empty_offer(act: Action, wizard: Character) -> None:
    """Removes the wizard's offer once it has no picks or no spells left."""
    offer = act.first(SpellOffer, character_id=wizard.id)
    rest = act.all(WizardSpell, character_id=wizard.id, known=False)
    if offer and not (offer.picks and rest):
        act.remove(offer, *rest)


def teach(act: Action, wizard: Character, name: str) -> tuple[str, bool]:
    """Teaches the spell, and tells nobody. Gives its proper name, and whether they knew it already."""
    spell = _listed(act, name)
    knew = act.first(WizardSpell, character_id=wizard.id, spell_id=spell.id, known=True) is not None
    if not knew:
        _learn(act, wizard, spell)
    return spell.name, knew


def knows(ctx: Context, wizard: Character, name: str) -> bool:
    return named(sheets.known_spells(ctx, wizard), name) is not None


def unlearn(act: Action, wizard: Character, name: str) -> str:
    """Takes the spell away, for an effect, and gives its proper name."""
    spell = act.pick(Spell, name, sheets.known_spells(act, wizard))
    act.remove(*act.all(WizardSpell, character_id=wizard.id, spell_id=spell.id))
    return spell.name


def grant(act: Action, character: Ref, name: Ref, forget: bool = False) -> None:
    """Teaches the spell to a character or a group, or with `forget` takes it away, and says so.

    `TeachSpell` has checked the caller's rights and the game.
    """
    wizard = roster.find(act, character)
    spell = _listed(act, name)
    group = roster.group_of(act, wizard, lasting=True)
    lores = {each: act.first(WizardSpell, character_id=each.id, spell_id=spell.id, known=True) for each in group}
    changing = {each: lore for each, lore in lores.items() if bool(lore) == forget}
    if not changing:
        raise Refusal(f"{wizard.name} {'does not know' if forget else 'already knows'} {spell.name}.")
    for each, lore in changing.items():
        act.about(SheetChange([each], naming=[lore]))
        if lore:
            act.remove(lore)
        else:
            _learn(act, each, spell)
        act.tell(f"{each.name} {'forgets' if forget else 'learns'} {spell.name}.")


def choices(ctx: Context, character: Ref) -> SpellChoice:
    wizard = roster.mine(ctx, character)
    standing = ctx.first(SpellOffer, character_id=wizard.id)
    if standing is None:
        raise Refusal(f"{wizard.name} has no spells to pick. The GM offers some with /spell offer.")
    offered = [ctx.peek(Spell, lore.spell_id) for lore in ctx.all(WizardSpell, character_id=wizard.id, known=False)]
    return SpellChoice(wizard.id, wizard.name, standing.picks, [spell for spell in offered if spell])


def pick(act: Action, character_id: int, spell_id: int) -> None:
    wizard = roster.mine(act, character_id)
    spell = next((each for each in choices(act, wizard.id).spells if each.id == spell_id), None)
    standing = act.first(SpellOffer, character_id=wizard.id)
    if spell is None or standing is None:
        raise Refusal("That spell is not on offer any more. Pick, in /inbox, shows what is.")
    standing.picks -= 1
    act.about(SheetChange([wizard], naming=[act.first(WizardSpell, character_id=wizard.id, spell_id=spell.id)]))
    _learn(act, wizard, spell)
    act.tell(f"{wizard.name} learns {spell.name}.")
    if act.first(SpellOffer, character_id=wizard.id):
        act.whisper(choices(act, wizard.id))


def listing(ctx: Context) -> SpellList:
    ctx.need_game("realm", "spells")
    spells = ctx.all(Spell) if ctx.is_gm else sheets.known_spells(ctx, roster.mine(ctx))
    return SpellList(spells, ctx.is_gm)


def waiting(ctx: Context) -> Iterator[InboxLine]:
    for each in ctx.all(SpellOffer):
        wizard = ctx.get(Character, each.character_id)
        if ctx.runs(wizard) and not wizard.retired:
            yield InboxLine(
                "spells",
                f"{wizard.name} may pick {names.count(each.picks, 'spell')}",
                each.since,
                (wizard.id,),
                wizard.member_id,
                gm_may_answer=True,
            )


def suggest_listed(ctx: Context) -> list[str]:
    return [spell.name for spell in ctx.all(Spell)] if ctx.is_gm else []


def _wizards_first(ctx: Context) -> list[Character]:
    """Whoever could learn a spell: wizards first, then PCs, and then the newest NPCs."""
    everyone = [each for each in roster.visible(ctx) if each.in_play and not each.template_id]
    return sorted(everyone, key=lambda each: (not each.power, not each.is_pc, 0 if each.is_pc else -each.id))


class WriteSpell(Request, route="write-spell", opener="ask-spell", gm="write spells"):
    """Adds a spell, or rewrites the one of that name. In a rewrite, whatever is left empty stays as it was."""

    name: Annotated[str, name_box("Name", "Firebolt")] = ""
    casting_value: Annotated[int, Number("Casting value", required=True, bounds=CASTING_VALUES)] = 0
    damage: Annotated[str, Text("Damage, added to its d10", example="1 + 1 per die", limit=50, check=read_damage)] = ""
    effect: Annotated[str, Text("What it does, in words", long=True, limit=MAX_EFFECT)] = ""
    does: Annotated[
        str, Text("What it changes on its target", example="wounds +4; armor +2", check=spell_effects.read, extra=True)
    ] = ""
    lasting: Annotated[bool | None, Pick("It stays in force", choices=YES_OR_NO, extra=True)] = None
    ease_in_armor: Annotated[bool | None, Pick("Armor does not hinder it", choices=YES_OR_NO, extra=True)] = None
    rewrite: Annotated[bool, Tick("Rewrite the spell of this name", extra=True)] = False

    def form(self, ctx: Context) -> Form:
        return Form(self, "Write a spell")

    def carry_out(self, act: Action) -> None:
        act.need_game("realm", "spells")
        known = act.all(Spell)
        spell = named(known, self.name)
        if spell and not self.rewrite:
            raise Refusal(f"There is already a spell called {spell.name}. To rewrite it, say so under More options.")
        said = f"changed: {describe(spell)} →" if spell else "added to the spell list:"
        if spell is None:
            check_limit(known, MAX_SPELLS, "spells")
            spell = act.add(Spell(name=names.name(self.name, "A spell's name"), casting_value=self.casting_value))
        spell.casting_value = within("A casting value", self.casting_value, *CASTING_VALUES)
        if self.effect:
            spell.effect = names.line(self.effect, MAX_EFFECT, "The effect")
        if self.damage:
            spell.damage, spell.per_die = read_damage(self.damage)
        if self.does:
            spell.does = spell_effects.read(self.does)
            spell_effects.check_names(act, spell.does)
        if spell.damage is not None and "Wounds" in spell_effects.numbers_moved(spell.does):
            raise Refusal("One spell cannot both do damage and heal, since both would fall on its target.")
        must_last = spell_effects.must_last(spell.does)
        if must_last and self.lasting is False:
            raise Refusal("A spell that moves a number is lasting, so that it can end. For less, give a condition.")
        spell.lasting = (spell.lasting or must_last) if self.lasting is None else self.lasting
        if self.ease_in_armor is not None:
            spell.ease_in_armor = self.ease_in_armor
        act.tell(f"{spell.name} is {said} {describe(spell)}.", PREPARATION)
        act.whisper(NextSteps("", {"Teach": TeachSpell(spell=spell.id), "Write a spell": WriteSpell()}))


class TeachSpell(Request, route="teach", opener="ask-pupils", gm="grant spells"):
    """Teaches a spell to some characters, or takes it from them."""

    spell: Ref = 0
    character: Annotated[Refs, Pick("Who learns it", most=MAX_CHOICES, required=True)] = ""
    forget: Annotated[bool, Tick("Take it away instead")] = False

    def form(self, ctx: Context) -> Form:
        spell = _listed(ctx, self.spell)
        knowing = {each.character_id for each in ctx.all(WizardSpell, spell_id=spell.id, known=True)}
        pupils = sorted(_wizards_first(ctx), key=lambda each: each.id in knowing)
        if not pupils:
            raise Refusal(f"There is nobody to teach {spell.name} to.")
        form = Form(self, f"Teach {spell.name}")
        choices = roster.as_choices(ctx, pupils, lambda it: "Knows it" if it.id in knowing else f"Power {it.power}")
        form.offer("character", choices)
        return form

    def carry_out(self, act: Action) -> None:
        act.need_game("realm", "spells")
        wizards = roster.several(act, self.character)
        for each in wizards:
            grant(act, each.id, self.spell, self.forget)
        powerless = names.listed(each.name for each in wizards if not each.power)
        if powerless and not self.forget:
            act.advise(f"{powerless} cannot cast without Power. Give some under Effects in /play, as “power 1”.")


class OfferSpells(Request, route="offer-spells", gm="offer spells"):
    """Offers a wizard spells to pick from. A new offer replaces an old one."""

    character: Annotated[Ref, Pick("To whom", required=True)] = ""
    choices: Annotated[str | list[int], Pick("The spells on offer", most=MAX_CHOICES, required=True)] = ""
    count: Annotated[int, Number("How many they may pick", example="1")] = 1

    def form(self, ctx: Context) -> Form:
        wizards, known = _wizards_first(ctx), ctx.all(Spell)
        if not (wizards and known):
            raise Refusal("An offer needs a spell, and a character to learn it.")
        form = Form(self, "Offer spells")
        form.offer("character", roster.as_choices(ctx, wizards, lambda each: f"Power {each.power}"))
        form.offer("choices", [Choice(each.id, describe(each), each.name) for each in known])
        return form

    def _spells(self, ctx: Context) -> list[Spell]:
        if isinstance(self.choices, list):
            return [_listed(ctx, each) for each in self.choices]
        is_one_name = named(ctx.all(Spell), self.choices)
        parts = [self.choices] if is_one_name else self.choices.split(",")
        return list(dict.fromkeys(_listed(ctx, part) for part in parts if part.strip()))

    def carry_out(self, act: Action) -> None:
        act.need_game("realm", "spells")
        wizard = roster.find(act, self.character)
        if len(roster.group_of(act, wizard, lasting=True)) > 1:
            raise Refusal(f"{wizard.name} is a group, and an offer is to one wizard. /spell grant teaches them all.")
        already_known = sheets.known_spells(act, wizard)
        offered = [each for each in self._spells(act) if each not in already_known]
        if not offered:
            raise Refusal(f"Name at least one spell that {wizard.name} does not know yet.")
        picks = within("The number to pick", self.count, 1, len(offered))
        act.remove(
            *act.all(SpellOffer, character_id=wizard.id), *act.all(WizardSpell, character_id=wizard.id, known=False)
        )
        act.about(SheetChange([wizard]))
        act.add(SpellOffer(character_id=wizard.id, picks=picks, since=act.now))
        for spell in offered:
            act.add(WizardSpell(character_id=wizard.id, spell_id=spell.id, known=False))
        act.ping(wizard.member_id)
        act.record(SpellsOffered(wizard.id, wizard.name, picks))
