"""What a load costs, and how soon each answer's mastery and next step are stored."""

import time
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from contextlib import suppress

import numpy as np
import psutil
from django.db import connection

from benchmarks.service.cluster import Cluster
from benchmarks.service.student import Student
from foke_lti.learning.models import Evidence, Path, Traced


def note_plans() -> None:
    """Has PostgreSQL note, as each path is committed, which answers its mastery had taken in."""
    with connection.cursor() as cursor:
        cursor.execute(f"""
            CREATE UNLOGGED TABLE planned (member bigint, through bigint, at timestamptz);
            CREATE FUNCTION note_plan() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                INSERT INTO planned SELECT member_id, through, clock_timestamp()
                FROM {Traced._meta.db_table} WHERE member_id = NEW.member_id;
                RETURN NULL;
            END $$;
            CREATE CONSTRAINT TRIGGER note_plan AFTER INSERT OR UPDATE OF steps
                ON {Path._meta.db_table} INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION note_plan();
        """)


def mastery_waits(students: Mapping[int, Student], since: float) -> list[float]:
    """For each stored answer, the seconds from when it was due to be sent.

    One that is still not worked out counts as if it were now.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT member_id, answered_at, (SELECT min(at) FROM planned "
            "WHERE member = member_id AND through >= answer.id) "
            f"FROM {Evidence._meta.db_table} answer "
            "WHERE member_id = ANY(%s) AND answered_at > to_timestamp(%s)",
            [list(students), since],
        )
        rows = cursor.fetchall()
    due = {id: [w.began for w in each.waits if w.kind == "answer"] for id, each in students.items()}
    return [
        (planned.timestamp() if planned else time.time())
        - due[member][bisect_right(due[member], answered.timestamp()) - 1]
        for member, answered, planned in rows
    ]


def cpu_seconds(cluster: Cluster) -> dict[str, float]:
    """So far. PostgreSQL's is that of the connections to this database, which stay open."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pid FROM pg_stat_activity WHERE datname = current_database()")
        backends = [pid for (pid,) in cursor.fetchall()]
    used = {name: _cpu(p.pid for p in cluster.processes(name)) for name in ("web", "fast", "slow")}
    return used | {"postgresql": _cpu(backends), "client": time.process_time()}


def _cpu(pids: Iterable[int]) -> float:
    total = 0.0
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            total += sum(psutil.Process(pid).cpu_times()[:2])
    return total


def megabytes(cluster: Cluster, name: str) -> int:
    """The resident memory of the largest of its processes."""
    return round(max(each.memory_info().rss for each in cluster.processes(name)) / 2**20)


def milliseconds(seconds: Iterable[float], percentile: float = 95) -> int:
    return round(1000 * float(np.percentile(list(seconds), percentile)))
