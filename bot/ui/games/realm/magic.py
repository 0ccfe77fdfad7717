"""The cards and buttons for casting, dispelling and the Curse of the Magi."""

from bot.services.games.realm import dispels, magic
from bot.services.games.realm.curses import CursePrompt
from bot.services.games.realm.dispels import DispelPrompt
from bot.services.games.realm.enchantments import SpellEffectsChanged
from bot.services.games.realm.fate import FateChoice
from bot.services.games.realm.magic import SpellCast, SpellOdds
from bot.services.months.curse_rulings import RuleOnCurse
from bot.services.play import fate
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Line, Strong
from bot.ui.table.roll_parts import draw_reroll_buttons, number
from rules import names
from rules.realm.magic import CastRoll

CHOOSE = router.action("keep-roll", 2, fate.choose, "close")
DISPEL = router.action("dispel", 3, dispels.dispel, "close")
DISPEL_ODDS = router.view("dispel-odds", 1, dispels.chances)
DISPEL_ODDS_FOR = router.view("dispel-odds-for", 2, dispels.chances)
DISPEL_RULING = router.view("dispel-ruling", 1, dispels.ruling)
RULE_ON_DISPEL = router.action("rule-dispel", 2, dispels.rule, "close")


router.in_inbox("curse", "Rule", RuleOnCurse.opener)
router.in_inbox("enemy spell", "Dispel", DISPEL_ODDS_FOR)
router.in_inbox("dispel", "Decide", DISPEL_RULING)


def working(cast: CastRoll) -> tuple[Strong, str]:
    """A casting roll's total and its dice, such as `11 vs 12` and ` · 6 6, armor −1`. A hidden value is 0."""
    parts = [" ".join(map(str, cast.faces)), *(f"{each.source} {names.signed(each.amount)}" for each in cast.modifiers)]
    value = cast.casting_value or "a hidden value"
    exceed = f" · must exceed {value}" if cast.dispelling and cast.casting_value else ""
    return Strong(f"{number(cast.total)} vs {value}"), f" · {', '.join(parts)}{exceed}"


def _doing(shown: SpellCast) -> str:
    if shown.dispelling:
        return f"dispels {shown.spell}" if shown.works else f"tries to dispel {shown.spell}"
    if shown.target:
        return f"casts {shown.spell} at {shown.target}"
    return f"casts {shown.spell}"


@draw.register
def _cast(shown: SpellCast, card: Card) -> None:
    verdict = "Success" if shown.works else "Failure"
    card.title(f"{shown.who} {_doing(shown)}: {verdict}", "good" if shown.works else "bad")
    if shown.cast:
        card.line(*working(shown.cast))
    card.line(shown.effect)
    if shown.curse:
        two_pairs = " (two pairs)" if shown.cast and shown.cast.two_pairs else ""
        card.line(Strong("Curse of the Magi"), f": {shown.curse}{two_pairs}")
    draw_reroll_buttons(card, shown.reroll, shown.who)
    if shown.dispellable:
        card.asks = "An enemy spell can be dispelled."
        card.buttons(DISPEL_ODDS.button("Dispel", shown.casting_id))


@draw.register
def _enchanted(shown: SpellEffectsChanged, card: Card) -> None:
    parts = [str(change) for change in shown.changed]
    parts += [f"gains {condition}" for _, condition in shown.gained]
    parts += [f"loses {name}" for name in shown.lost]
    if shown.state:
        parts.append("back on their feet" if shown.state == "up" else shown.state)
    if parts:
        summary = ", ".join(parts)
    elif not shown.hidden:
        summary = "nothing changes"
    elif shown.ending:
        summary = "the spell leaves them"
    else:
        summary = "the spell takes hold"
    card.line(Strong(shown.who), f": {summary}")


@draw.register
def _odds(shown: SpellOdds, card: Card) -> None:
    card.title(f"{shown.who}: {'dispelling ' if shown.casting_id else ''}{shown.spell}")
    modifiers = (f"{each.source} {names.signed(each.amount)}" for each in shown.modifiers)
    value = shown.casting_value or "hidden, so no chance of success can be shown"
    card.line(", ".join([f"Casting value {value}", *modifiers]))
    for each in shown.odds:
        card.small(magic.describe_odds(each, known=bool(shown.casting_value)))
    card.small("A Curse is a mishap that can come when dice match.")
    if shown.casting_id:
        buttons = []
        for each in shown.odds:
            label = names.count(each.dice, "die", "dice")
            buttons.append(DISPEL.button(label, each.dice, shown.character_id, shown.casting_id, look="primary"))
        card.buttons(*buttons)


@draw.register
def _curse_waits(shown: CursePrompt, card: Card) -> None:
    card.asks = "A Curse waits for a ruling."
    card.tone = "ask"
    card.line(f"{shown.who} rolled a {shown.severity}. What it does is for the GM to say.")
    card.buttons(form_button("Rule on it", RuleOnCurse(casting=shown.casting_id), "primary"))


@draw.register
def _dispel_ruling(shown: DispelPrompt, card: Card) -> None:
    card.tone = "ask"
    card.line(f"{shown.spell} was dispelled, but more has happened to {shown.target} since. Is its damage taken back?")
    card.buttons(
        RULE_ON_DISPEL.button("Take it back", shown.casting_id, True, look="primary"),
        RULE_ON_DISPEL.button("It stands", shown.casting_id, False),
    )


@draw.register
def _choice(shown: FateChoice, card: Card) -> None:
    card.title(f"Which roll does {shown.who} keep?", "ask")
    for index, (ordinal, cast) in enumerate([("first", shown.first), ("second", shown.second)]):
        works = shown.works[index] if shown.works else cast.works
        curse = f"a {cast.curse}" if cast.curse else "no Curse"
        gist = f"{'Works' if works else 'Fails'}, with {curse}"
        button = CHOOSE.button(f"Keep the {ordinal}", shown.roll_id, index)
        card.item(button, Line((gist,), "strong"), Line(working(cast)))
