"""docker/compose.yaml, run without Docker: its commands, settings and health checks."""

import json
import os
import shutil
import socket
import subprocess

import pytest
import requests
from django.db import connection
from prometheus_client.parser import text_string_to_metric_families

from foke_lti.courses.access import SECRET_HEADER
from foke_lti.courses.models import Role
from foke_lti.integration.models import Upload
from foke_lti.learning.tracing import trace_member
from foke_lti.site.operations.heartbeats import alive
from tests.operations.bank import BANK, PICTURE
from tests.operations.stack import COMPOSE, DOCKER, PATIENCE, SERVICES, Stack
from tests.support import services
from tests.support.people import Person, new_course
from tests.support.service import address_of_test_database
from tests.support.services import wait_for

HOST, TOKEN, PRIVATE = "foke.example.edu", "a-token", "Ada-Lovelace"
THROUGH_THE_PROXY = {"Host": HOST, "X-Forwarded-Proto": "https"}


def test_the_runner_has_no_secret_and_shares_a_network_only_with_workers():
    runner = SERVICES["runner"]
    assert not {"environment", "env_file", "volumes", "ports", "secrets"} & runner.keys()
    (network,) = runner["networks"]
    assert COMPOSE["networks"][network]["internal"]
    beside = {name for name, each in SERVICES.items() if network in each["networks"]}
    assert beside == {"runner", "worker-fast", "worker-slow"}


def test_only_the_proxy_is_published_and_whatever_keeps_running_has_a_check():
    assert [name for name, each in SERVICES.items() if "ports" in each] == ["proxy"]
    assert [name for name, each in SERVICES.items() if "healthcheck" not in each] == ["migrate"]


def test_the_example_holds_no_secret_that_someone_could_keep():
    lines = (DOCKER / "example.env").read_text().splitlines()
    assert {"FOKE_SECRET_KEY=", "POSTGRES_PASSWORD="} <= set(lines)


@pytest.mark.parametrize("end", ["", "/"])
def test_the_proxy_is_given_the_address_without_a_path(end):
    shell, flag, script = SERVICES["proxy"]["command"]
    script = script.replace("$$", "$").partition("caddy run")[0] + "printenv FOKE_URL"
    variables = os.environ | {"FOKE_URL": f"https://{HOST}{end}"}
    given = subprocess.check_output([shell, flag, script], env=variables, text=True)
    assert given == f"https://{HOST}\n"


@pytest.fixture
def stack(transactional_db, settings, s3, tmp_path):
    absent = {"Redis", "bubblewrap"} & set(services.missing())
    if absent or connection.vendor != "postgresql" or not shutil.which("curl"):
        pytest.skip("It needs PostgreSQL, Redis, bubblewrap and curl")
    (model := tmp_path / "model").mkdir()
    (model / "model.safetensors").touch()
    stack = Stack(tmp_path)
    stack.redis, stack.runner = stack.container("redis"), stack.container("runner")
    stack.dotenv = {
        "FOKE_URL": f"https://{HOST}",
        "FOKE_SECRET_KEY": settings.SECRET_KEY,
        "POSTGRES_PASSWORD": "unused",
        "DATABASE_URL": address_of_test_database(),
        "REDIS_URL": f"redis://127.0.0.1:{stack.redis.port}/0",
        "FOKE_RUNNER": f"http://127.0.0.1:{stack.runner.port}",
        "FOKE_METRICS_TOKEN": TOKEN,
        **dict.fromkeys(["FOKE_ENCODER", "FOKE_ESSAY_MODEL", "FOKE_ANSWER_MODEL"], str(model)),
        "FOKE_LLM": f"local:{model}",
        **s3.variables,
    }
    yield stack
    stack.close()


def test_the_services_work_together_with_no_shared_folder(stack, s3):
    assert stack.container("postgres", connection.settings_dict["PORT"]).passes_its_check()
    assert stack.container("migrate").start().process.wait() == 0
    stack.redis.start("--bind", "127.0.0.1").wait_until_healthy()
    stack.runner.start()
    names = ["web", "web", "worker-slow", "worker-fast", "worker-llm", "scheduler"]
    first, second, slow, fast, *_ = started = [stack.container(name).start() for name in names]
    for each in (stack.runner, *started):
        each.wait_until_healthy()

    doctor = slow.run("foke", "doctor")
    assert doctor.returncode == 0, doctor.stdout + doctor.stderr
    assert niceness(slow) > niceness(fast) or niceness(fast) == 19
    only_https_is_served_and_never_the_sandbox(first)
    teacher = Person(new_course(), Role.TEACHER)
    work_goes_on_after_losing_every_connection(stack, first, teacher)
    a_file_passes_through_two_servers_and_two_workers(stack, first, second, slow, teacher)
    each_server_counts_the_requests_of_all_its_processes(first, second)
    faults_are_logged_without_what_people_sent(first, fast, teacher, s3)
    kept = [path for each in stack.containers for path in each.folder.glob("data/*")]
    assert {path.name for path in kept} == {"metrics"}


