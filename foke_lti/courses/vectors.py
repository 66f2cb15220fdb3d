"""The sentence encoder as workers use it, and the vectors that were trained on top of it."""

import threading
from collections.abc import Sequence

import numpy as np
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from foke_core.language.encoder import encoder_name, load_encoder
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course, Insight, Question, Vector
from foke_lti.courses.signals import encoder_changed

BATCH = 256

# A worker's threads share one model, and its tokenizer serves one caller at a time.
_in_use = threading.Lock()


class CourseEncoder:
    """Encodes each piece of a course's text once, and keeps the vector in the database."""

    def __init__(self, course: Course, language: str | None = None) -> None:
        self.course = course
        self.language = language or course.material_language
        self.name = encoder_name(self.language, settings.FOKE_ENCODER)
        # Turned off for what students write, so that no trace of it outlives its own row.
        self.remember = True

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        if not (texts and self.remember):
            return self._encode(texts)
        digests = [digest(f"{self.name}\n{text}") for text in texts]
        unseen = dict(zip(digests, texts, strict=True))
        found = {}
        for start in range(0, len(digests), 4 * BATCH):
            rows = self.course.vectors.filter(digest__in=digests[start : start + 4 * BATCH])
            for key, values in rows.values_list("digest", "values"):
                found[key] = np.frombuffer(values, np.float32)
        # Like lengths pad least. Each batch is saved, so a job that is stopped keeps its work.
        missing = sorted(unseen.keys() - found.keys(), key=lambda key: (len(unseen[key]), key))
        for start in range(0, len(missing), BATCH):
            keys = missing[start : start + BATCH]
            found.update(zip(keys, self._encode([unseen[key] for key in keys]), strict=True))
            Vector.objects.bulk_create(
                [Vector(course=self.course, digest=k, values=found[k].tobytes()) for k in keys],
                ignore_conflicts=True,
            )
        return np.stack([found[key] for key in digests])

    def _encode(self, texts: Sequence[str]) -> np.ndarray:
        with _in_use:
            return load_encoder(self.name).encode(texts)


@transaction.atomic
def choose_encoder(course: Course, language: str) -> None:
    """Vectors of two encoders cannot be compared, so all that rests on the former one goes."""
    name = encoder_name(language, settings.FOKE_ENCODER)
    if (language, name) == (course.material_language, course.encoder):
        return
    if course.encoder not in ("", name):
        course.vectors.all().delete()
        _insights(course).delete()
        encoder_changed.send(Course, course=course)
    course.material_language, course.encoder = language, name
    course.save(update_fields=["material_language", "encoder"])


def take_encoder(source: Course, target: Course, *, merging: bool) -> None:
    """After a copy, which brings the source's question vectors along."""
    if not merging:
        target.material_language, target.encoder = source.material_language, source.encoder
        target.save(update_fields=["material_language", "encoder"])
    elif source.encoder != target.encoder:
        _insights(target).delete()


def with_outdated_encoder() -> list[int]:
    """The ids of the courses that were embedded before FOKE_ENCODER changed."""
    rows = Course.objects.exclude(encoder="").values_list("id", "material_language", "encoder")
    return [id for id, code, name in rows if name != encoder_name(code, settings.FOKE_ENCODER)]


def _insights(course: Course) -> QuerySet[Insight]:
    return Insight.objects.filter(question__course=course)


def stored_vectors(questions: QuerySet[Question]) -> dict[int, np.ndarray]:
    """The trained unit vector of each question that has one yet, by the question's id."""
    rows = Insight.objects.filter(question__in=questions).values_list("question", "vector")
    return {id: np.frombuffer(vector, np.float32) for id, vector in rows}
