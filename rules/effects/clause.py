"""What each reader of an effect gives back."""

from dataclasses import dataclass

from rules.effects.values import Effect


@dataclass(frozen=True)
class Clause:
    """An effect, and the text after its closing comma."""

    effect: Effect
    rest: str
    # As in `Line`.
    counted: tuple[str, ...] = ()
    # Whether it has a verb such as "lose", which may or may not be meant for the next number as well.
    loses: bool = False
