"""Files that go into a question and come out of the bank."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_core.content.richtext import IMAGE_SCHEME, image_source
from foke_core.formats.banks.moodle_export import IMAGE, write_moodle_xml
from foke_core.formats.limits import MEGABYTE, megabytes
from foke_lti.courses.answering.editor_text import add_picture
from foke_lti.courses.bank import bank
from foke_lti.courses.images import save_images
from foke_lti.courses.models import Course

MAX_PICTURE = 5 * MEGABYTE
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8", b"GIF8", b"RIFF")


class PictureForm(forms.Form):
    picture = forms.FileField(
        label=gettext_lazy("Picture"),
        required=False,
        widget=forms.FileInput(attrs={"accept": "image/png,image/jpeg,image/gif,image/webp"}),
    )
    description = forms.CharField(
        label=gettext_lazy("What it shows"),
        required=False,
        max_length=500,
        help_text=gettext_lazy("For students who cannot see it."),
    )

    def clean_picture(self) -> bytes:
        file = self.cleaned_data["picture"]
        data = file.read(MAX_PICTURE + 1) if file else b""
        if file and (len(data) > MAX_PICTURE or not data.startswith(_PICTURE_STARTS)):
            limit = megabytes(MAX_PICTURE)
            raise forms.ValidationError(
                _("Choose a PNG, JPEG, GIF or WebP picture under {limit}.").format(limit=limit)
            )
        return data

    def added_to(self, source: str, course: Course) -> str:
        """Store the picture at once: a browser forgets its file if the form comes back."""
        if not self.is_valid() or not (data := self.cleaned_data["picture"]):
            return source
        save_images(course, {image_source(data): data})
        return add_picture(source.strip(), image_source(data), self.cleaned_data["description"])


def export_bank(course: Course) -> bytes:
    questions = [row.content for row in bank(course).select_related("version").order_by("id")]
    texts = (question.model_dump_json().replace('\\"', '"') for question in questions)
    used = {digest for text in texts for _all, digest in IMAGE.findall(text)}
    images = {}
    for image in course.images.all():
        if image.digest in used:
            with image.file.open("rb") as file:
                images[f"{IMAGE_SCHEME}:{image.digest}"] = file.read()
    return write_moodle_xml(questions, images)
