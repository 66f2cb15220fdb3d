"""gunicorn's settings, for `foke web`."""

import gc
import os
import signal
from pathlib import Path

from django.conf import settings

wsgi_app = "foke_lti.site.wsgi"
# Threads, because an LMS fetches FOKE's keys while FOKE waits for its reply.
worker_class = "gthread"
# The processes share the loaded code, and one that dies is replaced at once.
preload_app = True
graceful_timeout = 3
control_socket_disable = True
# The most that gunicorn allows: an LMS may put a whole token in a login's address.
limit_request_line = 8190
loglevel = "warning"
logconfig_dict = settings.LOGGING | {
    "loggers": {"gunicorn.error": {"level": "WARNING", "handlers": [], "propagate": True}}
}


def when_ready(_: object) -> None:
    """Forget the counts of the last server on this port, now that the port is known to be free."""
    for file in Path(os.environ["PROMETHEUS_MULTIPROC_DIR"]).glob("*.db"):
        file.unlink()


def pre_fork(_server: object, _worker: object) -> None:
    """Spare each process from searching the loaded code for garbage, which pauses its pages."""
    gc.freeze()


def post_worker_init(_: object) -> None:
    """End at once on Ctrl-C. If tidying up is slow, gunicorn reports a lack of memory.

    Its own handler takes the thread pool's lock, which the code that it interrupts may hold.
    """
    for stop in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(stop, lambda *_: os._exit(0))
