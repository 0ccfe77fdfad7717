"""The card for /help, which suits the reader's role and game, and the card for /privacy show."""

from bot.services.home import guide
from bot.services.home.guide import CommandList, HelpCard, Privacy
from bot.services.play.sheet_requests import CreateCharacter
from bot.ui.games.registry import WORDINGS, Commands
from bot.ui.notices.threads import OPT_OUT
from bot.ui.spine import router
from bot.ui.spine.cards import PLAY, Card, draw, form_button
from rules.features import FEATURES

_PLAYER_COMMANDS = (
    ("/inbox", "everything that waits on you"),
    ("/sheet", "your character; /party shows everyone"),
    ("/say", "post in character, with rolls and actions in [[double brackets]]"),
    ("/orders", "your actions for the month"),
    ("/report", "what came of them"),
    ("/log", "what has happened; /rules explains why"),
)
_FIGHTS = (("/npc add", "then /scene start, /scene add and /scene end"),)
_LAND = (
    ("/domain set", "found a domain; /domain wages takes your chart"),
    ("/battle start", "a major battle, then /battle next and /battle end"),
)
_GM_COMMANDS = (
    ("/story", "keep what the table writes here, and roll its [[brackets]]"),
    ("/gm call", "ask for a roll, which is answered with one tap"),
    ("/turn open", "then /turn resolve, /turn report and /turn close"),
    ("/gm event", "put a choice to the players; /gm plan keeps what you must not forget"),
    ("/campaign rules", "your own numbers, income and tables"),
    ("/gm set", "any number on a sheet; /undo reverses anything"),
    ("/campaign show", "GMs, channels and settings; /campaign gm adds a GM or hands over"),
    ("/campaign chronicle", "the story as a book; /campaign export saves it all"),
)

COMMANDS = router.view("commands", 1, guide.commands)


def _draw_commands(card: Card, commands: Commands) -> None:
    for command, about in commands:
        card.advice(command)
        card.advice(about[0].upper() + about[1:], "small")


@draw.register
def _help(shown: HelpCard, card: Card) -> None:
    if shown.system is None:
        card.title("Turnwright")
    elif shown.is_gm:
        card.title(f"Running {FEATURES[shown.system].name}")
    else:
        card.title(f"Playing {FEATURES[shown.system].name}")
    card.advice(f"Next: {shown.next_step}")
    if shown.system is None:
        card.line(
            "I run play-by-post campaigns of Demigod (d10 pools, invented abilities), Realm (d100, magic, domains) "
            "or a game of your own."
        )
        card.advice("Dice need no campaign: try /roll 2d6+3.")
        return
    card.advice("/play is the one command to remember. It has a button for whatever comes next.")
    card.advice("In a post, put a roll or a move in double brackets, as in [[2d6]].")
    card.row(form_button("Make a character", CreateCharacter(), "primary") if shown.needs_character else None, PLAY)
    card.row(COMMANDS.button("Commands", False), COMMANDS.button("GM commands", True) if shown.is_gm else None)
    card.advice("/rules explains the game, and /privacy show says what is stored about you.", "small")


@draw.register
def _commands(shown: CommandList, card: Card) -> None:
    wording = WORDINGS[shown.system]
    card.title("A GM's commands" if shown.for_gm else "A player's commands")
    if not shown.for_gm:
        _draw_commands(card, (*wording.player_commands, *_PLAYER_COMMANDS))
        return
    _draw_commands(card, (*_GM_COMMANDS, *wording.gm_commands))
    if FEATURES[shown.system].sheet_rolls:
        _draw_commands(card, (*_FIGHTS, *(_LAND if shown.uses_land else ())))


@draw.register
def _privacy(shown: Privacy, card: Card) -> None:
    card.title("What is stored about you")
    card.line("Your Discord id and display name, your characters, and what you type into my commands and forms.")
    card.line(
        "Where a GM has used /story, and in the private threads that I make, I also keep the messages of the "
        "campaign's players and GMs. I read no other channel, unless you or a GM pick Add to story on one of yours."
    )
    card.line("A campaign's GMs see all of it, and so can whoever hosts this bot.")
    card.line(f"A server's campaigns are deleted {shown.purge_days} days after it removes me.")
    card.advice("/privacy export gives you a copy, and /privacy erase removes it.")
    card.buttons(OPT_OUT if shown.in_a_campaign else None)
