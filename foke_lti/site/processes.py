"""`foke web`, `foke worker` and `foke scheduler`: the processes that every installation runs."""

import argparse
import gc
import os
import signal
import socket
import sys
import warnings
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from foke_lti.site.limits import QUEUES, count, take_share_of_processor

DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8000
ALIVE_FILE = "a file to touch every 10 seconds while at work, for a health check"


def command(*arguments: str) -> list[str]:
    """What starts `foke ARGUMENTS` with this Python."""
    return [sys.executable, "-m", "foke_lti.site.cli", *arguments]


def web(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.epilog = "Other options go to gunicorn."
    parser.add_argument("--host", default=DEFAULT_HOST, help="default: %(default)s")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")
    parser.add_argument("--processes", type=count, help="default: FOKE_WEB_PROCESSES, or 2")
    parser.add_argument("--threads", type=count, help="in each; default: FOKE_WEB_THREADS, or 8")
    options, rest = parser.parse_known_args(arguments)
    take_share_of_processor("web")
    require_safe_host(options.host)
    # Where this server's processes keep their counts. Its name labels them.
    counts = settings.FOKE_DATA_DIR / "metrics" / f"{socket.gethostname()}:{options.port}"
    counts.mkdir(parents=True, exist_ok=True)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(counts)
    _set_up()

    from gunicorn.app.wsgiapp import run

    host = f"[{options.host}]" if ":" in options.host else options.host
    sys.argv[1:] = [
        "--config=python:foke_lti.site.web_server",
        f"--bind={host}:{options.port}",
        f"--workers={options.processes or settings.FOKE_WEB_PROCESSES}",
        f"--threads={options.threads or settings.FOKE_THREADS['web']}",
        *rest,
    ]
    run()


def worker(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.epilog = "Other options go to Celery."
    parser.add_argument("queue", choices=QUEUES)
    parser.add_argument("--threads", type=count, help="jobs at once; default: FOKE_<QUEUE>_THREADS")
    parser.add_argument("--alive-file", type=Path, help=ALIVE_FILE)
    options, rest = parser.parse_known_args(arguments)
    queue = options.queue
    take_share_of_processor(queue)
    _set_up()

    from celery.signals import worker_ready

    from foke_core.tracing.tracers import TRACERS, tracer_class
    from foke_lti.site.celery import app
    from foke_lti.site.operations.heartbeats import while_connected

    app.steps["consumer"].add(while_connected(queue, options.alive_file))
    worker_ready.connect(_stop_on_any_signal)
    if queue == "slow":
        connection_created.connect(_query_on_one_core)
    if queue == "fast":
        # Loading one takes seconds, in which every student's job would stand still.
        for name in TRACERS:
            tracer_class(name)
        gc.freeze()
    # Jobs make many small objects. At the usual rate, looking for garbage is a tenth of tracing.
    gc.set_threshold(50_000, 20, 100)
    _celery(
        "worker",
        f"--queues={queue}",
        f"--hostname={queue}@%h",
        # Threads share one copy of each model.
        "--pool=threads",
        f"--concurrency={options.threads or settings.FOKE_THREADS[queue]}",
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
        *rest,
    )


def scheduler(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument("--alive-file", type=Path, help=ALIVE_FILE)
    options = parser.parse_args(arguments)
    take_share_of_processor("scheduler")
    _set_up()

    from foke_lti.site.operations.heartbeats import Pulse

    pulse = Pulse("scheduler", options.alive_file)
    pulse.start()
    try:
        # This scheduler keeps no file. Its tasks only look for what is due, so two do no harm.
        _celery("beat", "--scheduler=celery.beat:Scheduler")
    finally:
        pulse.stop()


def require_safe_host(host: str) -> None:
    from foke_lti.site.environment import LOOPBACK_HOSTS

    if host not in LOOPBACK_HOSTS and (settings.FOKE_SANDBOX or not settings.FOKE_PRODUCTION):
        raise ImproperlyConfigured(
            f"To listen on {host}, FOKE needs an https:// FOKE_URL, and no sandbox."
        )


def _set_up() -> None:
    django.setup()
    if settings.FOKE_PRODUCTION:
        from foke_lti.site.operations.doctor.stores import require_the_right_secret

        require_the_right_secret()


def _celery(*arguments: str) -> None:
    from celery.exceptions import SecurityWarning

    from foke_lti.site.celery import app

    # Celery comments on signals there, whatever the log level. Logs go to standard error.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Its warning to root is about pickled messages, which FOKE does not accept.
    warnings.simplefilter("ignore", SecurityWarning)
    try:
        app.start(["--quiet", *arguments])
    finally:
        # After Ctrl-C, `foke serve` sends a signal too, which must not break into the tidying up.
        for stop in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.SIG_IGN)


def _query_on_one_core(connection: BaseDatabaseWrapper, **_: object) -> None:
    """PostgreSQL would spread a fit's queries over every core, at the priority of students' own."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET max_parallel_workers_per_gather = 0; SET jit = off")


def _stop_on_any_signal(**_: object) -> None:
    # Celery would answer a closed terminal by starting itself again.
    for other in (signal.SIGHUP, signal.SIGINT):
        signal.signal(other, signal.getsignal(signal.SIGTERM))
