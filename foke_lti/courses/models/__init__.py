from foke_lti.courses.models.analysis import CachedAnalysis, Insight, LlmBatch
from foke_lti.courses.models.bank import Question, QuestionVersion, Tag
from foke_lti.courses.models.changes import Change
from foke_lti.courses.models.consent import AiOff, Declined, LlmUse
from foke_lti.courses.models.forest import Concept, MapEdit, MapState, Prerequisite, Related
from foke_lti.courses.models.material import Image, Lesson, Vector
from foke_lti.courses.models.people import Course, Group, Member, Role
from foke_lti.courses.models.visit import Unsent, Visit

__all__ = [
    "AiOff",
    "CachedAnalysis",
    "Change",
    "Concept",
    "Course",
    "Declined",
    "Group",
    "Image",
    "Insight",
    "Lesson",
    "LlmBatch",
    "LlmUse",
    "MapEdit",
    "MapState",
    "Member",
    "Prerequisite",
    "Question",
    "QuestionVersion",
    "Related",
    "Role",
    "Tag",
    "Unsent",
    "Vector",
    "Visit",
]
