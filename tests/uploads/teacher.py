"""A teacher who uses the upload pages over HTTP. The import benchmark uses it too."""

from django.core.files.uploadedfile import SimpleUploadedFile

from foke_lti.courses.models import Role
from foke_lti.integration.uploads.intake import advance_upload
from foke_lti.learning.models import Evidence
from tests.formats.samples import as_csv
from tests.support.people import Person


class Teacher(Person):
    def __init__(self, course, role=Role.TEACHER):
        super().__init__(course, role)

    def read(self, name="uploads", *arguments):
        return super().read(name, *arguments)

    def post(self, name, data, *arguments):
        response = super().post(name, data, *arguments)
        # Only the uploads' own job: mapping and tracing have their own tests.
        for upload in self.course.uploads.values_list("id", flat=True):
            advance_upload.run(upload)
        return response

    def upload(self, files):
        """Each file is bytes, text or the rows of a table. Returns the last one's upload."""
        sent = [SimpleUploadedFile(name, _as_bytes(data)) for name, data in files.items()]
        self.post("uploads", {"files": sent})
        return self.course.uploads.latest("id")

    def add(self, files):
        upload = self.upload(files)
        self.post("decide-uploads", {"upload": self.course.uploads.values_list("id", flat=True)})
        return upload

    def match(self, upload, choices=None, *, out_of="", suggested=False, **fields):
        """Send the matching form, with an option chosen for each row whose label starts so."""
        page = self.get("match-upload", upload.id)
        (form,) = page.xpath("//form[.//*[@name='visibility']]")
        data = dict(form.form_values()) | {"visibility": "shown"} | fields
        data |= {name: out_of for name in data if name.endswith("out-of") and out_of}
        for menu in form.xpath(".//select[@data-suggested!='']") if suggested else []:
            data[menu.name] = menu.get("data-suggested")
        for start, choice in (choices or {}).items():
            (label,) = form.xpath(".//label[starts-with(., $start)]", start=start)
            data[label.get("for")] = choice
        response = self.post("match-upload", data, upload.id)
        upload.refresh_from_db()
        return response

    def record(self, name, data, choices=None, **fields):
        """Upload a report, match it, and return what became of its results."""
        upload = self.add({name: data})
        assert self.match(upload, choices, **fields).status_code == 303
        assert upload.state == "added", upload.problem
        return upload.outcome

    @property
    def evidence(self):
        return Evidence.objects.filter(member__course=self.course, superseded=False)

    @property
    def marks(self):
        return sorted(self.evidence.values_list("member__name", "question__name", "score"))


def _as_bytes(data):
    if isinstance(data, list):
        return as_csv(data)
    return data.encode() if isinstance(data, str) else data
