"""What a copy takes along and what it leaves. A test fails for a course's model that is in neither.

Every field of a copied model comes along. References are pointed at the new course's rows, or
emptied if their model stays behind. Row ids inside JSON would not be translated: store keys there.
"""

# Each comes after the models that it cannot be saved without.
COPIED = [
    "courses.Lesson",
    "courses.Image",
    "courses.Concept",
    "courses.Prerequisite",
    "courses.Related",
    "courses.MapState",
    "courses.Question",
    "courses.QuestionVersion",
    "courses.Tag",
    "courses.Insight",
    "homework.CourseRubric",
    "integration.ItemMatch",
    "learning.Link",
    "learning.Pace",
    "tutor.Tutor",
    "tutor.Template",
    "tutor.Draft",
    "learning.FixedSupport",
    "homework.Homework",
    "homework.Exemplar",
]

# Fields that start again from their default.
RESET = {
    "courses.MapState": ["suggested"],
    "learning.Link": ["due_at"],
    "homework.Homework": ["closes_at"],
    "learning.Pace": ["opens_on", "due_on"],
}

# Rows that would change a row that the new course already has, and so come only with a new one.
ONLY_WITH_NEW = {"courses.Tag": "question"}

# With why. A model that cannot exist without one of these stays behind too.
LEFT_BEHIND = {
    "courses.Member": "people, and through them all of their work",
    "courses.Group": "of the old class",
    "integration.Setup": "each course is set up and published anew",
    "api.Token": "an admin's leave for the old course alone",
    "courses.Vector": "a cache",
    "courses.CachedAnalysis": "a cache",
    "courses.LlmBatch": "the old course's use of its budget",
    "courses.LlmUse": "the old course's use of the LLM",
    "courses.AiOff": "the institution's; `carry_objections` makes the new course's own",
    "courses.MapEdit": "the undo history, which names rows by id",
    "learning.SupportAgent": "learned from the old class",
    "learning.CourseSequencer": "learned from the old class, and names concepts by id",
    "learning.Predictor": "fitted to the old class, on the old questions' ids",
    "learning.Checkup": "about the old class's answers",
    "learning.CheckCalibration": "learned from the old class, and names rows by id",
    "learning.Activity": "addresses in the old LMS course",
    "integration.Upload": "files on their way in, which may hold results",
    "integration.Feed": "each course's teacher switches it on",
    "integration.PulledActivity": "ids in the old LMS course",
    "integration.PulledFile": "ids in the old LMS course",
    "integration.PulledQuestion": "what the old course's students were asked",
    "integration.CourseCopy": "the old course's own history",
}
