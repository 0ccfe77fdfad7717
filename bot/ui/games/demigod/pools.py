"""The list in a form from which a dice pool is picked."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.spine.view_models import Choice
from bot.ui.spine.forms import MAX_CHOICES, Pick


def pick(name: str, label: str, pools: Sequence[Choice]) -> Pick:
    """Lists the pools, or their attributes and abilities if there are too many.

    Six abilities make more pools than a list holds, so then two parts are picked.
    """
    if len(pools) <= MAX_CHOICES:
        return Pick(name, label, pools)
    parts = {pool.value: replace(pool, about=f"Alone: {pool.about}") for pool in pools if " + " not in pool.value}
    for pool in pools:
        attribute, _, ability = pool.value.partition(" + ")
        if ability:
            parts.setdefault(ability, replace(pool, value=ability, about=f"With {attribute}: {pool.about}"))
    about = "One attribute, and an ability if you use one."
    return Pick(name, label, list(parts.values()), pools[0].value.split(" + "), about, most=2)
