"""Reads effects on numbers: "WP +3", "+10 WS", "gain 200 gold", "population +50 (refugees)" or "income +50/turn"."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from rules import names, new_names, stats
from rules.changes import NumberChange
from rules.effects.clause import Clause
from rules.effects.details import turns_in
from rules.effects.patterns import AMOUNT, COIN, DIGITS, EACH_TURN, KEYWORD, QUOTED, SIGN, SIGNED, TURNS, pattern
from rules.effects.values import ChangeNumbers, Effect, GainHolding
from rules.effects.vocabulary import ANY_GAME, Vocabulary
from rules.errors import Refusal

# The holding for monthly coin that is given no name. The accounts show it as "Other income" and "Other upkeep".
OTHER = "Other"
_PEOPLE = ("population", "people", "pop")
_XP = ("xp", "points")
_WOUNDS = ("wounds", "wound", "w", "hp")
_SHORT_NAMES = {"wound": "wounds", "g": "gold", "fate point": "fate", "fate points": "fate"}
_NO_SOURCE = ("monthly", "total", "net", "domain", "base", "extra")
_MONTHLY = ("income", "upkeep")

# Verbs that add, such as `gains` or `recruited`.
_GAIN = "gains?|gained|gets?|receive[sd]?|earns?|adds?|recruits?|recruited|hire[sd]?|raises?|heals?|recovers?|regains?"
# Verbs that take away, such as `loses` or `paid`.
_LOSS = "loses?|dismiss(?:es)?|removes?|pays?|spends?|costs?|takes?|suffers?|disbands?|lost|paid|spent"
_NAME = r"[^\W\d][^0-9:=]*?"
# Matches `+10 WS`, `gain 200 gold`, `lose 5% of the population` or `50xp`.
_NUMBER_FIRST = pattern(
    rf"(?:(?P<gain>{_GAIN}) |(?P<loss>{_LOSS}) )?(?P<amount>{AMOUNT})(?: ?[x×] | |(?=g[pc]?\b|xp\b))"
    rf"(?:(?:to|of|from|more|new) )?(?:the |their |his |her )?(?P<name>{_NAME})(?: to (?:the )?treasury)?"
)
_RISES = "rises?|increases?|grows?|goes up|up|raise"
_FALLS = "falls?|drops?|decreases?|goes down|down|reduce|lower"
# Matches `prosperity rises by 5`, or with the verb first, `lower tax by 10`.
_MOVED = (
    pattern(rf"(?P<name>{_NAME}) (?:(?P<up>{_RISES})|{_FALLS}) (?:by )?(?P<amount>{DIGITS})(?: {COIN})?"),
    pattern(rf"(?:(?P<up>{_RISES})|{_FALLS}) (?P<name>{_NAME}) by (?P<amount>{DIGITS})(?: {COIN})?"),
)
# Matches `set tax to 40` or `tax is now 40`.
_SET = (
    pattern(rf"set (?P<name>{_NAME}) to (?P<amount>{DIGITS})"),
    pattern(rf"(?P<name>{_NAME}) (?:is now|set to) (?P<amount>{DIGITS})"),
)
_MARKED_AND_QUOTED = pattern(rf"(skill|ability|resource) ({QUOTED})")

# One phrase ends at a comma, or at an "and" before the next number. Neither counts in a number, quotes or brackets.
# Matches "WP +3, " in `WP +3, WS +5`, and "200 gold and " in `200 gold and 5 xp`.
_PHRASE = pattern(
    rf"(?P<phrase>(?:{QUOTED}|\([^()]*\)|(?<=[0-9]),(?=[0-9]{{3}})|[^,])+?)"
    rf"(?:(?:(?<![0-9]),|,(?![0-9]{{3}})) ?(?:and )?| and (?=(?:(?:{_GAIN}|{_LOSS}) )?{AMOUNT}|\w+ {SIGNED})|$)"
)
# What may follow the number. A bracket such as the "(4)" of "T 42 (4)" belongs to the number.
# Matches after the number in `+50 (refugees)`, `+50/turn`, `-300 for Timber` or `+5 permanently`.
_TAIL = pattern(rf" ?\((?![0-9]{{1,2}}\))|(?: |(?=/)){EACH_TURN}| (?:for|from|on|[-–—]) | permanent(?:ly)?\b")
# Matches `for 3 turns`, `per month` or `permanently`. It also matches quoted text, so as to skip any of these there.
_TIMING = pattern(rf"{QUOTED}|(?P<turns>\b{TURNS})|(?P<each>(?:\b|(?=/)){EACH_TURN})|(?P<always>\bpermanent(?:ly)?\b)")
# Matches `for Timber`, `- a bribe` or `(refugees)`.
_REASON = pattern(r"(?P<link>for|from|on|[-–—]) (?P<after>.+)|\((?P<bracketed>.+)\)")
_LATER = pattern(r"\b(?:in|within|after|by) (?:the next )?[0-9]{1,4} (?:turn|month)s?\b")
_REMARK_ADVICE = "A cost is an effect of its own, as in “; treasury -80”. A length of time is “for 3 turns”."
# The start of an effect that is not one more number: `item Rope`, `Mine income +10` or `Mira: WP +3`.
_ANOTHER_EFFECT = pattern(rf"{KEYWORD}|[^0-9,]*\b(?:income|upkeep)\b|[^0-9,]+: ?(?:[^-+=0-9 ]|{AMOUNT} [a-z])")
_QUALIFIER = pattern(r"(?:to|with|in|on|at|against|for)\b")


@dataclass(frozen=True)
class _Tail:
    """What follows a number: why it changes, and for how long."""

    reason: str = ""
    # The word that led to the reason, or nothing for brackets.
    link: str = ""
    turns: int = 0
    each_turn: bool = False


@dataclass(frozen=True)
class _Phrase:
    changes: tuple[tuple[str, NumberChange], ...]
    tail: _Tail
    counted: tuple[str, ...] = ()
    loses: bool = False


@lru_cache(maxsize=256)
def is_coin(name: str) -> bool:
    return pattern(rf"treasury|{COIN}").fullmatch(stats.bare(name)) is not None


def labelled(effect: Effect, label: str) -> Effect:
    """The effect with this label for the ledger, if it moves only coin and gives no reason of its own."""
    if isinstance(effect, ChangeNumbers) and not effect.reason and all(is_coin(name) for name, _ in effect.changes):
        return replace(effect, reason=label)
    return effect


def coin_moved(effect: Effect) -> int:
    """What the effect is sure to add to a treasury, whatever its figures and the dice."""
    changes = effect.changes if isinstance(effect, ChangeNumbers) and effect.is_plain else ()
    return sum(each.amount for name, each in changes if is_coin(name) and each.kind == "add" and not each.percent)


def can_be_counted(name: str) -> bool:
    """Whether a bare "200 gold" can only mean more of it. That is also so of the roles on a payroll."""
    return is_coin(name) or stats.bare(name) in (*_PEOPLE, *_XP)


def _piles_up(name: str) -> bool:
    """Whether "for 3 turns" means in each of them. Any other number stays changed for that long, and then goes back."""
    return can_be_counted(name) or stats.bare(name) in (*_WOUNDS, *_MONTHLY, "fate")


def _read_tail(text: str) -> _Tail:
    turns = 0
    each_turn = False
    left = text
    if later := _LATER.search(re.sub(QUOTED, "", text)):
        raise Refusal(
            f"An effect cannot wait until “{later[0]}”. Write “remind in 3: …” to be reminded then, or schedule it "
            "with /gm apply and a turn. For one that repeats, write “for 3 turns”."
        )
    for found in _TIMING.finditer(text):
        if found["turns"] and turns:
            raise Refusal("Give the number of turns once.")
        if found["turns"]:
            turns = turns_in(found["turns"])
        each_turn = each_turn or bool(found["each"])
        if found.lastgroup:
            left = left.replace(found[0], " ", 1)
    # Clears what a length of time leaves behind in brackets: "( )" goes, and "(refugees, )" becomes "(refugees)".
    left = re.sub(r"\([ ,]*\)|(?<=\()[ ,]+|[ ,]+(?=\))", "", " ".join(left.split())).strip()
    if not left:
        return _Tail(turns=turns, each_turn=each_turn)
    reason = _REASON.fullmatch(left)
    if reason is None:
        raise Refusal(f"I cannot read “{left[:40]}”.")
    words = new_names.remark(reason["after"] or reason["bracketed"], _REMARK_ADVICE)
    return _Tail(words, (reason["link"] or "").lower(), turns, each_turn)


def _check_verb(verb: str, name: str) -> None:
    """Refuses a verb, or the lack of one, that could mean either way for this number."""
    is_wounds = stats.bare(name) in _WOUNDS
    if is_wounds and not verb.startswith(("heal", "recover", "regain", "los", "take", "suffer")):
        raise Refusal("That could heal or hurt. Write “wounds +2” to heal, or “wounds -2” to hurt.")
    if not is_wounds and verb.startswith("take"):
        raise Refusal(f"That could add or take away. Write “{name} +5” or “{name} -5”.")


def _number_first(found: re.Match[str], tail: _Tail) -> _Phrase:
    change = stats.change(found["amount"], "That")
    verb = (found["gain"] or found["loss"] or "").lower()
    name = _SHORT_NAMES.get(names.key(found["name"]), found["name"])
    if verb or change.kind == "set":
        _check_verb(verb, name)
    if verb and change.kind == "add" and (found["loss"] or change.amount < 0):
        raise Refusal(f"“{found[0][:40]}” has both a verb and a sign. Give one of them.")
    amount = -change.amount if found["loss"] else change.amount
    unsigned = not verb and change.kind == "set"
    # A reason may tell of a loss, as in "10 archers (deserted)", though not in "200 gold from tolls".
    may_be_a_loss = bool(tail.reason) and not (tail.link == "from" and is_coin(name))
    if unsigned and (change.percent or may_be_a_loss):
        raise Refusal(f"“{found[0][:40]}” could be a gain or a loss. Put + or - before it.")
    changes = ((name, NumberChange("add", amount, change.percent)),)
    return _Phrase(changes, tail, counted=(name,) if unsigned else (), loses=bool(found["loss"]))


def _name_first(head: str, vocabulary: Vocabulary) -> dict[str, NumberChange]:
    for expression in _SET:
        if setting := expression.fullmatch(head):
            return {setting["name"]: stats.change(setting["amount"], "That")}
    for expression in _MOVED:
        if moved := expression.fullmatch(head):
            sign = "+" if moved["up"] else "-"
            return {moved["name"]: stats.change(sign + moved["amount"], "That")}
    if pattern(rf"(?:{_GAIN}) {_NAME} {SIGN}").match(head):
        head = head.partition(" ")[2]
    try:
        read = stats.read(head)
    except Refusal as refusal:
        # In a stat block, loose words can only lack their number. Here they may be meant as any effect.
        is_about_a_number = re.search("[0-9]", head) and "one whole number" not in str(refusal)
        problem = str(refusal) if is_about_a_number else f"I cannot read “{head[:60]}” as an effect."
        raise Refusal(f"{problem} {vocabulary.suggestion(head) or vocabulary.general_advice}") from None
    last = list(read)[-1]
    is_money = is_coin(last) or stats.bare(last).endswith((*_MONTHLY, "resources")) or stats.after("resource", last)
    if pattern(rf"[0-9k] ?{COIN}$").search(head) and not is_money:
        raise Refusal(
            f"I cannot place “{last[:30]}” beside that coin. Write it like “treasury -300 for Timber”. Coin that "
            "passes between two characters takes a line for each."
        )
    return read


def _unquoted(name: str) -> str:
    """`resource Iron`, from `resource "Iron"`."""
    marked = _MARKED_AND_QUOTED.fullmatch(name)
    return new_names.Quoted(f"{marked[1]} {new_names.unquoted(marked[2])}") if marked else name


def _with_plain_coin(phrase: str, coin: str) -> str:
    """The phrase with a built-in word for the campaign's own coin, as in `BP -5`, `pay 5 BP` or `treasury -5 BP`."""
    if not coin:
        return phrase
    word = re.escape(coin.removesuffix("s")) + "s?"
    if as_a_name := pattern(rf"{word}(?= ?[-+−–=])").match(phrase):
        return "treasury" + phrase[as_a_name.end() :]
    as_a_unit = pattern(rf"^{word}(?=:? [0-9])|(?:(?<=[0-9] )|(?<=[0-9]k )){word}(?= ?[(/]|$| [a-z]+\b)")
    has_a_name = pattern(rf"(?!(?:{_GAIN}|{_LOSS}) )[^\W\d]").match(phrase)
    return as_a_unit.sub("gold" if has_a_name else "treasury", phrase, 1)


