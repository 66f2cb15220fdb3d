"""From an LMS's locale to one of FOKE's languages."""

from django.conf import settings


def language_of(locale: str) -> str:
    """Moodle says `es_mx` where Canvas says `es-ES`. Empty if the launch named no locale."""
    code = locale.lower().replace("_", "-")
    known = dict(settings.LANGUAGES)
    nearest = (each for each in (code, code.partition("-")[0]) if each in known)
    return next(nearest, settings.LANGUAGE_CODE) if code else ""
