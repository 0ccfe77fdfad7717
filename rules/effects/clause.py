"""`Clause`, the result that each reader of one kind of effect returns."""

from dataclasses import dataclass

from rules.effects.values import Effect


@dataclass(frozen=True)
class Clause:
    """One effect that has been read, and the text after its closing comma, which is still to be read."""

    effect: Effect
    rest: str
    # As in `EffectLine`.
    counted: tuple[str, ...] = ()
    # Whether it has a verb such as "lose", which may or may not be meant for the next number as well.
    loses: bool = False
