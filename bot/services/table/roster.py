"""Finds characters by name or id, and checks which ones the caller may see or act for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref, Refs
from bot.services.spine.rooms import Room
from bot.services.spine.view_models import Choice, marked
from bot.services.table import sightings
from bot.store.models.abilities import Ability
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.goals import Goal
from bot.store.models.items import Item
from bot.store.models.scenes import Presence, Scene
from bot.store.models.traits import Trait
from bot.store.tables import ROWS
from rules import names
from rules.errors import Refusal

MAX_CHARACTERS = 500


class WhoActs(Refusal):
    """Asks which of the caller's characters acts. A press is answered with a button for each."""

    def __init__(self, able: Sequence[Character]) -> None:
        self.able = {each.id: each.name for each in able}
        super().__init__(f"Say who acts, in the character option: {names.listed(self.able.values(), 'or')}.")


def by_name(characters: Iterable[Character]) -> dict[str, Character]:
    """The characters by name, with “(NPC)” after an NPC's name that is already taken.

    A player may unknowingly take the name of a secret NPC, and the GM has to tell them apart.
    """
    found: dict[str, Character] = {}
    taken: set[str] = set()
    for character in sorted(characters, key=lambda each: not each.is_pc):
        key = names.key(character.name)
        found[f"{character.name} (NPC)" if key in taken else character.name] = character
        taken.add(key)
    return found


def visible(ctx: Context) -> list[Character]:
    """The characters whom the caller may know of: the PCs, their own champions and the NPCs whom they have seen."""
    everyone = ctx.all(Character, retired=False)
    if ctx.is_gm:
        return everyone
    npcs = [each for each in everyone if not each.is_pc]
    known = sightings.known(ctx, npcs) if npcs else set()
    return [each for each in everyone if each.is_pc or ctx.runs(each) or each.id in known]


def check_within_reach(ctx: Context, character: Character) -> None:
    """Refuses a player who would act on one of the GM's NPCs outside a scene that they can watch."""
    if character.has_a_player or ctx.is_gm or character.id in sightings.in_scenes(ctx):
        return
    raise Refusal(f"{character.name} is not here. The GM can bring them into a scene with /scene add.")


def as_choices(
    ctx: Context, characters: Iterable[Character], about: Callable[[Character], str] = lambda _: ""
) -> list[Choice]:
    """Those of them whom the caller can see, each by id, under the name by which they would be found.

    A champion is marked as private if the table has not seen them and they are in no scene.
    """
    called = {character: name for name, character in by_name(visible(ctx)).items()}
    listed = [each for each in characters if each in called]
    unseen = {each.id for each in listed if each.has_a_player and not is_public(ctx, each)}
    if unseen:
        unseen -= {each.character_id for each in ctx.all(Presence)}
    return [Choice(each.id, about(each), called[each], private=each.id in unseen) for each in listed]


def belongings(owner: Character, rows: Sequence[Item | Trait | Ability]) -> list[Choice]:
    """A choice for each of these things on a sheet. Those of the GM's own NPCs are all secret, and not marked."""
    return marked((row.name for row in rows), {row.name for row in rows if row.is_private and owner.has_a_player})


def load_sheets(ctx: Context) -> None:
    """Fetches every sheet at once, so that work on many characters makes no query for each."""
    for model in ROWS:
        if model.declared.on_sheet or model in (Member, Presence):
            ctx.load(model)
    ctx.load(Character, retired=False)
    ctx.load(Goal)


def party(ctx: Context) -> list[Character]:
    """The PCs alone, for what only a PC has: orders, reports, XP and a domain."""
    return [each for each in ctx.all(Character, is_pc=True, retired=False) if each.in_play]


def company(ctx: Context) -> list[Character]:
    """Everyone in play whom a player runs: the PCs, and then their champions.

    Whatever is done to the whole party reaches these. An NPC whose numbered copies a player runs is only their
    group's name, and is left out.
    """
    npcs = ctx.all(Character, is_pc=False, retired=False)
    champions = [npc for npc in npcs if npc.has_a_player and npc.in_play]
    group_ids = {champion.template_id for champion in champions}
    return [*party(ctx), *(champion for champion in champions if champion.id not in group_ids)]


def run_by(ctx: Context, member_id: int) -> list[Character]:
    """One player's part of the company, with their active PC first and their champions last."""
    theirs = [each for each in company(ctx) if each.member_id == member_id]
    return sorted(theirs, key=lambda each: (each.is_pc, each.chosen), reverse=True)


def own_with_champions(ctx: Context) -> list[Character]:
    """The caller's own characters, living or dead: those in play first, and of those the active PC."""
    mine = [each for each in ctx.all(Character, member_id=ctx.member_id) if not each.retired]
    return sorted(mine, key=lambda each: (each.in_play, each.is_pc, each.chosen), reverse=True)


def own(ctx: Context) -> list[Character]:
    """The caller's PCs, the active one first."""
    return [each for each in own_with_champions(ctx) if each.is_pc]


