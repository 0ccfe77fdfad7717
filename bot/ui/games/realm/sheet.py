"""The cards for a Realm character's sheet and for rolling its stats."""

from bot.services.games.realm import spells
from bot.services.games.realm.sheet import ConfirmStatRoll, RealmSheet, StatsRolled, roll_stats
from bot.services.play.gear import AddGear
from bot.services.play.sheet_requests import EditStats
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Strong
from bot.ui.table import sheets
from rules.realm.sheet import STATS, bonus, rolled_stat

ROLL_STATS = router.action("roll-stats", 1, roll_stats)
ROLL_ANYWAY = router.action("roll-stats-anyway", 2, roll_stats, "close")

_BONUSES = {"Strength": "SB", "Toughness": "TB"}


def _stat(name: str, value: int) -> str:
    """A stat with any bonus that it gives, such as `Strength 34 (SB 3)`."""
    if name in _BONUSES:
        return f"{name} {value} ({_BONUSES[name]} {bonus(value)})"
    return f"{name} {value}"


@draw.register
def _sheet(shown: RealmSheet, card: Card) -> None:
    character = shown.character
    sheets.draw_heading(card, character)
    fate = f" · Fate {character.fate}" if character.is_pc else ""
    card.line(Strong(f"Wounds {shown.wounds}/{shown.max_wounds}{fate}"))
    if character.is_pc and not shown.wounds and character.state == "up":
        card.line(f"Heroic Fortitude: −20 to checks, and +{character.hits_at_zero} on the next hit")
    stats = [_stat(name, character.stats[name]) for name in STATS]
    # The first four are too long to pair up on a phone.
    for line in (*stats[:4], " · ".join(stats[4:6]), " · ".join(stats[6:])):
        card.line(line)
    extras = {"Armor": shown.armor, "Power": character.power, "Rune Lore": character.rune_lore, **character.skills}
    card.line(" · ".join(f"{name} {value}" for name, value in extras.items() if value))
    if character.standing != "approved" and not character.frozen:
        if not character.rolled:
            card.buttons(
                form_button("Edit stats", EditStats(character=character.id)),
                ROLL_STATS.button("Roll stats", character.id),
            )
        card.buttons(form_button("Add gear", AddGear(character=character.id)))
    sheets.gear(card, shown.items, shown.with_runes)
    sheets.talents(card, shown.traits, "realm", [f"Under {spell}" for spell in shown.under])
    sheets.section(card, "Spells", [f"{spell.name} ({spells.describe(spell)})" for spell in shown.spells])


@draw.register
def _confirm_roll(shown: ConfirmStatRoll, card: Card) -> None:
    card.title(f"Roll over {shown.who}'s stats?", "ask")
    card.line(shown.stats)
    card.small("The dice replace these, once, and after that only the GM can change them.")
    card.buttons(ROLL_ANYWAY.button("Confirm", shown.character_id, True, look="danger"))


@draw.register
def _rolled(shown: StatsRolled, card: Card) -> None:
    card.title(f"{shown.who}'s stats are rolled")
    for name, faces in shown.faces.items():
        card.line(Strong(f"{name} {rolled_stat(faces)}"), f" · 20 + {' + '.join(map(str, faces))}")
