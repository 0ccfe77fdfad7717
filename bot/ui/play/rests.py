"""The form for an extended rest."""

from bot.services.play import characters
from bot.services.table import party_list
from bot.ui.spine import router
from bot.ui.spine.forms import Form
from bot.ui.table.party_list import who

REST = router.action("rest", 0, lambda act, character="": characters.rest(act, character or None), takes="character")
ASK = router.opener(
    "ask-rest", 0, party_list.with_champions, lambda it: Form("An extended rest", REST.link(), [who(it.party)])
)
