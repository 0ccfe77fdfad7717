"""Long-term tasks. The GM sets the total, and releases attempts as game time passes."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.services.games.demigod import defenses, menus
from bot.services.games.demigod import rolls as pools
from bot.services.spine.action import Action
from bot.services.spine.boxes import Number, Pick, RollPick
from bot.services.spine.context import Context, Ref, check_limit, named
from bot.services.spine.requests import Form, Request, first_in_the_open
from bot.services.spine.subjects import Addressed, FollowUp, News, Speech
from bot.services.spine.view_models import Choice, InboxLine, ViewModel
from bot.services.table import roster, sheet_rolls
from bot.services.table.common_boxes import GivenModifier, name_box
from bot.store.models.characters import Character
from bot.store.models.rolls import Roll
from bot.store.models.tasks import Task
from rules import changes, names
from rules.demigod import rolls, tasks
from rules.demigod.rolls import PoolRoll
from rules.errors import Refusal, within

MAX_TASKS = 200
TOTALS, PROGRESS, ATTEMPTS = (1, 10_000), (0, 20_000), (0, 100)


class TaskStatus(ViewModel, kind="task"):
    """A long-term task's progress, and the attempts that are ready."""

    is_story = True
    upgrades = (lambda data: data | {"tried_by": []},)

    task_id: int
    name: str
    who: str
    progress: int
    total: int
    attempts: int
    was_reset: bool = False
    # In a task for anyone: those who have used some of the attempts that each player has.
    tried_by: tuple[str, ...] = ()


class TaskList(ViewModel):
    """The long-term tasks that the reader knows of."""

    tasks: Sequence[TaskStatus]
    for_gm: bool


def _status(ctx: Context, task: Task, was_reset: bool = False) -> TaskStatus:
    owner = ctx.peek(Character, task.character_id)
    attempts = task.attempts if task.progress < task.total else 0
    tried_by: tuple[str, ...] = ()
    if task.tried:
        tried_by = tuple(each.name for each in roster.party(ctx) if each.member_id in task.tried)
    who = owner.name if owner else ""
    return TaskStatus(task.id, task.name, who, task.progress, task.total, attempts, was_reset, tried_by)


def _known(ctx: Context) -> list[Task]:
    mine = {character.id for character in ctx.all(Character, member_id=ctx.member_id)}
    return [task for task in ctx.all(Task) if ctx.sees(task.audience) or task.character_id in mine]


def _sequel(ctx: Context, task: Task) -> FollowUp:
    owner = ctx.peek(Character, task.character_id)
    return FollowUp(task, [owner] if owner else [])


def _find(ctx: Context, ref: Ref) -> Task:
    ctx.need_game("demigod", "long-term tasks. Use /project")
    known = _known(ctx)
    if isinstance(ref, int):
        return ctx.get(Task, ref if any(task.id == ref for task in known) else None)
    return ctx.pick(Task, ref, known, "/play lists them, under More.")


