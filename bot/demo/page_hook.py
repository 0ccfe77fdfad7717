"""Follows a visitor's moves on SimCord's page, and scrolls the page to the newest card after each.

The page holds 50 messages. Past that, a new one pushes the oldest out, the page takes the shift for the reader's own
scrolling, and the answer to a tap lands out of sight. SimCord has no public way to scroll a page or to hear of a move,
so this is the one file that uses its private names. The browser tests fail if they change.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

# SimCord's names for what the bot may answer. Switching the viewer or reading back is not among them.
_MOVES = ("click", "select", "modal_submit", "run_command", "send_message")


def after_each_move(preview: Any, react: Callable[[], Awaitable[None]] | None) -> None:
    """Call any `react` once the bot has answered a move, and before the page is told that the move is over."""
    prepare = preview._prepare_action

    def prepare_with_reaction(page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        make_move = prepare(page, kind, body)

        async def move_and_react(*arguments: Any) -> Any:
            before = preview._initial_target(page.viewer, page.channel_id)
            receipt = await make_move(*arguments)
            if react:
                await react()
            newest = preview._initial_target(page.viewer, page.channel_id)
            if newest != before:
                page.target_id, page.window_end_id = newest, None
            preview._publish_message_pages()
            return receipt

        return move_and_react if kind in _MOVES else make_move

    preview._prepare_action = prepare_with_reaction
