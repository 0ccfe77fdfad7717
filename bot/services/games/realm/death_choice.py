"""A dying PC's choice between using fate, burning a fate die and dying. It has no time limit."""

from collections.abc import Iterator

from bot.services.games.realm import sheet as sheets
from bot.services.games.realm import wounds
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.subjects import HarmOrHealing
from bot.services.spine.view_models import InboxLine, ViewModel
from bot.services.table import roster, rounds
from bot.services.table.sheet_rolls import has_fate
from bot.store.models.blows import Blow
from bot.store.models.characters import Character
from bot.store.models.rolls import Roll
from bot.store.models.scenes import Scene
from rules.errors import Refusal
from rules.realm.combat import WAKING_WOUNDS


class ConfirmDeath(ViewModel):
    """Asks a player to confirm a death that burning a fate die could still prevent."""

    choice: wounds.DeathPrompt


def fatal_roll(ctx: Context, character: Character) -> Roll | None:
    found = ctx.query(Roll, Roll.character_id == character.id, Roll.kind == "fortitude", newest=1)
    return found[0] if found and character.state == "dying" else None


def _dying(ctx: Context, ref: Ref | None) -> Character:
    character = roster.mine(ctx, ref)
    if character.state != "dying":
        state = "on their feet" if character.state == "up" else character.state
        raise Refusal(f"{character.name} is {state}, so there is no such choice to make.")
    return character


def card(ctx: Context, character_id: int) -> wounds.DeathPrompt:
    character = _dying(ctx, character_id)
    roll = fatal_roll(ctx, character)
    return wounds.dying_card(character, bool(roll and roll.fate == "open" and roll.result.can_improve))


def _dying_in(ctx: Context, scene: Scene) -> list[Character]:
    return [each.character for each in rounds.participants(ctx, scene) if each.character.state == "dying"]


def choices_in(ctx: Context, scene: Scene) -> list[ViewModel]:
    """The card of each character who lies dying in the scene."""
    return [card(ctx, each.id) for each in _dying_in(ctx, scene)]


def ask_again(act: Action, scene: Scene) -> None:
    """Shows each dying character's choice to their player again, since a scene's end never chooses for them."""
    for character in _dying_in(act, scene):
        act.show(card(act, character.id))
        act.ping(character.member_id)


def burn(act: Action, ref: Ref | None = None) -> None:
    """Burns a fate die, so that a dying character is knocked out instead."""
    character = _dying(act, ref)
    left = character.fate.burn()
    if roll := fatal_roll(act, character):
        act.get(Blow, roll.subject).burnt = "ready" if left.ready < character.fate_ready else "exhausted"
    character.set_fate(left)
    character.hits_at_zero = 0
    act.about(HarmOrHealing([character]))
    if rounds.of(act, character):
        character.state = "knocked out"
        after = "is knocked out, safe, and will wake when the scene ends"
    else:
        sheets.set_wounds(character, WAKING_WOUNDS)
        after = "is knocked out, and wakes later with 1 wound"
    act.relate(f"{character.name} burns a fate die, {after}. Fate {character.fate}.")


def burn_in_story(act: Action, ref: Ref | None) -> None:
    """Burns a fate die against any death. Only the GM can cancel one that the story threatened, not the dice."""
    character = roster.mine(act, ref)
    if character.state != "up" or not act.is_gm:
        if act.campaign.system == "demigod":
            act.need_gm("let a burnt fate die cancel a death")
        burn(act, character.id)
        return
    if not has_fate(act, character):
        raise Refusal(f"{character.name} has no fate dice.")
    character.set_fate(character.fate.burn())
    act.relate(
        f"{character.name} burns a fate die, and escapes death. Fate {character.fate}.", HarmOrHealing([character])
    )


def accept(act: Action, ref: Ref) -> None:
    """Accepts death. Someone who could still burn a die and live is asked to confirm first."""
    character = _dying(act, ref)
    if character.fate_most:
        act.whisper(ConfirmDeath(card(act, character.id)))
    else:
        die(act, character.id)


def die(act: Action, ref: Ref) -> None:
    character = _dying(act, ref)
    character.state = "dead"
    act.about(HarmOrHealing([character]))
    act.relate(f"{character.name} is dead.")
    act.hint("Their player can make a new character, and the GM can pass their domain on with /domain give.")


def waiting(ctx: Context) -> Iterator[InboxLine]:
    for character in ctx.all(Character, state="dying", retired=False):
        roll = fatal_roll(ctx, character)
        since = roll.at if roll else ctx.now
        yield InboxLine(
            "dying",
            f"{character.name} is dying, and must choose",
            since,
            (character.id,),
            character.member_id,
            gm_may_answer=True,
        )
