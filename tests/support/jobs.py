"""A worker's part, played by the test itself."""

from foke_lti.jobs.lease import startable
from foke_lti.jobs.models import OwedJob
from foke_lti.jobs.owed import JOBS


def run_owed(names=".", *, allow_failures=False):
    """Runs the due jobs whose names match this pattern, until none is left."""
    owed = OwedJob.objects.filter(name__regex=names)
    while row := startable(owed.order_by("due_at", "name", "subject")).first():
        JOBS[row.name].run(row.subject)
    if not allow_failures:
        errors = list(owed.exclude(error="").values_list("name", "error"))
        assert not errors, errors
