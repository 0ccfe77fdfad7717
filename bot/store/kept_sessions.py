"""Keeps each guild's session from one write to the next, so that its rows need not be loaded again."""

from collections import OrderedDict

from bot.store.row_cache import WritingSession

# How many rows all the guilds together may keep in memory between their writes.
ROWS_KEPT = 3000


class KeptSessions:
    """The sessions of the guilds that wrote last. Its backend must not use one after anyone else has written."""

    def __init__(self) -> None:
        # By guild, its session and how many rows that holds, with the least recently used first.
        self._kept: OrderedDict[int, tuple[WritingSession, int]] = OrderedDict()
        self._rows = 0

    def take(self, guild_id: int) -> WritingSession | None:
        """The guild's session, if it has one. It is gone for good unless it is handed to `keep` again."""
        session, rows = self._kept.pop(guild_id, (None, 0))
        self._rows -= rows
        return session

    def keep(self, guild_id: int, session: WritingSession) -> None:
        """Keep a session whose work has succeeded, unless it belongs to no guild or its rows are in doubt."""
        session.info.clear()
        if guild_id and not session.in_doubt:
            rows = session.trim() + 1
            self._kept[guild_id] = (session, rows)
            self._rows += rows
            self._keep_at_most(ROWS_KEPT)

    def forget_all(self) -> None:
        self._keep_at_most(0)

    def _keep_at_most(self, most: int) -> None:
        while self._rows > most:
            _, (least_recent, rows) = self._kept.popitem(last=False)
            self._rows -= rows
            least_recent.close()
