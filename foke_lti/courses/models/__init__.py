from foke_lti.courses.models.bank import Question, QuestionVersion, Tag
from foke_lti.courses.models.forest import Concept, Prerequisite
from foke_lti.courses.models.material import Image, Lesson, Vector
from foke_lti.courses.models.people import Course, Member, Role
from foke_lti.courses.models.visit import Visit

__all__ = [
    "Concept",
    "Course",
    "Image",
    "Lesson",
    "Member",
    "Prerequisite",
    "Question",
    "QuestionVersion",
    "Role",
    "Tag",
    "Vector",
    "Visit",
]
