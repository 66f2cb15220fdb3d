from django.urls import path

from foke_lti.sandbox.native import canvas, canvas_access, canvas_work, moodle

MOODLE = [
    path("webservice/rest/server.php", moodle.server),
    path("webservice/pluginfile.php/<int:item_id>", moodle.file, name="file"),
]
_course = "api/v1/courses/<str:course>"
CANVAS = [
    path("login/oauth2/auth", canvas_access.consent, name="consent"),
    path("files/<int:item_id>/download", canvas.file, name="file"),
    path(f"{_course}/assignments", canvas.assignments),
    path(f"{_course}/assignments/<int:id>/submissions/<int:user>", canvas_work.grade),
    path(f"{_course}/files", canvas.files),
    path(f"{_course}/modules", canvas.modules),
    path(f"{_course}/modules/1/items", canvas.module_items),
    path(f"{_course}/pages", canvas.pages),
    path(f"{_course}/pages/page-<int:id>", canvas.page),
    path(f"{_course}/quizzes", canvas.quizzes),
    path(f"{_course}/quizzes/<int:id>/questions", canvas.questions),
    path(f"{_course}/quizzes/<int:id>/submissions", canvas.takers),
    path(f"{_course}/students/submissions", canvas.submissions),
    path(f"{_course}/users/<str:id>", canvas.user),
]
