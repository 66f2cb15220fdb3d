"""The images in a course's lessons and questions, kept by the digest of their bytes."""

from collections.abc import Mapping

from django.core.files.base import ContentFile

from foke_core.content.richtext import IMAGE_SCHEME
from foke_lti.courses.models import Course


def save_images(course: Course, images: Mapping[str, bytes]) -> None:
    """Store images, which are given by their source in rich text."""
    stored = set(course.images.values_list("digest", flat=True))
    for source, data in images.items():
        name = source.removeprefix(f"{IMAGE_SCHEME}:")
        if name not in stored:
            values = {"media_type": _media_type(data), "file": ContentFile(data, name)}
            course.images.get_or_create(digest=name, defaults=values)


def _media_type(data: bytes) -> str:
    # Browsers recognise the raster formats by themselves, but show SVG only under its own type.
    return "image/svg+xml" if b"<svg" in data[:2000] else "image/png"
