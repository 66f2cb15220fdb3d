from django.apps import AppConfig


class IntegrationConfig(AppConfig):
    name = "foke_lti.integration"

    def ready(self) -> None:
        from foke_lti.homework.signals import pulled_work_marked
        from foke_lti.integration.connectors.pulling import follow_marks

        pulled_work_marked.connect(follow_marks)
