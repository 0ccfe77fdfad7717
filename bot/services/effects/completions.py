"""Sets the effects that a project has when it is finished, which are the GMs' secret until then."""

from bot.services.economy import projects
from bot.services.economy.projects import ProjectChanged
from bot.services.effects import execution, written_effects
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PREPARATION, PrivateBusiness
from bot.services.spine.view_models import ViewModel, defaults_suffice
from bot.services.table import roster
from bot.store.models.effects import Effects
from bot.store.models.projects import Project
from rules import changes
from rules.errors import Refusal


class EffectsPlanned(ViewModel, kind="effects planned"):
    """Effects that will apply later. `who` has the names of the characters in them, as they were then."""

    upgrades = (defaults_suffice, defaults_suffice)

    when: str
    effects: Effects
    who: dict[int, str]
    note: str = ""


def planned(ctx: Context, when: str, effects: Effects, note: str = "") -> EffectsPlanned:
    return EffectsPlanned(when, effects, {who: roster.name_of(ctx, who) for each in effects for who in each.who}, note)


def when_finished(ctx: Context, project: Project) -> str:
    return f"When {roster.name_of(ctx, project.character_id)}'s {project.name} is finished"


def set_project(
    act: Action,
    character: str,
    name: str,
    advance: int,
    total: int | None,
    cost: int | None,
    paused: bool | None,
    done: str | None,
    pace: int | None = None,
) -> None:
    """Starts or changes a project.

    `done` replaces what the project does when it is finished, and `none` clears that.
    """
    act.need_gm("start or advance a project")
    owner = roster.find(act, character)
    name = projects.typed_name(act, owner, name, total)
    before = projects.numbers(act, owner, name)
    act.about(PrivateBusiness(owner.member_id))
    progress = projects.work_on(act, owner, name, advance, total, cost)
    if paused is not None:
        progress = projects.pause(act, owner, progress, paused)
    if pace is not None:
        progress = projects.set_pace(act, owner, progress, pace)
    act.record(ProjectChanged(owner.name, progress))
    if moved := changes.between(before, projects.numbers(act, owner, name)):
        act.hint(changes.listed(moved))
    if done is None:
        return
    project = projects.find(act, owner, name)
    if project.closed:
        raise Refusal(f"{project.name} has already been reported finished. Use /gm apply for what it does.")
    written = written_effects.read(act, done, owner=owner.id)
    written_effects.check_for_later(act, written, owner.id)
    execution.set_completion(act, project, written.effects)
    act.record(planned(act, when_finished(act, project), written.effects), PREPARATION)
