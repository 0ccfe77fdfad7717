"""Dice that show the same faces each time that a step is worked out, as in a preview and then in its close."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules.dice import Dice
from rules.errors import Refusal

MAX_DICE_EACH = 2_000


class KeptDice:
    """Rolls each die once, and keeps its face by character, step and number of sides."""

    def __init__(self, source: Dice, kept: Mapping[str, Sequence[int]] | None = None) -> None:
        self._source = source
        self.faces = {key: list(faces) for key, faces in (kept or {}).items()}
        self.has_new_faces = False
        self._rolled = Counter[int]()

    def for_step(self, character_id: int, step: str) -> Dice:
        """Dice that start again from the step's first face."""
        used: dict[int, int] = {}

        def dice(sides: int) -> int:
            faces = self.faces.setdefault(f"{character_id}/{step}/d{sides}", [])
            position = used.get(sides, 0)
            used[sides] = position + 1
            if position == len(faces):
                faces.append(self._roll(character_id, sides))
            return faces[position]

        return dice

    def _roll(self, character_id: int, sides: int) -> int:
        self._rolled[character_id] += 1
        if self._rolled[character_id] > MAX_DICE_EACH:
            raise Refusal(f"The limit is {MAX_DICE_EACH:,} dice for one character at a time.")
        self.has_new_faces = True
        return self._source(sides)
