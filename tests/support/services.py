"""Throwaway PostgreSQL and Redis servers on free loopback ports."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def postgres_folder():
    # Debian keeps the server's programs off the PATH.
    found = [
        *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))[::-1],
        shutil.which("initdb"),
    ]
    return Path(found[0]).resolve().parent if found[0] else None


def chromium_path():
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)


def missing():
    """The names of the optional programs that this machine lacks."""
    found = {
        "PostgreSQL": postgres_folder(),
        "Redis": shutil.which("redis-server"),
        "Chromium": chromium_path(),
        "bubblewrap": shutil.which("bwrap"),
        "gettext": shutil.which("xgettext"),
    }
    return [name for name, path in found.items() if not path]


def wait_for(condition, seconds=60, what="a condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.1)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def postgres(port, settings="-c fsync=off"):
    """Yields the server's URL, without a database name."""
    programs = postgres_folder()
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="foke-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "foke", "-A", "trust", "-E", "UTF8", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} {settings}"
        run("pg_ctl", "-o", options, "-l", f"{folder}/log", "-w", "start")
        try:
            yield f"postgres://foke@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def redis(port):
    """Yields the server's URL."""
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: listening(port), what="Redis")
            yield f"redis://127.0.0.1:{port}"
        finally:
            server.terminate()


def restart_ids(*tables):
    """PostgreSQL goes on counting after a rollback. Each table has a range, so mix-ups show."""
    from django.db import connection

    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for number, table in enumerate(tables, 1):
                cursor.execute(
                    f"SELECT setval(pg_get_serial_sequence(%s, 'id'), GREATEST(MAX(id), %s)) "
                    f"FROM {table}",
                    [table, 10_000 * number],
                )
