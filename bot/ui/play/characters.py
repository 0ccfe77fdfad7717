"""Cards for making and reviewing a character, and the lists of the party and the NPCs."""

from bot.services.play import characters, npcs
from bot.services.play.characters import CharacterCreated, Party, SheetReview, SheetSentBack
from bot.services.play.npcs import AddNpcs, NpcList
from bot.services.play.sheet_requests import CreateCharacter, EditStats, SendBack
from bot.ui.games.registry import WORDINGS
from bot.ui.spine import router
from bot.ui.spine.cards import PLAY, Card, draw, form_button
from bot.ui.spine.text import Mention, Strong
from bot.ui.table.sheets import SHEET

APPROVE = router.action("approve", 2, characters.approve, "update")
REVIEW = router.view("review", 1, characters.review)
SENT_BACK = router.view("sent-back", 1, characters.sent_back)
RESUBMIT = router.action("resubmit", 1, characters.resubmit)


NPCS = router.view("npcs", 0, npcs.listing)
PARTY = router.view("party", 0, characters.party)
router.in_inbox("sheet", "Review", REVIEW)
router.in_inbox("redraft", "Change it", SENT_BACK)


@draw.register
def _welcome(shown: CharacterCreated, card: Card) -> None:
    card.title(f"{shown.who} joins, as a draft", "good")
    card.line(shown.stats)
    if shown.playable:
        when_it_plays = "You can play at once. It stays a draft until the GM approves it."
    else:
        when_it_plays = "Any character after the first plays once the GM approves."
    card.tip(f"{when_it_plays} {shown.next_step}".strip())
    card.buttons(
        form_button("Edit stats", EditStats(character=shown.character_id)),
        *WORDINGS[shown.system].first_steps(shown.character_id),
        PLAY,
    )


@draw.register
def _review(shown: SheetReview, card: Card) -> None:
    card.asks = "A sheet waits for approval."
    card_has_the_stats = any(line.plain == shown.stats for line in card.lines)
    if card_has_the_stats:
        card.rule()
        card.small("For the GM:")
    else:
        card.title(f"{shown.who}'s sheet waits for the GM", "ask")
        card.line(shown.stats)
    card.buttons(
        APPROVE.button("Approve", shown.character_id, shown.mark, look="success"),
        form_button("Send back", SendBack(character=shown.character_id)),
        SHEET.button("Sheet", shown.character_id),
    )


@draw.register
def _sent_back(shown: SheetSentBack, card: Card) -> None:
    card.asks = "A sheet needs changes."
    card.title(f"The GM sends {shown.who}'s sheet back", "ask")
    card.line(shown.note)
    card.tip("New stats go to the GM at once. After any other change, press Send to the GM.")
    card.buttons(
        form_button("Edit stats", EditStats(character=shown.character_id), "primary"),
        *WORDINGS[shown.system].first_steps(shown.character_id),
    )
    card.buttons(SHEET.button("Sheet", shown.character_id), RESUBMIT.button("Send to the GM", shown.character_id))


@draw.register
def _party(shown: Party, card: Card) -> None:
    card.title("The party")
    card.source = PARTY.link()
    for name, user_id, state in shown.rows:
        if user_id:
            card.line(Strong(name), " ", Mention(user_id))
        else:
            card.line(Strong(name))
        card.line(state)
    if not shown.rows:
        card.line("Nobody has a character yet.")
        card.buttons(form_button("Make a character", CreateCharacter(), "primary"))


@draw.register
def _npcs(shown: NpcList, card: Card) -> None:
    card.title("NPCs")
    card.source = NPCS.link()
    for name, summary in shown.rows:
        card.line(Strong(name))
        card.small(summary)
    if not shown.rows:
        card.line("None yet.")
        card.buttons(form_button("Add NPCs", AddNpcs()))
