"""Lab sheets and worksheets, which practise a concept and bring none of their own."""

import re
from collections.abc import Sequence

import numpy as np

from foke_core.content.document import Document
from foke_core.forest.embedding import Tree
from foke_core.forest.passages import passages_of
from foke_core.language.cues import Cue
from foke_core.language.encoder import Encoder
from foke_core.language.vectors import unit

PRACTISES = 0.45  # the least cosine between a worksheet and its tree

_TITLE = Cue(
    r"\b(?:worksheet|problem set|answer key)\b|^(?:homework|quiz)\b",
    es=r"\b(?:hoja|relación|boletín|ficha|guía) de (?:ejercicios|problemas|trabajo)\b"
    r"|^(?:ejercicios|deberes|cuestionario|solucionario)\b",
    zh=r"练习题|习题|测验|试卷|参考答案|课后作业|作业\s*(?:\d|$)",
)
_NAME_FIELD = Cue(
    r"^(?:student |your )?names?:[\s_]*(?:$|date\b)",
    re.I | re.M,
    es=r"^nombres?(?: y apellidos?)?:[\s_]*(?:$|fecha\b)",
    zh=r"姓名[：:][\s_]*(?:$|班级|学号|日期)",
)


def is_worksheet(document: Document) -> bool:
    return bool(_TITLE().search(document.title) or _NAME_FIELD().search(document.text[:400]))


def practised_tree(worksheet: Document, trees: Sequence[Tree], encoder: Encoder) -> Tree | None:
    """None if no tree is near: the sheet is then all that the course has on its subject."""
    passages = encoder.encode([passage.headed_text for passage in passages_of([worksheet])])
    subject = unit(unit(passages.sum(axis=0)) + encoder.encode([worksheet.title])[0])
    nearness = np.array([tree.centre @ subject for tree in trees])
    return trees[int(nearness.argmax())] if nearness.max(initial=0) >= PRACTISES else None
