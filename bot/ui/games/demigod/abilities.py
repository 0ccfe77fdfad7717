"""The forms for inventing abilities and buying ranks."""

from bot.services.games.demigod import abilities
from bot.services.games.demigod.abilities import AbilityProposed, ProposalDraft, RanksDraft
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Field, Form, whole_lines
from rules import names

SEND_PROPOSALS = router.action("proposals", 1, abilities.propose_several, needs="text")
SEND_RANKS = router.action("ranks", 1, abilities.buy, needs="ranks")


def proposal_form(shown: ProposalDraft) -> Form:
    example = "Storm Call: I summon wind and lightning\nFlight: I ride the gale"
    about = "One to a line, as Name: description. Send as many as you like."
    field = Field("text", "Abilities", whole_lines(shown.text), example, about, long=True, required=True)
    return Form("Propose abilities", SEND_PROPOSALS.link(shown.character_id), [field])


def ranks_form(shown: RanksDraft) -> Form:
    demigod = shown.demigod
    lines = (f"{each.name} {each.ranks}" for each in demigod.abilities if each.tier is not None)
    about = f"{names.count(demigod.points_left, 'point')} left. Each rank needs another ability one rank below it."
    field = Field(
        "ranks", "The ranks that you want", whole_lines("\n".join(lines)), about=about, long=True, required=True
    )
    return Form("Buy ranks", SEND_RANKS.link(demigod.character.id), [field])


PROPOSE = router.opener("propose", 1, abilities.proposal_draft, proposal_form)
BUY = router.opener("buy", 1, abilities.ranks, ranks_form)
router.in_inbox("reword", "Reword", PROPOSE)


@draw.register
def _proposed(shown: AbilityProposed, card: Card) -> None:
    card.line(f"{shown.who} proposes {shown.name}.")
    card.small(shown.description)
