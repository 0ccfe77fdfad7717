"""The cards and buttons for attacks, defenses and goals."""

from bot.services.games.demigod import contests, defenses, npc_defenses
from bot.services.games.demigod.contests import ContestScored, ContestSide, DefensePrompt, ResistAllOffer
from bot.services.games.demigod.defenses import Resist, StandingDefenseOffer
from bot.services.games.demigod.goals import GoalProgress, GoalStatus
from bot.services.games.demigod.npc_defenses import SCOPES, NpcDefensePrompt
from bot.ui.games.demigod.rolls import faces, makeup, successes
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Strong, bar
from bot.ui.table.roll_parts import draw_reroll_buttons
from rules import names

REPEAT = router.action("again", 1, contests.repeat)
RESIST = router.action("resist", 2, defenses.press, "close")
RESIST_ALL = router.action("resist-all", 1, defenses.resist_all)
CHALLENGE = router.view("challenge", 1, defenses.challenge)
KEEP = router.action("keep-defense", 1, defenses.make_standing)
NPC_DEFENSE = router.action("npc-defense", 2, npc_defenses.choose)
router.in_inbox("defense", "Resist", CHALLENGE)
router.in_inbox("defenses", "Resist all", RESIST_ALL)


def _goal(card: Card, goal: GoalProgress) -> None:
    if goal.threshold:
        card.line(f"Goal: {goal.title}", f"\n{bar(goal.victories, goal.threshold)}")
    else:
        card.line(f"Goal: {goal.title}")


def _side(card: Card, side: ContestSide) -> None:
    if side.roll:
        card.small(f"{side.who}: {makeup(side.roll.pool)} · ", *faces(side.roll))
    draw_reroll_buttons(card, side.reroll, side.who)


@draw.register
def _contested(shown: ContestScored, card: Card) -> None:
    attack, defense, goal = shown.attack, shown.defense, shown.goal
    victories = names.count(shown.victories, "victory", "victories")
    card.title(f"{attack.who}: {victories}", "good" if shown.victories else "bad")
    ending = f", and {goal.target} is defeated" if goal.won else ""
    card.gist = f"{attack.who} attacks {goal.target} ({goal.name}): {victories}{ending}"
    tie = " (a tie scores 1)" if shown.victories else ""
    card.line(f"{successes(attack.successes)} to {goal.target}'s {defense.successes}, {goal.kind}{tie}")
    _goal(card, goal)
    if goal.won:
        card.line(Strong(f"{goal.target} is defeated."))
    _side(card, attack)
    _side(card, defense)
    if shown.repeatable:
        card.buttons(REPEAT.button("Attack again", shown.contest_id))


@draw.register
def _challenged(shown: DefensePrompt, card: Card) -> None:
    attack = shown.attack
    # An attack that is resisted is told once, with its result.
    card.gist = "" if shown.can_score else f"{attack.who} attacks {shown.goal.target}, and misses"
    if not shown.can_score:
        card.title(f"{attack.who} attacks {shown.goal.target}", "bad")
        card.line(f"{successes(attack.successes)}, so there is nothing to resist.")
        _side(card, attack)
        return
    card.asks = "An attack waits for your defense."
    card.title(f"{attack.who} attacks {shown.goal.target}", "ask")
    card.line(f"{successes(attack.successes)} · {shown.against}, {shown.goal.kind}")
    card.line(f"How does {shown.defender} resist?")
    _goal(card, shown.goal)
    _side(card, attack)
    if not shown.goal.threshold:
        card.tip("Add an ability under Pick a pool: you roll more dice, and this goal gets harder to win.")
    card.buttons(
        RESIST.button(f"Resist with {shown.usual}", shown.contest_id, 0, look="primary"),
        form_button("Pick a pool", Resist(contest=shown.contest_id)),
    )


@draw.register
def _keep(shown: StandingDefenseOffer, card: Card) -> None:
    card.small(f"To resist all {shown.against} attacks with {shown.pool} from now on, without being asked:")
    card.buttons(KEEP.button("Make it standing", shown.contest_id))


@draw.register
def _undefended(shown: NpcDefensePrompt, card: Card) -> None:
    card.line(Strong(f"What does {shown.who} resist with?"), " Until you say, it uses no ability.")
    for ability_id, name, ranks in shown.abilities:
        card.small(f"{name} {ranks}, against:")
        labels = [names.listed(kinds).capitalize() for kinds in SCOPES]
        card.buttons(*(NPC_DEFENSE.button(label, ability_id, scope) for scope, label in enumerate(labels)))


@draw.register
def _goal_set(shown: GoalStatus, card: Card) -> None:
    _goal(card, shown.goal)
    card.small(f"{shown.goal.kind.title()}, against {shown.goal.target}")


@draw.register
def _mobbed(shown: ResistAllOffer, card: Card) -> None:
    card.rule()
    card.buttons(RESIST_ALL.button(f"{shown.who}: resist all {shown.attacks}", shown.character_id, look="primary"))
