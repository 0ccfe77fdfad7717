"""Which of the names that an option suggests are of things that the table has not heard of."""

from collections.abc import Iterable

from bot.services.games.registry import game
from bot.services.spine.seat import Seat
from bot.services.table import roster
from bot.store.models.demigod import Ability, Goal, Task
from bot.store.models.realm import Lore, Spell
from bot.store.models.things import Item, Trait


def rolls(seat: Seat, character: str | None = None) -> set[str]:
    """Skills and pools."""
    return game(seat).secret_choices(seat, roster.mine(seat, character))


def odds(seat: Seat, character: str | None = None) -> set[str]:
    return rolls(seat, character) | spells(seat, character)


def spells(seat: Seat, character: str | None = None) -> set[str]:
    wizard = roster.mine(seat, character)
    taught = seat.all(Lore, character_id=wizard.id)
    private = {lore.spell_id for lore in taught if lore.is_private and wizard.has_a_player}
    return {spell.name for spell in seat.all(Spell) if spell.id in private}


def trait_stats(seat: Seat, character: str | None = None) -> set[str]:
    """With nobody named, only the stats that every sheet has are suggested."""
    return rolls(seat, character) if character else set()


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


def ranks(seat: Seat, character: str | None = None) -> set[str]:
    """Each private ability with its next rank."""
    private = abilities(seat, character)
    theirs = seat.all(Ability, character_id=roster.mine(seat, character).id)
    return {f"{each.name} {each.ranks + 1}" for each in theirs if each.name in private}


def tasks(seat: Seat) -> set[str]:
    return {task.name for task in seat.all(Task) if task.is_private and seat.sees(task.audience)}


def goals(seat: Seat, target: str | None = None) -> set[str]:
    """Many goals can share a name, which is no secret if any of them was set in the open."""
    going = seat.all(Goal, won=False)
    public = {goal.name for goal in going if not goal.is_private}
    return {goal.name for goal in going if seat.sees(goal.audience)} - public


def _private_among(seat: Seat, character: str | None, model: type[Item] | type[Trait] | type[Ability]) -> set[str]:
    owner = roster.mine(seat, character)
    rows: Iterable[Item | Trait | Ability] = seat.all(model, character_id=owner.id)
    return {row.name for row in rows if row.is_private and owner.has_a_player}
