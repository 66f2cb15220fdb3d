from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "foke_lti.site"

    def ready(self) -> None:
        import_module("foke_lti.site.celery")
