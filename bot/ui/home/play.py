"""A player's home card, which a GM also gets for whomever they act for."""

from bot.services.home import play
from bot.services.home.play import Archived, NoCharacter, OtherCharacter, PlayerHome
from bot.ui.economy import domains
from bot.ui.games.registry import WORDINGS
from bot.ui.history import log
from bot.ui.home.around import draw_around
from bot.ui.months import reports
from bot.ui.places import maps
from bot.ui.play import attacks, posts, rolls, scenes
from bot.ui.play.characters import NEW_CHARACTER
from bot.ui.spine import router
from bot.ui.spine.cards import PLAY, Button, Card, draw
from bot.ui.spine.text import Mention, Span, Strong, When
from bot.ui.table import orders
from bot.ui.table.sheets import SHEET

OTHERS = 3
# The short buttons that fit across a phone.
PHONE = 3

OPEN = router.view(PLAY.link.kind, 0, play.home)
HOME = router.view("home", 1, play.home, "update")
MORE = router.view("more", 1, play.more, "update")


@draw.register
def _archived(shown: Archived, card: Card) -> None:
    card.title(shown.campaign)
    card.advice("This campaign is archived. /campaign chronicle tells its story.")
    card.buttons(log.OPEN.button("Log"), MORE.button("More", 0))


@draw.register
def _no_character(shown: NoCharacter, card: Card) -> None:
    card.title(shown.around.campaign)
    card.source = HOME.link(0)
    card.line(f"A {shown.around.system.title()} campaign. Make a character, and you can play at once.")
    card.buttons(NEW_CHARACTER.button("Make a character", look="primary"), MORE.button("More", 0))
    draw_around(card, shown.around)


def _month(shown: PlayerHome) -> list[Span]:
    month = shown.around.month
    if not (month and shown.character.is_pc and shown.character.in_play):
        return []
    whole = len(shown.ordered) == 2 or "both" in shown.ordered
    sent = "standing orders" if shown.standing else "orders sent" if whole else "one action unspent"
    said: list[Span] = [Strong(f"Turn {month.number}"), f" · {sent if shown.ordered else 'no orders yet'}"]
    if month.state == "locked":
        return [*said, ", locked"]
    return [*said, ", due ", When(month.deadline, relative=True)] if month.deadline else said


def _deeds(shown: PlayerHome) -> list[Button | None]:
    who, scene = shown.character, shown.scene
    up = who.in_play and who.state == "up"
    acting = scene if up and scene and scene.can_act else None
    aloud = not (scene and scene.hidden_in)
    return [
        attacks.AIM.button("Attack", acting.id, who.id, look="primary") if acting else None,
        WORDINGS[shown.around.system].cast(who.id) if up and shown.casts and (acting or not scene) else None,
        rolls.ASK.button("Roll", who.id) if up and aloud else None,
        posts.WRITE.button("Say", who.id) if who.in_play and aloud else None,
        scenes.DONE_AS.button("I'm done", acting.id, who.id) if acting else None,
    ]


def _affairs(shown: PlayerHome) -> list[Button | None]:
    who, month = shown.character, shown.around.month
    may_order = _month(shown) and month and (month.state == "open" or shown.ordered or shown.for_gm)
    return [
        orders.REWRITE.button("Orders", who.id, look="secondary" if shown.ordered else "primary")
        if may_order
        else None,
        WORDINGS[shown.around.system].craft(who) if may_order and month and month.state == "open" else None,
        reports.READ_ONE.button("Report", shown.last_report, who.id) if shown.last_report else None,
        SHEET.button("Sheet", who.id),
        None if shown.treasury is None else domains.SHOW.button("Domain", who.id),
        maps.MAP.button("Map", who.id) if shown.has_map else None,
    ]


def _switch_to(other: OtherCharacter) -> Button:
    return HOME.button(f"As {other.name}", other.id, look="primary" if other.to_act_in else "secondary")


@draw.register
def _player(shown: PlayerHome, card: Card) -> None:
    who, scene = shown.character, shown.scene
    card.title(who.name)
    card.source = HOME.link(who.id)
    coin = "" if shown.treasury is None else domains.treasury(shown.treasury)
    card.line(" · ".join(filter(None, [shown.condition, coin])))
    if scene:
        card.line(Strong(scene.name), f" · round {scene.round}" + (", yet to act" if scene.can_act else ""))
    if scene and scene.hidden_in:
        card.small("It is private, so roll and speak in ", Mention(scene.hidden_in, "#"), ".")
    for other in shown.others[:OTHERS]:
        if other.to_act_in:
            card.line(Strong(other.name), f" has yet to act in {other.to_act_in.name}")
    card.line(*_month(shown))
    card.small(shown.out)
    draw_around(card, shown.around)
    card.row(*(WORDINGS[shown.around.system].steps[step](who.id) for step in shown.to_spend))
    card.row(*_deeds(shown), width=PHONE)
    card.row(*_affairs(shown), MORE.button("More", who.id), width=PHONE)
    card.row(
        NEW_CHARACTER.button("Make a character", look="primary") if shown.needs_heir else None,
        *(_switch_to(other) for other in shown.others[:OTHERS]),
        HOME.button("As GM", 0) if shown.for_gm else None,
    )
