from foke_lti.integration.models.copying import CourseCopy
from foke_lti.integration.models.uploads import CourseRubric, ItemMatch, StudentMatch, Upload

__all__ = ["CourseCopy", "CourseRubric", "ItemMatch", "StudentMatch", "Upload"]
