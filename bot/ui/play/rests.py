"""The form for an extended rest."""

from bot.services.play import characters
from bot.services.spine.action import Action
from bot.services.table import party_list
from bot.services.table.party_list import PartyList
from bot.ui.spine import router
from bot.ui.spine.forms import Form
from bot.ui.table.party_list import party_pick


def _rest(act: Action, character: str = "") -> None:
    """Rest those who were picked, or the whole party if nobody was."""
    characters.rest(act, character or None)


REST = router.action("rest", 0, _rest, takes="character")


def _form(shown: PartyList) -> Form:
    return Form("An extended rest", REST.link(), [party_pick(shown.party)])


ASK = router.opener("ask-rest", 0, party_list.with_champions, _form)
