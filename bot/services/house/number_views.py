"""Shows the house rules' numbers: on a sheet, in a line of text, in the standings and as a report's old and new."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.services.economy import accounting
from bot.services.economy.number_reader import NumberReader
from bot.services.games.registry import sheets_of
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.services.table import house_rules, roster
from bot.store.models.characters import Character
from bot.store.models.effects import AppliedChange
from rules import names
from rules.changes import AT_ITS_LIMIT
from rules.errors import Refusal
from rules.house.page import NumberRule


@dataclass(frozen=True)
class ShownNumber:
    """One number of one character's, as it stands."""

    rule: NumberRule
    # None if its formula cannot be worked out, as when it divides by zero.
    value: int | None
    # Whether a holding adds dice to it.
    has_dice: bool = False

    @property
    def figure(self) -> str:
        if self.value is None:
            return "unknown"
        return f"{self.value:,}".replace("-", "−") + (" + dice" if self.has_dice else "")

    def __str__(self) -> str:
        return f"{self.rule.name} {self.figure}"


class SheetWithNumbers(ViewModel):
    """A game's sheet, followed by the numbers of the house rules that its reader may know."""

    sheet: ViewModel
    numbers: Sequence[ShownNumber]
    is_pc: bool


class Standings(ViewModel):
    """Each public number, with the PCs from the highest down."""

    rows: Sequence[tuple[str, Sequence[tuple[str, str]]]]


def _shown(reader: NumberReader, rule: NumberRule) -> ShownNumber:
    try:
        return ShownNumber(rule, reader.value(rule), reader.has_dice(rule))
    except Refusal:
        return ShownNumber(rule, None)


def of(ctx: Context, character: Character) -> list[ShownNumber]:
    """Every number of a PC's, and those that an NPC has been given."""
    reader = NumberReader(ctx, character)
    rules = reader.page.numbers.values()
    return [_shown(reader, rule) for rule in rules if character.is_pc or rule.name in character.numbers]


def public(ctx: Context, character: Character) -> list[ShownNumber]:
    """Without any dice, which would tell what is held."""
    return [replace(each, has_dice=False) for each in of(ctx, character) if each.rule.public and character.is_pc]


def sheet(ctx: Context, character: Character) -> ViewModel:
    """The whole sheet, as the caller may see it."""
    own = sheets_of(ctx).view(ctx, character)
    numbers = of(ctx, character) if ctx.runs(character) else public(ctx, character)
    return SheetWithNumbers(own, numbers, character.is_pc) if numbers else own


def stat_line(ctx: Context, character: Character) -> str:
    """The stats and all of the numbers, for their owner or a GM."""
    return ", ".join(filter(None, [sheets_of(ctx).stat_line(character), *map(str, of(ctx, character))]))


def public_stat_line(ctx: Context, character: Character) -> str:
    """The stats and the public numbers."""
    shown = public(ctx, character)
    secrets = len(house_rules.page(ctx).numbers) - len(shown)
    rest = f"{names.count(secrets, 'secret number')} on the sheet" if secrets else ""
    return ", ".join(filter(None, [sheets_of(ctx).stat_line(character), *map(str, shown), rest]))


def to_edit(ctx: Context, character: Character) -> list[str]:
    """A line for each number that can be set, as a form starts with it."""
    return [f"{each.rule.name} {each.value}" for each in of(ctx, character) if not each.rule.formula]


def standings(ctx: Context) -> Standings:
    rules = [rule for rule in house_rules.page(ctx).numbers.values() if rule.public]
    if not rules:
        raise Refusal("No number is public in this campaign. /campaign rules has its numbers.")
    accounting.load_books(ctx)
    readers = {each.name: NumberReader(ctx, each) for each in roster.party(ctx)}
    rows = []
    for rule in rules:
        theirs = [(who, replace(_shown(reader, rule), has_dice=False)) for who, reader in readers.items()]
        theirs.sort(key=lambda each: (each[1].value is None, -(each[1].value or 0)))
        rows.append((rule.name, [(who, number.figure) for who, number in theirs]))
    return Standings(rows)


class Watch:
    """Notes some characters' numbers, to say later how each has moved, whether by effects, holdings or formulas."""

    def __init__(self, ctx: Context, characters: Iterable[Character]) -> None:
        self._ctx = ctx
        self._before = {each: of(ctx, each) for each in characters if each.is_pc and house_rules.page(ctx).numbers}

    def restate(self, changes: dict[int, tuple[AppliedChange, ...]]) -> None:
        """Puts one change for each number in the place of the first that effects listed for it, and drops the rest."""
        for character, before in self._before.items():
            listed = list(changes.get(character.id, ()))
            moves = {}
            for old, new in zip(before, of(self._ctx, character), strict=True):
                name = new.rule.name
                its_own = [each for each in listed if each.kind == "house" and each.name == name]
                if new.value is not None and (its_own or old.value != new.value):
                    remarks = "; ".join(dict.fromkeys(each.words for each in its_own if each.words))
                    if new.value not in (new.rule.low, new.rule.high):
                        remarks = "; ".join(each for each in remarks.split("; ") if each != AT_ITS_LIMIT)
                    moves[name] = AppliedChange(
                        "house", name, old.value, new.value, remarks, secret=not new.rule.public
                    )
            restated = [moves.pop(each.name, None) if each.kind == "house" else each for each in listed]
            if listed or moves:
                changes[character.id] = (*filter(None, restated), *moves.values())
