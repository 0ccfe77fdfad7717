"""Projects: long works that the GM starts and advances.

Like a domain, they are the secret of their player and the GMs.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref, check_limit, named
from bot.services.spine.subjects import PrivateBusiness
from bot.services.spine.view_models import ViewModel, defaults_suffice
from bot.services.table import roster
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.effects import ProjectCompletion
from bot.store.models.projects import Project
from bot.store.models.reports import ProjectProgress
from rules import changes, names, new_names
from rules.changes import ChangeResult, ClampedResult, NumberChange
from rules.economy.month import MAX_COIN
from rules.errors import Refusal, within

MAX_PROJECTS = 200
MAX_TOTAL = 10**6


class ProjectChanged(ViewModel, kind="project"):
    """The event of a project being started, advanced or changed."""

    upgrades = (defaults_suffice, defaults_suffice)

    who: str
    project: ProjectProgress


class ProjectList(ViewModel):
    """The list of one character's projects."""

    who: str
    projects: Sequence[ProjectProgress]


class AllProjects(ViewModel):
    """The GM's list of every character's projects."""

    owners: Sequence[ProjectList]


def progress_of(project: Project) -> ProjectProgress:
    return ProjectProgress(project.name, project.progress, project.total, project.cost, project.paused, project.pace)


def work_on(
    act: Action, character: Character, name: str, advance: int, total: int | None, cost: int | None
) -> ProjectProgress:
    """Advance a project, or start it if it is given a total."""
    projects = act.all(Project, character_id=character.id)
    project = named(projects, name)
    if project is None:
        if total is None:
            raise Refusal(
                f"{names.unknown('project', name, (each.name for each in projects))} A new one needs a total."
            )
        check_limit(projects, MAX_PROJECTS, "projects for one character")
        project = act.add(Project(character_id=character.id, name=names.name(name), total=total))
    project.total = within("A project's total", project.total if total is None else total, 1, MAX_TOTAL)
    project.cost = within("A monthly cost", project.cost if cost is None else cost, 0, MAX_COIN)
    if cost and not act.first(Domain, character_id=character.id):
        raise Refusal(f"{character.name} has no domain to pay that cost. Found one with /domain set.")
    within("Progress", advance, -MAX_TOTAL, MAX_TOTAL)
    project.progress = min(project.total, max(0, project.progress + advance))
    act.adds(project, "progress", advance)
    project.closed = project.closed and project.progress >= project.total
    project.paused = project.paused and advance <= 0
    return progress_of(project)


def typed_name(ctx: Context, owner: Character, typed: str, total: int | None) -> str:
    """Tidies a project's name that was typed in a box of its own.

    With a total it could start a project, so it is refused if it looks like a slip for an existing one.
    """
    name = new_names.tidy(typed)
    projects = ctx.all(Project, character_id=owner.id)
    if total is not None and not named(projects, name):
        new_names.check_is_new("project", name, (each.name for each in projects))
    return name


def find(ctx: Context, owner: Character, name: str, advice: str = "") -> Project:
    return ctx.pick(Project, name, ctx.all(Project, character_id=owner.id), advice)


def numbers(ctx: Context, owner: Character, name: str) -> dict[str, int]:
    project = named(ctx.all(Project, character_id=owner.id), name)
    return {"Progress": project.progress, "Total": project.total, "Monthly cost": project.cost} if project else {}


def change(
    act: Action, owner: Character, name: str, progress: NumberChange, total: int | None, cost: int | None
) -> list[ChangeResult]:
    """As `work_on`, but progress may also be set outright, and it returns each number's old and new value."""
    before = numbers(act, owner, name)
    done = before.get("Progress", 0)
    wanted = progress.apply("Progress", done)
    project = work_on(act, owner, name, wanted - done, total, cost)
    after = numbers(act, owner, name)
    if progress.kind != "add":
        act.sets(find(act, owner, name), "progress")
    moved = changes.between(before, after, ["Progress"])
    if project.done != wanted:
        moved[0] = ClampedResult("Progress", moved[0].old, project.done)
    return [replace(each, name=f"{project.name} {each.name.lower()}") for each in moved]


def pause(act: Action, owner: Character, progress: ProjectProgress, paused: bool) -> ProjectProgress:
    if paused and progress.done >= progress.total:
        raise Refusal(f"{progress.name} is finished, so there is nothing to pause.")
    find(act, owner, progress.name).paused = paused
    return replace(progress, paused=paused)


def set_pace(act: Action, owner: Character, progress: ProjectProgress, pace: int) -> ProjectProgress:
    find(act, owner, progress.name).pace = within("A project's pace", pace, 0, MAX_TOTAL)
    return replace(progress, pace=pace)


def remove(act: Action, character: str, name: str, with_changes: bool = False) -> None:
    act.need_gm("remove a project")
    if with_changes:
        raise Refusal("Either remove the project or change it. To remove it, give only its character and name.")
    owner = roster.find(act, character)
    project = find(act, owner, name, "/play lists them, under More.")
    act.remove(*act.all(ProjectCompletion, project_id=project.id), project)
    act.tell(f"{owner.name}'s project {project.name} is given up.", PrivateBusiness(owner.member_id))


def listing(ctx: Context, ref: Ref | None = None) -> ViewModel:
    """Lists one character's projects or, for a GM who names nobody, everyone's."""
    every = sorted(ctx.all(Project), key=lambda each: each.closed)
    if ref is not None or not ctx.is_gm:
        return _owned(roster.mine(ctx, ref), every)
    owners = {each.character_id for each in every}
    return AllProjects([_owned(each, every) for each in ctx.all(Character) if each.id in owners])


def _owned(owner: Character, every: Sequence[Project]) -> ProjectList:
    theirs = []
    for project in every:
        if project.character_id == owner.id:
            cost = 0 if project.closed else project.cost
            theirs.append(replace(progress_of(project), cost=cost))
    return ProjectList(owner.name, theirs)


def suggest(ctx: Context, character: str | None = None) -> list[str]:
    return [each.name for each in ctx.all(Project, character_id=roster.mine(ctx, character).id)]
