from django.urls import path

from foke_lti.tutor.views import drafting, student, teacher

urlpatterns = [
    path("ask/", student.tutor, name="tutor"),
    path("ask/tutors/<int:tutor_id>", student.other_tutor, name="other-tutor"),
    path("ask/<int:conversation_id>", student.conversation, name="conversation"),
    path("ask/replies/<int:exchange_id>", student.react, name="react"),
    path("ask/prompts/<int:prompt_id>", student.rate_prompt, name="rate-prompt"),
    path("ask/shared/<int:tree_id>", student.shared_tree, name="shared-tree"),
    path("hints/<int:evidence_id>", student.hints, name="hints"),
    path("tutors/", teacher.tutors, name="tutors"),
    path("tutors/new", teacher.edit_tutor, name="new-tutor"),
    path("tutors/<int:tutor_id>", teacher.edit_tutor, name="edit-tutor"),
    path("tutors/templates/", teacher.templates, name="templates"),
    path("tutors/templates/<int:template_id>", teacher.edit_template, name="edit-template"),
    path("tutors/templates/new/<slug:purpose>", teacher.new_template, name="new-template"),
    path("tutors/reports", teacher.reports, name="reported-replies"),
    path("tutors/drafts/", drafting.drafts, name="drafts"),
    path("tutors/drafts/<int:draft_id>", drafting.draft, name="draft"),
]
