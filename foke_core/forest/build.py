"""From lessons to a forest, and keeping a forest in step with its lessons."""

import hashlib
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from foke_core.content.document import Document
from foke_core.forest import relations
from foke_core.forest.embedding import Tree, embed_tree, split_into_trees
from foke_core.forest.lesson_links import lesson_links
from foke_core.forest.names import name_key, qualified
from foke_core.forest.order import teaching_order
from foke_core.forest.trees import build_tree, concept_id
from foke_core.forest.values import Attachment, Concept, Forest, Prerequisite
from foke_core.forest.worksheets import is_worksheet, practised_tree
from foke_core.language.current import in_course_language
from foke_core.language.encoder import Encoder


@in_course_language
def build_forest(
    documents: Sequence[Document], encoder: Encoder, previous: Forest | None = None
) -> Forest:
    """A tree for each lesson, with the links within and between the trees.

    Given the `previous` forest, only the trees of new and revised lessons are built. The trees of
    unchanged lessons and the prerequisites among them stay as they are.
    """
    previous = previous or Forest()
    documents, ordered = teaching_order(list({d.name: d for d in documents}.values()))
    versions = {document.name: _version(document, encoder) for document in documents}
    standing = {tree[0].id: tree for tree in split_into_trees(previous.concepts)}
    kept = {
        name: [_without_worksheets(concept) for concept in standing[concept_id(name)]]
        for name, version in versions.items()
        if previous.versions.get(name) == version and concept_id(name) in standing
    }
    trees = _grow(documents, kept, encoder)
    lessons = [document for document in documents if document.name in trees]
    in_order = [trees[lesson.name] for lesson in lessons]
    _tell_apart(in_order, {concept.id for tree in kept.values() for concept in tree})

    forest = Forest(concepts=[c for tree in in_order for c in tree.concepts], versions=versions)
    _keep_links(forest, previous, kept)
    for link in lesson_links(lessons, [t.concepts for t in in_order], encoder, ordered=ordered):
        names = {"before": lessons[link.before].name, "after": lessons[link.after].name}
        if all(name in kept for name in names.values()):
            continue
        before, after = in_order[link.before], in_order[link.after]
        roots = Prerequisite(
            before=before.root.id,
            after=after.root.id,
            confidence=link.confidence,
            reason=relations.reason(before.root, after.root, link.words),
        )
        # A link that was kept may run against a new order.
        if _is_acyclic(extended := [*forest.lesson_prerequisites, roots.model_copy(update=names)]):
            forest.lesson_prerequisites = extended
            parts = relations.links_between(before, after, lessons[link.after], link.confidence)
            forest.prerequisites += [roots, *parts]
    for lesson in lessons:
        if lesson.name not in kept:
            forest.prerequisites += relations.links_within(trees[lesson.name], lesson)
    forest.related = list(relations.related_concepts(in_order))
    return forest


def _version(document: Document, encoder: Encoder) -> str:
    """Another language or encoder makes another tree of the same lesson."""
    sources = f"{encoder.language}\n{encoder.name}\n{document.model_dump_json()}"
    return hashlib.sha256(sources.encode()).hexdigest()


def _grow(
    documents: list[Document], kept: dict[str, list[Concept]], encoder: Encoder
) -> dict[str, Tree]:
    """The trees by lesson. A worksheet joins the tree that it practises."""
    trees: dict[str, Tree] = {}
    for document in sorted(documents, key=is_worksheet):
        practice = is_worksheet(document) and document.name not in kept
        if practice and (tree := practised_tree(document, list(trees.values()), encoder)):
            sheet = Attachment(lesson=document.name, kind="worksheet", title=document.title)
            tree.root.resources.append(sheet)
        else:
            concepts = kept.get(document.name) or build_tree(document, encoder)
            trees[document.name] = embed_tree(concepts, [document], encoder)
    return trees


def _without_worksheets(concept: Concept) -> Concept:
    resources = [resource for resource in concept.resources if resource.kind != "worksheet"]
    return concept.model_copy(update={"resources": resources})


def _tell_apart(trees: list[Tree], settled: set[str]) -> None:
    """A part that shares its name with a lesson or an earlier part takes its lesson's name too.

    If it has no text of its own, it is only a term that comes up again, and is left out.
    """
    taken = {
        _sense(concept.name)
        for tree in trees
        for concept in tree.concepts
        if concept is tree.root or concept.id in settled
    }
    for tree in trees:
        for part in tree.concepts[1:]:
            if part.id not in settled and _sense(part.name) in taken:
                if all(source in tree.root.sources for source in part.sources):
                    tree.remove(part)
                    continue
                part.name = qualified(part.name, tree.root.name)
            taken.add(_sense(part.name))


def _sense(name: str) -> tuple[str, int]:
    """A sample is not sampling, though they have one stem."""
    return name_key(name), name.lower().count("ing")


def _keep_links(forest: Forest, previous: Forest, kept: dict[str, list[Concept]]) -> None:
    ids = {concept.id for tree in kept.values() for concept in tree}
    forest.prerequisites = [p for p in previous.prerequisites if {p.before, p.after} <= ids]
    forest.lesson_prerequisites = [
        link for link in previous.lesson_prerequisites if {link.before, link.after} <= kept.keys()
    ]


def _is_acyclic(links: list[Prerequisite]) -> bool:
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for link in links:
        sorter.add(link.after, link.before)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True
