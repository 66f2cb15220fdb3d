"""Moodle's Web Services for assignments: submissions, grades and grading forms."""

from django.db.models import QuerySet
from django.http import QueryDict
from django.utils import timezone

from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.native.models import Access, Item, Standing
from foke_lti.sandbox.native.moodle_quizzes import refusal, stamp
from foke_lti.sandbox.vocabulary import Json

# Tools' links and columns have the low ids.
OFFSET = 1_000_000
SERVICE_USER, TEACHER = 900_001, 900_002
NO_RIGHTS: Json = {"assignments": [], "warnings": [{"item": "assignment", "warningcode": "1"}]}


def settings(item: Item) -> Json:
    return {
        "cmid": OFFSET + item.pk,
        "duedate": stamp(item.due_at) or 0,
        "blindmarking": int(item.anonymous),
    }


def _named(access: Access, asked: QueryDict) -> QuerySet[Item]:
    ids = [str(value) for name, value in asked.items() if name.startswith("assignmentids[")]
    items = Item.objects.filter(course__site=access.site, pk__in=ids)
    return items.prefetch_related("standings__person")


def submissions(access: Access, asked: QueryDict) -> Json:
    if "mod/assign:viewgrades" in access.lacks:
        return NO_RIGHTS

    def submission(each: Standing) -> Json:
        field = {"name": "onlinetext", "text": each.text, "format": 1}
        url = endpoint_url(access.site, "file", each.item_id, work=each.pk)
        file = {"filename": each.file_name, "filesize": len(each.file), "fileurl": url}
        area = {"area": "submission_files", "files": [file] if each.file_name else []}
        return {
            "userid": int(each.person.lti_id),
            "status": "submitted",
            "attemptnumber": 0,  # students edit their one attempt
            "timemodified": stamp(each.submitted_at),
            "plugins": [
                {"type": "onlinetext", "editorfields": [field]},
                {"type": "file", "fileareas": [area]},
            ],
        }

    listed = [
        {"assignmentid": item.pk, "submissions": list(map(submission, item.standings.all()))}
        for item in _named(access, asked)
    ]
    return {"assignments": listed, "warnings": []}


def _standing(access: Access, item_id: object, user: object) -> Standing:
    return Standing.objects.get(
        item__course__site=access.site, item=int(str(item_id)), person__lti_id=user
    )


def participant(access: Access, asked: QueryDict) -> Json:
    standing = _standing(access, asked["assignid"], asked["userid"])
    return {"duedate": stamp(standing.item.due_at) or 0, "grantedextension": standing.extended}


def grades(access: Access, asked: QueryDict) -> Json:
    if "mod/assign:viewgrades" in access.lacks:
        return NO_RIGHTS

    def grade(each: Standing) -> Json:
        return {
            "userid": int(each.person.lti_id),
            "grade": f"{-1 if each.score is None else each.score:.5f}",
            "grader": SERVICE_USER if each.by_connector else TEACHER,
            "timemodified": stamp(each.graded_at),
        }

    since, listed = int(asked.get("since", 0)), []
    for item in _named(access, asked):
        given = [grade(each) for each in item.standings.all() if each.graded_at]
        if recent := [each for each in given if each["timemodified"] >= since]:
            listed.append({"assignmentid": item.pk, "grades": recent})
    return {"assignments": listed, "warnings": [] if listed else [{"warningcode": "3"}]}


def save_grade(access: Access, asked: QueryDict) -> None:
    """Like Moodle, it answers null also where it ignores the grade."""
    comment = asked.get("plugindata[assignfeedbackcomments_editor][text]")
    if comment is None:
        raise refusal("dml_write_exception", "dmlwriteexception", "Error writing to database")
    standing = _standing(access, asked["assignmentid"], asked["userid"])
    points = float(str(asked["grade"]))
    if standing.override is None and not standing.item.rubric and points <= standing.item.maximum:
        standing.score = points
    standing.comments, standing.by_connector, standing.graded_at = [comment], True, timezone.now()
    standing.save()


def definitions(access: Access, asked: QueryDict) -> Json:
    item = Item.objects.get(course__site=access.site, pk=int(str(asked["cmids[0]"])) - OFFSET)
    criteria = [
        {"description": name, "levels": [{"score": p, "definition": n} for n, p in levels.items()]}
        for name, levels in item.rubric.items()
    ]
    form = {"method": "rubric", "name": item.title, "rubric": {"rubric_criteria": criteria}}
    area = {"activemethod": "rubric" if criteria else None, "definitions": [form] * bool(criteria)}
    return {"areas": [area], "warnings": []}
