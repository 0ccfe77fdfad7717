"""Applies a list of effects now. If one of them is refused, so are they all."""

from bot.services.economy import domains
from bot.services.effects import applying, batches, written_effects
from bot.services.effects.applying import EffectStep
from bot.services.effects.due import EffectResults
from bot.services.effects.occasion import Occasion
from bot.services.effects.written_effects import WrittenEffects
from bot.services.house.number_views import Watch
from bot.services.spine.action import Action
from bot.services.spine.subjects import PREPARATION
from bot.store.models.characters import Character
from bot.store.models.effects import Results
from rules.effects.values import ChangeNumbers, Effect
from rules.errors import Refusal


def apply(act: Action, written: WrittenEffects, occasion: Occasion) -> EffectResults:
    """If the occasion has a turn, this is a correction to that month."""
    befallen = EffectResults()
    ids = sorted({who for _, who, _ in written.each()})
    batches.load_for(act, ids)
    watch = Watch(act, (act.get(Character, who) for who in ids))
    keys = applying.keys_for("now", (aimed.effect for aimed in written.effects))
    for line, aimed, key in zip(written.lines, written.effects, keys, strict=True):
        for who in aimed.who:
            with written_effects.naming_the_line(act, line, who):
                results = applying.apply(act, EffectStep(who, aimed.effect, key), occasion)
                if occasion.turn is not None:
                    _check_past_coin(aimed.effect, results)
                befallen.add(act, results)
    watch.restate(befallen.changes)
    for said in (*map(str, befallen.misfits), *befallen.arranged):
        act.tell(said, PREPARATION)
    return befallen


def _check_past_coin(effect: Effect, results: Results) -> None:
    if isinstance(effect, ChangeNumbers) and any(each.kind == "coin" for _, each in results):
        for name, change in effect.changes:
            if domains.is_coin(name) and (change.kind != "add" or change.percent):
                raise Refusal(
                    "That could mean the treasury then or now. Give the coin that moves, as in “treasury -300”."
                )