class SetTask(Request, route="start-task", opener="ask-task", gm="set a task"):
    """Starts a long-term task, or changes one. A command finds it by its name, and a form by its id."""

    task: int = 0
    name: Annotated[str, name_box("Task", "Read the oracle's bones")] = ""
    total: Annotated[int | None, Number("Successes that finish it", example="8", required=True, bounds=TOTALS)] = None
    character: Annotated[Ref | None, Pick("Whose it is", about="Leave it empty for anyone in the party.")] = None
    attempts: Annotated[int | None, Number("Attempts that are ready", example="1", bounds=ATTEMPTS)] = None
    progress: Annotated[int | None, Number("Successes so far", example="0", bounds=PROGRESS)] = None

    def form(self, ctx: Context) -> Form:
        task = _find(ctx, self.task) if self.task else None
        form = Form(self, task.name if task else "A long-term task")
        form.offer("character", roster.as_choices(ctx, roster.several(ctx, None)))
        if task:
            self.total, self.attempts, self.progress = task.total, task.attempts, task.progress
            self.character = task.character_id
            form.hide("name")
            form.change("character", about="", required=bool(task.character_id))
        return form

    def carry_out(self, act: Action) -> None:
        act.need_game("demigod", "long-term tasks. Use /project")
        task = _find(act, self.task) if self.task else named(act.all(Task), self.name)
        if task and not (self.task or act.caller.typed_a_command):
            raise Refusal(f"There is already a task called {task.name}. Edit, on its card, changes it.")
        if task and self.task:
            # Setting either of these gives everyone their attempts afresh, so a form sets only what was changed.
            self.character = None if self.character == task.character_id else self.character
            self.attempts = None if self.attempts == task.attempts else self.attempts
        total, attempts, progress = self.total, self.attempts, self.progress
        owner = None if self.character is None else roster.find(act, self.character)
        if owner and not owner.is_pc:
            raise Refusal("Tasks are for PCs.")
        if task and not owner:
            act.about(_sequel(act, task))
        elif owner:
            act.about(Addressed([owner], naming=[task]))
        else:
            act.about(News() if act.room.kind == "gms" else Speech())
        before = _numbers(task) if task else {}
        if task is None:
            if total is None:
                raise Refusal("A new task needs a total: the successes that finish it.")
            check_limit(act.all(Task), MAX_TASKS, "tasks")
            task = act.add(Task(name=names.name(self.name), total=total, since=act.now, attempts=1))
        if owner:
            task.character_id = owner.id
        if owner or attempts is not None:
            task.tried = ()
        task.total = within("A total", task.total if total is None else total, *TOTALS)
        task.progress = within("Progress", task.progress if progress is None else progress, *PROGRESS)
        task.attempts = within("Attempts", task.attempts if attempts is None else attempts, *ATTEMPTS)
        _announce(act, task)
        if changed := changes.between(before, _numbers(task)):
            act.tell(f"{task.name}: {changes.listed(changed)}.")


def _numbers(task: Task) -> dict[str, int]:
    return {"Progress": task.progress, "Total": task.total, "Attempts": task.attempts}


def release(act: Action, ref: Ref, attempts: int = 1) -> None:
    act.need_gm("release attempts")
    task = _unfinished(act, ref)
    act.about(_sequel(act, task))
    task.attempts += within("Attempts", attempts, 1, 100)
    task.since = act.now
    _announce(act, task)


def release_one(act: Action, task_id: int, ready: int) -> None:
    """Releases one attempt, from a button.

    `ready` is the attempts that its card showed, so that a second tap adds no second one.
    """
    act.need_gm("release attempts")
    task = _unfinished(act, task_id)
    if task.attempts > ready:
        raise Refusal(f"{task.name} has {names.count(task.attempts, 'attempt')} ready now, so nothing was added.")
    release(act, task_id)


def _announce(act: Action, task: Task) -> None:
    if task.attempts and (owner := act.peek(Character, task.character_id)):
        act.ping(owner.member_id)
    act.record(_status(act, task))


def _unfinished(ctx: Context, ref: Ref) -> Task:
    task = _find(ctx, ref)
    if task.progress >= task.total:
        raise Refusal(f"{task.name} is already finished.")
    return task


def _worker(ctx: Context, task: Task, character: Ref | None) -> Character:
    """The character who makes the attempt. Refuses if the task is another's, or no attempt is ready."""
    acting = roster.acting(ctx, character or task.character_id, lambda each: each.state == "up")
    worker = roster.able(ctx, acting.id)
    if task.character_id not in (None, worker.id):
        raise Refusal(f"{task.name} is not {worker.name}'s task.")
    if not tasks.attempts_left(task.attempts, task.tried, worker.member_id or 0):
        raise Refusal(f"{task.name} has no attempt ready for {worker.name}. The GM releases one with /task release.")
    return worker


def press(act: Action, task_id: int, pool_mark: int) -> None:
    """Attempts the task with the pool on a button that an earlier release posted."""
    worker = _worker(act, _unfinished(act, task_id), None)
    pool = defenses.pool_by_fingerprint(act, worker, pool_mark)
    AttemptTask(task=task_id, character=worker.id, using=pool.name).run(act)


