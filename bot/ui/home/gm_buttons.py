"""Every button of the GM's, by its label: which the home card has as things stand, and which menu has each."""

from dataclasses import replace

from bot.services.home.gm_home import GmHome
from bot.services.home.play import ActAs
from bot.services.months.event_requests import PutAnEvent
from bot.services.months.events import ApplyEffects, FoundDomains
from bot.services.months.turns import SetDeadline, WriteNews
from bot.services.places.region_paste import PasteRegion
from bot.services.play.attacks import NpcAttacks
from bot.services.play.calls import CallRoll
from bot.services.play.npcs import AddNpcs
from bot.services.play.scene_setup import SetScene
from bot.services.play.sheet_requests import GrantRest
from bot.services.posts.say import Narrate
from bot.services.server.campaigns import ChangeSetting
from bot.services.story.private_threads import WriteTo
from bot.services.war.battle_start import StartBattle
from bot.ui.economy import domains
from bot.ui.games.registry import WORDINGS
from bot.ui.months import agenda, house_rules, order_queue, reports, turns
from bot.ui.places import maps
from bot.ui.play import characters, scenes
from bot.ui.spine.cards import Button, form_button
from bot.ui.story.cards import PRIVATE_THREADS, STORY_ON
from rules.features import FEATURES
from rules.house.page import NO_PAGE

Buttons = list[Button | None]


def _scenes(shown: GmHome) -> Buttons:
    buttons: Buttons = []
    if scene := shown.scene:
        buttons += [
            form_button("NPCs attack", NpcAttacks(scene=scene.id)) if scene.can_act else None,
            scenes.NEXT_ROUND.button("Next round", scene.id, scene.round),
            form_button("Add to scene", SetScene(scene=scene.id)),
            scenes.ENDING.button("End scene", scene.id),
        ]
    elif shown.can_start and shown.has_scenes:
        buttons.append(form_button("Start a scene", SetScene()))
    return [
        *buttons,
        form_button("Call a roll", CallRoll()) if shown.has_party else None,
        form_button("Add NPCs", AddNpcs()),
        form_button("Narrate", Narrate()),
        form_button("Act as", ActAs()),
    ]


def _players(shown: GmHome) -> Buttons:
    system = shown.around.system
    return [
        characters.PARTY.button("Party"),
        *WORDINGS[system].more(0, True),
        form_button("Grant a rest", GrantRest()) if FEATURES[system].sheet_rolls else None,
        form_button("Effects", ApplyEffects()),
        form_button("Write to", WriteTo()),
    ]


def _month(shown: GmHome) -> Buttons:
    month = shown.around.month
    ahead: Buttons = [form_button("Event", PutAnEvent()), agenda.PLANS.button("Plans")]
    if month is None:
        return [form_button("Open the turn", SetDeadline()), *ahead]
    locked = month.state == "locked"
    return [
        order_queue.QUEUE.button("Resolve"),
        reports.DRAFTS.button("Reports"),
        form_button("News", WriteNews()),
        *ahead,
        form_button("Reopen" if locked else "Deadline", SetDeadline()),
        None if locked else turns.LOCK.button("Lock orders", shown.turn_id),
        reports.CLOSING.button("Close turn"),
    ]


def _world(shown: GmHome) -> Buttons:
    buttons: Buttons = [
        characters.NPCS.button("NPCs"),
        maps.MAP.button("Map", 0),
        form_button("Add places", PasteRegion()),
        domains.PROJECTS.button("Projects"),
    ]
    if not shown.uses_land:
        return [*buttons, form_button("Use domains", FoundDomains())]
    return [
        *buttons,
        domains.SURVEY.button("Domains"),
        form_button("Found domains", FoundDomains()) if shown.landless else None,
        form_button("Start a battle", StartBattle()) if FEATURES[shown.around.system].sheet_rolls else None,
    ]


def _campaign(shown: GmHome) -> Buttons:
    return [
        house_rules.SHOW.button("House rules"),
        None if shown.has_story else STORY_ON.button("Keep the story"),
        PRIVATE_THREADS.button("Private threads"),
        form_button("Settings", ChangeSetting()),
        turns.STATUS.button("Turn") if shown.around.month else None,
        turns.reminders_button(shown.reminded),
    ]


MENUS = {"Scenes": _scenes, "Players": _players, "Month": _month, "World": _world, "Campaign": _campaign}


def _for_the_month(shown: GmHome) -> dict[str, object]:
    """The month's work that is waiting now."""
    month = shown.around.month
    is_ready = month is not None and (month.state == "locked" or bool(month.sent and not month.missing))
    return {
        "Resolve": shown.unresolved,
        "Reports": is_ready and shown.unwritten,
        "Close turn": is_ready,
        "Plans": shown.plans,
    }


def _for_setting_up(shown: GmHome) -> dict[str, object]:
    set_up, around = shown.set_up, shown.around
    if set_up is None:
        return {}
    if around.month:
        return {"Found domains": shown.uses_land and shown.landless and not set_up.has_domains}
    return {
        "House rules": around.page is NO_PAGE and not shown.has_scenes,
        "Keep the story": True,
        "Add NPCs": shown.has_scenes,
        "Start a scene": True,
        "Found domains": True,
        "Open the turn": True,
        "Private threads": not set_up.has_threads,
    }


def _wanted(shown: GmHome) -> list[str]:
    """The labels for the home card, the most wanted first."""
    month = shown.around.month
    waiting = [label for label, is_waiting in _for_the_month(shown).items() if is_waiting]
    if shown.scene:
        fight = ["End scene", "Next round"] if shown.is_won else ["NPCs attack", "Next round", "End scene"]
        return [
            *fight,
            *waiting[:1],
            "Add to scene",
            "Call a roll",
            "Keep the story",
            "Act as",
            *waiting[1:],
            "Narrate",
        ]
    setting_up = [label for label, is_next in _for_setting_up(shown).items() if is_next]
    deadline = ["Deadline"] if month and not month.deadline else []
    usual = ["Open the turn", "Event", "Start a scene", "Close turn", "Add NPCs", "Call a roll", "Reports"]
    return [*waiting, *setting_up, *usual[:4], *deadline, *usual[4:], "Plans", "Effects", "Act as", "Narrate"]


def for_the_home(shown: GmHome, room: int) -> list[Button]:
    """As many as there is room for. The first is the likeliest next step, and stands out if work is waiting."""
    every = {button.label: button for menu in MENUS.values() for button in menu(shown) if button}
    first, *others = [every[label] for label in dict.fromkeys(_wanted(shown)) if label in every][:room]
    is_waiting = shown.scene or any(_for_the_month(shown).values()) or any(_for_setting_up(shown).values())
    return [replace(first, look="primary") if is_waiting else first, *others]
