"""Finding the quizzes whose marks have changed without a sign in the gradebook."""

import random
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from itertools import islice

from foke_lti.lms.moodle.client import Client
from foke_lti.lms.moodle.quizzes import Quiz, still_stands
from foke_lti.lms.native import HIDDEN, Known, Pair

QUIET_QUIZZES = 3  # looked into at each sync, by turns


def regraded(
    client: Client, quizzes: Mapping[str, Quiz], known: Known, seen: set[str], just_read: set[Pair]
) -> Iterator[str]:
    """A regrade that leaves a total as it was leaves no date in the gradebook.

    It touches every attempt at the quiz, though, so one review shows it. That also shows
    whether a closed quiz, whose settings Moodle withholds, has begun to hide its marks.
    """
    witnesses = defaultdict(list)
    for id, user in known.scored - just_read:
        readable = user in known.students and user in seen and id in known.activities
        if readable and id in quizzes and known.stamps[id, user] != HIDDEN:
            witnesses[id].append(user)
    busy = witnesses.keys() & {id for id, _ in just_read}
    quiet = deque(sorted(witnesses.keys() - busy))
    quiet.rotate(-known.turn * QUIET_QUIZZES)
    for id in [*busy, *islice(quiet, None if known.thorough else QUIET_QUIZZES)]:
        stored = known.attempts((id, random.choice(witnesses[id])))
        if stored[0].stamp and not still_stands(client, quizzes[id], stored[0]):
            yield id
