from django.urls import path

from foke_lti.homework.views import graded, marking, pile, setting, showing, student

urlpatterns = [
    path("homework/", setting.homeworks, name="homeworks"),
    path("homework/new", setting.edit_homework, name="new-homework"),
    path("homework/<int:link_id>", pile.homework, name="homework"),
    path("homework/<int:link_id>/edit", setting.edit_homework, name="edit-homework"),
    path("homework/<int:link_id>/rubric", setting.rubric, name="rubric"),
    path("homework/<int:link_id>/exemplars", setting.exemplars, name="exemplars"),
    path("homework/<int:link_id>/extensions", setting.extensions, name="extensions"),
    path("homework/<int:link_id>/release", pile.release_marks, name="release-marks"),
    path("homework/<int:link_id>/next", marking.mark_next, name="mark-next"),
    path("homework/<int:link_id>/<int:member_id>", marking.submission, name="submission"),
    path("homework/files/<int:attachment_id>", showing.attachment, name="attachment"),
    path("graded/", graded.graded, name="graded"),
    path("my-homework/", student.my_homeworks, name="my-homeworks"),
    path("my-homework/<int:link_id>", student.my_homework, name="my-homework"),
    path("my-homework/<int:link_id>/draft", student.my_draft, name="my-draft"),
    path("my-homework/work/<int:submission_id>", student.my_work, name="my-work"),
]
