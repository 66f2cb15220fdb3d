"""What the commands that act for one institution share."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from foke_lti.lms.models import Institution

FIRST_NAME = "My institution"
LONGEST_NAME = 200


class InstitutionCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--institution", metavar="NAME", help="Needed if there are several.")

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            cause = str(error).strip().splitlines()[0]
            raise CommandError(
                f"The database is not ready ({cause}). Run “foke serve” or “foke migrate” first."
            ) from error

    def institution(self, name: str | None, *, create: bool = True) -> Institution:
        """The one of that name, or without a name the only one."""
        name = (name or "").strip()
        known = Institution.objects.order_by("name")
        matches = list(known.filter(name__iexact=name) if name else known)
        if len(matches) == 1:
            return matches[0]
        if matches or not create:
            names = ", ".join(f"“{each.name}”" for each in known) or "none yet"
            raise CommandError(f"Name one of the institutions with --institution: {names}.")
        if len(name) > LONGEST_NAME:
            raise CommandError(f"An institution's name has at most {LONGEST_NAME} characters.")
        institution, _ = Institution.objects.get_or_create(name=name or FIRST_NAME)
        self.stdout.write(f"Added the institution “{institution.name}”.")
        return institution
