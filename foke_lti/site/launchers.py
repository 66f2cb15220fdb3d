"""`foke serve` and `foke demo`."""

import argparse
import os
import socket
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from foke_lti.site import environment
from foke_lti.site.processes import DEFAULT_HOST, DEFAULT_PORT, require_safe_host
from foke_lti.site.supervisor import Supervisor


def serve(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument("--host", help=f"the address to listen on; default: {DEFAULT_HOST}")
    _launch("serve", parser, arguments)


def demo(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    _launch("demo", parser, arguments)


def _launch(name: str, parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument("--port", type=int, help="default: the port in FOKE_URL, or 8000")
    parser.set_defaults(host=DEFAULT_HOST)
    options = parser.parse_args(arguments)

    given = environment.split_url(os.environ.get("FOKE_URL", ""))
    # An https address belongs to the proxy in front, and so does its port.
    port = options.port or (given.scheme == "http" and given.port) or DEFAULT_PORT
    _require_free(options.host, port)
    if name == "demo":
        # Apart from a real installation, and by port, since the registration names the port.
        os.environ.setdefault(
            "FOKE_DATA_DIR", str(environment.default_data_dir(f"foke-demo/{port}"))
        )
        os.environ["FOKE_SANDBOX"] = "1"
    if not os.environ.get("FOKE_URL"):
        # Its workers would send real marks, with links to this machine.
        if (last := environment.public_url()).startswith("https:"):
            raise ImproperlyConfigured(
                f"{environment.data_dir()} was last served at {last}. Set FOKE_URL to that. "
                "For a copy to try things on, use “foke restore --copy”."
            )
        os.environ["FOKE_URL"] = f"http://127.0.0.1:{port}"
    require_safe_host(options.host)
    django.setup()
    environment.remember_url(settings.FOKE_URL)
    call_command("migrate", verbosity=0)

    with Supervisor(options.host, port) as supervisor:
        supervisor.wait_until_ready()
        if name == "demo":
            from foke_lti.sandbox.demo.arrange import arrange_demo

            print(f"The demo is ready. Press Ctrl-C to stop it. Open\n{arrange_demo()}", flush=True)
        else:
            print(f"FOKE is running at {settings.FOKE_URL}", flush=True)
        supervisor.keep_running()


def _require_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as problem:
        sys.exit(f"Cannot listen on port {port} ({problem}). Choose another with --port.")
