"""The cards for the spell list, an offer of spells, and the choice of one to cast."""

from bot.services.games.realm import spells
from bot.services.games.realm.curses import WriteCurseTable
from bot.services.games.realm.menus import CastableSpells, CastSpell
from bot.services.games.realm.spells import OfferSpells, SpellChoice, SpellList, SpellsOffered, TeachSpell, WriteSpell
from bot.store.models.spells import Spell
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.links import Link
from bot.ui.spine.text import Line, Strong
from rules import names

LIST = router.view("spells", 0, spells.listing)
CHOICES = router.view("spell-offer", 1, spells.choices)
PICK = router.action("learn", 2, spells.pick, "update")
router.in_inbox("spells", "Pick", CHOICES)


def _lines(spell: Spell) -> list[Line]:
    lines = [Line((Strong(spell.name), f" · {spells.describe(spell)}"))]
    if spell.effect:
        lines.append(Line((spell.effect,), "small"))
    return lines


@draw.register
def _list(shown: SpellList, card: Card) -> None:
    card.title("Spells")
    card.source = LIST.link()
    if shown.for_gm:
        card.buttons(
            form_button("Write a spell", WriteSpell()),
            form_button("Offer spells", OfferSpells()) if shown.spells else None,
            form_button("Curses", WriteCurseTable()),
        )
        for spell in shown.spells:
            card.item(form_button("Teach", TeachSpell(spell=spell.id)), *_lines(spell))
    else:
        for spell in shown.spells:
            card.blocks += _lines(spell)
        card.line("" if shown.spells else "None yet. The GM teaches them.")


@draw.register
def _offered(shown: SpellsOffered, card: Card) -> None:
    card.line(f"{shown.who} may pick {names.count(shown.picks, 'spell')} from the GM's offer.")
    card.buttons(CHOICES.button("Pick spells", shown.character_id, look="primary"))


@draw.register
def _choice(shown: SpellChoice, card: Card) -> None:
    card.title(f"{shown.who} may pick {names.count(shown.picks, 'spell')}", "ask")
    card.source = CHOICES.link(shown.character_id)
    for spell in shown.spells:
        card.item(PICK.button("Learn", shown.character_id, spell.id), *_lines(spell))


@draw.register
def _spellbook(shown: CastableSpells, card: Card) -> None:
    card.title(f"What does {shown.who} cast?", "ask")
    card.source = Link(CastSpell.opener, (shown.character_id,))
    for spell_id, name, about in shown.spells:
        button = form_button(f"Cast {name}", CastSpell(character=shown.character_id, spell=spell_id))
        card.item(button, Line((name,), "strong"), Line((about,), "small"))
