"""The Celery application: `celery --app foke_lti.site.celery worker --queues fast`."""

import os

from celery import Celery

from foke_lti.jobs.schedule import SCHEDULE

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foke_lti.site.settings")

app = Celery("foke")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = SCHEDULE
app.autodiscover_tasks()
# Threads that never made an app of their own, as in gunicorn, publish through this one.
app.set_default()
