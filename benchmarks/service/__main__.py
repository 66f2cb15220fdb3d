"""python -m benchmarks.service [PART...]"""

import argparse
import signal
import sys
from contextlib import nullcontext

from benchmarks.parts import run_parts
from benchmarks.service import findings
from benchmarks.service.databases import Server
from tests.support import services

DEFAULT = ["load", "fairness", "pages"]
PARTS = [*DEFAULT, "tasks"]
# Otherwise it has its defaults, so each commit waits for the disk.
POSTGRES = "-c shared_buffers=1GB -c max_wal_size=4GB"


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.service")
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; default: all but tasks"
    )
    parser.add_argument(
        "--server",
        metavar="URL",
        help="a PostgreSQL 15+ superuser's, on this machine, to keep the institutions in",
    )
    parser.add_argument("--students", type=int, default=500, help="in the load; default: 500")
    parser.add_argument(
        "--seconds",
        type=int,
        default=90,
        help="of the load, and twice those of the backlog; default: 90",
    )
    parser.add_argument("--size", choices=["tenth", "full"], default="full", help="for the load")
    parser.add_argument("--quiet", action="store_true", help="no fit or annotation under the load")
    parser.add_argument("--runs", type=int, default=10, help="of each page; default: 10")
    parser.add_argument("--patience", type=int, default=900, help="seconds a task; default: 900")
    parser.add_argument("--only", default="", metavar="PATTERN", help="for pages' and tasks' names")
    parser.add_argument("--data", help="not used: this benchmark generates its own")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(PARTS)}")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    own = services.postgres(services.free_port(), POSTGRES)
    with nullcontext(options.server) if options.server else own as url:
        server, size = Server(url), options.size

        def at_both_sizes(function: str, *arguments: object) -> list[findings.Timings]:
            return [server.run(each, function, *arguments) for each in ("full", "tenth")]

        parts = {
            "load": lambda: server.run(
                size, "load:load", options.students, options.seconds, background=not options.quiet
            ),
            "fairness": lambda: server.run(size, "fairness:fairness", options.seconds // 2),
            "pages": lambda: findings.of_pages(
                *at_both_sizes("pages:time_pages", options.runs, options.only)
            ),
            "tasks": lambda: findings.of_tasks(
                *at_both_sizes("tasks:time_tasks", options.patience, options.only)
            ),
        }
        run_parts(parts[name] for name in options.parts or DEFAULT)


if __name__ == "__main__":
    main()
