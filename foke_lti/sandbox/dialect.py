"""Where one kind of LMS differs from the other, apart from its services."""

from collections.abc import Callable
from dataclasses import dataclass

from foke_lti.sandbox.launch import Launch
from foke_lti.sandbox.models import Activity, Course, Enrolment, Grade, Site, Tool
from foke_lti.sandbox.vocabulary import Json


@dataclass(frozen=True)
class Dialect:
    issuer: Callable[[Site], str]
    # The id that tools see, given "person", "course" or "link" and how many the site has had.
    new_id: Callable[[str, int], str]
    configuration: Callable[[Site], Json]
    register: Callable[[Site, Json], Json]
    open_tool: Callable[[Enrolment, Tool], Launch]
    pick_content: Callable[[Enrolment, Tool, str], Launch]
    review: Callable[[Enrolment, Grade], Launch | None]
    login_fields: Callable[[Launch], Json]
    claims: Callable[[Launch], Json]
    languages: dict[str, str]  # names, by the locale that a launch carries
    id_token_seconds: int
    # The error posted to the tool for a used message hint; None shows a page instead.
    stale_launch_error: str | None
    storage_frame: str | None
    accept_items: Callable[[Course, Tool, list[Json], str], list[Activity]]
    # Completes a grade whose score a teacher has just set, given their comment.
    teacher_edited: Callable[[Grade, str], None]
