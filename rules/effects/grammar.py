"""The grammar of one line of effects. It finds the parts, and leaves every number to `rules.stats`."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, get_args

from lark import Lark, Token, Transformer, v_args

from rules import names, stats
from rules.changes import Change
from rules.effects.values import (
    Claim,
    Effect,
    GainHolding,
    GainItem,
    GainTrait,
    LearnSpell,
    LoseHolding,
    LoseItem,
    Numbers,
    Reveal,
    Reward,
    WorkOn,
)
from rules.errors import Refusal, within
from rules.realm.runes import Quality

MAX_QUANTITY = 9999
MAX_TARGETS = 50
MAX_WORDS = 1000

# Each word that starts an effect, with the example that a refusal gives.
EXAMPLES = {
    "item": "item Dwarf Axe: weapon SB+1 good",
    "lose": "lose Healing draught x2",
    "spell": "spell Firebolt",
    "talent": "talent Steady: BS +10",
    "condition": "condition Inspired: +10 until turn",
    "project": "project Palisade +2” or “project Market 0/4, cost 100",
    "holding": "holding Market: income 300, upkeep 50",
    "reveal": "reveal Blackfen: Lights move there at night",
    "claim": "claim Blackfen",
}

_SIGN = "[-+−–]"
_AMOUNT = rf"(?:{_SIGN} ?)?[0-9]{{1,13}}(?:[, '][0-9]{{3}}(?![0-9])){{0,4}}(?:\.[0-9]{{1,3}})?k?%?"
_QUOTED = '"(?:[^"]|"")+"(?!")|“[^”]+”'
_TIMES = rf"[x×] ?{_AMOUNT}"
_PROGRESS = rf"(?:{_AMOUNT} ?(?:\/|of) ?{_AMOUNT}|(?={_SIGN}){_AMOUNT})"
_KEYWORD = rf"(?:{'|'.join(EXAMPLES)})[ :]"
_END = r" ?(?:[,;:]|$)"
_ENDING = r"(?:check|roll|scene|turn|month|never|lifted)\b"
_TRAIT_WORD = r"(?:until|reroll|casts)\b"
_WHO = rf"(?:{_QUOTED}|(?! {_SIGN} ?[0-9]|[0-9] for )[^:;\"“])+:(?! ?=? ?{_SIGN}? ?[0-9])"

# A comma also parts two effects, wherever the first cannot go on. So a detail's own comma is part of its token.
_GRAMMAR = rf"""
    start: part ((";" | ",") part)*
    part: [WHO] [effect]
    ?effect: NUMBERS [_FOR NAME] -> numbers
        | _ITEM counted (":"? (KIND | VALUE | QUALITY | RANGE | TIMES))* -> item
        | _LOSE counted -> lose
        | _LOSE _HOLDING NAME -> lose_holding
        | _SPELL NAME -> spell
        | (TALENT | CONDITION) TRAIT_NAME ":"? (MODIFIER | STAT | UNTIL | REROLL | EASE)* -> trait
        | _PROJECT PROJECT_NAME ":"? (PROGRESS | TOTAL | COST | DONE)+ -> project
        | _HOLDING HOLDING_NAME ":"? (INCOME | UPKEEP)* -> holding
        | _REVEAL NAME [WORDS] -> reveal
        | _CLAIM NAME -> claim
    counted: [COUNT] ITEM_NAME [TIMES]

    _ITEM.4: /item\b:?/i
    _LOSE.4: /lose\b:?/i
    _SPELL.4: /spell\b:?/i
    TALENT.4: /talent\b:?/i
    CONDITION.4: /condition\b:?/i
    _PROJECT.4: /project\b:?/i
    _HOLDING.4: /holding\b:?/i
    _REVEAL.4: /reveal\b:?/i
    _CLAIM.4: /claim\b:?/i
    WHO.2: /(?![ ,]){_WHO}/i
    NUMBERS: /[^ ,;][^;]*?(?:[0-9][k%]?(?: ?(?:gold|gp|gc|coins?|crowns?))?(?= for )|(?=, ?{_KEYWORD}| ?;|$))/i
    _FOR.3: /for /i

    NAME: /{_QUOTED}|[^ ,;:][^,;:]*/
    WORDS: /: ?(?:(?:{_QUOTED})(?= ?(?:;|$))|[^;]*)/
    ITEM_NAME: /{_QUOTED}|[^ ,;:][^,;:]*?(?=(?: {_TIMES})?{_END})/i
    TRAIT_NAME: /{_QUOTED}|[^ ,;:][^,;:]*?(?= until | {_SIGN}[0-9]|{_END})/i
    PROJECT_NAME: /{_QUOTED}|[^ ,;:][^,;:]*?(?= {_PROGRESS}(?: cost|{_END})| (?:cost|total) [0-9]|{_END})/i
    HOLDING_NAME: /{_QUOTED}|[^ ,;:][^,;:]*?(?= (?:income|upkeep):? {_AMOUNT}|{_END})/i

    COUNT.2: /[0-9]{{1,13}} ?[x×]? (?=[^ ,;:])/i
    TIMES.3: /(?:, ?)?{_TIMES}/i
    KIND.3: /(?:, ?)?(?:weapon|armou?r|shield|other)\b(?! {_SIGN})/i
    VALUE.2: /(?:, ?)?(?:SB(?: ?{_SIGN} ?[0-9]{{1,2}})?|[0-9]{{1,2}})\b/i
    QUALITY.3: /(?:, ?)?(?:QUALITIES)(?: quality)?\b/i
    RANGE.3: /(?:, ?)?(?:ranged|melee)\b/i

    MODIFIER.2: /(?:, ?)?{_AMOUNT}(?: (?:dice|die)\b)?/i
    STAT: /{_QUOTED}|[^ ,;:][^,;:]*?(?= ?{_SIGN} ?[0-9]| [0-9]| {_TRAIT_WORD}|{_END})/i
    UNTIL.3: /(?:, ?)?until (?:the )?(?:end of (?:the )?|next )?{_ENDING}(?: ends| closes)?/i
    REROLL.3: /(?:, ?)?reroll\b/i
    EASE.3: /(?:, ?)?casts (?:freely )?in armou?r\b/i

    PROGRESS.2: /{_PROGRESS}/i
    TOTAL.3: /(?:, ?)?total:? ?{_AMOUNT}/i
    COST.3: /(?:, ?)?costs?:? ?{_AMOUNT}/i
    DONE.5: /(?:, ?)?done:? ?(?:{_QUOTED})/i
    INCOME.3: /(?:, ?)?income:? ?{_AMOUNT}/i
    UPKEEP.3: /(?:, ?)?upkeep:? ?{_AMOUNT}/i
    %ignore " "
