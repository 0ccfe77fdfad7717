"""The form with which the GM gives XP."""

from bot.services.games.demigod import sheet
from bot.services.table import party_list
from bot.services.table.party_list import PartyList
from bot.ui.spine import router
from bot.ui.spine.forms import Field, Form
from bot.ui.table.party_list import party_pick
from rules.demigod.sheet import XP_BANDS

GIVE = router.action("xp", 0, sheet.award_typed, needs="amount", takes="character")


def _form(shown: PartyList) -> Form:
    bands = ", ".join(f"{span[0]} to {span[-1]} is {band}" for band, span in XP_BANDS.items())
    amount = Field("amount", "XP for each", about=f"{bands}.", required=True, limit=10)
    return Form("Give XP", GIVE.link(), [amount, party_pick(shown.party)])


ASK = router.opener("ask-xp", 0, party_list.draft, _form)
