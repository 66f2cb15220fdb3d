from django.urls import path as route

from foke_lti.learning.views import (
    answer,
    classroom,
    mastery,
    pacing,
    path,
    practice,
    progress,
    reteaching,
    support,
    trust,
)

urlpatterns = [
    route("path/", path.path, name="path"),
    route("path/choose", path.choose, name="choose-step"),
    route("lessons/pacing", pacing.pacing, name="pacing"),
    route("lessons/pacing/<int:concept_id>", pacing.pacing, name="tree-pacing"),
    route("path/work/<int:link_id>", path.work, name="work"),
    route("path/read/<int:concept_id>", path.read, name="read"),
    route("path/practise/<int:concept_id>", practice.practise, name="practise"),
    route("path/set/<int:link_id>", practice.set_practice, name="set-practice"),
    route("path/check", practice.check, name="check"),
    route("path/answers/<int:evidence_id>", answer.answer, name="answer"),
    route("path/help/<int:decision_id>", support.rate_support, name="rate-support"),
    route("my-map/", mastery.my_map, name="my-map"),
    route("my-map/<int:concept_id>", mastery.concept, name="concept"),
    route("my-map/progress", progress.my_progress, name="my-progress"),
    route("my-map/profile", mastery.profile, name="profile"),
    route("class/help", support.overview, name="support"),
    route("class/help/<int:concept_id>", support.topic, name="topic-support"),
    route("class/trust", trust.trust, name="trust"),
    route(
        "class/<int:member_id>/<int:concept_id>", mastery.student_concept, name="student-concept"
    ),
    route("class/", classroom.classroom, name="class"),
    route("class/students", classroom.heat_map, name="heat-map"),
    route("class/trends", classroom.trends, name="trends"),
    route("class/concepts/<int:concept_id>", reteaching.class_concept, name="class-concept"),
    route("class/concepts/<int:concept_id>/assign", reteaching.assign_practice, name="assign"),
    route("class/<int:member_id>", classroom.student, name="student"),
]
