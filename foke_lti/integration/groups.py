"""Groups as the LMS has them: Canvas's sections from the roster, and Moodle's by connector."""

from collections.abc import Mapping

from foke_lti.courses.models import Course, Group
from foke_lti.integration.connectors.credentials import connector_of, moodle_client
from foke_lti.integration.models import Feed
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import LmsError
from foke_lti.lms.messages import Person
from foke_lti.lms.moodle.groups import groups_by_user

ByUser = Mapping[str, Mapping[str, str]]  # names by the LMS's id, for each user


def fetch_groups(course: Course, people: list[Person]) -> ByUser | None:
    """None if the LMS does not say, so that the groups stay as they were."""
    connector = connector_of(course)
    is_on = Feed.objects.filter(course=course, is_on=True).exists()
    if connector and is_on and connector.registration.product == "moodle":
        try:
            return groups_by_user(moodle_client(connector), course.context.lti_id)
        except LmsError:
            return None
    # Never from a launch, whose custom fields anyone who adds a link can set.
    groups_in = dialect_of(course.context.registration).groups_in
    found = {person.user_id: groups_in(person.custom) for person in people}
    return found if any(found.values()) else None


def apply_groups(course: Course, by_user: ByUser) -> None:
    names = {id: name for groups in by_user.values() for id, name in groups.items()}
    theirs = course.groups.exclude(lms_id=None)
    if len(names) == 1 and all(by_user.values()) and not theirs.exists():
        return  # as in a Canvas course whose one section is everybody
    theirs.exclude(lms_id__in=names).delete()
    Group.objects.bulk_create(
        [Group(course=course, lms_id=id, name=name or id) for id, name in names.items()],
        update_conflicts=True,
        unique_fields=["course", "lms_id"],
        update_fields=["name"],
    )
    ids, places = dict(theirs.values_list("lms_id", "id")), Group.members.through
    places.objects.filter(group__in=theirs).delete()
    places.objects.bulk_create(
        (
            places(group_id=ids[group], member_id=member)
            for member, user in course.members.values_list("id", "user_id")
            for group in by_user.get(user, ())
        ),
        batch_size=1000,
    )
