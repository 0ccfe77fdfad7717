"""The forms for writing a spell and for teaching one."""

from bot.services.games.realm import spell_forms
from bot.services.games.realm.spell_forms import NewSpellDraft, TeachDraft, TeachSpellOffer
from bot.services.games.realm.spells import MAX_EFFECT
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import MAX_CHOICES, Field, Form, Pick
from rules.names import MAX_NAME

WRITE = router.action("write-spell", 0, spell_forms.write, needs="name casting_value", takes="effect damage does")
TEACH = router.action("teach", 1, spell_forms.teach, takes="character")


def _spell_form(_: NewSpellDraft) -> Form:
    fields = [
        Field("name", "Name", example="Firebolt", required=True, limit=MAX_NAME),
        Field("casting_value", "Casting value", example="12", about="The sum that it needs.", required=True, limit=10),
        Field("damage", "Damage", example="1 + 1 per die", about="What it adds to its d10, if it harms.", limit=50),
        Field("does", "Numbers that it changes on its target", example="wounds +4; armor +2"),
        Field("effect", "What it does, in words", long=True, limit=MAX_EFFECT),
    ]
    return Form("Write a spell", WRITE.link(), fields)


def _pupils_form(shown: TeachDraft) -> Form:
    beyond = "/spell grant takes any." if len(shown.characters) > MAX_CHOICES else ""
    who = Pick("character", "Who learns it", shown.characters, about=beyond, most=MAX_CHOICES, required=False)
    return Form(f"Teach {shown.spell}", TEACH.link(shown.spell_id), [who])


ASK_SPELL = router.opener("ask-spell", 0, spell_forms.draft, _spell_form)
ASK_PUPILS = router.opener("ask-pupils", 1, spell_forms.teach_draft, _pupils_form)


@draw.register
def _untaught(shown: TeachSpellOffer, card: Card) -> None:
    card.buttons(ASK_PUPILS.button("Teach", shown.spell_id, look="primary"), ASK_SPELL.button("Write a spell"))
