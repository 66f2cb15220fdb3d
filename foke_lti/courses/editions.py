"""What a process has worked out from a course's `Watched` rows, kept until any of them changes."""

import threading
from collections.abc import Callable, Sized
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache
from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Sum

from foke_lti.courses.models import Change, Course
from foke_lti.courses.models.changes import note_change
from foke_lti.prepared import Prepared

P = ParamSpec("P")
T = TypeVar("T")

ITEMS_KEPT = 60_000  # in the results of all courses together, at about 400 bytes each
VARIANTS_KEPT = 3  # of one function's arguments: it can be three dates at once around the world
MOST_CHANGES = 20  # rows for one course, beyond which adding them up begins to cost


@dataclass(frozen=True)
class Edition:
    """A course as it stands between two changes. It serves as a key for other caches."""

    course_id: int
    stamp: int


@dataclass
class _Memo:
    edition: Edition
    results: dict[tuple[Any, ...], Any] = field(default_factory=dict)
    # So that a class which arrives together works each result out once.
    lock: threading.RLock = field(default_factory=threading.RLock)
    items: int = 10


_memos: "LRUCache[int, _Memo]" = LRUCache(ITEMS_KEPT, getsizeof=lambda memo: memo.items)
_lock = threading.Lock()


def kept(work_out: Callable[Concatenate[Course, P], T]) -> Callable[Concatenate[Course, P], T]:
    """Callers share the result, and must not change it."""

    @wraps(work_out)
    def result(course: Course, /, *args: P.args, **kwargs: P.kwargs) -> T:
        memo, key = _memo_of(course), (work_out, *args, *kwargs.items())
        with suppress(KeyError):
            return memo.results[key]
        with memo.lock:
            if key not in memo.results:
                _add(memo, key, work_out(course, *args, **kwargs))
            return memo.results[key]

    return result


def _add(memo: _Memo, key: tuple[Any, ...], result: object) -> None:
    memo.results[key] = result
    for old in [each for each in memo.results if each[0] is key[0]][:-VARIANTS_KEPT]:
        del memo.results[old]
    items = sum(len(each) for each in memo.results.values() if isinstance(each, Sized))
    with _lock:
        if _memos.get(id := memo.edition.course_id) is memo:
            del _memos[id]
            memo.items = min(_Memo.items + items, int(_memos.maxsize))
            _memos[id] = memo


def edition_of(course: Course) -> Edition:
    return _memo_of(course).edition


def hold_still(course: Course, stamp: int | None) -> None:
    """Stop looking for changes through this object, for a request or a job that makes none."""
    vars(course)["_memo"] = _memo_at(Edition(course.id, int(stamp or 0)))


def stamp_of(course: int | OuterRef) -> "QuerySet[Change, int]":
    """It must be read before the rows, so that whatever changes meanwhile is read again."""
    changes = Change.objects.filter(course_id=course).values("course_id")
    return changes.annotate(total=Sum("stamp")).values_list("total", flat=True)


_stamp = Prepared(stamp_of)


def _memo_of(course: Course) -> _Memo:
    held: _Memo | None = vars(course).get("_memo")
    return held or _memo_at(Edition(course.id, int(_stamp.first(course.id) or 0)))


def _memo_at(edition: Edition) -> _Memo:
    with _lock:
        memo = _memos.get(edition.course_id)
        if memo is None or memo.edition != edition:
            memo = _memos[edition.course_id] = _Memo(edition)
        return memo


def fold_changes() -> None:
    crowded = Change.objects.values("course_id").annotate(rows=Count("id"))
    for course_id in crowded.filter(rows__gt=MOST_CHANGES).values_list("course_id", flat=True):
        with transaction.atomic():
            Change.objects.filter(course_id=course_id).delete()
            note_change([course_id])
