"""Cards and forms for making and reviewing a character, and the lists of the party and the NPCs."""

from bot.services.play import characters, npcs
from bot.services.play.characters import CharacterCreated, NewCharacterDraft, Party, SheetReview, SheetSentBack
from bot.services.play.npcs import NpcList
from bot.ui.games.registry import WORDINGS
from bot.ui.play import scene_setup
from bot.ui.spine import router
from bot.ui.spine.cards import PLAY, Card, draw
from bot.ui.spine.forms import Field, Form
from bot.ui.spine.text import Mention, Strong
from bot.ui.table.sheets import EDIT_STATS, SHEET
from rules.names import MAX_NAME

CREATE = router.action("create", 0, characters.create, needs="name", takes="typed")
APPROVE = router.action("approve", 2, characters.approve, "update")
SEND_BACK = router.action("send-back", 1, characters.send_back, "update", takes="note")
REVIEW = router.view("review", 1, characters.review)
SENT_BACK = router.view("sent-back", 1, characters.sent_back)
RESUBMIT = router.action("resubmit", 1, characters.resubmit)


def new_form(shown: NewCharacterDraft) -> Form:
    fields = Field("name", "Name", required=True, limit=MAX_NAME), WORDINGS[shown.system].stats
    return Form("A new character", CREATE.link(), fields)


def _send_back_form(shown: SheetReview) -> Form:
    field = Field("note", "What should change?", long=True, limit=500)
    return Form(f"Send {shown.who} back", SEND_BACK.link(shown.character_id), [field])


NEW_CHARACTER = router.opener("new-character", 0, characters.newcomer, new_form)
ASK_SEND_BACK = router.opener("ask-send-back", 1, characters.review, _send_back_form)
NPCS = router.view("npcs", 0, npcs.listing)
PARTY = router.view("party", 0, characters.party)
router.in_inbox("sheet", "Review", REVIEW)
router.in_inbox("redraft", "Change it", SENT_BACK)


@draw.register
def _welcome(shown: CharacterCreated, card: Card) -> None:
    card.title(f"{shown.who} joins, as a draft", "good")
    card.line(shown.stats)
    if shown.playable:
        when_it_plays = "A draft can play at once."
    else:
        when_it_plays = "Any character after the first plays once the GM approves."
    card.tip(f"{when_it_plays} {shown.next_step}".strip())
    card.buttons(
        EDIT_STATS.button("Edit stats", shown.character_id),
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
        ASK_SEND_BACK.button("Send back", shown.character_id),
        SHEET.button("Sheet", shown.character_id),
    )


@draw.register
def _sent_back(shown: SheetSentBack, card: Card) -> None:
    card.asks = "A sheet needs changes."
    card.title(f"The GM sends {shown.who}'s sheet back", "ask")
    card.line(shown.note)
    card.tip("New stats go to the GM at once. After any other change, press Send to the GM.")
    card.buttons(
        EDIT_STATS.button("Edit stats", shown.character_id, look="primary"),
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
        card.buttons(NEW_CHARACTER.button("Make a character", look="primary"))


@draw.register
def _npcs(shown: NpcList, card: Card) -> None:
    card.title("NPCs")
    card.source = NPCS.link()
    for name, summary in shown.rows:
        card.line(Strong(name))
        card.small(summary)
    if not shown.rows:
        card.line("None yet.")
        card.buttons(scene_setup.ADD_NPCS.button("Add NPCs"))
