"""The `foke` command: the engine's commands, those that run the service, and Django's."""

import argparse
import logging
import os
import signal
import sys
from importlib import import_module

from foke_core.commands import main as engine

LAUNCHERS = {
    "demo": "Try FOKE inside a stand-in LMS, with a sample course.",
    "serve": "Run the service and its workers on this machine.",
}
PROCESSES = {
    "web": "Run only the web server.",
    "worker": "Run only a worker, for one queue.",
    "scheduler": "Run only the scheduler.",
}
ADMINISTRATION = {
    "doctor": "Check the installation, and say how to mend what fails.",
    "invite": "Print a single-use address that registers FOKE in an LMS.",
    "admin": "Print a one-time link that signs an admin in.",
    "rotate_keys": "Start signing with new keys.",
    "migrate": "Create or upgrade the database.",
    "backup": "Write the database and the stored files to one file.",
    "restore": "Fill an empty installation from a backup.",
}


def main() -> None:
    name, *arguments = sys.argv[1:] or ["--help"]
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foke_lti.site.settings")
    if name in ("-h", "--help"):
        print("usage: foke COMMAND [--help]\n")
        for command, summary in (LAUNCHERS | PROCESSES | ADMINISTRATION | engine.COMMANDS).items():
            print(f"  {command:<12} {summary}")
    elif name in engine.COMMANDS:
        engine.main(name, arguments)
    else:
        _run_site_command(name, arguments)


def _run_site_command(name: str, arguments: list[str]) -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    if name in LAUNCHERS | PROCESSES | ADMINISTRATION:
        # The data folder may be one that others can enter, and it holds all students' data.
        os.umask(0o077)
    try:
        if summary := (LAUNCHERS | PROCESSES).get(name):
            logging.captureWarnings(True)
            # Ctrl-C while starting ends without a traceback. Each sets its own handler later.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            # These choose the settings, so they run before Django reads them.
            module = "launchers" if name in LAUNCHERS else "processes"
            parser = argparse.ArgumentParser(f"foke {name}", description=summary)
            getattr(import_module(f"foke_lti.site.{module}"), name)(parser, arguments)
        else:
            import_module(os.environ["DJANGO_SETTINGS_MODULE"])
            execute_from_command_line(sys.argv)
    except ImproperlyConfigured as problem:
        sys.exit(f"foke {name}: {problem}")
    except OperationalError as problem:
        sys.exit(f"foke {name}: The database cannot be reached or used: {problem}".strip())


if __name__ == "__main__":
    main()
