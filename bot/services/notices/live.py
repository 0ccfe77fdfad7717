"""Live notices follow the rows that they show, whether an action, an undo or an import changed those."""

from collections.abc import Callable, Mapping, Sequence

from bot.services.months import turns
from bot.services.play import posts, scenes
from bot.services.spine.action import Action
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Live
from bot.services.table import current_turn
from bot.store.models.journal import Change
from bot.store.models.outbox import Notice
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn

TOPICS: Mapping[str, Callable[[Seat, int], Live | None]] = {
    scenes.BOARD: scenes.live,
    turns.BOARD: turns.live_board,
    turns.REMINDER: turns.live_reminder,
    turns.DEADLINE: turns.live_deadline,
    posts.TOPIC: posts.live,
}
_ON_A_SCENE_BOARD = {"scenes", "presences", "moves", "goals", "characters"}
_ON_A_TURN_BOARD = {"turns", "orders"}


def follow(act: Action, changes: Sequence[Change]) -> None:
    tables = {change.table for change in changes}
    for change in changes:
        topic = {"scenes": scenes.BOARD, "turns": turns.BOARD, "posts": posts.TOPIC}.get(change.table)
        if topic and (notice := act.first(Notice, topic=topic, subject=change.row)):
            act.resend(notice)
        if topic == turns.BOARD and "deadline" in (change.after or ()) and (turn := act.peek(Turn, change.row)):
            turns.arm(act, turn)
    if tables & _ON_A_SCENE_BOARD:
        post_scenes(act)
    if tables & _ON_A_TURN_BOARD:
        post_turn(act)


def post_scenes(act: Action) -> None:
    for scene in act.all(Scene, open=True):
        if scene.channel_id:
            act.schedule(scenes.BOARD, scene.id, scene.channel_id)


def post_turn(act: Action) -> None:
    if turn := current_turn.current(act):
        act.schedule(turns.BOARD, turn.id, turn.channel_id)
