"""Which characters a person can see, and which they can act for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from bot.services.spine.action import Action
from bot.services.spine.rooms import Room
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Choice
from bot.services.table import sightings
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.demigod import Goal
from bot.store.models.scenes import Presence, Scene
from bot.store.tables import ROWS
from rules import names
from rules.errors import Refusal

MAX_CHARACTERS = 500


def by_name(characters: Iterable[Character]) -> dict[str, Character]:
    """A player may unknowingly take the name of a secret NPC. The GM then tells them apart by a suffix."""
    found: dict[str, Character] = {}
    taken: set[str] = set()
    for character in sorted(characters, key=lambda each: not each.is_pc):
        key = names.key(character.name)
        found[f"{character.name} (NPC)" if key in taken else character.name] = character
        taken.add(key)
    return found


def visible(seat: Seat) -> list[Character]:
    """The characters whom the caller may know of: the PCs, their own champions and the NPCs whom they have seen."""
    everyone = seat.all(Character, retired=False)
    if seat.is_gm:
        return everyone
    npcs = [each for each in everyone if not each.is_pc]
    known = sightings.known(seat, npcs) if npcs else set()
    return [each for each in everyone if each.is_pc or seat.runs(each) or each.id in known]


def check_within_reach(seat: Seat, character: Character) -> None:
    """Knowing of the GM's NPC does not let a player act on them. That takes a scene."""
    if character.has_a_player or seat.is_gm or character.id in sightings.in_scenes(seat):
        return
    raise Refusal(f"{character.name} is not here. The GM can bring them into a scene with /scene add.")


def as_choices(
    seat: Seat, characters: Iterable[Character], about: Callable[[Character], str] = lambda _: ""
) -> list[Choice]:
    """Those of them whom the caller can see, under the names by which they would be found."""
    called = {character: name for name, character in by_name(visible(seat)).items()}
    return [Choice(called[each], about(each)) for each in characters if each in called]


def load_sheets(seat: Seat) -> None:
    """For work on many characters, so that no statement is made for each."""
    for model in (each for each in ROWS if each.declared.on_sheet or each in (Member, Presence)):
        seat.load(model)
    seat.load(Character, retired=False)
    seat.load(Goal)


def party(seat: Seat) -> list[Character]:
    """The PCs alone, for what only a PC has: orders, reports, XP and a domain."""
    return [each for each in seat.all(Character, is_pc=True, retired=False) if each.in_play]


def company(seat: Seat) -> list[Character]:
    """Everyone in play whom a player runs: the PCs, and then their champions.

    Whatever is done to the whole party reaches these. An NPC whose numbered copies a player runs is only their
    group's name, and is left out.
    """
    npcs = seat.all(Character, is_pc=False, retired=False)
    champions = [npc for npc in npcs if npc.has_a_player and npc.in_play]
    group_ids = {champion.template_id for champion in champions}
    return [*party(seat), *(champion for champion in champions if champion.id not in group_ids)]


def run_by(seat: Seat, member_id: int) -> list[Character]:
    """One player's part of the company, with their active PC first and their champions last."""
    theirs = [each for each in company(seat) if each.member_id == member_id]
    return sorted(theirs, key=lambda each: (each.is_pc, each.chosen), reverse=True)


def own(seat: Seat) -> list[Character]:
    """The caller's PCs, the active one first."""
    mine = [each for each in seat.all(Character, member_id=seat.member_id) if each.is_pc and not each.retired]
    return sorted(mine, key=lambda each: (each.in_play, each.chosen), reverse=True)


def retired(seat: Seat) -> dict[str, Character]:
    return {each.name: each for each in seat.all(Character, retired=True) if seat.runs(each)}


def find(seat: Seat, ref: Ref) -> Character:
    """A character whom the caller may know of. Any other is refused like a name that does not exist."""
    if isinstance(ref, int):
        character = seat.peek(Character, ref)
        return seat.get(
            Character,
            ref if character and (seat.runs(character) or character.is_pc or character in visible(seat)) else None,
        )
    return _among(seat, _by_key(seat), ref)


def _by_key(seat: Seat) -> dict[str, Character]:
    return {names.key(name): each for name, each in by_name(visible(seat)).items()}


def _among(seat: Seat, in_sight: Mapping[str, Character], name: str) -> Character:
    if found := in_sight.get(names.key(name)):
        return seat.use(found)
    return seat.use(
        names.pick("character", name, retired(seat) | by_name(visible(seat)), "/party lists the characters.")
    )


def mine(seat: Seat, ref: Ref | None = None) -> Character:
    """The caller's active character, or a named one whom they run. A GM runs everyone."""
    if ref is None:
        if characters := own(seat):
            return seat.use(characters[0])
        if seat.is_gm:
            raise Refusal("You have no character of your own here, so name one in the character option.")
        raise Refusal("You have no character in this campaign yet. Make one with /character create.")
    character = find(seat, ref)
    if not seat.runs(character):
        who = "their player or a GM" if character.member_id else "a GM"
        raise Refusal(f"{character.name} is not your character. Only {who} can do that.")
    return character


def playing(seat: Seat, ref: Ref | None = None) -> Character:
    """The same, if that character can play."""
    character = mine(seat, ref)
    check_in_play(character)
    return character


def out_of_play(character: Character) -> str:
    """Why the character cannot play, or nothing."""
    if character.retired or character.state == "dead":
        return f"{character.name} is {'retired' if character.retired else 'dead'}."
    if character.standing == "waiting":
        return f"{character.name} is not their player's first character, and can play once the GM approves the sheet."
    return ""


