"""Runs services on copies of the rows, to learn what they would do. It writes nothing, so a view may use it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from bot.services.spine.action import Action
from bot.services.spine.context import Context, R
from bot.services.spine.subjects import Subject
from bot.services.spine.view_models import ViewModel
from bot.store.history.changes import replica
from bot.store.models.audiences import HasAudience
from bot.store.models.base import Row
from bot.store.models.campaigns import Member
from bot.store.models.domains import LedgerLine
from bot.store.row_cache import Question, having, is_covered, question_of

T = TypeVar("T")


class Rehearsal(Action):
    """It has no session, dice or mail, so a service that reaches for one fails rather than doing something real.

    Take every row from the rehearsal itself: one from outside is the real row.
    """

    def __init__(self, real: Context) -> None:
        self._real = real
        self.caller, self.now, self.campaign, self.settings = real.caller, real.now, real.campaign, real.settings
        self.member_id, self.is_gm = real.member_id, real.is_gm
        self._last_id: int = real._last_id if isinstance(real, Rehearsal) else real.campaign.last_id
        self._rows: dict[type[Row], dict[int, Any]] = defaultdict(dict)
        self._booked: Counter[int] = Counter()
        self._removed: set[int] = set()
        self._asked: dict[type[Row], set[Question]] = defaultdict(set)

    def _copies(self, rows: Iterable[R]) -> list[R]:
        found = []
        for row in rows:
            copies = self._rows[type(row)]
            if row.id not in copies:
                copies[row.id] = replica(row)
            if row.id not in self._removed:
                found.append(copies[row.id])
        return found

    def _matching(self, model: type[R], where: dict[str, Any]) -> list[R]:
        return [row for row in having(self._rows[model].values(), where) if row.id not in self._removed]

    def load(self, model: type[Row], **where: Any) -> None:
        self._real.load(model, **where)

    def all(self, model: type[R], **where: Any) -> list[R]:
        if not is_covered(question := question_of(where), self._asked[model]):
            self._asked[model].add(question)
            self._copies(self._real.all(model, **where))
        return self._matching(model, where)

    def peek(self, model: type[R], row_id: int | None) -> R | None:
        if row_id not in self._rows[model] and (row := self._real.peek(model, row_id)):
            self._copies([row])
        return None if row_id is None or row_id in self._removed else self._rows[model].get(row_id)

    def query(self, model: type[R], *tests: Any, newest: int | None = None) -> list[R]:
        """The tests are SQL, so they are put to the rows as they really stand."""
        return self._copies(self._real.query(model, *tests, newest=newest))

    def treasury(self, domain_id: int) -> int:
        return self._real.treasury(domain_id) + self._booked[domain_id]

    def load_treasuries(self) -> None:
        self._real.load_treasuries()

    def as_a_player(self, member: Member | None = None) -> Context:
        return self._real.as_a_player(member)

    def use(self, row: R) -> R:
        return row

    def add(self, row: R, former_id: int | None = None) -> R:
        self._last_id += 1
        row.campaign_id, row.id = self.campaign.id, self._last_id
        self._rows[type(row)][row.id] = row
        if isinstance(row, LedgerLine):
            self._booked[row.domain_id] += row.amount
        return row

    def remove(self, *rows: Row) -> None:
        self._removed.update(row.id for row in rows)

    # Nothing is journaled, and nobody hears.
    def next_entry(self) -> None: ...
    def relies_on(self, row: Row, field: str, at_least: int | None = None) -> None: ...
    def works_from(self, row: Row, field: str) -> None: ...
    def adds(self, row: Row, field: str, amount: int) -> None: ...
    def overflows(self, row: Row, field: str, amount: int, record: Row, *record_fields: str) -> None: ...
    def sets(self, row: Row, field: str) -> None: ...
    def balances(self, line: Row, figure: int) -> None: ...
    def shares(self, row: Row, field: str = "") -> None: ...
    def remake(self, row: HasAudience) -> None: ...
    def about(self, subject: Subject) -> None: ...
    def record(self, event: ViewModel, subject: Subject | None = None, *, quiet: bool = False) -> None: ...
    def show(self, shown: ViewModel, subject: Subject | None = None) -> None: ...
    def whisper(self, shown: ViewModel) -> None: ...


def wholly(act: Action, work: Callable[[Action], T]) -> T:
    """Does the work only after a rehearsal, so that a refusal leaves nothing half done and the action can go on."""
    work(Rehearsal(act))
    return work(act)
