from django.apps import AppConfig


class HomeworkConfig(AppConfig):
    name = "foke_lti.homework"

    def ready(self) -> None:
        from foke_lti.homework.deadlines import closed_to, own_due_dates
        from foke_lti.homework.guarding import open_homework
        from foke_lti.homework.releasing import adopt_from_gradebook
        from foke_lti.learning import set_work
        from foke_lti.lms.signals import changed_in_lms
        from foke_lti.tutor.graded import OPEN_WORK

        changed_in_lms.connect(adopt_from_gradebook)
        OPEN_WORK.append(open_homework)
        set_work.PERSONAL_DATES.append(own_due_dates)
        set_work.CLOSED.append(closed_to)
