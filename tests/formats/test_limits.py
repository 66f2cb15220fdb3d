"""Files past the limits are refused by `read_file` in a process with little memory and time."""

import gzip
import io
import subprocess
import sys
import zipfile

import pytest

from foke_core.formats import limits
from foke_core.formats.reading import read_file
from tests.formats.samples import as_zip, pdf

CAPPED = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from foke_core.content.errors import BadFile
from foke_core.formats.reading import read_file
for path in map(pathlib.Path, sys.argv[1:]):
    try:
        print("read", len(read_file(path.name, path.read_bytes()).documents))
    except BadFile as error:
        print(error)
"""


def zip_claiming(size):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("a.txt", "a")
        archive.infolist()[0].file_size = size
    return stream.getvalue()


def nested(depth):
    return as_zip({"in.zip": nested(depth - 1)} if depth > 1 else {"a.txt": "Text"})


def past_limits():
    zeros = gzip.compress(bytes(limits.MEGABYTE))
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    wide = "Student,ID,Section," + ",".join(f"A{n}" for n in range(4000))
    return [
        ("big.txt", b"a" * (limits.FILE_BYTES + 1), "larger than 100 MB"),
        ("bomb.gz", zeros * 5000, "unpacks to more than 300 MB"),
        ("bomb.zip", zip_claiming(2**31), "unpacks to more than 300 MB"),
        ("shared.zip", as_zip({f"{n}.gz": zeros * 120 for n in range(9)}), "unpacks to more than"),
        ("many.zip", as_zip({f"{n}": "" for n in range(20_001)}), "more than 20,000 files"),
        ("deep.zip", nested(limits.ARCHIVE_DEPTH + 1), "nested more than 3 deep"),
        ("deep.xml", b"<quiz>" + b"<a>" * 10**6, "nested more than 200 levels"),
        ("deep.html", b"<div>" * 10**5 + b"a", "nested more than 200 levels"),
        ("e.xml", f'<!DOCTYPE quiz [<!ENTITY e0 "a">{entities}]><quiz>&e9;</quiz>', "entities"),
        ("long.md", b"word " * 2 * 10**6, "more than 5 MB of text"),
        ("dense.docx", as_zip({"word/document.xml": "<a/>" * 2 * 10**6}), "pieces of markup"),
        ("long.csv", "student,question,score\n" + "a,b,1\n" * 3 * 10**6, "6,000,000 cells"),
        ("ragged.csv", wide + "\na,1" * 10**4, "6,000,000 cells"),
        ("wide.csv", "student,question,score\n" + "1," * 6000, "5,000 columns"),
        ("long.pdf", pdf([[]] * (limits.PAGES + 1)), "more than 2,000 pages"),
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
def test_files_past_the_limits_are_refused(tmp_path):
    causes = {}
    for name, data, causes[name] in past_limits():
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    command = [sys.executable, "-c", CAPPED, *(tmp_path / name for name in causes)]
    answers = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for (name, cause), answer in zip(causes.items(), answers.splitlines(), strict=True):
        assert cause in answer, name
        (tmp_path / name).unlink()


def test_a_gzipped_backup_may_be_gzipped_again():
    twice = gzip.compress(gzip.compress(as_zip({"a.txt": "Text"})))
    assert read_file("course.mbz.gz", twice).documents[0].text == "Text"
