"""The Curse of the Magi, whose effect the GM rules on the spot or writes in a table beforehand."""

from collections.abc import Iterator
from typing import Annotated

from bot.services.spine.action import Action
from bot.services.spine.boxes import Text
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION, FollowUp
from bot.services.spine.view_models import InboxLine, ViewModel
from bot.store.models.characters import Character
from bot.store.models.spells import Casting, CurseTableLine
from rules import names
from rules.errors import Refusal
from rules.realm.magic import SEVERITIES, CastRoll, draw_curse

MAX_MISHAPS = 100
MAX_RULING = 1000


class CursePrompt(ViewModel, kind="curse waits"):
    """The prompt that asks the GM what a wizard's Curse does."""

    casting_id: int
    who: str
    severity: str


def _prompt(ctx: Context, casting: Casting) -> CursePrompt:
    return CursePrompt(casting.id, ctx.get(Character, casting.caster_id).name, casting.cast.curse or "")


def strike(act: Action, casting: Casting) -> None:
    """If the casting brought a Curse, draws its effect from the GM's table, or asks the GM for a ruling."""
    if not casting.cast.curse:
        return
    if table := act.all(CurseTableLine, severity=casting.cast.curse):
        face = draw_curse(len(table), act.dice)
        act.relate(f"From the GM's table ({face} of {len(table)}): {table[face - 1].text}")
    else:
        casting.cursed = True
        act.ask_gms(_prompt(act, casting))


def amend(act: Action, casting: Casting, first: CastRoll) -> None:
    """Replaces the first roll's Curse with that of the reroll, if they differ."""
    if first.curse == casting.cast.curse:
        return
    if first.curse:
        casting.cursed = False
        act.relate("What the first roll brought on the wizard does not happen.")
    strike(act, casting)


def pending(ctx: Context, casting_id: int) -> CursePrompt:
    ctx.need_gm("rule on a Curse")
    for casting in ctx.all(Casting, cursed=True):
        if casting.id == casting_id:
            return _prompt(ctx, casting)
    raise Refusal("That Curse no longer waits for a ruling.")


class RuleOnCurse(Request, route="curse", opener="rule-curse"):
    """Says what a Curse does."""

    casting: int = 0
    ruling: Annotated[str, Text("What does it do?", long=True, required=True, limit=MAX_RULING)] = ""

    def form(self, ctx: Context) -> Form:
        asked = pending(ctx, self.casting)
        return Form(self, f"The Curse on {asked.who}", f"It is a {asked.severity}.", depends_on=asked.severity)

    def carry_out(self, act: Action) -> None:
        asked = pending(act, self.casting)
        text = names.line(self.ruling, MAX_RULING, "The ruling")
        if not text:
            raise Refusal("Say what the Curse does.")
        casting = act.get(Casting, asked.casting_id)
        casting.cursed = False
        caster = act.get(Character, casting.caster_id)
        act.about(FollowUp(casting, [caster], f"The Curse of the Magi on {asked.who}"))
        act.ping(caster.member_id)
        act.relate(f"The Curse of the Magi on {asked.who} ({asked.severity}): {text}")


def _effects_box(severity: str) -> Text:
    about = "One effect to a line. One is drawn at random; with none, you are asked."
    return Text(f"On a {severity}", about=about, long=True, merges=True)


class WriteCurseTable(Request, route="curse-table", gm="write the table of Curses"):
    """Replaces the GM's table of Curses."""

    double: Annotated[str, _effects_box("double")] = ""
    triple: Annotated[str, _effects_box("triple")] = ""
    quadruple: Annotated[str, _effects_box("quadruple")] = ""

    def form(self, ctx: Context) -> Form:
        ctx.need_game("realm", "Curse of the Magi")
        for severity in SEVERITIES.values():
            self.take(severity, "\n".join(each.text for each in ctx.all(CurseTableLine, severity=severity)))
        return Form(self, "The Curse of the Magi")

    def carry_out(self, act: Action) -> None:
        act.remove(*act.all(CurseTableLine))
        counts = []
        for severity, text in zip(SEVERITIES.values(), (self.double, self.triple, self.quadruple), strict=True):
            lines = [names.line(line, MAX_RULING, "A line of the table") for line in text.splitlines()]
            lines = [line for line in lines if line]
            if len(lines) > MAX_MISHAPS:
                raise Refusal(f"The limit is {MAX_MISHAPS} lines for each severity.")
            for line in lines:
                act.add(CurseTableLine(severity=severity, text=line))
            counts.append(f"{len(lines)} for a {severity}")
        act.tell(
            f"The table of Curses has {names.listed(counts)}. With none, a Curse waits for your ruling.", PREPARATION
        )


def waiting(ctx: Context) -> Iterator[InboxLine]:
    if not ctx.is_gm:
        return
    for casting in ctx.all(Casting, cursed=True):
        asked = _prompt(ctx, casting)
        text = f"Rule on {asked.who}'s Curse of the Magi ({asked.severity})"
        yield InboxLine("curse", text, casting.since, (casting.id,))
