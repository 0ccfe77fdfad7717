"""The form for casting a spell, and the list of spells that comes before it."""

from bot.services.games.realm import menus
from bot.services.games.realm.menus import CastableSpells, CastDraft
from bot.services.spine.view_models import ViewModel
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Form, Pick
from bot.ui.spine.text import Line
from bot.ui.table.roll_parts import MODIFIER

CAST = router.action("cast", 2, menus.cast, needs="dice", takes="target modifier")


def _form(shown: ViewModel) -> Form | None:
    """None if a spell must be picked first, so that the list of spells is drawn instead."""
    if not isinstance(shown, CastDraft):
        return None
    target = Pick("target", "Target", shown.targets, required=shown.aimed)
    link = CAST.link(shown.character_id, shown.spell_id)
    return Form(f"{shown.who}: {shown.spell}", link, [Pick("dice", "Dice", shown.dice), target, MODIFIER])


ASK = router.opener("ask-cast", 2, menus.casting, _form, pages=True)


@draw.register
def _spellbook(shown: CastableSpells, card: Card) -> None:
    card.title(f"What does {shown.who} cast?", "ask")
    card.source = ASK.link(shown.character_id, 0)
    for spell_id, name, about in shown.spells:
        card.item(
            ASK.button(f"Cast {name}", shown.character_id, spell_id), Line((name,), "strong"), Line((about,), "small")
        )
