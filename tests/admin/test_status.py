import csv
import io
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from foke_lti.homework.models import Return
from foke_lti.jobs.models import OwedJob
from foke_lti.lms.models import Delivery
from foke_lti.privacy.outflow import outflows
from tests.connectors.conftest import campus, prompt_server
from tests.connectors.test_homework import Pulled
from tests.homework.support import hand_in, homework_in, mark, people
from tests.homework.test_marking import note, suggest
from tests.privacy.support import Admin
from tests.support.people import new_course

__all__ = ["campus", "prompt_server"]
pytestmark = pytest.mark.django_db


def released(**fields):
    homework = homework_in()
    teacher, student = people(homework)
    hand_in(student, homework, "An answer")
    suggest(homework, student, 5, feedback=[{"criterion": "overall", "notes": [note("A draft.")]}])
    mark(teacher, homework, student, mark="8", release="on", **fields)
    return homework.link.course


def test_queues_count_and_retry_only_the_institutions_own_jobs():
    course = released()
    own = set(OwedJob.objects.values_list("id", flat=True))
    released()
    admin = Admin(course)
    OwedJob.objects.update(due_at=timezone.now() - timedelta(minutes=5))
    fast, *others = admin.get(reverse("admin-queues")).context["queues"]
    assert fast.waiting + sum(queue.waiting for queue in others) == len(own) > 2
    assert fast.stalled
    OwedJob.objects.update(failures=2, error="<b>Down", due_at=timezone.now() + timedelta(hours=1))
    assert "&lt;b&gt;Down" in admin.read("queues")
    assert "Stalled" not in admin.send("queues").text
    assert {job.id for job in OwedJob.objects.filter(due_at__lte=timezone.now())} == own


def test_a_failed_grade_is_listed_and_tried_again():
    admin = Admin(released())
    assert "No mark has failed" in admin.read("grades")
    Delivery.objects.update(state="held", code="locked", reason="The grade is locked.")
    assert "The grade is locked." in admin.read("grades")
    assert "No mark has failed" in admin.send("grades").text
    assert Delivery.objects.get().state == "waiting"


@pytest.mark.parametrize("dialect", ["moodle"])
def test_so_is_a_mark_for_the_lmss_own_assignment(campus):
    pulled, admin = Pulled(campus), Admin(campus.course)
    pulled.release("15", then_work=False)
    Return.objects.update(state="held", reason="Moodle refused.")
    assert "Moodle refused." in admin.read("grades")
    admin.send("grades")
    pulled.work()
    assert Return.objects.get().state == "sent"
    assert "to the LMS&#x27;s own assignments" in admin.read("outflow")


def test_the_log_of_marks_has_the_draft_the_model_and_who_released_it():
    admin = Admin(released(comment="=1+1", note=[]))
    assert "A draft." in admin.read("marks")
    (row,) = csv.DictReader(io.StringIO(admin.send("marks", csv="").text))
    assert (row["Suggested mark"], row["Final mark"]) == ("50.0%", "80.0%")
    assert (row["Drafted feedback"], row["Released feedback"]) == ("A draft.", "")
    assert row["Released by"] == "Teacher One"
    assert row["Model"]
    assert row["Prompt version"]
    assert not row["Teacher's comment"].startswith("=")


def test_what_leaves_the_server_follows_the_settings(settings, monkeypatch):
    admin = Admin(new_course())

    def hosts():
        return [host for flow in outflows(admin.institution) for host in flow.hosts]

    for name in ("LANGSMITH", "LANGCHAIN"):
        for ending in ("TRACING", "TRACING_V2", "ENDPOINT"):
            monkeypatch.delenv(f"{name}_{ending}", raising=False)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    settings.FOKE_LLM = "local"
    assert hosts() == []
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    assert hosts() == ["api.smith.langchain.com"]
    monkeypatch.setenv("OPENAI_BASE_URL", "https://user:hunter2@llm.example.edu/v1")
    settings.FOKE_LLM, settings.FOKE_RUNNER = "openai:big", "http://runner.example.edu:9000"
    assert hosts() == ["llm.example.edu", "api.smith.langchain.com", "runner.example.edu"]
    assert "hunter2" not in admin.read("outflow") + admin.read("ai")
    admin.send("ai", to="off")
    assert hosts() == ["runner.example.edu"]
    settings.FOKE_S3_BUCKET, settings.FOKE_S3_ENDPOINT = "files", "https://s3.example.edu"
    assert hosts() == ["s3.example.edu", "runner.example.edu"]
