from django.urls import include, path

from foke_lti.sandbox.native import pages as native
from foke_lti.sandbox.pages import admin, course, frames, grades

app_name = "sandbox"

# Who you are travels in the address, so tabs of different people work side by side.
_as_member = [
    path("", course.course, name="course"),
    path("language/", course.language, name="language"),
    path("copy/", course.copy, name="copy"),
    path("activities/<int:activity_id>/publish/", course.publish, name="publish"),
    path("tool/", frames.tool, name="tool"),
    path("add/", frames.add, name="add"),
    path("activities/<int:activity_id>/", frames.activity, name="activity"),
    path("items/<int:item_id>/", native.take, name="take"),
    path("work/<int:grade_id>/", frames.work, name="work"),
    path("grades/", grades.gradebook, name="grades"),
    path("grades/<int:column_id>/<int:person_id>/", grades.edit, name="grade"),
]
urlpatterns = [
    path("", course.home, name="home"),
    path("enter/", course.enter, name="enter"),
    path("as/<int:enrolment_id>/", include(_as_member)),
    path("admin/<int:site_id>/", admin.admin, name="admin"),
    path("items/<int:item_id>/", native.item, name="item"),
    path("storage/", frames.storage, name="storage"),
    path("moodle/<int:site_id>/", include("foke_lti.sandbox.moodle.urls")),
    path("canvas/<int:site_id>/", include("foke_lti.sandbox.canvas.urls")),
]
