"""What is left of a goal's victories after a scene or a rest."""

from rules.demigod.contests import Kind


def after_scene(kind: Kind, victories: int, gained: int) -> int:
    """`gained` is the part of the victories that was scored in the scene that is ending."""
    if kind == "nonlethal":
        return 0
    if kind == "curse":
        return victories - min(gained, victories) // 2
    return victories


def after_rest(kind: Kind, victories: int) -> int:
    return max(0, victories - max(1, victories // 2)) if kind == "lethal" else victories