def _read_phrase(text: str, vocabulary: Vocabulary) -> _Phrase:
    number = re.search("[0-9]", text)
    if pattern(r"\b[0-9]*d[0-9]+\b").search(text):
        raise Refusal(f"In “{text[:40]}”, put +, - or = before the dice, to say what they do.")
    start = _TAIL.search(text, number.end()) if number else None
    if start:
        head = text[: start.start()]
        tail = _read_tail(text[start.start() :])
    else:
        head = text
        tail = _Tail()
    if number_first := _NUMBER_FIRST.fullmatch(head):
        return _number_first(number_first, tail)
    changes = tuple((_unquoted(name), change) for name, change in _name_first(head, vocabulary).items())
    return _Phrase(changes, tail)


def _check_coin(name: str, change: NumberChange, tail: _Tail) -> None:
    """Refuse anything that would set the treasury, except "treasury 200" with nothing after it."""
    if is_coin(name) and change.kind == "set" and (stats.bare(name) != "treasury" or tail != _Tail()):
        amount = f"{abs(change.amount):,}"
        raise Refusal(
            f"“{name} {amount}” could move coin or set the treasury. Write “treasury +{amount}” or "
            f"“treasury -{amount}” to move it, or just “treasury {amount}” to set it."
        )


def _monthly(name: str, change: NumberChange, holding: str, tail: _Tail) -> Effect:
    """The effect for coin that comes or goes every month, which is a holding's income or upkeep."""
    if change.kind != "add" or change.percent:
        raise Refusal("Income and upkeep belong to a holding. Write it like “holding Castle: upkeep 50”.")
    side = "upkeep" if stats.bare(name) == "upkeep" else "income"
    if side == "income" and change.amount < 0 and holding == OTHER:
        side = "upkeep"
        change = NumberChange("add", -change.amount)
    if tail.reason:
        what = f"{side} {change.amount:+}"
        raise Refusal(
            f"Monthly coin with a name is a holding. Write “holding {tail.reason}: {what}”, or say for how many turns."
        )
    if side == "upkeep":
        return GainHolding(holding, upkeep=change, turns=tail.turns)
    return GainHolding(holding, income=change, turns=tail.turns)


