import itertools

import pytest
from django.conf import settings
from django.core.management import call_command

from tests.site.backup.installations import Installation


@pytest.fixture(scope="package")
def migrated(django_db_setup, tmp_path_factory):
    """An empty database of each kind, to copy: migrating takes seconds."""
    made = {}

    def of_kind(vendor):
        if vendor not in made:
            made[vendor] = Installation(tmp_path_factory.mktemp(vendor) / "data", vendor)
            with made[vendor].entered():
                call_command("migrate", verbosity=0, skip_checks=True)
        return made[vendor]

    return of_kind


@pytest.fixture
def install(db, migrated, tmp_path):
    """Call it for a new installation, which is migrated unless it is `bare`."""
    numbers = itertools.count()

    def new(vendor="sqlite", *, bare=False):
        if vendor == "postgresql" and not settings.POSTGRES_PORT:
            pytest.skip("The tests have no PostgreSQL")
        folder = tmp_path / f"installation-{next(numbers)}"
        return Installation(folder, vendor, like=None if bare else migrated(vendor))

    return new
