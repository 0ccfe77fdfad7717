"""A scene's cards: its board, its beginning and the preview of its end."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.services.play import scenes
from bot.services.play.attacks import Attack, NpcAttacks
from bot.services.play.scene_setup import EndScene
from bot.services.play.scenes import BoardLine, SceneBegins, SceneBoard, SceneEndPreview, SmithLeftOut
from bot.services.table.rounds import AllActed
from bot.ui.spine import router
from bot.ui.spine.cards import PLAY, Card, draw, form_button
from bot.ui.spine.text import Strong
from bot.ui.table.roll_parts import with_health
from rules import names

DONE = router.action("done", 1, scenes.skip)
DONE_IN_ROUND = router.action("done-in", 3, scenes.skip)
# Earlier releases posted this one, which names no round.
router.action("done-as", 2, scenes.skip)
ENDING = router.view("ending", 1, scenes.ending)
NEXT_ROUND = router.action("round", 2, scenes.next_round)
END = router.action("end-scene", 4, scenes.end, "close")
INSIST = router.action("bring-in", 2, scenes.insist)
BOARD = router.view("board", 1, scenes.board)
router.in_inbox("action", "Board", BOARD)
router.in_inbox("round", "Board", BOARD)


def _tag(line: BoardLine) -> str:
    """Give a character's name and health, with any extra actions or the reason why they are out."""
    tag = with_health(line.name, line.health)
    if line.actions > 1:
        tag += f" ×{line.actions}"
    if line.out:
        tag += f" ({line.out})"
    return tag


def _is_next_copy(previous: str, tag: str) -> bool:
    """Whether `tag` follows `previous` as `Goblin 3` follows `Goblin 2`."""
    stem, _, number = previous.rpartition(" ")
    return number.isdecimal() and tag == f"{stem} {int(number) + 1}"


def _with_ranges(tags: Iterable[str]) -> Iterator[str]:
    """Write `Goblin 2 to 10` for four or more numbered copies in a row that have nothing else to show."""
    runs: list[list[str]] = []
    for tag in tags:
        if runs and _is_next_copy(runs[-1][-1], tag):
            runs[-1].append(tag)
        else:
            runs.append([tag])
    for run in runs:
        if len(run) > 3:
            _, _, last_number = run[-1].rpartition(" ")
            yield f"{run[0]} to {last_number}"
        else:
            yield from run


def _draw_group(card: Card, label: str, lines: Iterable[BoardLine]) -> None:
    tags = [_tag(line) for line in lines]
    listed = ", ".join(_with_ranges(tags))
    if listed:
        card.line(Strong(label), " ", listed)


@draw.register
def _board(shown: SceneBoard, card: Card) -> None:
    if not shown.open:
        card.small(f"“{shown.name}” has ended, in round {shown.round}.")
        return
    card.title(f"{shown.name} · Round {shown.round}")
    card.source = BOARD.link(shown.scene_id)
    ready = [line for line in shown.lines if line.actions]
    if shown.initiative:
        _draw_group(card, "To act, in order:", ready)
    else:
        _draw_group(card, "To act:", (line for line in ready if line.friendly))
        _draw_group(card, "Enemies to act:", (line for line in ready if not line.friendly))
    _draw_group(card, "Acted:", (line for line in shown.lines if not line.actions and not line.out))
    _draw_group(card, "Out:", (line for line in shown.lines if line.out))
    if shown.progress:
        card.rule()
    for each in shown.progress:
        draw(each, card)
    card.buttons(PLAY, form_button("Attack", Attack(scene=shown.scene_id)))
    card.buttons(DONE.button("I'm done", shown.scene_id), NEXT_ROUND.button("Next round", shown.scene_id, shown.round))


@draw.register
def _begins(shown: SceneBegins, card: Card) -> None:
    card.asks = "A scene begins."
    card.title(f"{shown.name} begins")
    card.gist = f"With {names.listed(shown.cast)}." if shown.cast else ""
    if shown.cast:
        card.line(card.gist)
    else:
        card.line("No PC is here yet.")


@draw.register
def _at_the_forge(shown: SmithLeftOut, card: Card) -> None:
    card.line(f"Left out, to work on a rune this month: {shown.who}.")
    card.buttons(INSIST.button(f"Bring {shown.who} in anyway", shown.scene_id, shown.character_id))


@draw.register
def _all_acted(shown: AllActed, card: Card) -> None:
    card.line(f"All the players have acted in round {shown.round}.")
    next_round = NEXT_ROUND.button("Next round", shown.scene_id, shown.round)
    if shown.is_won:
        card.line("No enemy is left standing.")
        card.buttons(ENDING.button("End scene", shown.scene_id, look="primary"), next_round)
    elif shown.npcs_have_acted:
        card.buttons(replace(next_round, look="primary"))
    else:
        card.buttons(form_button("NPCs attack", NpcAttacks(scene=shown.scene_id), "primary"), next_round)


@draw.register
def _ending(shown: SceneEndPreview, card: Card) -> None:
    card.title(f"End {shown.name}?", "ask")
    for line in shown.lines or ["Nothing is left to settle."]:
        card.line(line)
    if shown.allies or shown.enemies:
        card.small(f"Death saves: allies {names.signed(shown.allies)}, enemies {names.signed(shown.enemies)}.")
    ids = shown.scene_id, shown.allies, shown.enemies
    saves = form_button("Death saves", EndScene.from_ids(ids)) if shown.has_death_saves else None
    card.buttons(END.button("Confirm", *ids, shown.mark, look="primary"), saves)
    for choice in shown.choices:
        card.rule()
        draw(choice, card)
