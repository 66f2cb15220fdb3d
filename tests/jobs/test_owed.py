from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from foke_lti.jobs import owed
from foke_lti.jobs.models import OwedJob
from foke_lti.jobs.owed import Later, job, work_off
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
def _fresh(monkeypatch):
    monkeypatch.setattr(owed, "STINT", 600)
    monkeypatch.setattr(owed, "REST", 0)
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
    row = probe.owed(1).get()
    assert (runs, row.failures, row.holder) == ([1], failures, None)
    assert row.due_at > timezone.now()


def test_the_sweeper_wakes_the_job_of_a_dead_worker_but_not_of_a_live_one():
    probe.owe(1, 2)
    past = timezone.now() - timedelta(minutes=5)
    OwedJob.objects.update(woken_at=past, leased_until=past)
    probe.owed(2).update(leased_until=timezone.now() + timedelta(minutes=1))
    sweep()
    assert [row.subject for row in OwedJob.objects.filter(woken_at__gt=past)] == [1]


@pytest.mark.parametrize("stint", [600, 0])
def test_lots_of_bulk_work_take_turns_however_long_a_job_takes(monkeypatch, stint):
    monkeypatch.setattr(owed, "STINT", stint)
    probe.owe(*range(100, 130))
    probe.owe(*range(200, 210))
    while OwedJob.objects.exists():
        work_off("fast")
    assert sorted(runs) == [*range(100, 130), *range(200, 210)]
    assert sum(subject >= 200 for subject in runs[:20]) == 10


def test_a_job_with_more_to_do_goes_to_the_back_of_its_lot():
    effects.append(raises(Later()))
    probe.owe(*range(10))
    work_off("fast")
    assert runs == [*range(10), 0]


def test_a_single_job_waits_for_one_bulk_job_when_no_other_thread_is_free():
    effects.append(lambda: probe.owe(99))
    probe.owe(*range(10))
    work_off("fast")
    assert runs == [0, 99, *range(1, 10)]


def test_bulk_work_sends_one_message_and_leaves_single_jobs_their_own(
    monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    for task in (probe.task, work_off):
        monkeypatch.setattr(task, "apply_async", lambda arguments, queue: sent.extend(arguments))
    with django_capture_on_commit_callbacks(execute=True):
        probe.owe(1)
        probe.owe(*range(50))
        probe.owe(2)
        assert probe.wait_for(3)
        assert not probe.wait_for(99)
    assert sent == [1, "fast", 2, 3]
    sent.clear()
    sweep()
    assert sent == ["fast"]


def test_what_was_never_sent_is_woken_by_the_next_sweep(
    monkeypatch, django_capture_on_commit_callbacks
):
    sent, failures = [], [OSError()]

    def send(arguments, queue):
        if failures:
            raise failures.pop()
        sent.extend(arguments)

    monkeypatch.setattr(probe.task, "apply_async", send)
    monkeypatch.setattr(owed, "BROKER_PAUSE", 600)
    with django_capture_on_commit_callbacks(execute=True):
        probe.owe(1)
        probe.owe(2)
    assert sent == []
    monkeypatch.setattr(owed, "_unreachable_until", 0)
    sweep()
    assert sorted(sent) == [1, 2]
