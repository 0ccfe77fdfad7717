"""Which of the names that an option suggests are of things that the table has not heard of."""

from collections.abc import Iterable

from bot.services.games.registry import game
from bot.services.spine.seat import Seat
from bot.services.table import roster
from bot.store.models.demigod import Ability
from bot.store.models.things import Item, Trait


def rolls(seat: Seat, character: str | None = None) -> set[str]:
    """Skills and pools."""
    return game(seat).secret_choices(seat, roster.mine(seat, character))


def attacks(seat: Seat, character: str | None = None) -> set[str]:
    """Weapons and pools."""
    choices, _ = game(seat).attack_menu(seat, roster.mine(seat, character))
    return {each.value for each in choices if each.private}


def called_rolls(seat: Seat, character: str | None = None) -> set[str]:
    """A call offers what everyone who is asked can roll, so it is enough to know what is private to the first."""
    return game(seat).secret_choices(seat, roster.several(seat, character)[0])


def items(seat: Seat, character: str | None = None) -> set[str]:
    return _private_among(seat, character, Item)


def traits(seat: Seat, character: str | None = None) -> set[str]:
    return _private_among(seat, character, Trait)


def abilities(seat: Seat, character: str | None = None) -> set[str]:
    return _private_among(seat, character, Ability)


def _private_among(seat: Seat, character: str | None, model: type[Item] | type[Trait] | type[Ability]) -> set[str]:
    owner = roster.mine(seat, character)
    rows: Iterable[Item | Trait | Ability] = seat.all(model, character_id=owner.id)
    return {row.name for row in rows if row.is_private and owner.has_a_player}