""".replace("QUALITIES", "|".join(get_args(Quality)))

_ENDS = {"check": "check", "roll": "check", "scene": "scene", "turn": "turn", "month": "turn"}

Part = tuple[tuple[str, ...], Effect | None]


def _unquoted(typed: str) -> str:
    typed = typed.strip()
    return typed[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, typed) else typed


def _name(typed: str) -> str:
    return names.name(_unquoted(typed))


def _details(tokens: Sequence[Token | None]) -> dict[str, str]:
    """Each detail's text, by the name of its token."""
    found: dict[str, str] = {}
    for token in filter(None, tokens):
        if token.type in found:
            raise Refusal(f"“{found[token.type][:30]}” and “{token.strip(', ')[:30]}” cannot both be meant. Give one.")
        found[token.type] = token.strip(", ")
    return found


def _amounts(detail: str, what: str) -> list[Change]:
    return [stats.change(each, what) for each in re.findall(_AMOUNT, detail, re.IGNORECASE)]


def _whole(detail: str | None, what: str) -> int | None:
    """A number that is only ever set, so that a sign or a share would be misread."""
    if detail is None:
        return None
    change = _amounts(detail, what)[-1]
    if change.kind != "set" or change.percent:
        raise Refusal(f"{what} must be a plain number, with no sign.")
    return change.amount


def _quantity(details: dict[str, str]) -> int:
    if "COUNT" in details and "TIMES" in details:
        raise Refusal("Give the quantity once. Put a name that starts with a number in quotes.")
    typed = _whole(details.get("COUNT") or details.get("TIMES"), "A quantity")
    return 1 if typed is None else within("A quantity", typed, 1, MAX_QUANTITY)


