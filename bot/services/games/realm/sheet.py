"""A Realm sheet: viewing, rolling and changing its stats, skills and wounds."""

from collections.abc import Iterator, Mapping, Sequence

from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.subjects import SheetChange
from bot.services.spine.view_models import ViewModel
from bot.services.table import items, roster, sheet_numbers
from bot.services.table.private_changes import PublicCopies
from bot.store.models.characters import Character
from bot.store.models.items import Item
from bot.store.models.journal import Values
from bot.store.models.settings import Settings
from bot.store.models.spells import Casting, Spell, WizardSpell
from bot.store.models.traits import Trait
from rules import changes, names, stats
from rules.changes import ChangeResult, Changes, Clamper, NumberChange
from rules.errors import Refusal, within
from rules.realm import sheet

MAX_SKILLS = 60
MAX_WOUNDS = 10_000
_GM_NUMBERS = {
    "wounds": "Wounds",
    "w": "Wounds",
    "hp": "Wounds",
    "max hp": "Max wounds",
    "max wounds": "Max wounds",
    "maximum wounds": "Max wounds",
    "armor": "Armor",
    "ap": "Armor",
    "armour": "Armor",
    "power": "Power",
    "rune lore": "Rune Lore",
    "hits": "Hits",
    **sheet_numbers.FATE,
}
BUILT_IN_NAMES = (*sheet.ALIASES, *_GM_NUMBERS)
_RATES = (*sheet.STATS, "Rune Lore")
_TOTALS = {
    **{name: f"stats.{name}" for name in sheet.STATS},
    "Wounds": "-wounds_lost",
    "Max wounds": "wounds_granted",
    "Armor": "armor",
    **sheet_numbers.FATE_TOTALS,
}


class RealmSheet(ViewModel):
    """A Realm character's sheet, holding only what its reader may know of."""

    character: Character
    wounds: int
    max_wounds: int
    items: Sequence[Item]
    traits: Sequence[Trait]
    spells: Sequence[Spell]
    under: Sequence[str]
    with_runes: bool

    @property
    def armor(self) -> int:
        return items.total_armor(self.character, self.items, self.with_runes)


class ConfirmStatRoll(ViewModel):
    """Asks a player to confirm that rolled stats should replace those that they typed."""

    character_id: int
    who: str
    stats: str


class StatsRolled(ViewModel, kind="stats rolled"):
    """The event of a character's stats being rolled, with the dice for each."""

    who: str
    faces: Mapping[str, tuple[int, ...]]


def bonuses(character: Character) -> dict[str, int]:
    return {"SB": sheet.bonus(character.stats["Strength"]), "TB": sheet.bonus(character.stats["Toughness"])}


def max_wounds(character: Character) -> int:
    return sheet.max_wounds(character.stats["Toughness"], character.wounds_granted)


def wounds(character: Character) -> int:
    return max(0, max_wounds(character) - character.wounds_lost)


def set_wounds(character: Character, value: int) -> None:
    """Sets the wounds that are left. Healing resets the count of hits at 0, and gets anyone up. An NPC at 0 is down."""
    if value > wounds(character) or (value and character.state != "up"):
        character.hits_at_zero = 0
        character.state = "up"
    elif not value and not character.is_pc and character.state == "up":
        character.state = "down"
    character.wounds_lost = max_wounds(character) - value


def known_spells(ctx: Context, character: Character) -> list[Spell]:
    learned = ctx.all(WizardSpell, character_id=character.id, known=True)
    spells = (ctx.peek(Spell, lore.spell_id) for lore in ctx.known(character, learned))
    return [spell for spell in spells if spell]


def private_spells(ctx: Context, character: Character) -> set[Spell]:
    """The spells that a player's character was taught in private."""
    learned = ctx.all(WizardSpell, character_id=character.id, known=True)
    private = {lore.spell_id for lore in learned if lore.is_private and character.has_a_player}
    return {spell for spell in known_spells(ctx, character) if spell.id in private}


def private_skills(ctx: Context, character: Character) -> set[str]:
    """The skills that a player's character was given in private."""
    if not (character.skills and character.has_a_player):
        return set()
    known = PublicCopies(ctx, [character], "skills").of(character)
    return character.skills.keys() - known.skills.keys()


def _lasting_spells(ctx: Context, character: Character) -> Iterator[str]:
    """The lasting spells on a character, each with the numbers that it has moved."""
    for casting in ctx.all(Casting, lasts=True):
        if not ctx.sees(casting.audience):
            continue
        moved_by_target = {each.character_id: each.moved for each in casting.enchantments}
        target_ids = list(moved_by_target) or [casting.target_id or casting.caster_id]
        if character.id not in target_ids:
            continue
        spell = ctx.get(Spell, casting.spell_id)
        moved = ", ".join(f"{name} {names.signed(amount)}" for name, amount in moved_by_target.get(character.id, ()))
        yield f"{spell.name} ({moved})" if moved else spell.name


