"""Keeps the dice of a turn's close or a battle's spoils, from the first time that they are rolled."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.services.spine.context import Context
from bot.store.models.battles import Battle
from bot.store.models.house_rules import StoredDice
from bot.store.models.turns import Turn
from rules.dice import Dice, middle_face
from rules.house.kept_dice import KeptDice


def so_far(ctx: Context, subject: Turn | Battle, otherwise: Dice = middle_face) -> KeptDice:
    """The dice that have been rolled. Any other is asked of `otherwise`, and is not stored."""
    stored = ctx.first(StoredDice, subject=subject.id)
    return KeptDice(otherwise, stored.faces if stored else None)


@contextmanager
def rolling(ctx: Context, subject: Turn | Battle, source: Dice) -> Iterator[KeptDice]:
    """The subject's dice. Any that are rolled inside are stored at the end, so end any trial first."""
    stored = ctx.first(StoredDice, subject=subject.id)
    dice = KeptDice(source, stored.faces if stored else None)
    yield dice
    if dice.has_new_faces:
        row = stored or ctx.remember(StoredDice(subject=subject.id, faces={}))
        row.faces = {key: tuple(faces) for key, faces in dice.faces.items()}
