"""Serve the code runner. It reads no settings, so it needs none of FOKE's secrets."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from http.server import ThreadingHTTPServer

from foke_core.assessment.code.service import Handler
from foke_core.assessment.code.testing import unavailable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="keep it on a private network")
    parser.add_argument("--port", type=int, default=8100)


def run(arguments: Namespace) -> None:
    if reason := unavailable():
        sys.exit(f"foke runner: {reason}")
    with ThreadingHTTPServer((arguments.host, arguments.port), Handler) as server:
        print(f"FOKE_RUNNER=http://{arguments.host}:{server.server_port}", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
