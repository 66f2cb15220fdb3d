import re
from dataclasses import replace

from foke_lti.sandbox import launch as common
from foke_lti.sandbox.addresses import page_url
from foke_lti.sandbox.launch import Launch
from foke_lti.sandbox.models import Enrolment, Grade, Tool
from foke_lti.sandbox.moodle.names import column_url, columns_url, new_id, roster_url
from foke_lti.sandbox.moodle.registration import PLACEMENT
from foke_lti.sandbox.records import create_activity
from foke_lti.sandbox.vocabulary import (
    DEEP_LINKING,
    LIS,
    LTI,
    NRPS_CLAIM,
    PICK_CONTENT,
    READ_ROSTER,
    SUBMISSION_REVIEW,
    Json,
)
from foke_lti.sandbox.wire import Problem


def open_tool(enrolment: Enrolment, tool: Tool) -> Launch:
    course = enrolment.course
    link = course.activities.filter(tool=tool, is_front_door=True).first()
    link = link or create_activity(course, tool, new_id, title=tool.name, is_front_door=True)
    return common.of_activity(enrolment, link)


def pick_content(enrolment: Enrolment, tool: Tool, placement: str) -> Launch:
    if PLACEMENT not in tool.placements:
        raise Problem(f"{tool.name} did not register for Deep Linking.")
    return common.of_placement(enrolment, tool, PLACEMENT, PICK_CONTENT)


def review(enrolment: Enrolment, grade: Grade) -> Launch | None:
    column = grade.column
    if column.review is None or column.activity is None:
        return None
    launch = common.of_activity(enrolment, column.activity)
    return replace(
        launch,
        message_type=SUBMISSION_REVIEW,
        url=column.review.get("url") or launch.url,
        custom=launch.custom | (column.review.get("custom") or {}),
        for_person=grade.person,
    )


def login_fields(launch: Launch) -> Json:
    return {"lti_deployment_id": launch.deployment_id}


def _role(enrolment: Enrolment) -> str:
    return "Instructor" if enrolment.is_staff else "Learner"


def _custom(launch: Launch) -> Json:
    person = launch.enrolment.person
    variables = common.common_variables(launch.tool, launch.enrolment) | {
        "$Context.label": launch.course.label,
        "$ResourceLink.id": launch.activity.lti_id if launch.activity else None,
        "$ResourceLink.title": launch.activity.title if launch.activity else None,
        "$User.id": person.lti_id,
        "$User.username": person.username,
        "$Person.sourcedId": "",
        "$Person.address.timezone": "99",
        "$Moodle.Person.userGroupIds": "",
        "$CourseSection.sourcedId": "",
        "$CourseSection.timeFrame.begin": "",
        "$CourseSection.timeFrame.end": "",
        "$Membership.role": _role(launch.enrolment),
    }
    custom = common.substitute(launch.tool.custom | launch.custom, variables)
    return custom | {re.sub("[^a-z0-9]", "_", name.lower()): custom[name] for name in custom}


def _picking_claims(launch: Launch) -> Json:
    settings = {
        "accept_types": ["ltiResourceLink"],
        "accept_presentation_document_targets": ["frame", "iframe", "window"],
        "accept_copy_advice": False,
        "accept_multiple": True,
        "accept_unsigned": False,
        "auto_create": False,
        "can_confirm": False,
        "deep_link_return_url": common.content_return_url(launch),
        "title": launch.tool.name,
        "text": "",
    }
    return {f"{DEEP_LINKING}deep_linking_settings": settings}


def claims(launch: Launch) -> Json:
    tool, course, activity = launch.tool, launch.course, launch.activity
    # A link with two line items names neither.
    columns = list(activity.columns.all()) if activity else []
    own_url = column_url(tool, columns[0]) if len(columns) == 1 else None
    username = {"user_username": launch.enrolment.person.username} if tool.sees_names else {}
    result: Json = common.common_claims(launch) | {
        f"{LTI}lis": {"person_sourcedid": "", "course_section_sourcedid": ""},
        f"{LTI}roles": [f"{LIS}membership#{_role(launch.enrolment)}"],
        f"{LTI}context": common.context(course) | {"type": ["CourseSection"]},
        f"{LTI}ext": username | {"lms": "moodle-2"},
        f"{LTI}launch_presentation": {"locale": launch.enrolment.person.locale},
        f"{LTI}tool_platform": {
            "product_family_code": "moodle",
            "version": "2024100711",
            "guid": launch.site.guid,
            "name": launch.site.name,
            "description": launch.site.name,
        },
        f"{LTI}custom": _custom(launch),
        **common.grade_service_claim(tool, columns_url(tool, course), own_url),
    }
    if activity is None:
        return result | _picking_claims(launch)
    result[f"{LTI}resource_link"] = {
        "title": activity.title,
        "description": activity.text,
        "id": activity.lti_id,
    }
    result[f"{LTI}launch_presentation"] |= {
        "document_target": "iframe",
        "return_url": page_url("course", launch.enrolment.pk),
    }
    if launch.for_person:
        result[f"{LTI}for_user"] = {"user_id": launch.for_person.lti_id}
    if READ_ROSTER in tool.scopes:
        roster = {"context_memberships_url": roster_url(tool, course)}
        result[f"{LTI}custom"] |= roster
        result[NRPS_CLAIM] = roster | {"service_versions": ["1.0", "2.0"]}
    return result
