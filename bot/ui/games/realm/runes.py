"""The form with which a smith orders a rune."""

from bot.services.games.realm import runes
from bot.services.games.realm.runes import RuneDraft
from bot.ui.spine import router
from bot.ui.spine.forms import Field, Form, Pick, Tick
from rules.names import MAX_NAME

INSCRIBE = router.action("inscribe", 2, runes.submit, needs="item word", takes="master")


def _form(shown: RuneDraft) -> Form:
    fields: list[Field | Pick | Tick] = [
        Pick("item", "What to inscribe", shown.items, about="It takes both of the month's actions."),
        Field("word", "The word of power", example="Flame", required=True, limit=MAX_NAME),
        Tick("master", "A master word, which takes 2 slots"),
    ]
    return Form(f"Turn {shown.turn}: {shown.who}'s rune", INSCRIBE.link(shown.character_id, shown.turn), fields)


ASK = router.opener("ask-inscribe", 1, runes.draft, _form)
