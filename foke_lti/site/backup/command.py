import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from foke_lti.site.backup.archive import Refused


class BackupCommand(BaseCommand):
    """Takes a file, and gives one line for whatever stops it."""

    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def run_from_argv(self, argv: list[str]) -> None:
        # So that being stopped also clears away what is half done.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (Refused, OSError) as problem:
            raise CommandError(problem) from problem
        except (BotoCoreError, ClientError) as problem:
            raise CommandError(f"The file storage failed: {problem}") from problem
        except DatabaseError as problem:
            raise CommandError(f"The database failed: {problem}") from problem