def only_https_is_served_and_never_the_sandbox(web):
    plain = ask(web, "/", headers={"X-Forwarded-Proto": "http"})
    assert (plain.status_code, plain.headers["Location"]) == (301, f"https://{HOST}/")
    front = ask(web, "/")
    assert "max-age=31536000" in front.headers["Strict-Transport-Security"]
    assert "X-Frame-Options" not in front.headers
    assert "frame-ancestors" not in front.headers["Content-Security-Policy"]
    assert ask(web, "/sandbox/").status_code == 404
    checked = web.run("foke", "check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr


def work_goes_on_after_losing_every_connection(stack, web, person):
    def a_job_is_done():
        # Nothing in this process wakes a worker, so it takes the scheduler and the sweeper too.
        trace_member.owe(person.member.id, after=0.01)
        wait_for(lambda: not trace_member.owed(person.member.id), PATIENCE, "a job")

    a_job_is_done()
    stack.redis.kill()
    wait_for(lambda: not alive().filter(role="fast"), what="the worker to miss its broker")
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    assert {ask(web, "/healthz").status_code for _ in range(20)} == {200}
    stack.redis.start("--bind", "127.0.0.1")
    a_job_is_done()


def a_file_passes_through_two_servers_and_two_workers(stack, first, second, slow, teacher):
    def reaches(state):
        return wait_for(teacher.course.uploads.filter(state=state).first, PATIENCE, state)

    ask(first, teacher.visit.url("uploads"), teacher, files={"files": ("bank.xml", BANK)})
    upload = reaches(Upload.State.READY)
    slow.stop()
    other = stack.container("worker-slow").start().wait_until_healthy()
    ask(second, teacher.visit.url("decide-uploads"), teacher, data={"upload": upload.id})
    reaches(Upload.State.ADDED)
    other.kill()  # before it loads a model to tag the question
    address = teacher.visit.url("image", teacher.course.images.get().digest)
    assert [ask(web, address, teacher).content for web in (first, second)] == [PICTURE] * 2


def each_server_counts_the_requests_of_all_its_processes(first, second):
    for _ in range(20):
        ask(second, "/")
    counts = {}
    for web in (first, second):
        page = ask(web, "/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
        for family in text_string_to_metric_families(page):
            for name, labels, value, *_ in family.samples:
                if name == "foke_requests_total" and labels["route"] == "/":
                    counts[labels["server"]] = value
    host = socket.gethostname()
    assert counts == {f"{host}:{first.port}": 1, f"{host}:{second.port}": 20}


def faults_are_logged_without_what_people_sent(web, worker, teacher, s3):
    with socket.create_connection(("127.0.0.1", web.port)) as raw:
        raw.sendall(f"GET /admin/sign-in/{PRIVATE}\r\n\r\n".encode())
        assert b" 400 " in raw.recv(1000)
    s3.bucket.objects.delete()
    s3.bucket.delete()
    address = f"{teacher.visit.url('uploads')}?name={PRIVATE}"
    assert ask(web, address, teacher, files={"files": (PRIVATE, BANK)}).status_code == 500
    lines = [json.loads(line) for line in web.log.splitlines()]
    assert "gunicorn.error" in {line["logger"] for line in lines}
    assert lines[-1]["route"] == "visit/<uuid:visit_id>/uploads/"
    assert not any(text in web.log for text in (PRIVATE, str(teacher.visit.id), "127.0.0.1"))
    assert any("broker" in json.loads(line)["message"] for line in worker.log.splitlines())


def ask(web, path, person=None, headers=(), **sent):
    secret = {SECRET_HEADER: person.visit.secret} if person else {}
    return requests.request(
        "POST" if sent else "GET",
        f"http://127.0.0.1:{web.port}{path}",
        headers=THROUGH_THE_PROXY | secret | dict(headers),
        allow_redirects=False,
        **sent,
    )


def niceness(container):
    return os.getpriority(os.PRIO_PROCESS, container.process.pid)
