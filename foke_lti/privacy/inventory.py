"""Which models are about a person. A test fails for any model that is not named here.

Export and erasure follow the models' own references, so a model needs no code of its own.
"""

from typing import NamedTuple

from django.utils.translation import gettext_noop

ACCOUNT = gettext_noop("Account")
ANSWERS = gettext_noop("Answers and results")
ESTIMATES = gettext_noop("Estimates and next steps")
CHOICES = gettext_noop("Profile and choices")
CHATS = gettext_noop("Tutor chats and hints")
HOMEWORK = gettext_noop("Homework and files")
MARKS = gettext_noop("Marks and their delivery")


class Holding(NamedTuple):
    category: str
    # The fields in a student's own download. The rest may give away a key, a hidden test or a
    # mark that is not released, and are only in an admin's export.
    own: str = ""


PERSONAL = {
    "courses.Member": Holding(
        ACCOUNT, "user_id name email custom time_zone launch_language role active"
    ),
    "courses.Visit": Holding(ACCOUNT, "launch_role expires_at"),
    "courses.Group_members": Holding(ACCOUNT, "group"),
    "courses.Group_assistants": Holding(ACCOUNT, "group"),
    "integration.StudentMatch": Holding(ACCOUNT),
    "privacy.Leaver": Holding(ACCOUNT, "since"),
    "learning.Evidence": Holding(ANSWERS, "source activity answered_at question score given hints"),
    "learning.Help": Holding(ANSWERS, "evidence hints revealed"),
    "learning.Reading": Holding(ANSWERS, "concept read_at"),
    "integration.PulledWork": Holding(ANSWERS),
    "integration.Recheck": Holding(ANSWERS),
    "api.Received": Holding(ANSWERS),
    "learning.Mastery": Holding(ESTIMATES, "concept answers value"),
    "learning.Traced": Holding(ESTIMATES),
    "learning.Outlook": Holding(ESTIMATES, "mastery made_at chance"),
    "learning.Forecast": Holding(ESTIMATES),
    "learning.Summary": Holding(ESTIMATES),
    "learning.Path": Holding(ESTIMATES, "done planned_at"),
    "learning.Assigned": Holding(ESTIMATES, "link at"),
    "learning.Completion": Holding(ESTIMATES, "link share comment"),
    "learning.Likeness": Holding(ESTIMATES),
    "learning.Portrait": Holding(ESTIMATES, "attention"),
    "learning.SupportDecision": Holding(ESTIMATES, "concept action made_at helpful frustrated_at"),
    "learning.Profile": Holding(CHOICES, "goal goal_date interests preferences compared"),
    "learning.Profile_topics": Holding(CHOICES, "concept"),
    "learning.StepChoice": Holding(CHOICES, "kind chosen at"),
    "learning.ReadingFeedback": Holding(CHOICES, "concept verdict at"),
    "courses.Unsent": Holding(CHOICES, "draft at"),
    "courses.Declined": Holding(CHOICES, "at"),
    "tutor.Conversation": Holding(CHATS, "tutor title feedback"),
    "tutor.Exchange": Holding(
        CHATS, "conversation question asked_at finding claims helpful report"
    ),
    "tutor.Prompt": Holding(CHATS, "name facts filled at rating"),
    "tutor.Hints": Holding(CHATS, "evidence asked"),
    "homework.Draft": Holding(HOMEWORK, "homework text self_assessment saved_at"),
    "homework.Submission": Holding(
        HOMEWORK, "homework handed_in submitted_at text self_assessment feedback wording"
    ),
    "homework.Attachment": Holding(HOMEWORK, "submission name data"),
    "homework.Extension": Holding(HOMEWORK, "homework due_at closes_at extra_attempts"),
    "homework.Mark": Holding(MARKS, "submission scores out_of score comment feedback released_at"),
    "homework.Appeal": Holding(MARKS, "submission reason made_at reply answered_at"),
    "homework.Return": Holding(MARKS),
    "lms.Delivery": Holding(MARKS, "column posted_at state"),
}  # fmt: skip

# About somebody else, so in no export. A reference to another member is left out in any case.
OF_OTHERS = {"courses.Visit": {"notice", "deep_link"}}

# With why they need neither export nor erasure, or what `erasure` does about them.
IMPERSONAL = {
    "the institution's settings and credentials": """
        lms.Institution lms.Ticket lms.Registration lms.ToolKey lms.AccessToken lms.SpentNonce
        lms.Deployment lms.Context lms.Column api.Token integration.Connector tutor.SharedTree
        courses.AiOff privacy.Retention sessions.Session
    """,
    "the course's material and settings": """
        courses.Course courses.Group courses.Lesson courses.Image courses.Vector courses.Concept
        courses.Prerequisite courses.Related courses.MapState courses.MapEdit courses.Question
        courses.QuestionVersion courses.Tag courses.Insight courses.CachedAnalysis
        learning.Activity learning.Link learning.Pace learning.FixedSupport tutor.Tutor
        tutor.Template tutor.Draft homework.Homework homework.Exemplar homework.Source
        homework.CourseRubric integration.Setup integration.ItemMatch integration.CourseCopy
        integration.PulledActivity integration.PulledQuestion integration.PulledFile
    """,
    "fitted to a whole class, with no row for a student": """
        learning.Predictor learning.Checkup learning.CheckCalibration learning.SupportAgent
        learning.CourseSequencer
    """,
    "counts and row ids": "courses.Change courses.LlmBatch courses.LlmUse jobs.OwedJob",
    "names of FOKE's own machines": "operations.Heartbeat",
    "admins' names and digests of LMS ids": "integration.Feed integration.Erased privacy.Event",
    "a whole class's file, which erasure removes if it names the person": "integration.Upload",
}
