"""The backup file: a ZIP of a manifest, the tables' rows and the stored files."""

import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import BaseModel

FORMAT = 1
MANIFEST, SECRET_KEY = "manifest.json", "secret-key"
# What zipfile raises, depending on which byte is wrong.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


class Refused(Exception):
    """Says why, and what to do instead."""


class Heading(BaseModel):
    """What every format's manifest has."""

    format: int
    release: str


class Saved(BaseModel):
    columns: list[str]
    rows: int
    last_id: int  # ever given out: jobs and the audit log name rows that are gone


class Manifest(Heading):
    made_at: datetime
    url: str = ""  # at which the LMSs know this installation
    migrations: list[tuple[str, str]]
    key_check: str
    has_key: bool
    tables: dict[str, Saved]
    files: list[str]
    missing_files: list[str]  # that rows named, but the storage had lost

    def __str__(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        return f"{rows:,} rows and {len(self.files):,} files"


def table_entry(name: str) -> str:
    return f"tables/{name}.tsv"


def file_entry(name: str) -> str:
    return f"files/{name}"


@contextmanager
def writing(path: Path) -> Iterator[ZipFile]:
    """Only its owner can read the file, and it takes its name once it is whole and on the disk."""
    if path.exists():
        raise Refused(f"{path} exists already. Choose a new name.")
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                yield archive
            file.flush()
            os.fsync(handle)
        Path(draft).rename(path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def reading(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Every checksum is verified first."""
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            manifest = _verified(archive)
        except _DAMAGE as problem:
            raise Refused(
                f"{path} is damaged, cut short or not a file that `foke backup` made. "
                "Use another copy."
            ) from problem
        yield archive, manifest


def _verified(archive: ZipFile) -> Manifest:
    text = archive.read(MANIFEST)
    heading = Heading.model_validate_json(text)
    if heading.format > FORMAT:
        raise Refused(f"A newer FOKE made this backup. Install {heading.release} or later.")
    manifest = Manifest.model_validate_json(text)
    entries = [*map(table_entry, manifest.tables), *map(file_entry, manifest.files)]
    for name in entries + [SECRET_KEY] * manifest.has_key:
        with archive.open(name) as entry:
            while entry.read(1 << 20):
                pass
    return manifest
