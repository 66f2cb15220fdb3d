"""Whether work is in English, for which the checks and both networks are made.

`language.detection` needs a course's worth of text, where an answer may be four words.
"""

import re

from foke_core.assessment.values import Assignment

_WORD = re.compile(r"[^\W\d_]+")
# Greek letters stand alone in formulas, so only a run of them counts.
_OTHER_SCRIPT = re.compile(r"[\u0370-\u03ff]{4,}|[\u0400-\u1cff\u3040-\ud7ff]")
_ACCENT = re.compile("[à-öø-žơư\u1ea0-\u1eff]")
_ENGLISH = """
    the an and to of is are was were it its that this in you for not have has be with they them
    because by on or if from but can will would we she my when which what there at more than
"""
# Small words of Spanish, Portuguese, French, Italian, German and Dutch that English lacks.
_OTHER = """
    el la los las un una es de del en que por porque para con como pero su sus se al lo muy más
    menos cuando tiene está uma não em dos das le les des une est et du dans pour pas qui sont
    il di che della sono der ist und nicht ein eine weil mit sind zu het een niet zijn omdat
"""
ENGLISH, OTHER = frozenset(_ENGLISH.split()), frozenset(_OTHER.split())
PROSE = 40  # words, of which some would be English's small ones
SMALL = 0.04


def set_in_english(assignment: Assignment) -> bool:
    return is_english(" ".join([assignment.prompt, *assignment.references]))


def is_english(text: str) -> bool:
    """Unless something shows otherwise: a term, a formula or a line of code passes."""
    words = _WORD.findall(text.casefold())
    if sum(map(len, _OTHER_SCRIPT.findall(text))) > 0.2 * sum(map(len, words)):
        return False
    english = sum(word in ENGLISH for word in words)
    # A capital marks a name, such as Gödel or El Paso, which English borrows as it is.
    plain = words[:1] + [word for word in _WORD.findall(text)[1:] if word.islower()]
    other = [word for word in plain if word in OTHER or _ACCENT.search(word)]
    if len(set(other)) >= 2 and len(other) > english:
        return False
    return len(set(words)) < PROSE or english >= SMALL * len(words)
