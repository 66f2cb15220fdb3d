from threading import Event, Thread

import pytest
from django.db import connection


@pytest.fixture
def worker(foke_url, work):
    """A thread, which costs much less than a worker's process and runs the same jobs."""
    stop = Event()

    def run():
        while not stop.wait(0.2):
            work(allow_failures=True)
        connection.close()

    (thread := Thread(target=run)).start()
    yield
    stop.set()
    thread.join()
    work()
