"""The sentence that opens a battle's board and its details: who is winning, and why."""

from bot.ui.spine.cards import Card
from bot.ui.spine.text import Strong
from rules.war.outlook import Outlook
from rules.war.troops import enemy_of


def _who(outlook: Outlook, is_over: bool) -> str:
    if outlook.leader == "tie":
        return "It is a tie, and the GM picks the winner" if is_over else "Neither side is winning yet"
    return f"The {outlook.leader} have won" if is_over else f"The {outlook.leader} are winning"


def _losses(outlook: Outlook) -> str:
    if outlook.leader == "tie":
        return f"each side has lost {outlook.lost['attackers']}% of its strength"
    loser = enemy_of(outlook.leader)
    ours, theirs = outlook.lost[outlook.leader], outlook.lost[loser]
    if ours == theirs:
        return f"each side has lost about {ours}% of its strength, but the {loser} a little more"
    return f"they have lost {ours}% of their strength to wounds or flight, and the {loser} have lost {theirs}%"


def _why(outlook: Outlook) -> str:
    match outlook.reason:
        case "not begun":
            return "no round has been fought"
        case "losses":
            return _losses(outlook)
        case "reserve":
            return "men held in reserve made the difference"
        case "withdrawal":
            return "both sides withdrew" if outlook.leader == "tie" else f"the {enemy_of(outlook.leader)} withdrew"
        case "unknown":
            return "the fighting is over"


def draw_outlook(card: Card, outlook: Outlook, *, is_over: bool) -> None:
    card.line(Strong(_who(outlook, is_over)), f": {_why(outlook)}.")
    if not is_over and outlook.reason == "losses":
        # Always said, so that it does not hint at whether there is a reserve.
        card.small("That leaves out any hidden reserves, which count toward the result.")
