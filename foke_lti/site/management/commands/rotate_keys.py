from argparse import ArgumentParser
from typing import Any

from foke_lti.lms import keys
from foke_lti.lms.models import Registration
from foke_lti.site.admin.command import InstitutionCommand


class Command(InstitutionCommand):
    help = "Give each registration a new signing key. The old one stays published for a week."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--institution", metavar="NAME", help="Only this one's registrations.")
        parser.add_argument(
            "--now", action="store_true", help="Withdraw the old keys at once, if lost or leaked."
        )

    def handle(self, **options: Any) -> None:
        chosen = Registration.objects.order_by("pk")
        if name := options["institution"]:
            chosen = chosen.filter(institution=self.institution(name, create=False))
        for registration in chosen:
            keys.rotate(registration, at_once=options["now"])
        self.stdout.write(f"Registrations with a new key: {len(chosen)}.")