def view(ctx: Context, character: Character) -> RealmSheet:
    """The sheet as the caller may see it.

    Someone who does not run the character gets the numbers that the table knows. It knows a PC's wounds and fate.
    """
    shown = character
    gear = ctx.known(character, ctx.all(Item, character_id=character.id))
    if not ctx.runs(character):
        numbers: tuple[str, ...] = ("stats", "skills", "armor", "power", "rune_lore")
        if not character.is_pc:
            numbers += ("wounds_lost", "wounds_granted")
        public = PublicCopies(ctx, [character, *gear], *numbers)
        shown, gear = public.of(character), list(map(public.of, gear))
    whose_wounds = character if character.is_pc else shown
    return RealmSheet(
        shown,
        wounds(whose_wounds),
        max_wounds(whose_wounds),
        gear,
        ctx.known(character, ctx.all(Trait, character_id=character.id)),
        known_spells(ctx, character),
        list(_lasting_spells(ctx, character)),
        with_runes=ctx.runs(character),
    )


def health(character: Character) -> str:
    """The wounds that a board shows beside a name. An NPC's only show once a card has shown them."""
    if character.hidden or not (character.is_pc or character.wounds_lost):
        return ""
    return f"{wounds(character)}/{max_wounds(character)}"


def status_line(ctx: Context, character: Character) -> str:
    parts = [f"Wounds {wounds(character)}/{max_wounds(character)}"]
    if character.is_pc:
        parts.append(f"Fate {character.fate}")
    traits = ctx.known(character, ctx.all(Trait, character_id=character.id))
    parts += [each.name for each in traits if each.ends]
    return " · ".join(parts)


def to_spend(ctx: Context, character: Character) -> list[str]:
    return [] if character.frozen or character.standing == "approved" else ["stats", "gear"]


def stat_line(character: Character) -> str:
    return ", ".join(f"{short} {character.stats[name]}" for name, short in sheet.SHORT.items())


def judge(character: Values, _belongings: Sequence[Values], _settings: Settings) -> dict[str, bool]:
    """Whether a sheet, as the journal has it, keeps each of the rules that its fields are bound by."""
    left = sheet.max_wounds(character["stats"]["Toughness"], character["wounds_granted"]) - character["wounds_lost"]
    least = 1 if character["is_pc"] else 0
    return {
        "wounds": sheet.wounds_are_legal(left, character["state"] == "up", character["is_pc"]),
        "range": all(least <= value <= 100 for value in character["stats"].values()),
    }


def begin(character: Character) -> None:
    character.stats = dict.fromkeys(sheet.STATS, sheet.DEFAULT_STAT)


def _set_stats(character: Character, given: Mapping[str, int]) -> None:
    """Sets stats and maximum wounds.

    A change of Toughness moves the wounds with the maximum, but neither fells nor raises anyone.
    """
    standing = wounds(character) > 0
    least = 1 if character.is_pc else 0
    changed = {name: within(name, value, least, 100) for name, value in given.items() if name in sheet.STATS}
    character.stats = {**character.stats, **changed}
    if "Max wounds" in given:
        character.wounds_granted += within("Max wounds", given["Max wounds"], 1, MAX_WOUNDS) - max_wounds(character)
    most = max_wounds(character)
    character.wounds_lost = min(character.wounds_lost, most - 1) if standing else most


def numbers(character: Character) -> dict[str, int]:
    """Every number on the sheet, by the name that a change gives it."""
    return {
        **character.skills,
        **character.stats,
        "Wounds": wounds(character),
        "Max wounds": max_wounds(character),
        "Armor": character.armor,
        "Power": character.power,
        "Rune Lore": character.rune_lore,
        "Hits": character.hits_at_zero,
        **sheet_numbers.fate(character),
    }


def proper_name(typed: str) -> str | None:
    """The proper name of a number that every sheet has, or None if this is no such number."""
    return (sheet.ALIASES | _GM_NUMBERS).get(stats.bare(typed))


@sources.sheet_reader("realm")
def read_number(ctx: Context, character: Character, typed: str) -> tuple[str, int] | None:
    """Armor counts what is worn, as the sheet does."""
    wanted = names.key(proper_name(typed) or stats.after("skill", typed) or typed)
    if wanted == "armor":
        return "Armor", items.total_armor(character, ctx.all(Item, character_id=character.id), True)
    known = numbers(character) | bonuses(character)
    return next(((name, value) for name, value in known.items() if names.key(name) == wanted), None)


def number_names(ctx: Context, character: Character) -> list[str]:
    return [*numbers(character), *BUILT_IN_NAMES]


def is_temporary(name: str) -> bool:
    """Whether the number tells how someone is doing, as wounds do, rather than what they are."""
    return _GM_NUMBERS.get(stats.bare(name)) in ("Wounds", "Hits")


def choose(act: Action, character: Character, typed: Changes, new: bool) -> list[ChangeResult]:
    """Applies a player's own choice of stats."""
    asked, rest = stats.sort(typed, sheet.ALIASES)
    sheet_numbers.refuse_extras(rest, sheet.STATS, _GM_NUMBERS, "WS 35 BS 30 T 42")
    before = numbers(character)
    given = sheet_numbers.wanted(asked, before, new, _RATES)
    if all(character.stats[name] == value for name, value in given.items()):
        return []
    roster.check_editable(act, character)
    if character.rolled and not act.is_gm:
        raise Refusal(f"{character.name}'s stats were rolled, so only the GM can change them.")
    _set_stats(character, given)
    sheet_numbers.declare_for_undo(act, character, asked, _TOTALS)
    return changes.between(before, numbers(character))


