from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from foke_lti.jobs.models import OwedJob
from foke_lti.jobs.owed import Later, job
from foke_lti.jobs.tasks import sweep

pytestmark = pytest.mark.django_db

runs = []
effects = []


@job("fast")
def probe(course_id):
    runs.append(course_id)
    if effects:
        effects.pop()()


@pytest.fixture(autouse=True)
def _fresh():
    runs.clear()
    effects.clear()


def raises(error):
    def effect():
        raise error

    return effect


def test_a_job_owed_many_times_runs_once(work):
    probe.owe(1, 1, 2)
    probe.owe(1)
    work()
    probe.run(1)
    assert sorted(runs) == [1, 2]


def test_a_rolled_back_job_is_not_owed():
    with transaction.atomic():
        probe.owe(1)
        transaction.set_rollback(True)
    assert not probe.owed(1).exists()


def test_a_job_owed_while_it_runs_runs_again(work):
    effects.append(lambda: probe.owe(1))
    probe.owe(1)
    work()
    assert runs == [1, 1]


def test_a_running_job_turns_a_second_worker_away():
    effects.append(lambda: probe.run(1))
    probe.owe(1)
    probe.run(1)
    assert runs == [1]


@pytest.mark.parametrize(("error", "failures"), [(RuntimeError("no"), 1), (Later(60), 0)])
def test_an_unfinished_job_stays_owed_and_waits(work, error, failures):
    effects.append(raises(error))
    probe.owe(1)
    work(allow_failures=True)
    owed = probe.owed(1).get()
    assert (runs, owed.failures, owed.holder) == ([1], failures, None)
    assert owed.due_at > timezone.now()


def test_the_sweeper_wakes_the_job_of_a_dead_worker_but_not_of_a_live_one():
    probe.owe(1, 2)
    past = timezone.now() - timedelta(minutes=5)
    OwedJob.objects.update(woken_at=past, leased_until=past)
    probe.owed(2).update(leased_until=timezone.now() + timedelta(minutes=1))
    sweep()
    assert [owed.subject for owed in OwedJob.objects.filter(woken_at__gt=past)] == [1]
