"""One lesson's tree of concepts. It depends on no other lesson."""

import hashlib
import re

from foke_core.content.document import Document
from foke_core.forest import terms
from foke_core.forest.headings import role_of, tidy
from foke_core.forest.names import capitalised, lesson_name, name_key, says_little
from foke_core.forest.topics import Outline, Topic, outline_of
from foke_core.forest.values import Attachment, Concept, Source
from foke_core.language.current import ENGLISH, language
from foke_core.language.encoder import Encoder
from foke_core.language.phrases import key_phrases
from foke_core.language.scripts import word_count

WORDS_PER_TERM = 220  # of text under no heading of its own
MOST_TERMS = 4
LEAST_MENTIONS = 5
SAME_TERM = 0.78  # the cosine from which a term only rewords another, or the title


def concept_id(*key: str) -> str:
    return hashlib.sha256("\0".join(key).encode()).hexdigest()[:16]


def build_tree(document: Document, encoder: Encoder) -> list[Concept]:
    """The root, which stands for the lesson, and then its parts in the lesson's order."""
    title = lesson_name(document) or _name_from_text(document)
    outline = outline_of(document, title, encoder)
    entries = terms.glossary(document.sections)
    topics = _unheaded_topics(document, title, outline, entries, encoder) + outline.topics

    def concept(key: str, name: str, parent: str | None, sections: list[int]) -> Concept:
        taught = [document.sections[i] for i in sections]
        return Concept(
            id=key,
            name=_in_context(name, title) if parent else name,
            parent=parent,
            definition=terms.definition_of(name, taught, entries),
            sources=[Source(lesson=document.name, section=i) for i in sections],
            resources=[
                Attachment(lesson=document.name, **resource.model_dump())
                for resource in document.resources
                if resource.section in sections
            ],
        )

    own = sorted(outline.opening + outline.overview) or [0][: len(document.sections)]
    root = concept(concept_id(document.name), title, None, own)
    if not root.definition and topics:
        # A definition is in the course's language, whatever the reader's is.
        listed = "; ".join(topic.name for topic in topics)
        root.definition = f"Covers: {listed}." if language() == ENGLISH else listed
    parts = {concept_id(document.name, name_key(topic.name)): topic for topic in topics}
    return [root, *(concept(key, t.name, root.id, t.sections) for key, t in parts.items())]


def _in_context(name: str, title: str) -> str:
    if not says_little(name):
        return name
    return f"{title}: {name}" if word_count(title) <= 3 else f"{name} ({title})"


def _name_from_text(document: Document) -> str:
    [phrases] = key_phrases([document.text.splitlines()])
    title = tidy(document.title)
    if not phrases:
        return document.title
    return capitalised(f"{phrases[0]}: {title.lower()}" if title else phrases[0])


def _unheaded_topics(
    document: Document, title: str, outline: Outline, entries: dict[str, str], encoder: Encoder
) -> list[Topic]:
    """Terms that the lesson dwells on without giving them a heading, such as mean and median."""
    sections = [document.sections[i] for i in outline.opening]
    text = terms.stemmed(" ".join(section.text for section in sections))
    items = re.sub(r" \(.*?\)", "", title)
    listed = re.split(r", (?:and )?", items) if ", and " in items else []
    listed = [item for item in listed if len(item.split()) <= 3 and terms.mentions(item, text) > 1]
    listed = [item for item in listed if role_of(item) == "topic"]
    marked = terms.introduced_terms(sections, entries)
    marked = [term for term in marked if (term in entries or not entries) and not says_little(term)]
    dwelt_on = [term for term in marked if terms.mentions(term, text) >= LEAST_MENTIONS]
    dwelt_on.sort(key=lambda t: (t not in entries, -terms.mentions(t, text) * word_count(t)))

    room = min(MOST_TERMS, text.count("<") // WORDS_PER_TERM)
    taken = [set(name_key(topic.name).split()) for topic in outline.topics]
    chosen: list[str] = []
    for term in listed + dwelt_on:
        key = set(name_key(term).split())
        if term not in listed and (len(chosen) >= room or key <= set(name_key(title).split())):
            continue
        others = encoder.encode([*chosen, *[title] * (term not in listed)])
        if (others @ encoder.encode([term])[0]).max(initial=0) >= SAME_TERM:
            continue
        if not any(key <= other and 2 * len(key) >= len(other) for other in taken):
            chosen.append(term)
            taken.append(key)
    chosen.sort(key=lambda term: text.find(terms.stemmed(term)))
    return [Topic(capitalised(term), _mentioning(term, document, outline)) for term in chosen]


def _mentioning(term: str, document: Document, outline: Outline) -> list[int]:
    texts = {i: terms.stemmed(document.sections[i].text) for i in outline.opening}
    return [i for i, text in texts.items() if terms.mentions(term, text)] or outline.opening
