from argparse import ArgumentParser
from typing import Any

from foke_lti.lms.outbox.sending import doubt_unsent
from foke_lti.site.backup.command import BackupCommand
from foke_lti.site.backup.restoring import restore
from foke_lti.site.operations.heartbeats import alive


class Command(BackupCommand):
    help = "Fill an empty installation from a backup of this release or an earlier one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--new-key",
            action="store_true",
            help="Go on without the backup's secret key. What that encrypted cannot be read.",
        )
        parser.add_argument(
            "--copy",
            action="store_true",
            help="For a trial or a new address: switch every LMS off, so that no mark is sent.",
        )

    def handle(self, **options: Any) -> None:
        manifest = restore(options["file"], new_key=options["new_key"], copy=options["copy"])
        doubt_unsent()
        alive().delete()  # or the old installation's workers would seem to be running here
        self.stdout.write(f"Restored {manifest}, as of {manifest.made_at:%Y-%m-%d %H:%M:%S} UTC.")
        if missing := manifest.missing_files:
            self.stdout.write(f"Files that were lost before the backup: {len(missing):,}.")
        if options["copy"]:
            self.stdout.write("Every LMS is switched off. Leave them so while the original runs.")
        if options["new_key"]:
            self.stdout.write("Run `foke rotate_keys --now`, and set each connector up again.")
