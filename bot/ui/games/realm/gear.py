"""The form for adding a piece of gear."""

from bot.services.play import gear
from bot.services.play.gear import GearDraft
from bot.services.spine.view_models import Choice
from bot.ui.spine import router
from bot.ui.spine.forms import Field, Form, Pick
from rules.names import MAX_NAME

SUBMIT = router.action("gear", 1, gear.submit, needs="name kind", takes="value")


def _form(shown: GearDraft) -> Form:
    kinds = [Choice(each, label=each.title()) for each in ("weapon", "armor", "shield", "other")]
    fields: list[Field | Pick] = [
        Field("name", "Name", example="Sword", required=True, limit=MAX_NAME),
        Pick("kind", "Kind", kinds),
        Field("value", "Damage or armor", example="SB+1", about="Leave it empty for the usual.", limit=20),
    ]
    return Form(f"Gear for {shown.who}", SUBMIT.link(shown.character_id), fields)


ADD = router.opener("ask-gear", 1, gear.draft, _form)
