"""The cards of a battle under way: its public board, each side's private details, and the GM's chances."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.services.table.battlefield import BattleRoundReady
from bot.services.war import battle_rounds, boards, chances
from bot.services.war.battle_edits import EditBattle
from bot.services.war.battle_start import BattleBegins
from bot.services.war.boards import BattleBoard, BattleDetails, CommanderView, ReadyHero
from bot.services.war.chances import Chances
from bot.services.war.heroes import CastInBattle
from bot.services.war.plans import Deploy, SetStances, StancesSealed
from bot.ui.spine import router
from bot.ui.spine.cards import PLAY, Card, draw, form_button
from bot.ui.spine.text import Strong
from bot.ui.war import orders
from bot.ui.war.aftermath import ENDING
from bot.ui.war.outlook import draw_outlook
from rules import names
from rules.war.battle import LAST_ROUND
from rules.war.strikes import BETTER_STANCE
from rules.war.troops import SIDES, WINGS, Side, Unit, standing

DETAILS = router.view("battle", 1, boards.details)
CHANCES = router.view("battle-chances", 1, chances.as_it_stands)
FIGHT = router.action("fight", 2, battle_rounds.next_round)
router.in_inbox("battle", "Battle", DETAILS)
router.in_inbox("stray battle", "Go on here", router.action("take-up-battle", 1, boards.take_up))

_STANCES = (
    f"Pick a stance in secret, or your men Hold. Charge beats Skirmish, Skirmish beats Hold, and Hold beats Charge, "
    f"for +{BETTER_STANCE} Skill. Withdraw leaves the battle."
)
_HOW_IT_ENDS = f"It ends when a side has lost over half its strength, or after round {LAST_ROUND}."


def _strength(units: Sequence[Unit]) -> str:
    """Give the men who still stand, out of all: `80/120 standing`."""
    return f"{standing(units):,}/{sum(unit.men for unit in units):,} standing"


def _roles(units: Iterable[Unit]) -> str:
    """Count the men who have not fallen, by role: `30 archer, 12 levy (fled)`."""
    men: Counter[str] = Counter()
    for unit in units:
        role = f"{unit.role} (fled)" if unit.fled else unit.role
        men[role] += unit.men - unit.fallen
    return ", ".join(f"{count:,} {role}" for role, count in men.items() if count)


def _draw_wings(card: Card, units: Sequence[Unit]) -> None:
    for position in (*WINGS, "reserve"):
        there = _roles(unit for unit in units if unit.position == position)
        if there:
            card.line(f"{position.title()}: {there}")


def _draw_heading(card: Card, board: BattleBoard) -> None:
    card.title(board.name if board.victor else f"{board.name} · Round {board.round}")
    draw_outlook(card, board.outlook, is_over=bool(board.victor))


def _draw_side(card: Card, board: BattleBoard, side: Side) -> None:
    """Add a side's commanders, and how many of its men stand in each wing."""
    units = [unit for unit in board.units if unit.side == side]
    commanders = [name for their_side, name in board.commanders if their_side == side]
    heading = f"{side.title()} {_strength(units)}" if units else side.title()
    card.line(Strong(heading), f" · {names.listed(commanders)}")
    wings = []
    for wing in WINGS:
        men = standing(unit for unit in units if unit.position == wing)
        if men:
            wings.append(f"{wing.title()} {men:,}")
    card.small(" · ".join(wings))


@draw.register
def _begins(shown: BattleBegins, card: Card) -> None:
    card.asks = "A battle begins."
    card.title(f"{shown.name} begins")
    sides = f"{names.listed(shown.attackers)} against {names.listed(shown.defenders)}."
    card.line(sides)
    card.gist = f"{shown.name} begins: {sides}"


@draw.register
def _board(shown: BattleBoard, card: Card) -> None:
    if not shown.open:
        card.small(f"“{shown.name}” has ended.")
        return
    _draw_heading(card, shown)
    for side in SIDES:
        _draw_side(card, shown, side)
    details = DETAILS.button("Details", shown.battle_id)
    if shown.victor:
        card.buttons(PLAY, details, ENDING.button("Aftermath", shown.battle_id, 0))
        return
    card.line(f"Waiting for orders from {names.listed(shown.undecided)}." if shown.undecided else "All have chosen.")
    card.small(_STANCES)
    card.small(_HOW_IT_ENDS)
    card.buttons(*orders.stance_buttons(shown.battle_id, shown.round))
    card.buttons(PLAY, details, FIGHT.button("Fight the round", shown.battle_id, shown.round))


