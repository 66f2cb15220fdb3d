"""The kinds of process, and how much of the machine each takes. Models must not slow a page."""

import os
import sys

from django.conf import settings

QUEUES = ("fast", "slow", "llm")
NICENESS = {"slow": 19, "llm": 10}


def needed_roles() -> list[str]:
    """The processes that an installation runs beside its web server."""
    queues = [queue for queue in QUEUES if queue != "llm" or settings.FOKE_LLM != "off"]
    return [*queues, "scheduler"]


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ValueError(text)
    return int(text)


def take_share_of_processor(role: str) -> None:
    """Call it before a thread starts or numpy loads: neither notices a later change."""
    cores = os.cpu_count() or 1
    threads = {"slow": min(4, cores // 2), "llm": min(8, cores, max(2, cores // 2))}
    os.environ.setdefault("OMP_NUM_THREADS", str(threads.get(role) or 1))
    # Spinning OpenMP threads would starve the other processes on a small machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.nice(NICENESS.get(role, 0))
    if role == "slow" and sys.platform == "linux":
        # However nice, it would keep a core that a page is waiting for until its turn was over.
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
