"""A scene's board, and its beginning and end."""

from collections.abc import Iterable, Iterator

from bot.services.play import scenes
from bot.services.play.scenes import AtTheForge, Board, BoardLine, SceneBegins, SceneEnding
from bot.services.table.rounds import AllActed
from bot.ui.play import attacks
from bot.ui.spine import router
from bot.ui.spine.cards import PLAY, Card, draw
from bot.ui.spine.text import Strong
from bot.ui.table.roll_parts import with_health
from rules import names

DONE = router.action("done", 1, scenes.press_done)
DONE_AS = router.action("done-as", 2, scenes.press_done)
ENDING = router.view("ending", 1, scenes.ending)
NEXT_ROUND = router.action("round", 2, scenes.next_round)
END = router.action("end-scene", 4, scenes.end, "close")
INSIST = router.action("bring-in", 2, scenes.insist)
BOARD = router.view("board", 1, scenes.board)
router.in_inbox("action", "Board", BOARD)
router.in_inbox("round", "Board", BOARD)


def _tag(line: BoardLine) -> str:
    return (
        with_health(line.name, line.health)
        + (f" ×{line.actions}" if line.actions > 1 else "")
        + (f" ({line.out})" if line.out else "")
    )


def _runs(tags: Iterable[str]) -> Iterator[str]:
    """`Goblin 2 to 10` for numbered copies in a row that have nothing else to show."""
    run: list[str] = []
    for tag in (*tags, ""):
        stem, _, number = run[-1].rpartition(" ") if run else ("", "", "")
        if not (number.isdecimal() and tag == f"{stem} {int(number) + 1}"):
            yield from [f"{run[0]} to {number}"] if len(run) > 3 else run
            run = []
        run.append(tag)


def _group(card: Card, label: str, lines: Iterable[BoardLine]) -> None:
    if listed := ", ".join(_runs(map(_tag, lines))):
        card.line(Strong(label), " ", listed)


@draw.register
def _board(shown: Board, card: Card) -> None:
    if not shown.open:
        card.small(f"“{shown.name}” has ended, in round {shown.round}.")
        return
    card.title(f"{shown.name} · Round {shown.round}")
    card.source = BOARD.link(shown.scene_id)
    ready = [line for line in shown.lines if line.actions]
    if shown.initiative:
        _group(card, "To act, in order:", ready)
    else:
        _group(card, "To act:", (line for line in ready if line.friendly))
        _group(card, "Enemies to act:", (line for line in ready if not line.friendly))
    _group(card, "Acted:", (line for line in shown.lines if not line.actions and not line.out))
    _group(card, "Out:", (line for line in shown.lines if line.out))
    if shown.progress:
        card.rule()
    for each in shown.progress:
        draw(each, card)
    card.buttons(PLAY, attacks.AIM.button("Attack", shown.scene_id, 0))
    card.buttons(DONE.button("I'm done", shown.scene_id), NEXT_ROUND.button("Next round", shown.scene_id, shown.round))


@draw.register
def _begins(shown: SceneBegins, card: Card) -> None:
    card.asks = "A scene begins."
    card.title(f"{shown.name} begins")
    if shown.cast:
        card.line(f"With {names.listed(shown.cast)}.")
    else:
        card.line("No PC is here yet.")


@draw.register
def _at_the_forge(shown: AtTheForge, card: Card) -> None:
    card.line(f"Left out, to work on a rune this month: {shown.who}.")
    card.buttons(INSIST.button(f"Bring {shown.who} in anyway", shown.scene_id, shown.character_id))


@draw.register
def _all_acted(shown: AllActed, card: Card) -> None:
    card.line(f"All the players have acted in round {shown.round}.")
    card.buttons(
        attacks.AIM_NPCS.button("NPCs attack", shown.scene_id),
        NEXT_ROUND.button("Next round", shown.scene_id, shown.round, look="primary"),
    )


@draw.register
def _ending(shown: SceneEnding, card: Card) -> None:
    card.title(f"End {shown.name}?", "ask")
    for line in shown.lines or ["Nothing is left to settle."]:
        card.line(line)
    if shown.allies or shown.enemies:
        card.small(f"Death saves: allies {names.signed(shown.allies)}, enemies {names.signed(shown.enemies)}.")
    card.buttons(END.button("Confirm", shown.scene_id, shown.allies, shown.enemies, shown.mark, look="primary"))
    for choice in shown.choices:
        card.rule()
        draw(choice, card)
