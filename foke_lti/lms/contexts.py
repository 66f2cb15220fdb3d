"""Keep what verified launches say about the LMS and the course, writing only what changed."""

from typing import Any

from django.db.models import Model, QuerySet

from foke_lti.lms.claims import Claims
from foke_lti.lms.messages import Person
from foke_lti.lms.models import Context, Registration
from foke_lti.lms.refusals import refuse
from foke_lti.lms.registrations import usable
from foke_lti.lms.transport import origin
from foke_lti.prepared import Prepared


def record(registration: Registration, claims: Claims, person: Person) -> Context:
    """The launch's course, with its registration as it now is."""
    course = claims.context or claims.link
    if course is None:
        raise refuse("no-course")
    # A link outside any course is a course of its own.
    lti_id = course.id if claims.context else f"link:{claims.deployment_id}:{course.id}"
    known = _as_last_launched.first(registration.pk, claims.deployment_id, lti_id)
    context = known or _in_another_deployment(registration, claims, lti_id)
    _learn_about_lms(usable(context.registration), claims, person)
    # What a launch leaves out stays: Moodle's Deep Linking request has no roster claim.
    _update(
        context,
        title=course.title or context.title or course.label,
        label=course.label or context.label,
        roster_url=claims.roster.context_memberships_url or context.roster_url,
        line_items_url=claims.grades.lineitems or context.line_items_url,
        grade_scopes=sorted(claims.grades.scope) or context.grade_scopes,
        history=claims.history or context.history,
    )
    return context


@Prepared
def _as_last_launched(registration: int, deployment: str, lti_id: str) -> QuerySet[Context]:
    return Context.objects.select_related("registration").filter(
        registration=registration, deployment__lti_id=deployment, lti_id=lti_id
    )


def _in_another_deployment(registration: Registration, claims: Claims, lti_id: str) -> Context:
    """A new course, unless the same school has launched it: Canvas installs at several levels."""
    current = usable(Registration.objects.filter(pk=registration.pk).first())
    deployment, _ = current.deployments.get_or_create(lti_id=claims.deployment_id)
    _update(deployment, platform_guid=deployment.platform_guid or claims.platform.guid)
    school = deployment.platform_guid or f"deployment:{deployment.lti_id}"
    context, _ = current.contexts.get_or_create(lti_id=lti_id, school=school)
    _update(context, deployment=deployment)
    return context


def _learn_about_lms(registration: Registration, claims: Claims, person: Person) -> None:
    facts: dict[str, Any] = {
        "product": registration.product or claims.platform.product_family_code,
        "origins": sorted({*registration.origins, *map(origin, claims.service_urls)}),
    }
    # Test students and some real ones have no email, so only teachers show the LMS's setting.
    if person.role == "teacher":
        facts |= {"withholds_names": not person.name, "withholds_email": not person.email}
    _update(registration, **facts)


def _update(row: Model, **values: Any) -> None:
    changed = [name for name, value in values.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, values[name])
    if changed:
        row.save(update_fields=changed)
