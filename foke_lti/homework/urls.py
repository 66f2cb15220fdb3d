from django.urls import path

from foke_lti.homework.views import student, teacher

urlpatterns = [
    path("homework/", teacher.homeworks, name="homeworks"),
    path("homework/new", teacher.edit_homework, name="new-homework"),
    path("homework/<int:link_id>", teacher.homework, name="homework"),
    path("homework/<int:link_id>/edit", teacher.edit_homework, name="edit-homework"),
    path("homework/<int:link_id>/<int:member_id>", teacher.submission, name="submission"),
    path("my-homework/", student.my_homeworks, name="my-homeworks"),
    path("my-homework/<int:link_id>", student.my_homework, name="my-homework"),
]
