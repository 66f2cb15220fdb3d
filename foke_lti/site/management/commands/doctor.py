from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from foke_lti.site.operations.doctor.checks import NAMES, examine


class Command(BaseCommand):
    help = "Check the installation, and say how to mend what fails. Exits with 1 if anything does."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("checks", nargs="*", help=f"Only these: {', '.join(NAMES)}.")

    def handle(self, **options: Any) -> None:
        if set(options["checks"]) - set(NAMES):
            raise CommandError(f"The checks are: {', '.join(NAMES)}.", returncode=2)
        failures = 0
        for name, finding in examine(options["checks"] or NAMES):
            self.stdout.write(f"{finding.level:<5} {name:<11} {finding.text}")
            if finding.mend:
                self.stdout.write(f"{'':<17} → {finding.mend}")
            self.stdout.flush()
            failures += finding.level == "FAIL"
        if failures:
            raise CommandError(f"Failures: {failures}.")
