from foke_lti.homework.models.marks import Appeal, Mark, Return
from foke_lti.homework.models.setting import CourseRubric, Exemplar, Extension, Homework, Source
from foke_lti.homework.models.work import CONFIDENCE, Attachment, Draft, Submission

__all__ = [
    "CONFIDENCE", "Appeal", "Attachment", "CourseRubric", "Draft", "Exemplar", "Extension",
    "Homework", "Mark", "Return", "Source", "Submission",
]  # fmt: skip
