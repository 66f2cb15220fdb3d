"""The LLM's job, against an OpenAI-compatible server on loopback whose replies are scripted."""

import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.utils import timezone

from foke_core.language.chat import load_chat
from foke_lti.courses import bank
from foke_lti.courses.annotation import analyse_course, study_course, tag_course, unanalysed
from foke_lti.courses.models import Course
from foke_lti.courses.progress import progress_of
from tests.map.support import Mapper


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = asked["messages"][-1]["content"]
        self.server.prompts.append(prompt)
        if "Which topics" in prompt:
            text = "1. Halves\n2. Baking bread"
        else:
            text = "1B 2A" if prompt.startswith("Steps:") else "1. Bake it.\n2. Cut it in two."
        choice = {"finish_reason": "stop", "message": {"role": "assistant", "content": text}}
        failing = self.server.fails_on and self.server.fails_on in prompt
        self.send_response(503 if failing else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("X-Should-Retry", "false")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_):
        """Not to the test's output."""


class Server(ThreadingHTTPServer):
    request_queue_size = 32


@pytest.fixture
def server(settings, monkeypatch):
    with Server(("127.0.0.1", 0), Model) as running:
        running.prompts, running.fails_on = [], ""
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{running.server_port}/v1")
        settings.FOKE_LLM = "openai:scripted"
        load_chat.cache_clear()
        yield running
        running.shutdown()
    load_chat.cache_clear()


def with_questions(teacher, count):
    for number in range(count):
        teacher.question(f"q{number}", confidence=1 - number / count)
    analyse_course.owe(teacher.course.id)
    return teacher.course


def run_turns(course, turns):
    for _ in range(turns):
        analyse_course.owed(course.id).update(due_at=timezone.now())
        analyse_course.run(course.id)


def test_steps_are_paired_with_concepts_and_the_model_is_on_record(teacher, server, settings):
    course = with_questions(teacher, 2)
    run_turns(course, 1)
    study_course.function(course.id)
    page = teacher.read("question", course.questions.first().id)
    assert "Bake it. Baking bread (not on the map) Cut it in two. Halves" in page
    assert "openai:scripted, prompts version" in page
    assert "2 of 1000 questions this month" in teacher.read("ai-use")

    settings.FOKE_LLM = "openai:another"
    tag_course.function(course.id)
    # Two questions are too few for the model to have passed its trial.
    assert "Proposed from its wording" in teacher.read("question", course.questions.first().id)
    run_turns(course, 1)
    assert [batch.model for batch in course.llm_batches.order_by("id")][1:] == ["openai:another"]


def test_steps_are_marked_as_the_ais_only_while_they_are(teacher, server):
    course = with_questions(teacher, 1)
    question = course.questions.get()
    run_turns(course, 1)
    study_course.function(course.id)
    assert "By AI, unchecked" in teacher.read("question", question.id)

    solved = question.content.model_copy(update={"feedback": "<p>Fold it. Then tear it.</p>"})
    bank.save_questions(course, [solved])
    for _ in ("before it is read again", "and after"):
        page = teacher.read("question", question.id)
        assert "From the question's own feedback" in page
        assert "Bake it" not in page
        assert "unchecked" not in page
        analyse_course.function(course.id)


def test_the_same_question_is_paid_for_once_in_an_institution(teacher, server, settings):
    run_turns(with_questions(teacher, 2), 1)
    asked = len(server.prompts)
    settings.FOKE_LLM_BUDGET = 0
    context = teacher.course.context.registration.contexts.create(lti_id="2")
    neighbour = with_questions(Mapper(Course.objects.create(context=context)), 2)
    stranger = with_questions(Mapper(), 2)
    run_turns(neighbour, 1)
    run_turns(stranger, 1)
    assert (unanalysed(neighbour).count(), unanalysed(stranger).count()) == (0, 2)
    assert len(server.prompts) == asked


def test_the_budget_goes_to_the_trial_then_the_most_doubtful_and_renews(teacher, server, settings):
    settings.FOKE_LLM_BUDGET = 18
    course = with_questions(teacher, 20)
    run_turns(course, 4)
    assert sorted(unanalysed(course).values_list("name", flat=True)) == ["q16", "q17"]
    assert not progress_of(course).analysing
    assert "The allowance is used up" in teacher.read("ai-use")
    course.llm_batches.update(at=timezone.now() - timedelta(days=32))
    run_turns(course, 1)
    assert not analyse_course.owed(course.id).exists()


def test_an_outage_costs_nothing_and_one_bad_question_holds_up_no_other(teacher, server):
    course = with_questions(teacher, 4)
    server.fails_on = "Explain"
    run_turns(course, 1)
    assert "Nothing is lost" in teacher.read("ai-use")
    assert (unanalysed(course).count(), progress_of(course).llm_budget.used) == (4, 0)
    server.fails_on = "q3"
    run_turns(course, 12)
    assert [question.name for question in unanalysed(course)] == ["q3"]
    server.fails_on = ""
    run_turns(course, 1)
    assert (unanalysed(course).count(), progress_of(course).llm_budget.used) == (0, 4)
