from typing import Any

from foke_lti.site.admin.access import sign_in_url
from foke_lti.site.admin.command import InstitutionCommand


class Command(InstitutionCommand):
    help = "Print a one-time link that signs an admin in."

    def handle(self, **options: Any) -> None:
        institution = self.institution(options["institution"])
        self.stdout.write(f"This signs in an admin of {institution.name}, once, within an hour.")
        self.stdout.write(sign_in_url(institution))
