"""The Curse of the Magi, whose effect the GM rules on the spot or writes in a table beforehand."""

from collections.abc import Iterator
from typing import Annotated

from bot.services.economy.number_reader import NumberReader
from bot.services.spine.action import Action
from bot.services.spine.boxes import Text
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION
from bot.services.spine.view_models import InboxLine, ViewModel
from bot.services.table import house_rules
from bot.store.models.characters import Character
from bot.store.models.spells import Casting, CurseTableLine
from rules import names
from rules.effects import amounts, normal_form
from rules.effects.values import Effect, Words
from rules.errors import Refusal
from rules.house.page import EffectList, Table
from rules.notation import formulas
from rules.realm.magic import MAX_RULING, SEVERITIES, CastRoll

MAX_MISHAPS = 100


class CursePrompt(ViewModel, kind="curse waits"):
    """The prompt that asks the GM what a wizard's Curse does."""

    casting_id: int
    who: str
    severity: str


def _prompt(ctx: Context, casting: Casting) -> CursePrompt:
    return CursePrompt(casting.id, ctx.get(Character, casting.caster_id).name, casting.cast.curse or "")


def _table(ctx: Context, severity: str) -> Table | None:
    """The house rules' table for a Curse of that severity, or else one of the lines that the GM wrote for it."""
    tables = house_rules.page(ctx).tables
    for name in (f"curse {severity}", f"{severity} curse", "curse"):
        if name in tables:
            return tables[name]
    lines = [EffectList(0, (Words(each.text),)) for each in ctx.all(CurseTableLine, severity=severity)]
    return Table.of_equal_lines("Curse", 0, lines) if lines else None


def _draw(act: Action, casting: Casting, table: Table) -> tuple[Effect, ...]:
    """Rolls on the table, and tells the words of what comes up."""
    wizard = act.get(Character, casting.caster_id)
    total = formulas.work_out(table.formula, NumberReader(act, wizard).lookup, act.dice).total
    band = table.band(total)
    effects = tuple(amounts.with_number(each, "result", total) for each in band.effects) if band else ()
    words = " ".join(each.words for each in effects if isinstance(each, Words) and each.is_plain)
    if words:
        where = f"{total} of {len(table.bands)}" if table.has_equal_lines else str(total)
        act.relate(f"From the GM's table ({where}): {words}")
    return effects


def strike(act: Action, casting: Casting) -> None:
    """If the casting brought a Curse, draws it from the GM's table, or asks the GM for a ruling.

    Any effects wait for the GM too, since fate may yet take the Curse away.
    """
    if not casting.cast.curse:
        return
    table = _table(act, casting.cast.curse)
    drawn = _draw(act, casting, table) if table else ()
    if not drawn or not all(isinstance(each, Words) and each.is_plain for each in drawn):
        casting.cursed = True
        casting.drawn = "\n".join(map(normal_form.spelled, drawn))
        act.ask_gms(_prompt(act, casting))


def amend(act: Action, casting: Casting, first: CastRoll) -> None:
    """Replaces the first roll's Curse with that of the reroll, if they differ."""
    if first.curse == casting.cast.curse:
        return
    if first.curse:
        casting.cursed = False
        act.relate("What the first roll brought on the wizard does not happen.")
    strike(act, casting)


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


def loose_ends(ctx: Context) -> list[str]:
    cursed = dict.fromkeys(_prompt(ctx, casting).who for casting in ctx.all(Casting, cursed=True))
    return [f"A Curse waits in /inbox for your ruling, on {names.listed(cursed)}."] if cursed else []
