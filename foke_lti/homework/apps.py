from django.apps import AppConfig


class HomeworkConfig(AppConfig):
    name = "foke_lti.homework"

    def ready(self) -> None:
        from foke_lti.homework.marks import adopt_lms_mark
        from foke_lti.lms.signals import changed_in_lms

        changed_in_lms.connect(adopt_lms_mark)