def check_in_play(character: Character) -> None:
    if why := out_of_play(character):
        raise Refusal(why)


def able(seat: Seat, ref: Ref | None = None) -> Character:
    """The same, if that character is on their feet."""
    character = playing(seat, ref)
    if character.state != "up":
        raise Refusal(f"{character.name} is {character.state} and cannot act.")
    return character


def several(seat: Seat, typed: str | None) -> list[Character]:
    """Characters named with commas between them, or the PCs if none is named."""
    return _loaded(seat, party(seat) if typed is None else _listed(seat, typed))


def named_or_company(seat: Seat, typed: str | None) -> list[Character]:
    """Characters named with commas between them, or the PCs and their champions if none is named."""
    return _loaded(seat, company(seat) if typed is None else _listed(seat, typed))


def _loaded(seat: Seat, found: list[Character]) -> list[Character]:
    if not found:
        raise Refusal("Nobody has a character in play yet. Players make one with /character create.")
    if len(found) > 1:
        load_sheets(seat)
    return [seat.use(each) for each in found]


def _listed(seat: Seat, typed: str) -> list[Character]:
    in_sight = _by_key(seat)
    parts = [typed] if names.key(typed) in in_sight else [part for part in typed.split(",") if part.strip()] or [typed]
    parts, found = parts[:MAX_CHARACTERS], []
    while parts:
        # A name may have commas of its own, as in "Aldric, the Bold".
        length = next((n for n in (4, 3, 2) if names.key(",".join(parts[:n])) in in_sight), 1)
        found.append(_among(seat, in_sight, ",".join(parts[:length])))
        parts = parts[length:]
    return list(dict.fromkeys(found))


def addressed(act: Action, typed: str | None) -> list[Character]:
    """As `named_or_company`, except that in a private place the company is those of it who are there."""
    found = named_or_company(act, typed)
    if typed is None and act.room.kind in ("player", "unregistered"):
        found = [each for each in found if each.member_id in (act.room.listeners or ())]
    if not found:
        raise Refusal("I see none of the party in this private place. Name the characters.")
    return found


def is_public(seat: Seat, character: Character) -> bool:
    """Whether the whole table knows of the character. A champion is their player's secret until they are seen."""
    return character.is_pc or character.id in {each.id for each in visible(seat.as_a_player())}


def is_known(seat: Seat, character: Character) -> bool:
    return character.is_pc or seat.first(Presence, character_id=character.id) is not None


def check_editable(seat: Seat, character: Character) -> None:
    """Players rearrange a draft freely, until it has been relied on."""
    if seat.is_gm:
        return
    if character.standing == "approved":
        raise Refusal(f"{character.name}'s sheet is approved, so only the GM can make that change.")
    check_unfrozen(seat, character)


def check_unfrozen(seat: Seat, character: Character) -> None:
    if character.frozen and character.standing != "approved" and not seat.is_gm:
        raise Refusal(f"{character.name} has played as a draft, so the numbers are frozen until the GM reviews them.")


def freeze(act: Action, character: Character) -> None:
    if character.standing == "draft":
        character.frozen = True
        act.shares(character, "frozen")


def suggest_known(seat: Seat) -> list[str]:
    return list(by_name(visible(seat)))


def suggest_run(seat: Seat) -> list[str]:
    return [name for name, character in by_name(visible(seat)).items() if seat.runs(character)]


def suggest_pcs(seat: Seat) -> list[str]:
    return [each.name for each in seat.all(Character, is_pc=True, retired=False) if seat.runs(each)]


def suggest_npcs(seat: Seat) -> list[str]:
    return [name for name, each in by_name(visible(seat)).items() if seat.is_gm and not each.is_pc]


def meant(seat: Seat, character: Character, *, lasting: bool = False, scene: Scene | None = None) -> list[Character]:
    """Whom a name stands for. That of an NPC with numbered copies is their group's.

    What is `lasting`, such as a stat or gear, reaches the NPC and every copy. Anything else is for the copies in this
    scene, or failing that in any, or failing that wherever they are. An NPC who is in a scene takes it alone.
    """
    copies = [] if character.is_pc else seat.all(Character, template_id=character.id, retired=False)
    copies = [each for each in copies if seat.runs(each)]
    if lasting or not copies:
        return [character, *map(seat.use, copies)]
    scenes = {each.character_id: each.scene_id for each in seat.all(Presence)}
    scene = scene or Room(seat).scene
    here = [each for each in copies if scene and scenes.get(each.id) == scene.id]
    is_here = scene is not None and scenes.get(character.id) == scene.id
    if is_here or (character.id in scenes and not here):
        return [character]
    return list(map(seat.use, here or [each for each in copies if each.id in scenes] or copies))


def all_meant(
    seat: Seat, typed: str | None, fits: Callable[[Character], object] = lambda it: it.in_play
) -> list[Character]:
    """As `named_or_company`, for something passing. Of a group it gives `those` who fit: by default, the living."""
    if typed is None:
        return named_or_company(seat, None)
    groups = (meant(seat, character) for character in several(seat, typed))
    return list(dict.fromkeys(each for group in groups for each in those(group, fits)))


def those(group: list[Character], fits: Callable[[Character], object]) -> list[Character]:
    """Those of a group to whom a command can apply. If there are none, the first, for it to refuse in its own words."""
    return [each for each in group if fits(each)] or group[:1]


@contextmanager
def blaming(member: Character, named: Character | None = None) -> Iterator[None]:
    """Say which of a group a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        if member is named:
            raise
        raise Refusal(f"{member.name}: {refusal}") from None
