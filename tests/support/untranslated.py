"""Finds words in templates that no translation tag covers. As a command, it takes paths."""

import re
import sys
from pathlib import Path

TRANSLATED = r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}|<(code|kbd)\b[^>]*>.*?</\2>"
TAGS = r"\{% block width %\}\w+|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}|&#?\w+;"
READ_ALOUD = r'\b(?:aria-label|aria-description|alt|title|placeholder|hx-confirm|label)="([^"]*)"'
NAMES = r"\b(FOKE|Moodle|Canvas|LMS|LTI|API|CSV|JSON|OpenAPI|Python)\b"


def bare_text(source):
    markup = re.sub(TAGS, " ", re.sub(TRANSLATED, " ", source, flags=re.S))
    # Some templates hold attributes for another's tag.
    pieces = [*re.split(r'<[^>]*>|[\w-]+="[^"]*"', markup), *re.findall(READ_ALOUD, markup)]
    return [
        " ".join(piece.split())
        for piece in pieces
        if re.search(r"[A-Za-z]{2}", re.sub(NAMES, "", piece))
    ]


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        for template in [path] if path.is_file() else sorted(path.rglob("*.html")):
            for piece in bare_text(template.read_text()):
                print(f"{template}: {piece}")
