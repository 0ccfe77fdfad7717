"""Holds what was entered on a form until it is opened again, after a refusal or for its next page.

Drafts are in memory only, so a refusal writes nothing to the database. Their cards also have the text to copy from.
"""

from bot.services.spine.form_pages import Draft

MOST_KEPT = 1000


class Drafts:
    """The newest drafts, each under its author and the id of the interaction that leads back to it."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, int], Draft] = {}

    def keep(self, user_id: int, interaction_id: int, draft: Draft) -> None:
        self._kept[user_id, interaction_id] = draft
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]

    def find(self, user_id: int, interaction_id: int) -> Draft | None:
        return self._kept.get((user_id, interaction_id))

    def forget(self, user_id: int) -> None:
        self._kept = {key: draft for key, draft in self._kept.items() if key[0] != user_id}
