"""Reads a GM's text into checked effects for particular characters, and writes effects back as text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.services.economy import domains
from bot.services.effects import applying, batches, new_things, numbers, place_lists
from bot.services.effects.applying import EffectStep, StepKey
from bot.services.effects.numbers import EffectTextError
from bot.services.effects.occasion import Occasion
from bot.services.spine.action import Action
from bot.services.spine.context import Context, named
from bot.services.table import house_rules, roster
from bot.store.models.characters import Character
from bot.store.models.effects import Effects, TargetedEffect
from rules import names
from rules.effects import descriptions, kinds, normal_form
from rules.effects.values import AdvanceProject, ChangeNumbers, Effect, EffectLine
from rules.errors import Refusal, on_line
from rules.house import page_checks

MAX_APPLICATIONS = 500


@dataclass(frozen=True)
class WrittenEffects:
    """Effects, each with the number of the line that it was typed on."""

    effects: Effects
    lines: tuple[int, ...]

    def each(self, owner: int = 0) -> Iterator[tuple[int, int, Effect]]:
        """A line's number, a character and an effect."""
        for number, aimed in zip(self.lines, self.effects, strict=True):
            yield from ((number, who, aimed.effect) for who in aimed.who or (owner,))

    def aimed_at(self, owner: int) -> "WrittenEffects":
        """The same, with whatever names nobody aimed at this character."""
        return replace(self, effects=tuple(replace(each, who=each.who or (owner,)) for each in self.effects))


def one_to_a_line(effects: Effects) -> WrittenEffects:
    """Stored effects, numbered as they are when they are written out again."""
    return WrittenEffects(effects, tuple(range(1, len(effects) + 1)))


def characters(ctx: Context, typed: str) -> list[Character]:
    """The characters whom a typed name, a list of names or “everyone” means."""
    if names.key(typed) == "everyone":
        if namesake := named(roster.visible(ctx), typed):
            raise Refusal(f"That could mean the party, or the character {namesake.name}. Rename them first.")
        return roster.several(ctx, None)
    try:
        return roster.several(ctx, typed)
    except Refusal:
        if names.key(typed) in ("all", "everybody", "party", "players"):
            raise Refusal("For all the players' characters, start the line with “everyone:”.") from None
        # Only now, since a name may have the word in it.
        return roster.several(ctx, re.sub(r"(?i)(?:^| )(?:and|&) ", ",", typed))


def _needs_a_domain(ctx: Context, character: Character, effect: Effect) -> bool:
    if not isinstance(effect, ChangeNumbers):
        return kinds.needs_a_domain(effect)
    with suppress(EffectTextError):
        moved = (name for name, change in effect.changes if change.kind == "add")
        return any(numbers.place_of(ctx, character, name) in ("domain", "payroll") for name in moved)
    return False


def _ids(ctx: Context, who: Sequence[str], effect: Effect) -> tuple[int, ...]:
    """The ids of the named characters. An effect on everyone's domain passes over those who have none."""
    found: list[Character] = []
    for name in who:
        group = characters(ctx, name)
        if names.key(name) == "everyone" and _needs_a_domain(ctx, group[0], effect):
            holders = domains.holder_ids(ctx)
            group = [each for each in group if each.id in holders] or group
        found += group
    return tuple(dict.fromkeys(each.id for each in found))


def read(act: Action, text: str, otherwise: str | None = None, owner: int = 0) -> WrittenEffects:
    """Reads and checks the effects in a text.

    A line that names nobody is for those named in `otherwise`, or failing that is left for its `owner`.
    """
    return aim(act, house_rules.read_effects(act, text), otherwise, owner)


def _weight(ctx: Context, aimed: TargetedEffect) -> int:
    return max(1, len(aimed.who)) * page_checks.weight(house_rules.page(ctx), aimed.effect)


def aim(act: Action, lines: Iterable[EffectLine], otherwise: str | None = None, owner: int = 0) -> WrittenEffects:
    """Finds whom each line is for, and refuses one that would make something by accident."""
    effects = []
    numbered = []
    count = 0
    fallback = [otherwise] if otherwise else []
    for typed in lines:
        with on_line(typed.number):
            placed = place_lists.split(act, typed)
            targets = [_ids(act, each.who or fallback, each.effect) for each in placed]
        for line, who in zip(placed, targets, strict=True):
            count += _weight(act, TargetedEffect(who, line.effect))
            with on_line(line.number):
                if kinds.has_one_holder(line.effect) and len(who) > 1:
                    raise Refusal("A place has one holder. Name the one who claims it.")
                if count > MAX_APPLICATIONS:
                    raise Refusal(f"The limit is {MAX_APPLICATIONS} effects at a time, counting each character's.")
            effects.append(TargetedEffect(who, _checked(act, line, who or (owner,))))
            numbered.append(line.number)
    return WrittenEffects(tuple(effects), tuple(numbered))