def rewards(parts: Sequence[Part]) -> tuple[Reward, ...]:
    if any(who or isinstance(effect, WorkOn) for who, effect in parts):
        raise Refusal("What a project gives here is its owner's, and is no other project. /project set can do more.")
    return tuple(effect for _, effect in parts if effect and not isinstance(effect, WorkOn))


@v_args(inline=True)
class _Values(Transformer[Token, list[Part]]):
    def start(self, *parts: Part) -> list[Part]:
        return list(parts)

    def part(self, who: Token | None, effect: Effect | None) -> Part:
        typed = re.findall(rf" ?({_QUOTED}|[^,]+)", who[:-1]) if who else []
        if len(typed) > MAX_TARGETS:
            raise Refusal(f"The limit is {MAX_TARGETS} names before a colon. “everyone:” is for all the players.")
        return tuple(_name(each) for each in typed if each.strip()), effect

    def numbers(self, text: Token, reason: Token | None) -> Effect:
        return Numbers(tuple(stats.read(text).items()), _name(reason) if reason else "")

    def counted(self, *tokens: Token | None) -> tuple[Token | None, ...]:
        return tokens

    def item(self, counted: tuple[Token | None, ...], *tokens: Token) -> Effect:
        details = _details([*counted, *tokens])
        words: dict[str, Any] = {what: names.key(text).split()[0] for what, text in details.items() if text.strip()}
        value = names.key(details["VALUE"]).replace(" ", "").upper() if "VALUE" in details else None
        return GainItem(
            _name(details["ITEM_NAME"]),
            _quantity(details),
            "armor" if words.get("KIND") == "armour" else words.get("KIND"),
            value,
            words.get("QUALITY"),
            words["RANGE"] == "ranged" if "RANGE" in words else None,
        )

    def lose(self, counted: tuple[Token | None, ...]) -> Effect:
        details = _details(counted)
        return LoseItem(_name(details["ITEM_NAME"]), _quantity(details))

    def lose_holding(self, name: Token) -> Effect:
        return LoseHolding(_name(name))

    def reveal(self, name: Token, words: Token | None) -> Effect:
        return Reveal(_name(name), names.line(_unquoted(words[1:]) if words else "", MAX_WORDS, "A finding"))

    def claim(self, name: Token) -> Effect:
        return Claim(_name(name))

    def spell(self, name: Token) -> Effect:
        return LearnSpell(_name(name))

    def trait(self, *tokens: Token) -> Effect:
        details = _details(tokens)
        if "TALENT" in details and "UNTIL" in details:
            raise Refusal("A talent never ends. For something that does, write “condition”.")
        until = names.key(details.get("UNTIL", "")).split()
        ends: Any = next((_ENDS[word] for word in until if word in _ENDS), "never")
        return GainTrait(
            _name(details["TRAIT_NAME"]),
            _amounts(details.get("MODIFIER", "0"), "A modifier")[0].amount,
            _name(re.sub("^(?:to|on) ", "", details["STAT"], flags=re.IGNORECASE)) if "STAT" in details else None,
            ends if "CONDITION" in details else None,
            "REROLL" in details,
            "EASE" in details,
        )

    def project(self, name: Token, *tokens: Token) -> Effect:
        details = _details(tokens)
        progress, *total = _amounts(details.get("PROGRESS", "+0"), "Progress")
        if progress.percent or (total and "TOTAL" in details):
            raise Refusal("Give a project's progress in steps, and its total once, as in +2 or 0/4.")
        steps = _whole(details["PROGRESS"] if total else details.get("TOTAL"), "A project's total")
        done = rewards(parse(_unquoted(details["DONE"][4:].lstrip(": ")))) if "DONE" in details else ()
        return WorkOn(_name(name), progress, steps, _whole(details.get("COST"), "A monthly cost"), done)

    def holding(self, name: Token, *tokens: Token) -> Effect:
        given = {what: _amounts(text, what.title())[0] for what, text in _details(tokens).items()}
        return GainHolding(_name(name), given.get("INCOME"), given.get("UPKEEP"))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Values())


def parse(line: str) -> list[Part]:
    """Each part of the line, with the names that stand before it. Raises Lark's `UnexpectedInput`."""
    parts: list[Part] = _parser().parse(line)  # type: ignore[assignment]
    return parts
