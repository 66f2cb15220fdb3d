"""Who the LMS's own user ids are, whether or not they have ever launched FOKE."""

from collections import Counter

from foke_lti.courses.models import Course, Member
from foke_lti.integration.erased import not_erased
from foke_lti.lms.canvas.reader import CanvasReader
from foke_lti.lms.native import Reader

CANVAS_ID = "canvas_user_id"
# Noted for someone whom Canvas does not know, so that it is not asked at each sync.
UNKNOWN = "0"


def students_by_lms_id(course: Course, reader: Reader) -> dict[str, int]:
    students = not_erased(course, course.students())
    if not isinstance(reader, CanvasReader):
        return {student.user_id: student.id for student in students}
    # The roster gives this id, unless FOKE's LTI key lacks the custom field. So does a launch,
    # but a link can set a custom field to anything, such as a classmate's id.
    claims = Counter(student.custom.get(CANVAS_ID) for student in students)
    for student in students:
        if (id := student.custom.get(CANVAS_ID)) and (id == UNKNOWN or claims[id] == 1):
            continue
        student.custom[CANVAS_ID] = reader.user_id(student.user_id) or UNKNOWN
        student.save(update_fields=["custom"])
    known = (student for student in students if student.custom[CANVAS_ID] != UNKNOWN)
    return {student.custom[CANVAS_ID]: student.id for student in known}


def canvas_student(course: Course, user_id: str) -> Member | None:
    students = not_erased(course, course.students())
    return next((s for s in students if s.custom.get(CANVAS_ID) == user_id), None)
