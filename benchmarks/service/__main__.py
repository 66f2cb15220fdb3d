"""python -m benchmarks.service [PART...]"""

import argparse
import signal
import sys
from contextlib import nullcontext

from benchmarks.parts import run_parts
from benchmarks.service.databases import Server
from tests.support import services

PARTS = ["load"]
# Otherwise it has its defaults, so each commit waits for the disk.
POSTGRES = "-c shared_buffers=1GB -c max_wal_size=4GB"


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.service")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"default: {' '.join(PARTS)}")
    parser.add_argument(
        "--server",
        metavar="URL",
        help="a PostgreSQL 15+ superuser's, on this machine, to keep the institutions in",
    )
    parser.add_argument("--students", type=int, default=500, help="in the load; default: 500")
    parser.add_argument("--seconds", type=int, default=90, help="of the load; default: 90")
    parser.add_argument("--size", choices=["tenth", "full"], default="full", help="for the load")
    parser.add_argument("--quiet", action="store_true", help="no fit or annotation under the load")
    parser.add_argument("--data", help="not used")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(PARTS)}")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    own = services.postgres(services.free_port(), POSTGRES)
    with nullcontext(options.server) if options.server else own as url:
        server = Server(url)
        parts = {
            "load": lambda: server.run(
                options.size,
                "load:load",
                options.students,
                options.seconds,
                background=not options.quiet,
            ),
        }
        run_parts(parts[name] for name in options.parts or PARTS)


if __name__ == "__main__":
    main()
