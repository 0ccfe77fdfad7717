"""The GM's ruling on a Curse of the Magi, in words and effects."""

from typing import Annotated

from bot.services.effects import written_effects
from bot.services.months import events
from bot.services.spine.action import Action
from bot.services.spine.boxes import Text
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import FollowUp
from bot.services.table import house_rules
from bot.services.table.common_boxes import check_effects, effects_box
from bot.store.models.characters import Character
from bot.store.models.spells import Casting
from rules import names
from rules.effects import normal_form
from rules.effects.values import Words
from rules.errors import Refusal
from rules.realm.magic import MAX_RULING


def _waiting(ctx: Context, casting_id: int) -> Casting:
    casting = ctx.peek(Casting, casting_id)
    if casting is None or not casting.cursed:
        raise Refusal("That Curse no longer waits for a ruling.")
    return ctx.use(casting)


class RuleOnCurse(Request, route="curse", opener="rule-curse", gm="rule on a Curse"):
    """Says what a Curse does. Its form starts with whatever came up on the house rules' table."""

    casting: int = 0
    ruling: Annotated[str, Text("What does it do?", long=True, required=True, limit=MAX_RULING)] = ""
    effects: Annotated[str, effects_box("What it changes", "They apply now, to the wizard.", "wounds -3")] = ""

    def form(self, ctx: Context) -> Form:
        casting = _waiting(ctx, self.casting)
        drawn = [line.effect for line in house_rules.read_effects(ctx, casting.drawn)]
        self.ruling = " ".join(each.words for each in drawn if isinstance(each, Words) and each.is_plain)
        others = (each for each in drawn if not (isinstance(each, Words) and each.is_plain))
        self.effects = "\n".join(map(normal_form.spelled, others))
        title = f"The Curse on {ctx.get(Character, casting.caster_id).name}"
        return check_effects(ctx, Form(self, title, f"It is a {casting.cast.curse}.", depends_on=casting.cast.curse))

    def carry_out(self, act: Action) -> None:
        casting = _waiting(act, self.casting)
        text = names.line(self.ruling, MAX_RULING, "The ruling")
        if not text:
            raise Refusal("Say what the Curse does.")
        casting.cursed = False
        caster = act.get(Character, casting.caster_id)
        written = written_effects.read(act, self.effects, owner=caster.id)
        act.about(FollowUp(casting, [caster], f"The Curse of the Magi on {caster.name}"))
        act.ping(caster.member_id)
        act.relate(f"The Curse of the Magi on {caster.name} ({casting.cast.curse}): {text}")
        if written.effects:
            events.apply_at_once(act, written.aimed_at(caster.id), (), "")
