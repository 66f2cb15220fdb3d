from foke_lti.integration.models.uploads import CourseRubric, ItemMatch, StudentMatch, Upload

__all__ = ["CourseRubric", "ItemMatch", "StudentMatch", "Upload"]
