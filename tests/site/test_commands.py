import os
import socket
import subprocess
import sys

import pytest
from django.core.management import call_command

from tests.support.service import FOKE, SETTINGS

LOAD_THE_SITE = """
import sys, foke_lti.site.wsgi, foke_lti.site.urls
print(sorted({"torch", "transformers", "sklearn", "langchain_core"} & sys.modules.keys()))
"""


@pytest.fixture
def run(tmp_path):
    clean = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}

    def run(*command, **variables):
        environment = {**clean, "FOKE_DATA_DIR": str(tmp_path), **variables}
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)

    return run


def test_a_web_process_loads_no_model_library(run):
    assert run(sys.executable, "-c", LOAD_THE_SITE).stdout == "[]\n"


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"FOKE_URL": "http://foke.example.edu"}, "must start with https://"),
        ({"FOKE_URL": "foke.example.edu"}, "must be an address like"),
        ({"FOKE_URL": "https://foke.example.edu", "FOKE_SANDBOX": "1"}, "only at a loopback"),
        ({"FOKE_LLM_BUDGET": "1,000"}, "FOKE_LLM_BUDGET"),
        ({"FOKE_LLM": "gpt"}, "use off, local"),
        ({"FOKE_TIME_ZONE": "Paris"}, "FOKE_TIME_ZONE"),
        ({"DATABASE_URL": "foke"}, "DATABASE_URL"),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_line(run, variables, cause):
    done = run(FOKE, "migrate", **variables)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize("url", ["foke.example.edu", "http://localhost:80o0"])
def test_serve_does_not_pass_over_a_mistyped_address(run, url):
    assert run(FOKE, "serve", FOKE_URL=url).stderr.startswith("foke serve: FOKE_URL must be")


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Cannot listen on port {port}" in run(FOKE, "serve", "--port", port).stderr


def test_a_command_before_the_first_start_says_what_to_do(run):
    assert "Run “foke serve”" in run(FOKE, "invite").stderr


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True)
