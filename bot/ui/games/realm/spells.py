"""The cards for the spell list and for an offer of spells to pick from."""

from bot.services.games.realm import spells
from bot.services.games.realm.spells import SpellChoice, SpellList, SpellsOffered
from bot.store.models.spells import Spell
from bot.ui.games.realm import spell_forms
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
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
        card.buttons(spell_forms.ASK_SPELL.button("Write a spell"))
        for spell in shown.spells:
            card.item(spell_forms.ASK_PUPILS.button("Teach", spell.id), *_lines(spell))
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