class AttemptTask(Request, route="attempt-task", opener="task"):
    """Works on a task with a pool."""

    task: Ref = 0
    character: Ref | None = None
    using: Annotated[str, RollPick("With", required=True)] = ""
    modifier: GivenModifier = 0

    def form(self, ctx: Context) -> Form:
        task = _unfinished(ctx, self.task)
        worker = _worker(ctx, task, self.character)
        self.character = worker.id
        form = Form(self, f"{worker.name}: {task.name}", "With no successes, it starts over.")
        menu = menus.rolls(ctx, worker)
        form.offer("using", menu, first_in_the_open(menu))
        return form

    def carry_out(self, act: Action) -> None:
        task = _unfinished(act, self.task)
        worker = _worker(act, task, self.character)
        if not worker.member_id:
            raise Refusal("Tasks are for the players' characters. Set its progress with /task set instead.")
        act.about(_sequel(act, task))
        pool = pools.pool_of(act, worker, self.using, sheet_rolls.typed(act, self.modifier))
        pool = pools.use_traits(act, worker, pool)
        result = rolls.roll(pool, act.dice, pools.curse_penalty(act, worker))
        before = task.progress
        party: set[int] = set()
        if not task.character_id:
            party = {each.member_id for each in roster.company(act) if each.member_id}
        task.attempts, task.tried = tasks.spend_attempt(task.attempts, task.tried, worker.member_id, party)
        task.progress = tasks.advance(before, result.successes)
        if task.character_id:
            act.adds(task, "attempts", -1)
        if result.successes and task.progress < task.total:
            act.adds(task, "progress", task.progress - before)
        reroll = sheet_rolls.keep(act, worker, "task", result, task.id, before) if result.faces else None
        act.record(pools.rolled(worker, result, None, "", reroll))
        act.record(_status(act, task, was_reset=not result.successes))


def amend(act: Action, character: Character, stored: Roll, first: PoolRoll) -> None:
    assert isinstance(stored.result, PoolRoll)
    assert isinstance(stored.against, int)
    task = act.get(Task, stored.subject)
    kept = stored.result.successes
    task.progress += tasks.advance(stored.against, kept) - tasks.advance(stored.against, first.successes)
    act.record(pools.rolled(character, stored.result, None, "", None))
    act.record(_status(act, task, was_reset=not kept))


def overtaken(ctx: Context, stored: Roll) -> bool:
    assert isinstance(stored.result, PoolRoll)
    assert isinstance(stored.against, int)
    return ctx.get(Task, stored.subject).progress < tasks.advance(stored.against, stored.result.successes)


def listing(ctx: Context) -> TaskList:
    ctx.need_game("demigod", "long-term tasks. Use /project")
    ctx.load(Character, is_pc=True)
    known = sorted(_known(ctx), key=lambda task: task.progress >= task.total)
    return TaskList([_status(ctx, task) for task in known], ctx.is_gm)


def loose_ends(ctx: Context) -> list[str]:
    """Reminds the GM of the tasks that have been tried, which go no further until an attempt is released."""
    going = (each for each in ctx.all(Task) if each.progress < each.total)
    idle = names.listed(each.name for each in going if each.tried or not each.attempts)
    return [f"/task release allows another attempt at {idle}."] if idle else []


def waiting(ctx: Context) -> Iterator[InboxLine]:
    mine = {character.id for character in roster.run_by(ctx, ctx.member_id)}
    if not mine:
        return
    for task in _known(ctx):
        ready = tasks.attempts_left(task.attempts, task.tried, ctx.member_id)
        if ready and task.progress < task.total and task.character_id in {None, *mine}:
            yield InboxLine("task", f"An attempt at {task.name} is ready", task.since, (task.id,))


def suggest(ctx: Context) -> list[Choice]:
    return [Choice(task.name, private=task.is_private) for task in _known(ctx)]
