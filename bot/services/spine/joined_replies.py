"""Joins the replies of an action that made several journal entries, so that each part shows its own number."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.services.spine.reply import Outcome, Reply
from bot.services.spine.view_models import Hint, ViewModel


class EntryNumber(ViewModel):
    """The journal entry's number, shown at the end of that entry's part of a card."""

    number: int


def shows_its_numbers(outcome: Outcome) -> bool:
    """Whether the card numbers each of its parts, and so needs no number at its foot."""
    return any(isinstance(part, EntryNumber) for part in (*outcome.public, *outcome.private))


def join(replies: Mapping[int, Reply]) -> Outcome:
    """One answer from the replies, which are given by entry number."""
    # The command's options are the same for every entry, so if one must hide them, all must.
    hides_options = any(reply.hides_options for reply in replies.values())
    if hides_options:
        _ping_each_once(list(replies.values()))
    outcomes = {}
    for number, reply in replies.items():
        reply.hides_options = hides_options
        outcomes[number] = reply.outcome(journaled=True)

    public: list[ViewModel] = []
    private: list[ViewModel] = []
    pings: list[int] = []
    role_pings: list[int] = []
    for number, outcome in outcomes.items():
        public += _numbered(outcome.public, number)
        private += _numbered(outcome.private, number)
        pings += outcome.pings
        role_pings += outcome.role_pings
    return replace(
        outcomes[max(outcomes)],
        public=_without_repeated_hints(public),
        private=_without_repeated_hints(private),
        pings=list(dict.fromkeys(pings)),
        role_pings=list(dict.fromkeys(role_pings)),
        has_mail=any(outcome.has_mail for outcome in outcomes.values()),
        in_private=any(outcome.in_private for outcome in outcomes.values()),
    )


def _ping_each_once(replies: Sequence[Reply]) -> None:
    """Leave each member's ping in only the last reply that has it. For replies that go out as separate posts."""
    pinged: set[int] = set()
    for reply in reversed(replies):
        reply.pings = [member for member in reply.pings if member not in pinged]
        pinged.update(reply.pings)


def _numbered(parts: Sequence[ViewModel], number: int) -> list[ViewModel]:
    """The parts, followed by their entry's number. Hints alone do not describe an entry, and get no number."""
    if all(isinstance(part, Hint) for part in parts):
        return list(parts)
    return [*parts, EntryNumber(number)]


def _without_repeated_hints(parts: Sequence[ViewModel]) -> list[ViewModel]:
    """Keep only the last copy of each hint, so that advice about all the entries comes at the end."""
    kept: list[ViewModel] = []
    for part in reversed(parts):
        if not (isinstance(part, Hint) and part in kept):
            kept.append(part)
    kept.reverse()
    return kept
