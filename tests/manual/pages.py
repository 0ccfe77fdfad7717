"""The pages of the manual that are written from the code, so that they cannot drift from it."""

import textwrap
from pathlib import Path

from discord import app_commands

from bot import cogs
from bot.services.economy import holdings, payments
from bot.services.effects import durations, written_effects
from bot.services.games.demigod import abilities, sheet
from bot.services.games.realm import spell_effects, spells
from bot.services.history import parts, searching
from bot.services.months import events, reports
from bot.services.parsing import json_stream, wage_chart
from bot.services.parsing import spreadsheets as workbook
from bot.services.parsing.gazetteer import outline
from bot.services.parsing.gazetteer import places as gazetteer
from bot.services.places import geography
from bot.services.play import characters, scenes
from bot.services.posts import posts
from bot.services.server import campaigns
from bot.services.story import private_threads
from bot.services.table import common_boxes, gm_plans, items, notes, orders, questions, roster
from bot.services.war import battle_edits, battle_start
from bot.store.history import undo
from bot.store.models import settings
from bot.ui.history import search
from bot.ui.history.exports import MAX_PARTS
from bot.ui.months.reports import MAX_REPORT_BYTES
from bot.ui.spine import interactions
from rules import book, names, npc_lists, post_text
from rules.demigod.rolls import MAX_POOL
from rules.economy.wages import WAGES
from rules.effects import effect_reader as effects
from rules.effects import event_choices, lands, reminders
from rules.effects.values import MAX_TURNS
from rules.house import kept_dice, page_checks, page_reader
from rules.house import outline as page_outline
from rules.notation import formula_grammar
from rules.notation import terms as dice

DOCS = Path(__file__).parents[2] / "docs"
WARNING = "<!-- Written by `python -m tests.manual`. Edit the code, and run that. -->"

LIMITS = {
    "Characters in a name": names.MAX_NAME,
    "Characters in a roll's note": common_boxes.MAX_NOTE,
    "Characters in an ability's description": abilities.MAX_DESCRIPTION,
    "Characters in an order": orders.MAX_ORDER,
    "Characters in a payment's note": payments.MAX_NOTE,
    "Characters in the GM's notes on one character": notes.MAX_NOTES,
    "Characters in a search of the log": search.MAX_SEARCH,
    "Possible matches that a search checks at one press": searching.MAX_DRAWN,
    "NPCs in one paste": npc_lists.MAX_NPCS,
    "Characters in a post": posts.MAX_POST,
    "Characters in a report": reports.MAX_REPORT,
    "Characters of dice notation": dice.MAX_TEXT,
    "Dice in one term": dice.MAX_DICE_PER_TERM,
    "Dice in one command, with explosions": dice.MAX_DICE,
    "Sides on a die": dice.MAX_SIDES,
    "Rolls in one command": dice.MAX_ROLLS,
    "Actions in one post": post_text.MAX_ACTIONS,
    "Threads between players in a campaign": private_threads.MAX_SHARED_THREADS,
    "Dice in a Demigod pool": MAX_POOL,
    "Campaigns in a server": campaigns.MAX_CAMPAIGNS,
    "PCs and NPCs in a campaign, not counting the retired": roster.MAX_CHARACTERS,
    "PCs for one player": characters.MAX_PER_PLAYER,
    "PCs and NPCs in a scene": scenes.MAX_IN_SCENE,
    "Abilities on a sheet": sheet.MAX_ABILITIES,
    "Items on a sheet": items.MAX_ITEMS,
    "Effects in one spell": spell_effects.MAX_EFFECTS,
    "Items in one stack": items.MAX_QUANTITY,
    "Spells in a campaign": spells.MAX_SPELLS,
    "Characters in a list of effects": effects.MAX_TEXT,
    "Effects in one list": effects.MAX_EFFECTS,
    "Effects in one list or at one close, counting each character's": written_effects.MAX_APPLICATIONS,
    "Names before an effect": effects.MAX_TARGETS,
    "Characters in an event's note": events.MAX_NOTE,
    "Scheduled events still to come": durations.MAX_SCHEDULED,
    "Months that an event lasts, or lies ahead": events.MAX_MONTHS,
    "Turns that an effect lasts": MAX_TURNS,
    "Characters in a formula": formula_grammar.MAX_FORMULA,
    "Dice in a formula": formula_grammar.MAX_FORMULA_DICE,
    "Brackets inside each other": dice.MAX_DEPTH,
    "Characters in an event": event_choices.MAX_TEXT,
    "Choices in an event": event_choices.MAX_CHOICES,
    "Characters on a choice's button": event_choices.MAX_LABEL,
    "Effects in a choice": event_choices.MAX_EFFECTS,
    "Events for one character in a turn": questions.MAX_IN_A_TURN,
    "Events that wait for their turn": questions.MAX_WAITING,
    "Plans": gm_plans.MAX_PLANS,
    "Characters in a plan": reminders.MAX_PLAN,
    "Characters in the house rules": page_outline.MAX_PAGE,
    "Lines in the house rules": page_outline.MAX_LINES,
    "Numbers in the house rules": page_reader.MAX_NUMBERS,
    "Kinds of holding, rolls and events in the house rules, of each": page_reader.MAX_KINDS,
    "Actions on the menu": page_reader.MAX_MENU,
    "Actions for a player": page_reader.MAX_ACTIONS,
    "Lines of income": page_reader.MAX_INCOME_LINES,
    "Effects on one line of the house rules": page_reader.MAX_EFFECTS_ON_A_LINE,
    "Numbers or rolls that rest on each other": page_checks.MAX_NESTING,
    "Effects that a close's steps, or a month's picks, can have on one character": page_checks.MAX_STEPS,
    "Of those, effects on a sheet, gear, land or projects": page_checks.MAX_SLOW_STEPS,
    "Numbers, signs and dice in them, written out in full": page_checks.MAX_TERMS,
    "Dice for one character at one close": kept_dice.MAX_DICE_EACH,
    "Holdings in a domain": holdings.MAX_HOLDINGS,
    "Places in a campaign": geography.MAX_PLACES,
    "Characters in a pasted region": gazetteer.MAX_TEXT,
    "Lines in a pasted region": outline.MAX_LINES,
    "Links at one place": geography.MAX_LINKS,
    "Characters in a place's truth": geography.MAX_TRUTH,
    "Characters in a finding": lands.MAX_WORDS,
    "Battles at once": battle_start.MAX_BATTLES,
    "Commanders on one side of a battle": battle_start.MAX_COMMANDERS,
    "Roles on one side, counting each commander's": battle_start.MAX_CONTINGENTS,
    "Modifiers in a battle, counting each wing's": battle_edits.MAX_EDGES,
    "Entries in one undo": undo.MAX_ENTRIES,
    "Roles on a wage chart": wage_chart.MAX_ROLES,
    "Bytes in an uploaded wage chart": wage_chart.MAX_BYTES,
    "Bytes in a workbook, unpacked": workbook.MAX_UNPACKED_BYTES,
    "Bytes in an uploaded report": MAX_REPORT_BYTES,
    "Parts of an export in one `/campaign import`": MAX_PARTS,
    "Times its size that a compressed export unpacks to, past its first 64 MB": parts.MAX_RATIO,
    "Bytes in one row or entry of an export": json_stream.MAX_ITEM_BYTES,
    "Keys, values and brackets in one row or entry of an export": json_stream.MAX_ITEM_MARKS,
    "Bytes in one value of an export": json_stream.MAX_TEXT_BYTES,
    "Levels of nesting in one row or entry of an export": json_stream.MAX_DEPTH,
    "Commands and presses by one person in a minute": interactions.PER_MINUTE,
}


