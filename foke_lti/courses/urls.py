from django.urls import include, path

from foke_lti.courses.review import views as review
from foke_lti.courses.views import editing, forest, lessons, questions, unsent

urlpatterns = [
    path("lessons/", lessons.lessons, name="lessons"),
    path("lessons/<int:lesson_id>", lessons.lesson, name="lesson"),
    path("lessons/<int:lesson_id>/remove", lessons.remove_lesson, name="remove-lesson"),
    path("images/<slug:digest>", lessons.image, name="image"),
    path("unsent", unsent.unsent, name="unsent"),
    path("map/", include("foke_lti.courses.map.urls")),
    path("progress", forest.progress, name="progress"),
    path("questions/", questions.questions, name="questions"),
    path("questions/review", review.review, name="review"),
    path("questions/ai", review.ai_use, name="ai-use"),
    path("questions/<int:question_id>", questions.question, name="question"),
    path("questions/<int:question_id>/edit", editing.edit_question, name="edit-question"),
    path("questions/new/", editing.question_types, name="question-types"),
    path("questions/new/<slug:type>", editing.new_question, name="new-question"),
    path("questions/export", editing.export_questions, name="export-questions"),
]
