from typing import Any

from foke_lti.lms import tickets
from foke_lti.site.admin.command import InstitutionCommand


class Command(InstitutionCommand):
    help = "Print a single-use Dynamic Registration URL to paste into the LMS."

    def handle(self, **options: Any) -> None:
        institution = self.institution(options["institution"])
        days = tickets.LIFETIMES[tickets.Purpose.REGISTER].days
        self.stdout.write(
            f"Paste this into the LMS of {institution.name}. It works once, within {days} days."
        )
        self.stdout.write(tickets.invitation_url(institution))
