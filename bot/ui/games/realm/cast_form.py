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


def _cast_form(draft: CastDraft) -> Form:
    target = Pick("target", "Target", draft.targets, required=draft.aimed)
    link = CAST.link(draft.character_id, draft.spell_id)
    return Form(f"{draft.who}: {draft.spell}", link, [Pick("dice", "Dice", draft.dice), target, MODIFIER])


def _form(shown: ViewModel) -> Form | None:
    """None if a spell must be picked first, so that the list of spells is drawn instead."""
    return _cast_form(shown) if isinstance(shown, CastDraft) else None


ASK = router.opener("ask-cast", 2, menus.casting, _form, pages=True)


@draw.register
def _spellbook(shown: CastableSpells, card: Card) -> None:
    card.title(f"What does {shown.who} cast?", "ask")
    card.source = ASK.link(shown.character_id, 0)
    for spell_id, name, about in shown.spells:
        card.item(
            ASK.button(f"Cast {name}", shown.character_id, spell_id), Line((name,), "strong"), Line((about,), "small")
        )
