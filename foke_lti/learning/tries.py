"""A student's answers as paths and practice count them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _

from foke_core.planning.values import Try
from foke_core.tracing.mastery import PASS
from foke_lti.learning.history import Row
from foke_lti.learning.models import Evidence
from foke_lti.learning.retries import is_retry

Tries = dict[int, list[Try]]

_PRACTICE, _CHECK = Evidence.Source.PRACTICE.value, Evidence.Source.CHECK.value


def tries_in(rows: Iterable[Row], tags: Mapping[int, Sequence[int]]) -> tuple[Tries, Tries]:
    """By question and by concept, oldest first."""
    by_question, by_concept = defaultdict(list), defaultdict(list)
    for row in rows:
        if not is_retry(row.key):
            where = "" if row.source == _PRACTICE else row.activity
            whole, placing = row.is_activity and bool(where), row.source == _CHECK
            where = _("Opening check") if placing else where
            partly = 0 < row.score < 1
            made = Try(row.score > PASS, row.at, where, whole, placing, partly, row.question)
            by_question[row.question].append(made)
            for concept in tags.get(row.question, ()):
                by_concept[concept].append(made)
    return dict(by_question), dict(by_concept)