def retired(ctx: Context) -> dict[str, Character]:
    return {each.name: each for each in ctx.all(Character, retired=True) if ctx.runs(each)}


def departed(ctx: Context, character_ids: Iterable[int | None]) -> list[Character]:
    """Those of these characters who are dead or retired, each once."""
    found = (ctx.peek(Character, each) for each in dict.fromkeys(character_ids))
    return [each for each in found if each and (each.retired or each.state == "dead")]


def find(ctx: Context, ref: Ref) -> Character:
    """A character whom the caller may know of. Any other is refused like a name that does not exist."""
    if isinstance(ref, int):
        character = ctx.peek(Character, ref)
        is_known_of = character is not None and (ctx.runs(character) or character.is_pc or character in visible(ctx))
        return ctx.get(Character, ref if is_known_of else None)
    return _among(ctx, _by_key(ctx), ref)


def _by_key(ctx: Context) -> dict[str, Character]:
    return {names.key(name): each for name, each in by_name(visible(ctx)).items()}


def _among(ctx: Context, in_sight: Mapping[str, Character], name: str) -> Character:
    if found := in_sight.get(names.key(name)):
        return ctx.use(found)
    advice = "/party lists the characters. An NPC is known once the GM has added it to a scene."
    if ctx.is_gm:
        advice = "/party lists the players' characters, and /npc add makes others."
    return ctx.use(names.pick("character", name, retired(ctx) | by_name(visible(ctx)), advice))


def mine(ctx: Context, ref: Ref | None = None) -> Character:
    """The caller's active character, or a named one whom they run. A GM runs everyone."""
    if ref is None:
        if characters := own(ctx):
            return ctx.use(characters[0])
        if ctx.is_gm:
            raise Refusal("You have no character of your own here, so name one in the character option.")
        raise Refusal("You have no character in this campaign yet. Make one with /character create.")
    character = find(ctx, ref)
    if not ctx.runs(character):
        who = "their player or a GM" if character.member_id else "a GM"
        raise Refusal(f"{character.name} is not your character. Only {who} can do that.")
    return character


def acting(ctx: Context, ref: Ref | None, can: Callable[[Character], object]) -> Character:
    """The character who acts: the one named, else the only one of the caller's who can, else it asks.

    A command that names nobody means the active character, if they can. If nobody can, it gives the active character,
    for the service to refuse in its own words.
    """
    if named := ref or ctx.caller.actor_id:
        return mine(ctx, named)
    candidates = [each for each in run_by(ctx, ctx.member_id) if can(each)]
    if not candidates:
        return mine(ctx)
    if len(candidates) == 1 or (ctx.caller.typed_a_command and candidates[0] in own(ctx)[:1]):
        return ctx.use(candidates[0])
    raise WhoActs(candidates)


def playing(ctx: Context, ref: Ref | None = None) -> Character:
    """As `mine`, but refuses a character who is dead, retired or waiting for approval."""
    character = mine(ctx, ref)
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


def able(ctx: Context, ref: Ref | None = None) -> Character:
    """As `playing`, but also refuses a character who is not on their feet."""
    character = playing(ctx, ref)
    if character.state != "up":
        raise Refusal(f"{character.name} is {character.state} and cannot act.")
    return character


def several(ctx: Context, typed: Refs | None) -> list[Character]:
    """Characters named with commas between them, or the PCs if none is named."""
    return _loaded(ctx, party(ctx) if typed is None else _listed(ctx, typed))


def named_or_company(ctx: Context, typed: Refs | None) -> list[Character]:
    """Characters named with commas between them, or the PCs and their champions if none is named."""
    return _loaded(ctx, company(ctx) if typed is None else _listed(ctx, typed))


def _loaded(ctx: Context, found: list[Character]) -> list[Character]:
    if not found:
        raise Refusal("Nobody has a character in play yet. Players make one with /character create.")
    if len(found) > 1:
        load_sheets(ctx)
    return [ctx.use(each) for each in found]


def _listed(ctx: Context, typed: Refs) -> list[Character]:
    """The characters with these ids, or those named in a list with commas, each once."""
    if isinstance(typed, int):
        return [find(ctx, typed)]
    if isinstance(typed, list):
        ctx.load(Character, retired=False)
        return [find(ctx, each) for each in typed]
    in_sight = _by_key(ctx)
    parts = [part for part in typed.split(",") if part.strip()]
    if names.key(typed) in in_sight or not parts:
        parts = [typed]
    parts = parts[:MAX_CHARACTERS]
    found = []
    while parts:
        length = _parts_in_first_name(parts, in_sight)
        found.append(_among(ctx, in_sight, ",".join(parts[:length])))
        parts = parts[length:]
    return list(dict.fromkeys(found))


def _parts_in_first_name(parts: list[str], in_sight: Mapping[str, Character]) -> int:
    """How many of the parts make up the first name, which may have commas of its own, as in "Aldric, the Bold"."""
    for length in (4, 3, 2):
        if names.key(",".join(parts[:length])) in in_sight:
            return length
    return 1


