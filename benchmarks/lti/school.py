"""A sandbox LMS with FOKE registered in it."""

from foke_lti.lms import tickets
from foke_lti.lms.models import Context, Institution
from foke_lti.sandbox import api
from foke_lti.sandbox.models import Course, Site


def new_site(dialect: str) -> Site:
    site = api.create_site(dialect)
    institution = Institution.objects.create(name=site.guid)
    api.register_tool(site, tickets.invitation_url(institution))
    return site


def new_course(site: Site) -> tuple[Course, Context]:
    """As the LMS has it, and as FOKE does once its teacher has launched."""
    course = api.add_course(site)
    api.Visitor().launch(api.enrol(course, "Teacher", api.Role.TEACHER)).raise_for_status()
    contexts = Context.objects.filter(registration__institution__name=site.guid)
    return course, contexts.get(lti_id=course.lti_id)