def _check_reason(changes: tuple[tuple[str, NumberChange], ...], tail: _Tail) -> None:
    """Refuse a reason such as "for the siege" or "(with dwarves)" beside anything but coin.

    It reads as a limit on the change, and nothing here can limit one.
    """
    if isinstance(tail.reason, new_names.Quoted) or any(is_coin(name) for name, _ in changes):
        return
    if tail.link in ("for", "on") or _QUALIFIER.match(tail.reason):
        raise Refusal(
            f"I cannot place “{f'{tail.link} {tail.reason}'.strip()}”. Only coin takes “for” and a reason. Any other "
            "number takes a reason in brackets, such as “(refugees)”, or a time, such as “for 3 turns”."
        )


def _effect(changes: tuple[tuple[str, NumberChange], ...], tail: _Tail) -> Effect:
    name, change = changes[-1]
    _check_coin(name, change, tail)
    for earlier, its_change in changes[:-1]:
        _check_coin(earlier, its_change, _Tail())
    if len(dict(changes)) < len(changes):
        raise Refusal("A number is given twice. Give it once.")
    piles_up = any(_piles_up(each) for each, _ in changes)
    if len(changes) > 1 and (tail.each_turn or (tail.turns and piles_up)):
        raise Refusal("That length of time could be for the last number or for them all. Put ; between them.")

    holding = OTHER
    source, _, last_word = name.rpartition(" ")
    if source and names.key(last_word) in _MONTHLY and not stats.after("resource", name):
        # "Mine income +10" is that holding's, but "100 gold upkeep" names none.
        name = last_word
        holding = OTHER if names.key(source) in _NO_SOURCE or is_coin(source) else source
    is_monthly = stats.bare(name) in _MONTHLY
    if is_monthly and tail.turns and holding == OTHER:
        coin = change if stats.bare(name) == "income" else replace(change, amount=-change.amount)
        return _effect((("treasury", coin),), replace(tail, reason=tail.reason or f"{holding} {name.lower()}"))
    if is_monthly or (is_coin(name) and tail.each_turn and not tail.turns):
        return _monthly(name, change, holding, tail)

    # A resource's worth is monthly already.
    each_turn = tail.each_turn and not stats.after("resource", name)
    if each_turn and not tail.turns:
        raise Refusal(f"Say for how long, as in “{name[:40]} +10 each turn for 6 turns”.")
    each_turn = each_turn or bool(tail.turns and piles_up)
    if each_turn and change.kind != "add":
        raise Refusal(f"To change {name[:40]} in each turn, give the number a sign.")
    _check_reason(changes, tail)
    quoted = any(isinstance(each, new_names.Quoted) for each in (tail.reason, *dict(changes)))
    return ChangeNumbers(changes, tail.reason, turns=tail.turns, each_turn=each_turn, quoted=quoted)


