import signal
from contextlib import suppress

import psutil

from foke_lti.site.operations.heartbeats import alive
from tests.support.service import address_of_test_database, running
from tests.support.services import wait_for


def test_ctrl_c_ends_every_process_without_a_word(transactional_db):
    with running(DATABASE_URL=address_of_test_database(), FOKE_WEB_PROCESSES="1") as service:
        wait_for(lambda: alive().count() == 3, 180, "two workers and the scheduler")
        parent = psutil.Process(service.process.pid)
        # A terminal signals them all.
        for process in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)
        assert service.process.wait() == 0
        assert service.log == f"FOKE is running at {service.url}\n"