def _checked(act: Action, line: EffectLine, who: Sequence[int]) -> Effect:
    """The line's effect, which must mean the same for each of them. What a project will give is tried now too."""
    meanings = []
    for character_id in filter(None, who):
        with naming_the_line(act, line.number, character_id):
            effect = new_things.checked(act, act.get(Character, character_id), line.effect, line.counted)
        if isinstance(effect, AdvanceProject) and effect.done:
            later = tuple(TargetedEffect((character_id,), each) for each in effect.done)
            check_for_later(act, WrittenEffects(later, (line.number,) * len(later)))
        meanings.append(effect)
    if len({type(each) for each in meanings}) > 1:
        raise Refusal(f"Line {line.number}: that is an item for some and a number for others. Give each a line.")
    return meanings[0] if len(set(meanings)) == 1 else line.effect


def check_load(ctx: Context, lists: Iterable[Effects]) -> None:
    """Refuses more effects than one close may apply.

    A close is one transaction, so the limit is on all that it would apply.
    """
    if sum(_weight(ctx, each) for effects in lists for each in effects) > MAX_APPLICATIONS:
        raise Refusal(f"The limit is {MAX_APPLICATIONS} effects at one close, counting each character's.")


def spelled(ctx: Context, effects: Effects) -> tuple[str, ...]:
    """Each effect as it would be typed.

    This is read again when the GM edits it, so an NPC who shares a PC's name has its suffix.
    """
    if not effects:
        return ()
    typed = {each.id: name for name, each in roster.by_name(roster.visible(ctx)).items()}
    lines = []
    for aimed in effects:
        whom = [typed.get(who) or roster.name_of(ctx, who) for who in aimed.who]
        lines.append(normal_form.addressed(whom, aimed.effect))
    return tuple(lines)


def worded(ctx: Context, effects: Effects) -> tuple[str, ...]:
    """What each will do, in the table's words."""
    return tuple(
        descriptions.addressed([roster.name_of(ctx, who) for who in each.who], each.effect) for each in effects
    )


@contextmanager
def naming_the_line(ctx: Context, line: int, character_id: int) -> Iterator[None]:
    """Puts the line and the character's name before any refusal that is raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise _blamed(ctx, line, character_id, refusal) from None


def _blamed(ctx: Context, line: int, character_id: int, refusal: Refusal) -> Refusal:
    return type(refusal)(f"Line {line}, for {roster.name_of(ctx, character_id)}: {refusal}")


def _first_repeats(written: WrittenEffects, owner: int = 0) -> Iterator[tuple[int, int, Effect]]:
    """What each effect that repeats will do in the first of its turns, with its line and its character."""
    for line, who, effect in written.each(owner):
        if effect.turns and effect.each_turn:
            yield line, who, replace(effect, turns=0, each_turn=False)


def _misfits(act: Action, tried: Sequence[tuple[int, int, Effect]]) -> Iterator[tuple[Effect, Refusal]]:
    """Each effect that would be refused now, with a refusal that names its line. It changes nothing."""
    if not tried:
        return
    steps = [EffectStep(who, effect, StepKey(str(index))) for index, (_, who, effect) in enumerate(tried)]
    refusals = batches.find_misfits(act, steps, partial(applying.apply, occasion=Occasion()))
    for (line, who, effect), refusal in zip(tried, refusals, strict=True):
        if refusal:
            yield effect, _blamed(act, line, who, refusal)


def check_repeats(act: Action, written: WrittenEffects) -> None:
    """Refuses an effect that is to happen in each of several turns, if it could not happen once as things stand."""
    for _, refusal in _misfits(act, list(_first_repeats(written))):
        raise refusal


def check_for_later(act: Action, written: WrittenEffects, owner: int = 0) -> None:
    """Tries effects that will apply at a later time, and changes nothing.

    Refuses a slip. What only does not fit today, such as the loss of a mill not yet built, gets a warning.
    """
    unfit = []
    for effect, refusal in _misfits(act, [*written.each(owner), *_first_repeats(written, owner)]):
        if isinstance(refusal, EffectTextError) or not kinds.may_fit_later(effect):
            raise refusal
        unfit.append(refusal)
    if unfit:
        more = f" {len(unfit) - 1:,} more would not either." if len(unfit) > 1 else ""
        act.advise(f"⚠ This would not fit today. {unfit[0]}{more}")
