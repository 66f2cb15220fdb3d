"""The Celery application, which `foke worker` and `foke scheduler` run."""

import os

from celery import Celery, signals
from django.db import close_old_connections

from foke_lti.jobs.schedule import SCHEDULE

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foke_lti.site.settings")

app = Celery("foke")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = SCHEDULE
app.autodiscover_tasks()
# Threads that never made an app of their own, as in gunicorn, publish through this one.
app.set_default()


@signals.task_prerun.connect
def _check_connection(**_: object) -> None:
    """As before a request: keep the database connection, unless it is old or no longer answers."""
    close_old_connections()
