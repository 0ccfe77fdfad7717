"""What a project does when it is finished, which is the GMs' secret until then."""

from bot.services.economy import projects
from bot.services.effects import aiming, applying
from bot.services.spine.action import Action
from bot.services.spine.concerns import PREPARATION
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Shown, defaults_suffice
from bot.services.table import roster
from bot.store.models.domains import Project
from bot.store.models.effects import Effects
from rules import names
from rules.errors import Refusal


class Planned(Shown, kind="effects planned"):
    """Effects that will apply later. `who` has the names of the characters in them, as they were then."""

    upgrades = (defaults_suffice,)

    when: str
    effects: Effects
    who: dict[int, str]
    note: str = ""


def planned(seat: Seat, when: str, effects: Effects, note: str = "") -> Planned:
    return Planned(when, effects, {who: aiming.name_of(seat, who) for each in effects for who in each.who}, note)


def when_finished(seat: Seat, project: Project) -> str:
    return f"When {aiming.name_of(seat, project.character_id)}'s {project.name} is finished"


def set_project(
    act: Action,
    character: str,
    name: str,
    advance: int,
    total: int | None,
    cost: int | None,
    paused: bool | None,
    done: str | None,
) -> None:
    """`done` replaces what the project does when it is finished, and `none` clears that."""
    act.need_gm("start or advance a project")
    owner = roster.find(act, character)
    name = projects.typed_name(act, owner, name, total)
    projects.set_project(act, character, name, advance, total, cost, paused)
    if done is None:
        return
    project = projects.find(act, owner, name)
    if project.closed:
        raise Refusal(f"{project.name} has already been reported finished. Use /gm apply for what it does.")
    written = aiming.read(act, "" if names.key(done) == "none" else done, owner=owner.id)
    aiming.check_for_later(act, written, owner.id)
    applying.promise(act, project, written.effects)
    act.record(planned(act, when_finished(act, project), written.effects), PREPARATION)
