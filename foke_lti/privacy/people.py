"""Finding one person across an institution."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from django.db.models import Q, QuerySet

from foke_lti.courses.models import Member
from foke_lti.integration.erased import digest_of
from foke_lti.lms.models import Institution, Registration

MOST_FOUND = 25
REFERENCE_LENGTH = 10


@dataclass(frozen=True)
class Account:
    """One user of one LMS, in all their courses."""

    members: list[Member]  # the latest first

    @property
    def latest(self) -> Member:
        return next((member for member in self.members if member.name), self.members[0])

    @property
    def registration(self) -> Registration:
        return self.latest.course.context.registration

    @property
    def digest(self) -> str:
        return digest_of(self.registration, self.latest.user_id)

    @property
    def reference(self) -> str:
        """What stands for it in the audit log."""
        return self.digest[:REFERENCE_LENGTH]


def everyone(institution: Institution) -> QuerySet[Member]:
    rows = Member.objects.filter(course__context__registration__institution=institution)
    return rows.select_related("course__context__registration")


def accounts_of(institution: Institution, members: QuerySet[Member]) -> list[Account]:
    keys = members.values_list("course__context__registration", "user_id").distinct()
    wanted = set(keys.order_by("user_id")[:MOST_FOUND])
    found = defaultdict(list)
    for member in (
        everyone(institution).filter(user_id__in=[id for _, id in wanted]).order_by("-id")
    ):
        if (key := (member.course.context.registration_id, member.user_id)) in wanted:
            found[key].append(member)
    return sorted(map(Account, found.values()), key=lambda each: each.latest.label.casefold())


def search(institution: Institution, words: str) -> list[Account]:
    """By parts of a name in any order, a part of an email address, or the LMS's whole id."""
    named = Q(*(Q(name__regex=_any_spelling(word)) for word in words.replace(",", " ").split()))
    matching = named | Q(email__icontains=words) | Q(user_id=words)
    return accounts_of(institution, everyone(institution).filter(matching))


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _spellings() -> dict[str, str]:
    """Each letter of the Latin, Greek and Cyrillic alphabets in both cases, with any accent."""
    found: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, [*range(0x500), *range(0x1E00, 0x1F00)])):
        found[unaccented(letter)] += letter
    return dict(found)


def _any_spelling(word: str) -> str:
    """Neither database ignores accents, and SQLite knows the capitals of English only."""
    letters = unicodedata.normalize("NFC", word)
    classes = ((letter, _spellings().get(unaccented(letter))) for letter in letters)
    return "".join(f"[{alike}]" if alike else re.escape(letter) for letter, alike in classes)


def namesakes(institution: Institution, account: Account) -> list[Account]:
    """Other accounts with the same email address or name, which may be another person's."""
    alike = Q(pk__in=[])
    for field in ("email", "name"):
        for value in {getattr(member, field) for member in account.members} - {""}:
            alike |= Q(**{f"{field}__iexact": value})
    others = everyone(institution).filter(alike).exclude(id__in=[m.id for m in account.members])
    return accounts_of(institution, others)


def members_in(accounts: Iterable[Account]) -> list[Member]:
    return [member for account in accounts for member in account.members]


def references_in(accounts: Sequence[Account]) -> str:
    return " ".join(account.reference for account in accounts)


def references_to(institution: Institution, user_id: str) -> list[str]:
    """What an LMS's user id would be in the audit log, also after its erasure."""
    return [digest_of(lms, user_id)[:REFERENCE_LENGTH] for lms in institution.registrations.all()]
