"""Trees that an admin shares with the whole institution: campus pages, and course catalogues."""

import re
from typing import Any

from django.db import transaction
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from foke_core.content.document import Document
from foke_core.content.errors import BadFile
from foke_lti.courses.digests import digest
from foke_lti.courses.search import index_of
from foke_lti.jobs.owed import job
from foke_lti.learning.models import Profile
from foke_lti.lms.models import Institution
from foke_lti.tutor.models import Exchange, SharedTree
from foke_lti.tutor.tutors import trees_of

_TABLE = re.compile(r"\.(?:csv|tsv|xlsx)$", re.IGNORECASE)


@transaction.atomic
def share(institution: Institution, name: str, data: bytes) -> None:
    """A file of the same name is replaced, once the new one has been read."""
    tree, _new = institution.shared_trees.update_or_create(
        name=name, defaults={"upload": data, "language": get_language() or "en"}
    )
    read_shared.owe(tree.id)


@job("slow")
def read_shared(tree_id: int) -> None:
    tree = SharedTree.objects.filter(id=tree_id, upload__isnull=False).first()
    if tree and tree.upload is not None:
        data = bytes(tree.upload)
        try:
            with override(tree.language):
                values = _read(tree.name, data) | {"problem": ""}
        except BadFile as fault:
            values = {"problem": str(fault)}
        SharedTree.objects.filter(id=tree_id, upload=data).update(upload=None, **values)


def _read(name: str, data: bytes) -> dict[str, Any]:
    from foke_core.formats.reading import read_file
    from foke_core.tutoring.catalogue import as_document, read_catalogue

    courses = read_catalogue(name, data) if _TABLE.search(name) else []
    documents: list[Document] = (
        [as_document(name, courses)] if courses else read_file(name, data).documents
    )
    if len(documents) != 1:
        raise BadFile(_("Share one page or document at a time, or a catalogue as CSV or xlsx."))
    return {
        "title": documents[0].title,
        "content": documents[0].model_dump(mode="json"),
        "digest": digest(documents[0]),
        "is_catalogue": bool(courses),
        "catalogue": [course.model_dump() for course in courses],
    }


def suggest_courses(exchange: Exchange) -> list[dict[str, Any]] | None:
    """None unless the tutor has a catalogue and the question is about courses."""
    from foke_core.tutoring.catalogue import Listing, codes_in, way_to
    from foke_core.tutoring.discussion import SUGGESTED, asks_for_courses, courses_for

    member, tutor = exchange.conversation.member, exchange.conversation.tutor
    question = exchange.question
    wanted = exchange.is_goal or asks_for_courses(question)
    trees = trees_of(tutor).filter(is_catalogue=True)
    if not (wanted or re.search(r"[^\W\d]{2}[ -]?\d\d", question)) or not trees:
        return None
    listed = {
        tree.source: (tree.id, list(map(Listing.model_validate, tree.catalogue))) for tree in trees
    }
    places = [
        (source, [one.code for one in courses].index(code))
        for source, (_id, courses) in listed.items()
        for code in codes_in(question, courses)
        if not code.isdigit() and not code.isalpha()  # else it may be any number or word
    ]
    if not places:
        if not wanted:
            return None
        profile = Profile.of(member)
        topics = member.course.concepts.filter(id__in=profile.topic_ids())
        goal = ", ".join(filter(None, [profile.interests, *topics.values_list("name", flat=True)]))
        places = courses_for(index_of(tutor.course, trees), question, goal or member.course.title)
        here = member.course.title.casefold()
        places = [(at, n) for at, n in places if listed[at][1][n].title.casefold() != here]
    return [
        way_to(courses[section], courses).model_dump() | {"tree": id, "section": section}
        for source, section in places[:SUGGESTED]
        for id, courses in [listed[source]]
    ]
