from django.apps import AppConfig


class LearningConfig(AppConfig):
    name = "foke_lti.learning"

    def ready(self) -> None:
        from foke_lti.courses.signals import course_changed, encoder_changed
        from foke_lti.learning.map_ties import tie_to_map
        from foke_lti.learning.refits import forget_predictors
        from foke_lti.learning.tracing import trace_course

        course_changed.connect(trace_course)
        encoder_changed.connect(forget_predictors)
        tie_to_map()
