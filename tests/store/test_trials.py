"""A trial runs a real action and leaves nothing behind, and a batch of effects leaves out only its misfits."""

from datetime import UTC, datetime

import pytest

from bot import cogs
from bot.services import jobs
from bot.services.effects import batches
from bot.services.effects.applying import EffectStep, StepKey
from bot.services.play.sheet_requests import CreateCharacter
from bot.services.server import campaigns
from bot.services.spine.caller import Caller
from bot.services.spine.subjects import Secret
from bot.services.spine.trial import trial
from bot.services.spine.view_models import Remark
from bot.store import migrate
from bot.store.database import Database
from bot.store.models.characters import Character
from bot.store.models.outbox import Notice
from bot.store.models.places import Place
from rules.effects.values import Reveal
from rules.errors import Refusal

GM = Caller(1, datetime(2027, 3, 1, tzinfo=UTC), 1, "The GM", channel_id=1, manages_server=True)


@pytest.fixture
async def runner(database_url):
    cogs.commands()
    database = Database(database_url)
    await migrate.upgrade(database.url, GM.now)
    runner = jobs.Runner(database, lambda sides: 1)
    await runner.run(GM, jobs.visiting(campaigns.create, "The Marches", "demigod"))
    await runner.run(GM, jobs.doing(CreateCharacter(name="Kara").run))
    yield runner
    await database.close()


async def names_of(runner, model):
    return await runner.read(GM, lambda visit: [each.name for each in visit.context().all(model)])


async def test_a_trial_sees_the_action_so_far_and_leaves_nothing(runner):
    def work(act):
        before = act.add(Place(name="Before"))
        notices = len(act.all(Notice))
        with trial(act) as tried:
            assert [each.name for each in tried.all(Place)] == ["Before"]
            tried.first(Character).name = "Changed"
            tried.add(Place(name="Tried"))
            tried.tell("Never said")
            tried.mail.send([Remark("Never sent")], Secret(tried.member_id + 1000))
            tried.session.flush()
        assert act.add(Place(name="After")).id == before.id + 1
        assert len(act.query(Notice)) == notices
        assert not act.session.in_doubt
        act.tell("Said")

    outcome = await runner.run(GM, jobs.doing(work))
    assert [*outcome.public, *outcome.private] == [Remark("Said")]
    assert await names_of(runner, Place) == ["Before", "After"]
    assert await names_of(runner, Character) == ["Kara"]


async def test_a_trial_that_is_misused_fails_aloud(runner):
    def asks_outside(act):
        with trial(act):
            act.query(Place)

    def rolls(act):
        with trial(act) as tried:
            tried.dice(6)

    def in_a_read(visit):
        with trial(visit.context()):
            pass

    with pytest.raises(RuntimeError, match="scratch session is open"):
        await runner.run(GM, jobs.doing(asks_outside))
    with pytest.raises(RuntimeError, match="cannot roll dice"):
        await runner.run(GM, jobs.doing(rolls))
    with pytest.raises(TypeError, match="a job that writes"):
        await runner.read(GM, in_a_read)


async def test_a_misfit_that_was_half_done_sways_no_later_effect(runner):
    def apply(act, step):
        effect = step.effect
        if act.first(Place, name=effect.name):
            raise Refusal("Taken")
        act.add(Place(name=effect.name))
        if effect.words:
            raise Refusal(effect.words)
        return []

    def work(act):
        effects = [Reveal("A"), Reveal("A"), Reveal("A"), Reveal("B", "Half done"), Reveal("B")]
        steps = [EffectStep(act.first(Character).id, each, StepKey()) for each in effects]
        refusals = batches.find_misfits(act, steps, apply)
        assert [str(each) for each in refusals] == ["None", "Taken", "Taken", "Half done", "None"]
        outcomes = batches.apply_those_that_fit(act, steps, apply)
        assert [str(each) for each in outcomes] == ["[]", "Taken", "Taken", "Half done", "[]"]
        act.tell("Done")

    await runner.run(GM, jobs.doing(work))
    assert await names_of(runner, Place) == ["A", "B"]
