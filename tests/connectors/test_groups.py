from foke_lti.integration.members import sync_roster
from foke_lti.sandbox import api


def test_groups_and_owners_follow_the_lms(campus, school):
    def groups():
        sync_roster.function(campus.course.id)
        return {g.name: {m.name for m in g.members.all()} for g in campus.course.groups.all()}

    assert groups() == {}
    campus.course.groups.create(name="By hand")
    other = api.enrol(school.course, "Student Two")
    api.Visitor().launch(api.enrol(school.course, "Assistant", "assistant"))
    api.change(school.student, groups={"12": "Q&A, late", "9": "Lab"})
    api.change(other, groups={"9": "Lab"})
    assert (
        groups().items()
        >= {
            "By hand": set(),
            "Lab": {"Student One", "Student Two"},
            "Q&A, late": {"Student One"},
        }.items()
    )
    staff = campus.course.members.filter(role="teacher")
    assert {m.name: m.is_owner for m in staff} == {"Teacher One": True, "Assistant": False}

    lab = campus.course.groups.get(name="Lab")
    api.change(school.student, groups={"9": "Studio"})
    api.change(other, groups={})
    found = groups()
    assert (found["Studio"], "Q&A, late" in found) == ({"Student One"}, False)
    assert campus.course.groups.get(name="Studio") == lab
