"""Long-term tasks."""


def advance(progress: int, successes: int) -> int:
    """Successes add up, and an attempt with none starts the task over."""
    return progress + successes if successes else 0
