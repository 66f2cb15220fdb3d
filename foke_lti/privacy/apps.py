from django.apps import AppConfig


class PrivacyConfig(AppConfig):
    name = "foke_lti.privacy"

    def ready(self) -> None:
        from foke_lti.courses.signals import ai_switched
        from foke_lti.privacy.teachers import log_ai_switch

        ai_switched.connect(log_ai_switch)