def read(text: str, after_a_loss: bool = False, vocabulary: Vocabulary = ANY_GAME) -> Clause:
    """Read one effect on numbers.

    Numbers with commas between are one effect, up to the first that has a reason or a length of time.
    """
    changes: tuple[tuple[str, NumberChange], ...] = ()
    counted: tuple[str, ...] = ()
    rest = text
    loses = after_a_loss
    while True:
        found = _PHRASE.match(rest)
        if found is None:
            raise Refusal(f"I cannot read “{rest[:40]}”.")
        phrase = _read_phrase(_with_plain_coin(found["phrase"].strip(), vocabulary.coin), vocabulary)
        rest = rest[found.end() :]
        if loses and phrase.counted:
            raise Refusal(f"“{found['phrase'][:40]}” could be gained, or lost as well. Put + or - before it.")
        changes += phrase.changes
        counted += phrase.counted
        loses = loses or phrase.loses
        if rest and phrase.tail == _Tail() and pattern(TURNS).fullmatch(rest):
            phrase = replace(phrase, tail=_read_tail(rest))
            rest = ""
        last_name, _ = changes[-1]
        is_over = phrase.tail != _Tail() or stats.bare(last_name).endswith(_MONTHLY)
        if is_over or not rest or _ANOTHER_EFFECT.match(rest):
            effect = _effect(changes, phrase.tail)
            return Clause(effect, rest, counted if isinstance(effect, ChangeNumbers) else (), loses)
