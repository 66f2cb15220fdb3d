from typing import Any

from django.core.management import CommandError

from foke_lti.site.backup.command import BackupCommand
from foke_lti.site.backup.saving import back_up


class Command(BackupCommand):
    help = "Write the database and the stored files to one new file. FOKE may be running."

    def handle(self, **options: Any) -> None:
        manifest = back_up(options["file"])
        self.stdout.write(f"Saved {manifest} in {options['file']}.")
        if manifest.has_key:
            self.stdout.write("It also holds FOKE's secret key. Keep it as you would a password.")
        else:
            self.stdout.write("FOKE_SECRET_KEY is not in it, and is needed to restore it.")
        if missing := manifest.missing_files:
            raise CommandError(
                f"The backup lacks files that the storage does not have: {len(missing):,}, "
                f"such as {missing[0]}. Check that this command has the service's settings."
            )
