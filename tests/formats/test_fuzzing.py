"""Damaged files are read or refused, and no more. FOKE_FUZZ_ROUNDS runs it for longer."""

import json
import os
import random
import re
from contextlib import suppress

import pytest

from foke_core.commands.read import describe
from foke_core.content.errors import BadFile
from foke_core.formats.archive import is_zip, open_archive
from foke_core.formats.reading import read_file
from tests.formats import samples
from tests.formats.packages import BACKUP, CARTRIDGE

ROUNDS = int(os.environ.get("FOKE_FUZZ_ROUNDS", "60"))
PAGE = b"""<html><head><title>T</title></head><body><main><h1>A</h1><p>b <img src="c.png" alt="d">
<math alttext="x"><mi>x</mi></math></p><video><source src="https://e.example/f.mp4"></video>"""
PIECES = [
    *(bytes([byte]) for byte in b"\0\n\r\t\"',;<>&$%/\\-#\xff"),
    *b"nan 1e999 -1 0 1,250 99999999999999999999 31/31/31 +99:99 &#0; &#1; &#xD800; $$ </".split(),
    *b"<h2> <html> <frameset> <body hidden> <svg:a> ]]> <?x?> \xef\xbf\xbf \xc2\xb2".split(),
]
SEEDS = {
    **{f"table-{n}.csv": samples.as_csv(rows) for n, rows in enumerate(samples.TABLES)},
    "a.md": samples.LESSON.encode(),
    "a.html": PAGE,
    "a.xlsx": samples.as_xlsx(samples.GRADES),
    "a.docx": samples.word(),
    "a.pptx": samples.slides(),
    "a.pdf": samples.pdf([[("Helvetica", 20, 9, 700, "Title"), ("Courier", 9, 9, 600, "a = 1")]]),
    "a.imscc": samples.as_zip(CARTRIDGE),
    "a.mbz": samples.as_zip(BACKUP),
}
SLOWER = {"a.pdf": 30, "a.pptx": 6, "a.xlsx": 3}


def damaged(data, chance):
    if is_zip(data) and chance.random() < 0.8:
        files = dict(open_archive(data))
        path = chance.choice(sorted(files))
        return samples.as_zip(files | {path: damaged(files[path], chance)})
    for _ in range(chance.randint(1, 4)):
        words = [found.span() for found in re.finditer(rb"[\w.]+", data[:20_000])] or [(0, 0)]
        at = chance.randrange(len(data) + 1)
        start, end = chance.choice([chance.choice(words), (at, at + chance.randrange(20))])
        copied = data[slice(*chance.choice(words))]
        filling = chance.choice([b"", chance.randbytes(1), copied, *chance.sample(PIECES, 3)])
        data = data[:start] + filling + data[end:]
    return data


@pytest.mark.parametrize("name", SEEDS)
def test_a_damaged_file_raises_only_bad_file(name):
    chance = random.Random(name)
    for _ in range(ROUNDS // SLOWER.get(name, 1)):
        with suppress(BadFile):
            found = describe(read_file(name, damaged(SEEDS[name], chance)))
            # What is read must also be fit to store.
            assert "\\u0000" not in json.dumps(found, allow_nan=False).replace("\\\\", "")
            json.dumps(found, ensure_ascii=False).encode()
            assert all(0 <= row["score"] <= 1 for row in found.get("responses", []))
