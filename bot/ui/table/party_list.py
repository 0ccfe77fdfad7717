"""The list from which a GM picks the members of the party that a form is for."""

from collections.abc import Sequence

from bot.services.spine.view_models import Choice
from bot.ui.spine.forms import MAX_CHOICES, Pick


def party_pick(party: Sequence[Choice]) -> Pick:
    return Pick("character", "Who", party, about="Leave it empty for the party.", most=MAX_CHOICES, required=False)
