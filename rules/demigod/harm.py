"""How harm heals in Demigod: the victories that a goal keeps after a scene or a rest."""

from rules.demigod.contests import Kind


def after_scene(kind: Kind, victories: int, gained: int) -> int:
    """The victories that stay when a scene ends. `gained` is how many of them were scored in that scene."""
    if kind == "nonlethal":
        return 0
    if kind == "curse":
        return victories - min(gained, victories) // 2
    return victories


def after_rest(kind: Kind, victories: int) -> int:
    """The victories that stay after a rest, which heals half of any lethal harm, and at least 1."""
    if kind != "lethal":
        return victories
    healed = max(1, victories // 2)
    return max(0, victories - healed)