def roll_stats(act: Action, ref: Ref, confirmed: int = False) -> None:
    act.need_game("realm", "rolled stats. Spend attribute points with /character edit")
    character = roster.mine(act, ref)
    roster.check_editable(act, character)
    if character.rolled:
        raise Refusal(f"{character.name}'s stats have been rolled, and they are rolled only once.")
    if not confirmed and set(character.stats.values()) != {sheet.DEFAULT_STAT}:
        act.whisper(ConfirmStatRoll(character.id, character.name, stat_line(character)))
        return
    act.about(SheetChange([character]))
    faces = sheet.roll_stats(act.dice)
    _set_stats(character, {name: sheet.rolled_stat(pair) for name, pair in faces.items()})
    character.rolled = True
    act.record(StatsRolled(character.name, faces))


def _bounds(character: Character) -> dict[str, tuple[int, int]]:
    least = 1 if character.is_pc else 0
    return {
        **dict.fromkeys(sheet.STATS, (least, 100)),
        "Max wounds": (1, MAX_WOUNDS),
        "Armor": (0, 99),
        "Power": (0, sheet.MAX_POWER),
        "Rune Lore": (0, 100),
        "Hits": (0, 100),
    }


def set_numbers(act: Action, character: Character, typed: Changes, new: bool) -> list[ChangeResult]:
    """Applies the GM's change to any numbers. For a `new` NPC, `wounds` is also the maximum."""
    asked, rest = stats.sort(typed, sheet.ALIASES | _GM_NUMBERS)
    before = numbers(character)
    given = sheet_numbers.wanted(asked, before, new, _RATES)
    stops = Clamper()
    bounds = _bounds(character)
    given = sheet_numbers.limited(character, asked, given, bounds, stops)
    sheet_numbers.declare_for_undo(act, character, asked, _TOTALS)
    if new and "Wounds" in given:
        _set_stats(character, {"Max wounds": given["Wounds"], **given})
    else:
        _set_stats(character, given)
    if "Wounds" in given:
        given["Wounds"] = _change_wounds(character, asked["Wounds"], new, stops)
    character.armor = within("Armor", given.get("Armor", character.armor), *bounds["Armor"])
    character.power = within("Power", given.get("Power", character.power), *bounds["Power"])
    character.rune_lore = within("Rune Lore", given.get("Rune Lore", character.rune_lore), *bounds["Rune Lore"])
    character.hits_at_zero = within("Hits", given.get("Hits", character.hits_at_zero), *bounds["Hits"])
    sheet_numbers.set_fate(character, given)
    skills = [_set_skill(character, name, change, stops) for name, change in rest.items()]
    by_skill = dict(zip(skills, rest.values(), strict=True))
    sheet_numbers.declare_for_undo(act, character, by_skill, {name: f"skills.{name}" for name in skills})
    return stops.marked(changes.between({} if new else before, numbers(character), [*given, *skills]))


def _change_wounds(character: Character, change: NumberChange, new: bool, stops: Clamper) -> int:
    """Applies the GM's change to wounds, on top of what a change of Toughness or of the maximum has just done."""
    most = max_wounds(character)
    value = change.apply("Wounds", None if new else wounds(character))
    value = stops.limit("Wounds", change, value, 0, most)
    if change.kind == "add":
        value = sheet.wounds_within(value, most)
    if not 0 <= value <= most:
        raise Refusal(f"Wounds must be from 0 to {most}. To go higher, set “max wounds” as well.")
    set_wounds(character, value)
    return value


def _set_skill(character: Character, typed: str, change: NumberChange, stops: Clamper) -> str:
    """Sets a skill, or removes it at 0, and gives its name.

    A new one must be marked with the word “skill”, so that a slip in a stat's name never makes one.
    """
    insisted = stats.after("skill", typed)
    known = {names.key(name): name for name in character.skills}
    name = known.get(names.key(typed)) or known.get(names.key(insisted or ""))
    if name is None:
        if insisted is None:
            unknown = names.unknown(
                "number on that sheet", typed, [*sheet.STATS, *_GM_NUMBERS.values(), *character.skills]
            )
            raise Refusal(f"{unknown} To add a skill, write “skill {typed[:40]} {abs(change.amount)}”.")
        name = stats.label(insisted, "a skill")
        if proper_name(name):
            raise Refusal(f"{name} is already on every sheet, so a skill cannot share its name.")
        if len(character.skills) >= MAX_SKILLS:
            raise Refusal(f"The limit is {MAX_SKILLS} skills on a sheet.")
    value = change.apply(name, character.skills.get(name), rate=True)
    value = stops.limit(name, change, value, 0, 100)
    skills = {**character.skills, name: within(name, value, 0, 100)}
    character.skills = {skill: level for skill, level in skills.items() if level}
    return name
