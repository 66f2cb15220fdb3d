from datetime import timedelta

import pytest
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from foke_lti.jobs.models import OwedJob
from foke_lti.lms.models import Context, Institution
from foke_lti.prepared import Prepared, run


def test_a_prepared_row_is_what_its_queryset_gives(db):
    def query(lti_id, registration):
        rows = Context.objects.select_related("registration", "deployment")
        return rows.filter(registration=registration, lti_id=lti_id)

    def values(row):
        return [field.value_from_object(row) for field in row._meta.fields]

    prepared = Prepared(query)
    lms = Institution.objects.create(name="School").registrations.create(origins=["https://a"])
    for lti_id in ["1", "it's 100%s", "2000000001"]:
        made = lms.contexts.create(lti_id=lti_id, history=[lti_id])
        found = prepared.first(lti_id, lms.pk)
        assert (values(found), values(found.registration)) == (values(made), values(lms))
        assert found.deployment is None
    assert prepared.first("1", lms.pk + 1) is None


def test_times_lists_and_constants_are_as_in_the_queryset(db):
    def query(since, subjects):
        rows = OwedJob.objects.filter(name="a", due_at__gt=since, subject__in=subjects)
        return rows.order_by("-subject").values_list("subject", "due_at", "ticket", "in_bulk")

    now, prepared = timezone.now(), Prepared(query)
    for n in range(12):
        due_at = now + timedelta(microseconds=n)
        OwedJob.objects.create(name="ab"[n % 4 == 0], subject=n, ticket=n, due_at=due_at)
    for length in range(13):
        arguments = now + timedelta(microseconds=2), set(range(length))
        assert prepared(*arguments) == list(query(*arguments))
    assert len(prepared(*arguments)) == 7


def test_an_argument_that_the_query_changes_is_refused(db):
    prepared = Prepared(lambda at: OwedJob.objects.filter(due_at__gt=at - timedelta(days=1)))
    with pytest.raises(AssertionError, match="changed"):
        prepared(timezone.now())


def test_a_statement_may_have_no_parameters_or_a_per_cent_sign(db):
    assert Prepared(lambda: OwedJob.objects.all())() == []
    assert run("SELECT '100%%', '%%sure' WHERE 'a' = %s", ["a"]) == [("100%", "%sure")]


def test_a_statement_outlasts_a_failed_transaction_and_its_connection(transactional_db):
    prepared = Prepared(lambda subject: OwedJob.objects.filter(subject=subject, name="again"))
    with pytest.raises(DatabaseError), transaction.atomic():  # noqa: PT012
        prepared(1)
        run("SELECT nothing FROM nowhere", [])
    assert prepared(1) == []
    connection.close()
    assert prepared(1) == []
