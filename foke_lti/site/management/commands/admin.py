import os
from argparse import ArgumentParser
from typing import Any

from foke_lti.site.admin.access import sign_in_url
from foke_lti.site.admin.command import InstitutionCommand


class Command(InstitutionCommand):
    help = "Print a one-time link that signs an admin in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--name",
            default=os.environ.get("SUDO_USER") or os.environ.get("USER", ""),
            help="Who will use it, for the audit log. By default, your account on this server.",
        )

    def handle(self, **options: Any) -> None:
        institution, name = self.institution(options["institution"]), options["name"].strip()
        named = f"calls them “{name}”" if name else "will not name them"
        self.stdout.write(f"This signs in an admin of {institution.name}, once, within an hour.")
        self.stdout.write(f"The audit log {named}. Set that with --name.")
        self.stdout.write(sign_in_url(institution, name))