def _draw_command(card: Card, board: BattleBoard, command: CommanderView) -> None:
    stance = "" if board.victor else f" · {orders.describe_stances(command.stances) or 'no stance yet'}"
    card.line(Strong(f"{command.name} {_strength(command.units)}"), stance)
    _draw_wings(card, command.units)
    ids = board.battle_id, board.round, command.id
    if command.may_order:
        card.buttons(*orders.stance_buttons(*ids))
        deploy = form_button("Deploy" if board.round == 1 else "Send reserves", Deploy.from_ids(ids))
        card.buttons(form_button("By wing", SetStances.from_ids(ids)), deploy if command.may_deploy else None)


def _draw_hero(card: Card, board: BattleBoard, hero: ReadyHero) -> None:
    ids = board.battle_id, board.round, hero.id
    card.line(Strong(hero.name), " has one action this round.")
    card.small("Lead helps a wing to hit and to stand firm. Rally brings back men who have fled.")
    card.buttons(*(orders.LEAD.button(f"Lead {wing}", *ids, WINGS.index(wing)) for wing in hero.manned))
    rallies = (orders.RALLY.button(f"Rally {wing}", *ids, WINGS.index(wing)) for wing in hero.broken)
    card.buttons(*rallies, form_button("Cast", CastInBattle.from_ids(ids)) if hero.casts else None)


@draw.register
def _details(shown: BattleDetails, card: Card) -> None:
    board = shown.board
    _draw_heading(card, board)
    card.source = DETAILS.link(board.battle_id)
    card.whole_sections = True
    if shown.is_gm:
        card.buttons(
            None if board.victor else FIGHT.button("Fight the round", board.battle_id, board.round, look="primary"),
            None if board.victor else CHANCES.button("Chances", board.battle_id),
            form_button("Edit", EditBattle(battle=board.battle_id)),
            ENDING.button("Aftermath", board.battle_id, 0),
        )
    for edge in shown.edges:
        card.small(f"{edge.side.title()}' {edge.wing} wing: {names.signed(edge.amount)} Skill for {edge.name}")
    for command in shown.own:
        card.rule()
        if command.units:
            _draw_command(card, board, command)
        if command.hero:
            _draw_hero(card, board, command.hero)
        elif command.deed:
            card.line(command.deed)
        elif not command.units:
            card.line(Strong(command.name), " is here with no troops.")
    for who in dict.fromkeys(unit.commander for unit in shown.enemy):
        units = [unit for unit in shown.enemy if unit.commander == who]
        card.rule()
        card.line(Strong(f"{shown.names[who]} {_strength(units)}"), " on the field")
        _draw_wings(card, units)
    if board.round == 1 and not shown.is_gm:
        card.small("Men are split evenly unless you press Deploy. The enemy sees where only when round 1 is fought.")


@draw.register
def _sealed(shown: StancesSealed, card: Card) -> None:
    card.line(f"{shown.who}, round {shown.round}: ", Strong(orders.describe_stances(shown.stances)))
    card.small("The enemy cannot see it, and you can change it until the round is fought.")
    card.buttons(DETAILS.button("Details", shown.battle_id))


@draw.register
def _all_chosen(shown: BattleRoundReady, card: Card) -> None:
    card.asks = "A round of battle is ready."
    card.line(f"All the players have chosen for round {shown.round} of “{shown.name}”.")
    card.buttons(FIGHT.button("Fight the round", shown.battle_id, shown.round, look="primary"))


@draw.register
def _chances(shown: Chances, card: Card) -> None:
    card.title("Estimated chances")
    for side, men, wins, fallen in zip(SIDES, shown.men, shown.wins, shown.fallen, strict=True):
        card.line(Strong(f"{side.title()} win {wins / shown.trials:.1%}"), f" · about {fallen:,} of {men:,} fall")
    card.line(f"It takes about {shown.rounds:.1f} rounds.")
    card.small(
        f"From {shown.trials} practice battles in which everyone picks Hold and no hero acts. Nothing has changed."
    )