def leaves():
    for top in cogs.commands():
        yield from top.walk_commands() if isinstance(top, app_commands.Group) else [top]


def _command(command):
    usage = " ".join(each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters)
    yield f"### `{f'/{command.qualified_name} {usage}'.strip()}`\n\n{command.description}.\n"
    for option in command.parameters:
        choices = names.listed((f"`{choice.name}`" for choice in option.choices), "or")
        yield f"- `{option.display_name}`: {option.description}" + (f" ({choices})" if choices else "")
    if command.parameters:
        yield ""


def commands():
    tops = " · ".join(f"[/{top.name}](#{top.name})" for top in cogs.commands())
    yield f"# Commands\n\n{WARNING}\n\nOptions in brackets are optional. [Limits](#limits) are at the end.\n\n{tops}\n"
    for top in cogs.commands():
        yield f"## {top.name}\n"
        for command in leaves():
            if command.qualified_name.split()[0] == top.name:
                yield from _command(command)
    yield "## Limits\n\nAnything past a limit is refused, and changes nothing.\n\n| What | At most |\n|---|--:|"
    yield from (f"| {what} | {most:,} |" for what, most in LIMITS.items())


def rules(system):
    defaults = settings.Settings().model_dump()
    yield f"# {system.title()}\n\n{WARNING}\n"
    yield "An unmarked rule is the game's own. A **ruling** is our reading where the game is unclear, and a"
    yield "**house rule** fills a gap. These are the defaults; `/rules` shows each topic as your campaign plays it."
    for topic in book.topics(system):
        yield f"\n## {topic.name}\n"
        for rule in topic.rules:
            text, mark = rule.as_played(defaults)
            changeable = ", ".join(
                f"`{name.replace('_', ' ')}`" for name in rule.settings if name in settings.of_game(system)
            )
            line = (f"**{mark}:** " if mark else "") + text + (f" (Setting: {changeable}.)" if changeable else "")
            yield textwrap.fill(line, 120, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)
    yield "\n## The default wage chart\n\nIt is loosely England between 1300 and 1350.\n"
    yield "| Role | Day wage | Days |\n|---|--:|--:|"
    yield from (f"| {wage.role} | {wage.day_wage} | {wage.days} |" for wage in WAGES)
    yield "\n## Settings\n\nA GM changes these with `/campaign set`. A change never rewrites a past roll.\n"
    yield "| Setting | Default | Meaning |\n|---|---|---|"
    for name in settings.of_game(system):
        default = campaigns.spelled(defaults[name])
        yield f"| `{name.replace('_', ' ')}` | {default} | {settings.Settings.model_fields[name].description} |"


def written():
    pages = {"commands.md": commands(), "demigod.md": rules("demigod"), "realm.md": rules("realm")}
    return {DOCS / name: "\n".join(lines) + "\n" for name, lines in pages.items()}
