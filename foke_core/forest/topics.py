"""A lesson's sections, gathered into topics of a size that is worth tracing."""

import math
from dataclasses import dataclass, field

import numpy as np

from foke_core.content.document import Document
from foke_core.forest.headings import role_of
from foke_core.forest.names import LONG_NAME, both_names, is_chatty, name_key, topic_name
from foke_core.forest.passages import passages_of
from foke_core.language.encoder import Encoder
from foke_core.language.scripts import word_count
from foke_core.language.vectors import unit
from foke_core.language.wording import content_stems, stems

SAME_TOPIC = 0.85  # the cosine from which two neighbouring headings say the same thing
THIN = 15  # words; less is a divider, not a topic


@dataclass
class Topic:
    name: str
    sections: list[int]
    words: int = 0


@dataclass
class Outline:
    opening: list[int] = field(default_factory=list)  # sections that teach the lesson's own subject
    overview: list[int] = field(default_factory=list)  # summaries and glossaries
    topics: list[Topic] = field(default_factory=list)


def outline_of(document: Document, title: str, encoder: Encoder) -> Outline:
    outline = _by_headings(document, title)
    for topic in outline.topics:
        topic.words = sum(word_count(document.sections[i].text) for i in topic.sections)
    outline.opening += [i for t in outline.topics if t.words < THIN for i in t.sections]
    outline.topics = [topic for topic in outline.topics if topic.words >= THIN]
    if len(outline.topics) > 1:
        outline.topics = _coarsen(outline.topics, document, encoder)
    return outline


def _by_headings(document: Document, title: str) -> Outline:
    outline, topics = Outline(), dict[str, Topic]()
    owner, owner_level = outline.opening, math.inf
    length = len(document.text)
    for number, section in enumerate(document.sections):
        name, role = topic_name(section.heading), role_of(section.heading)
        if section.heading == document.title or _repeats(name, title):
            if section.level <= owner_level:
                owner, owner_level = outline.opening, math.inf
        elif section.level <= owner_level and role != "sequel":
            owner_level = section.level
            if role == "topic":
                owner = topics.setdefault(_key(name), Topic(name, [])).sections
            elif role == "aside":
                owner = []
            elif (topics or number > 2) and len(section.text) < length / 2:
                owner = outline.overview
            else:
                owner, owner_level = outline.opening, math.inf
        owner.append(number)
        if section.page and role in ("aside", "overview"):
            owner = outline.overview  # an untitled slide after a summary continues no topic
    outline.topics = list(topics.values())
    return outline


def _repeats(name: str, title: str) -> bool:
    """As "Lists" repeats "Python Lists". It is only one part of "Lists and Loops"."""
    own, subject = name_key(name).split(), name_key(title).split()
    return set(own) == set(subject) or (len(title.split()) == 2 and own == subject[1:])


def _key(name: str) -> str:
    """A subtitle after a colon does not make a new topic of a long heading."""
    main = name.partition(": ")[0]
    return name_key(main if word_count(main) > 3 else name)


def _coarsen(topics: list[Topic], document: Document, encoder: Encoder) -> list[Topic]:
    """Joins the neighbours that lose least by it, until the lesson's length can bear the rest."""
    terse = bool(document.sections[0].page)  # slides say as much in fewer words
    most = max(4, round(math.sqrt(sum(topic.words for topic in topics)) / (5 if terse else 7)))
    names = encoder.encode([topic.name for topic in topics])
    vectors = unit(names + _text_vectors(topics, document, encoder))
    # A playful heading, such as "A Tale of Two Loops", has words that the text itself never uses.
    body = set(stems(" ".join(section.text for section in document.sections)))
    plain = np.array(
        [np.mean([s in body for s in content_stems(t.name)] or [True]) for t in topics]
    )
    weights = np.sqrt([topic.words for topic in topics]) * (0.15 + plain**2)
    weights *= [0.2 if is_chatty(topic.name) else 1 for topic in topics]
    groups = [[i] for i in range(len(topics))]

    def loss(first: list[int], second: list[int]) -> float:
        if (names[first] @ names[second].T).min() >= SAME_TOPIC and terse:
            return 0
        a, b = (unit(weights[group] @ vectors[group]) for group in (first, second))
        return float(1.001 - a @ b) / (1 / weights[first].sum() + 1 / weights[second].sum())

    while len(groups) > 1:
        least, at = min((loss(*groups[i : i + 2]), i) for i in range(len(groups) - 1))
        if least > 0 and len(groups) <= most:
            break
        groups[at : at + 2] = [groups[at] + groups[at + 1]]
    return [_joined([topics[i] for i in group], vectors[group], weights[group]) for group in groups]


def _text_vectors(topics: list[Topic], document: Document, encoder: Encoder) -> np.ndarray:
    passages = passages_of([document])
    vectors = encoder.encode([passage.headed_text for passage in passages])
    held = np.array([[p.section in topic.sections for p in passages] for topic in topics])
    return unit(held @ vectors)


def _joined(topics: list[Topic], vectors: np.ndarray, weights: np.ndarray) -> Topic:
    """Named after its most central part; a short, plain heading wins over a sentence."""
    centrality = vectors @ unit(weights @ vectors)
    wordiness = np.array([word_count(t.name) / LONG_NAME + 4 * is_chatty(t.name) for t in topics])
    merit = centrality - 0.1 * wordiness + 0.05 * weights / weights.max()
    merit[0] += 0.08  # authors state the main point first
    lead = int(np.argmax(merit))
    name = topics[lead].name
    other = int(np.argmin(vectors @ vectors[lead]))
    both = both_names(*(topics[i].name for i in sorted((lead, other))))
    unlike = not set(name_key(name).split()) & set(name_key(topics[other].name).split())
    weighty = weights[other] >= 0.6 * weights[lead]
    if unlike and weighty and both:
        name = both
    sections = sorted(i for topic in topics for i in topic.sections)
    return Topic(name, sections, sum(topic.words for topic in topics))
