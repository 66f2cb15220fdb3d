from foke_lti.lms.models import Context, Institution
from foke_lti.lms.prepared import PreparedRow


def test_a_prepared_row_is_what_its_queryset_gives(db):
    def query(lti_id, registration):
        rows = Context.objects.select_related("registration", "deployment")
        return rows.filter(registration=registration, lti_id=lti_id)

    def values(row):
        return [field.value_from_object(row) for field in row._meta.fields]

    prepared = PreparedRow(query)
    lms = Institution.objects.create(name="School").registrations.create(origins=["https://a"])
    for lti_id in ["1", "it's 100%s", "2000000001"]:
        made = lms.contexts.create(lti_id=lti_id, history=[lti_id])
        found = prepared(lti_id, lms.pk)
        assert (values(found), values(found.registration)) == (values(made), values(lms))
        assert found.deployment is None
    assert prepared("1", lms.pk + 1) is None
