from importlib import import_module

from django.apps import AppConfig
from django.utils import translation

from foke_core.content.translation import translate_with


class SiteConfig(AppConfig):
    name = "foke_lti.site"

    def ready(self) -> None:
        import_module("foke_lti.site.celery")
        translate_with(translation)
