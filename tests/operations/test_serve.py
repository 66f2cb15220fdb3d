import os
import signal
import subprocess
from contextlib import suppress

import psutil

from foke_lti.site.operations.heartbeats import alive
from tests.operations.stack import PATIENCE
from tests.support.service import FOKE, SETTINGS, address_of_test_database, running
from tests.support.services import free_port, wait_for


def test_its_files_are_private_and_ctrl_c_ends_it_without_a_word(transactional_db, tmp_path):
    variables = {"DATABASE_URL": address_of_test_database(), "FOKE_DATA_DIR": str(tmp_path)}
    with running(FOKE_WEB_PROCESSES="1", **variables) as service:
        wait_for(lambda: alive().count() == 3, PATIENCE, "two workers and the scheduler")
        parent = psutil.Process(service.process.pid)
        # A terminal signals them all.
        for process in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)
        assert service.process.wait() == 0
        # gunicorn gives its processes three seconds, which a busy machine may not keep to.
        said = [line for line in service.log.splitlines() if "was sent SIGKILL" not in line]
        assert said == [f"FOKE is running at {service.url}"]
    assert {path.stat().st_mode & 0o077 for path in tmp_path.iterdir()} == {0}


def refusal(folder, *arguments, **variables):
    variables |= {k: v for k, v in os.environ.items() if not k.startswith(SETTINGS)}
    variables["FOKE_DATA_DIR"] = str(folder)
    options = {"capture_output": True, "text": True, "timeout": PATIENCE}
    done = subprocess.run([FOKE, *arguments], env=variables, **options)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_real_installation_is_not_served_at_a_loopback_address_by_mistake(tmp_path):
    (tmp_path / "address").write_text("https://foke.example.edu")
    said = refusal(tmp_path, "demo", "--port", str(free_port()))
    assert "last served at https://foke.example.edu" in said


def test_migrating_a_database_that_is_down_names_the_cause(tmp_path, nowhere):
    said = refusal(tmp_path, "migrate", DATABASE_URL=f"postgres://foke:hunter2@{nowhere}/foke")
    assert "cannot be reached" in said
    assert "hunter2" not in said
