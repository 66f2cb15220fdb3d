"""Which workers and schedulers are alive. The database knows, whichever broker is in use."""

import logging
import socket
import threading
import uuid
from datetime import timedelta
from pathlib import Path
from typing import Any

from celery import bootsteps
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils.crypto import salted_hmac

from foke_lti.site.operations.models import Heartbeat

logger = logging.getLogger(__name__)

INTERVAL = timedelta(seconds=10)
SILENCE = 3 * INTERVAL


def alive() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(seen_at__gt=Now() - SILENCE)


def settings_digest() -> str:
    # Of the broker only its kind, since machines may know one Redis by different names.
    embedded = settings.CELERY_BROKER_URL.startswith("filesystem:")
    shared = f"{settings.FOKE_URL} {settings.FOKE_S3_BUCKET} {embedded}"
    return salted_hmac("foke.heartbeat", shared, algorithm="sha256").hexdigest()


class Pulse(threading.Thread):
    """Renews a row until it is stopped, and a file, which is cheaper for a container to check."""

    def __init__(self, role: str, file: Path | None) -> None:
        super().__init__(daemon=True)
        self.role, self.file = role, file
        self.key = uuid.uuid4()
        self._stopping = threading.Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            self._beat()
            self._stopping.wait(INTERVAL.total_seconds())
        self._beat()

    def stop(self) -> None:
        self._stopping.set()
        if self.is_alive():
            self.join(1)

    def _beat(self) -> None:
        row = Heartbeat.objects.filter(pk=self.key)
        try:
            if self._stopping.is_set():
                row.delete()
                return
            if not row.update(seen_at=Now()):
                Heartbeat.objects.filter(seen_at__lt=Now() - timedelta(days=1)).delete()
                about = {"host": socket.gethostname(), "digest": settings_digest()}
                Heartbeat.objects.create(id=self.key, role=self.role, seen_at=Now(), **about)
            if self.file:
                self.file.touch()
        except (DatabaseError, OSError) as error:
            logger.warning("A heartbeat could not be recorded: %r", error)
        finally:
            connection.close()


def while_connected(queue: str, file: Path | None) -> type[bootsteps.StartStopStep]:
    """A step for Celery's consumer, which stops it whenever the broker is lost."""

    class Beating(bootsteps.StartStopStep):
        requires = ("celery.worker.consumer.tasks:Tasks",)
        pulse = Pulse(queue, file)

        def start(self, parent: Any) -> None:
            self.pulse = Pulse(queue, file)
            self.pulse.start()

        def stop(self, parent: Any) -> None:
            self.pulse.stop()

        shutdown = stop

    return Beating
