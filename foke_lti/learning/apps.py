from django.apps import AppConfig


class LearningConfig(AppConfig):
    name = "foke_lti.learning"

    def ready(self) -> None:
        from foke_lti.courses.signals import course_changed
        from foke_lti.learning.map_ties import tie_to_map
        from foke_lti.learning.tracing import trace_course

        course_changed.connect(trace_course)
        tie_to_map()
