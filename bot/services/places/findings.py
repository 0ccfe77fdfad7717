"""Records what characters learn of places, by seeing, claiming or losing them, and passes places between holders."""

from collections.abc import Iterable, Iterator, Sequence

from bot.services.economy import domains, inheritance
from bot.services.places import geography
from bot.services.places.geography import Survey
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.subjects import Secret
from bot.services.spine.view_models import ViewModel, defaults_suffice
from bot.services.table import current_turn, roster
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.effects import AppliedChange, Results
from bot.store.models.places import Finding, Place
from rules import new_names
from rules.errors import Refusal

STRANGER = "a stranger"


class PlacesDiscovered(ViewModel, kind="places discovered"):
    """The event that a character found, gained or lost places, for when no report tells them."""

    is_story = True
    upgrades = (defaults_suffice,)

    who: str
    changes: tuple[AppliedChange, ...]


def turn_now(ctx: Context) -> int:
    turn = current_turn.current(ctx)
    return turn.number if turn else 0


def holder_of(ctx: Context, place: Place) -> Character | None:
    if not place.domain_id:
        return None
    domain = ctx.get(Domain, place.domain_id)
    return ctx.get(Character, domain.character_id)


def _as_known(ctx: Context, holder: Character | None, to: Character) -> str:
    """The holder's name as this character would learn it.

    An NPC stays the GM's secret, even as a landlord, until that player can see them in a scene.
    """
    if holder is None:
        return ""
    if holder.is_pc or holder is to:
        return holder.name
    seen = roster.visible(ctx.as_a_player(ctx.peek(Member, to.member_id)))
    return holder.name if any(each.id == holder.id for each in seen) else STRANGER


def _see(
    act: Action, character: Character, place: Place, turn: int | None, words: str = "", leads: Sequence[Place] = ()
) -> Finding:
    return act.add(
        Finding(
            character_id=character.id,
            place_id=place.id,
            name=place.name,
            turn=turn_now(act) if turn is None else turn,
            words=words,
            terrain=place.terrain,
            owner=_as_known(act, holder_of(act, place), character),
            leads=tuple(each.id for each in leads),
        )
    )


def reveal(act: Action, character: Character, name: str, words: str, turn: int | None) -> AppliedChange:
    if (place := geography.called(act, name)) is None:
        survey = Survey(act)
        new_names.check_is_new("place", name, (each.name for each in survey.places.values()))
        place = survey.make(name)
    leads = geography.beside(act, place)
    seen = _see(act, character, place, turn, words, leads)
    return AppliedChange("found", place.name, None, 0, words, seen.owner, tuple(each.name for each in leads))


def claim(act: Action, character: Character, name: str, turn: int | None) -> Results:
    place = geography.find(act, name)
    if holder_of(act, place) is character:
        raise Refusal(f"{character.name} already holds {place.name}.")
    if turn is not None:
        # A correction to an old month must still overrule whatever has been seen of the place since.
        turn = max([turn, *(each.turn for each in act.all(Finding, place_id=place.id))])
    return pass_to(act, place, character, turn)


def pass_to(act: Action, place: Place, heir: Character | None, turn: int | None = None) -> Results:
    """Gives the place to the heir, or to nobody.

    Founds the heir's domain if need be. Everyone else goes on believing what they did.
    """
    loser = holder_of(act, place)
    if loser is heir:
        return []
    if loser:
        act.relies_on(act.get(Domain, place.domain_id), "character_id")
    domain = domains.founded(act, heir) if heir else None
    place.domain_id = domain.id if domain else None
    if domain:
        act.relies_on(domain, "character_id")
    return list(_changed_hands(act, place, loser, heir, turn))


def _changed_hands(
    act: Action, place: Place, loser: Character | None, heir: Character | None, turn: int | None = None
) -> Iterator[tuple[int, AppliedChange]]:
    if heir:
        _see(act, heir, place, turn)
        yield heir.id, AppliedChange("claimed", place.name, None, place.population)
    if loser:
        taker = _see(act, loser, place, turn).owner
        yield loser.id, AppliedChange("lost", place.name, None, place.population, owner=taker)


def has_a_loss_to_another(changes: Iterable[AppliedChange]) -> bool:
    return any(each.kind == "lost" and each.owner for each in changes)


def news_for(character: Character, changes: Iterable[AppliedChange], label: str) -> Secret:
    """How a character is sent these changes. A ping for a place's loser, beside its taker's, would pair the two."""
    return Secret(character.member_id, label, between_players=has_a_loss_to_another(changes))


def tell(act: Action, results: Results) -> None:
    """Sends each character the news of their places."""
    for who in dict.fromkeys(each for each, _ in results):
        character = act.get(Character, who)
        theirs = tuple(news for each, news in results if each == who)
        domains.check_books(act, character)
        act.record(PlacesDiscovered(character.name, theirs), news_for(character, theirs, "News of your domain"))


def give_domain(act: Action, name: Ref, to: Ref) -> None:
    """Passes a domain on, with its settlements.

    What its last holder had found out about them stays with that character.
    """
    holder, heir, places = inheritance.give(act, name, to)
    results: Results = []
    for place in places:
        act.relies_on(place, "domain_id")
        results += _changed_hands(act, place, holder, heir)
    tell(act, results)
