"""What an effect's formulas are worked out with: the dice, the close that it is part of, and the month's income."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.services.economy import accounting
from bot.services.economy.number_reader import NumberReader, UnknownNumber, check_is_known
from bot.services.spine.context import Context
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from rules import names
from rules.dice import middle_face
from rules.economy.month import REVENUE, AccountLine
from rules.effects.amounts import Verdict
from rules.house.kept_dice import KeptDice
from rules.notation.roller import Lookup
from rules.notation.terms import Node


@dataclass(frozen=True)
class Occasion:
    """One occasion on which effects apply. With no arguments it is for a check, and each die is its middle face."""

    dice: KeptDice = field(default_factory=lambda: KeptDice(middle_face))
    # The turn whose accounts any coin is in, at a close or in a correction.
    turn: int | None = None
    # By character, the lines of income that this close has paid.
    paid: Mapping[int, Sequence[AccountLine]] = field(default_factory=dict)
    # By character and step, the conditions that have been judged, for any effect that shares one.
    verdicts: dict[tuple[int, str], Verdict] = field(default_factory=dict)

    def lookup(self, ctx: Context, character: Character, result: int | None = None) -> Lookup:
        """Finds the character's numbers and their lines of income. In a roll's band, `result` is its total."""
        reader = NumberReader(ctx, character)

        def lookup(typed: str) -> tuple[str, Node]:
            if result is not None and names.key(typed) == "result":
                return "result", result
            if self.turn is not None and names.key(typed) == "turn":
                return "turn", self.turn
            try:
                return reader.lookup(typed)
            except UnknownNumber:
                return reader.beside(self._income(ctx, reader, character))(typed)

        return lookup

    def check_names(self, ctx: Context, character: Character, typed: Iterable[str]) -> None:
        lookup = self.lookup(ctx, character)
        for name in typed:
            check_is_known(lookup, name)

    def _income(self, ctx: Context, reader: NumberReader, character: Character) -> Sequence[AccountLine]:
        """The lines as they were paid, or else as they are forecast. With no domain, each is 0."""
        if character.id in self.paid:
            return self.paid[character.id]
        if domain := ctx.first(Domain, character_id=character.id):
            return accounting.own_month(ctx, domain).month.income
        if reader.page.income is not None:
            return [AccountLine(rule.name, 0) for rule in reader.page.income]
        return [AccountLine(REVENUE, 0)] if ctx.features.taxes else []