def addressed(act: Action, typed: Refs | None) -> list[Character]:
    """As `named_or_company`, except that in a private place the company is those of it who are there."""
    found = named_or_company(act, typed)
    if typed is None and act.room.kind in ("player", "unregistered"):
        found = [each for each in found if each.member_id in (act.room.listeners or ())]
    if not found:
        raise Refusal("I see none of the party in this private place. Name the characters.")
    return found


def is_public(ctx: Context, character: Character) -> bool:
    """Whether the whole table knows of the character. A champion is their player's secret until they are seen."""
    return character.is_pc or character.id in {each.id for each in visible(ctx.as_a_player())}


def is_known(ctx: Context, character: Character) -> bool:
    """Whether the character is a PC or is in a scene."""
    return character.is_pc or ctx.first(Presence, character_id=character.id) is not None


def check_editable(ctx: Context, character: Character) -> None:
    """Refuses a player's change to a sheet that has been approved, or to a draft that is frozen."""
    if ctx.is_gm:
        return
    if character.standing == "approved":
        raise Refusal(f"{character.name}'s sheet is approved, so only the GM can make that change.")
    check_unfrozen(ctx, character)


def check_unfrozen(ctx: Context, character: Character) -> None:
    if character.frozen and character.standing != "approved" and not ctx.is_gm:
        raise Refusal(f"{character.name} has played as a draft, so the numbers are frozen until the GM reviews them.")


def freeze(act: Action, character: Character) -> None:
    """Stops a player changing a draft's numbers, now that play has relied on them."""
    if character.standing == "draft":
        character.frozen = True
        act.shares(character, "frozen")


def name_of(ctx: Context, character_id: int) -> str:
    character = ctx.peek(Character, character_id)
    return character.name if character else "someone"


def group_name(character: Character) -> str:
    """A numbered copy's name without its number. The group itself may be unknown, or renamed in secret."""
    return (character.name.rpartition(" ")[0] if character.template_id else "") or character.name


def suggest_known(ctx: Context) -> list[str]:
    return list(by_name(visible(ctx)))


def suggest_run(ctx: Context) -> list[str]:
    return [name for name, character in by_name(visible(ctx)).items() if ctx.runs(character)]


def suggest_pcs(ctx: Context) -> list[str]:
    return [each.name for each in ctx.all(Character, is_pc=True, retired=False) if ctx.runs(each)]


def suggest_npcs(ctx: Context) -> list[str]:
    return [name for name, each in by_name(visible(ctx)).items() if ctx.is_gm and not each.is_pc]


def group_of(
    ctx: Context, character: Character, *, lasting: bool = False, scene: Scene | None = None
) -> list[Character]:
    """The characters whom a name stands for. The name of an NPC with numbered copies stands for the group.

    What is `lasting`, such as a stat or gear, reaches the NPC and every copy. Anything else is for the copies in this
    scene, or failing that in any, or failing that wherever they are. An NPC who is in a scene takes it alone.
    """
    copies = [] if character.is_pc else ctx.all(Character, template_id=character.id, retired=False)
    copies = [each for each in copies if ctx.runs(each)]
    if lasting or not copies:
        return [character, *map(ctx.use, copies)]
    scene_ids = {each.character_id: each.scene_id for each in ctx.all(Presence)}
    scene = scene or Room(ctx).scene
    if scene:
        if scene_ids.get(character.id) == scene.id:
            return [character]
        here = [each for each in copies if scene_ids.get(each.id) == scene.id]
        if here:
            return [ctx.use(each) for each in here]
    if character.id in scene_ids:
        return [character]
    in_any_scene = [each for each in copies if each.id in scene_ids]
    return [ctx.use(each) for each in in_any_scene or copies]


def groups_of(
    ctx: Context, typed: Refs | None, fits: Callable[[Character], object] = lambda it: it.in_play
) -> list[Character]:
    """As `named_or_company`, but a group's name gives its members who fit: by default, the living.

    It is for what does not last, so an NPC's name need not reach the NPC itself. See `group_of`.
    """
    if typed is None:
        return named_or_company(ctx, None)
    found = []
    for character in several(ctx, typed):
        found += those_who_fit(group_of(ctx, character), fits)
    return list(dict.fromkeys(found))


def those_who_fit(group: list[Character], fits: Callable[[Character], object]) -> list[Character]:
    """Those of a group to whom a command can apply. If there are none, the first, for it to refuse in its own words."""
    return [each for each in group if fits(each)] or group[:1]


@contextmanager
def naming_in_refusals(member: Character, named: Character | None = None) -> Iterator[None]:
    """Starts any refusal with the name of the group's member whom it is about, unless that is who was `named`."""
    try:
        yield
    except Refusal as refusal:
        if member is named:
            raise
        raise Refusal(f"{member.name}: {refusal}") from None
