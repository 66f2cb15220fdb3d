"""The answer of `gradereport_user_get_grade_items`: every student's grades in one course."""

from foke_lti.lms.wire import Id, Text, Wire


class GradeItem(Wire):
    id: Id
    itemtype: str
    itemname: Text = ""
    itemmodule: str = ""
    itemnumber: int = 0
    cmid: str = ""
    graderaw: float | None = None
    # Left out if the course's user report shows no ranges.
    grademin: float = 0
    grademax: float | None = None
    gradeishidden: bool = False
    gradedatesubmitted: int = 0
    gradedategraded: int = 0

    @property
    def activity(self) -> str:
        is_main = self.itemtype == "mod" and not self.itemnumber
        return f"module-{self.cmid}" if is_main else f"item-{self.id}"


class _Row(Wire):
    userid: Id
    gradeitems: list[GradeItem] = []


class GradeReport(Wire):
    usergrades: list[_Row]
