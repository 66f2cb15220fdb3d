"""Zip, tar and gzip files, unpacked in memory within limits."""

import gzip
import io
import posixpath
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from foke_core.content.errors import BadFile
from foke_core.content.translation import gettext as _
from foke_core.formats import limits
from foke_core.formats.damage import naming_damage


class PastLimit(BadFile):
    """An upload has used up its allowance, so none of it is read."""


@dataclass
class Allowance:
    """What one upload may still unpack to. Archives inside archives share it."""

    size: int = limits.UNPACKED_BYTES
    entries: int = limits.ARCHIVE_ENTRIES

    def spend(self, size: int, entries: int = 0) -> None:
        self.size -= size
        self.entries -= entries
        if self.size < 0:
            raise PastLimit(
                _("It unpacks to more than {size}.").format(
                    size=limits.megabytes(limits.UNPACKED_BYTES)
                )
            )
        if self.entries < 0:
            raise PastLimit(
                _("It holds more than {most:,} files.").format(most=limits.ARCHIVE_ENTRIES)
            )


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(data: bytes) -> bool:
    return data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]


def gunzip(data: bytes, allowance: Allowance) -> bytes:
    with naming_damage(), gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        # Gzip states no trustworthy size, so measure it before keeping any of it.
        while chunk := stream.read(limits.MEGABYTE):
            allowance.spend(len(chunk))
        stream.seek(0)
        return stream.read()


def open_archive(data: bytes, allowance: Allowance | None = None) -> Mapping[str, bytes]:
    """The files of a zip or a (gzipped) tar by their paths, without hidden ones."""
    allowance = allowance or Allowance()
    if is_gzip(data):
        data = gunzip(data, allowance)
    with naming_damage():
        entries = _zip_entries(data, allowance) if is_zip(data) else _tar_entries(data, allowance)
        files = {posixpath.normpath(path.replace("\\", "/")): body for path, body in entries}
    return {path: body for path, body in files.items() if not _is_hidden(path)}


def _zip_entries(data: bytes, allowance: Allowance) -> Iterator[tuple[str, bytes]]:
    # Counted from their signatures first, because merely listing millions takes long.
    Allowance().spend(0, entries=data.count(b"PK\x01\x02"))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        allowance.spend(sum(entry.file_size for entry in entries), len(entries))
        for entry in entries:
            if entry.flag_bits & 1:
                raise BadFile(_("The zip is protected by a password. Zip it again without one."))
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # Python cannot bound how much the other methods expand in one step.
                raise BadFile(_("The zip uses an unusual compression. Zip it again with Deflate."))
            if not entry.filename.endswith("/"):
                with archive.open(entry) as stream:
                    yield entry.filename, stream.read(entry.file_size + 1)


def _tar_entries(data: bytes, allowance: Allowance) -> Iterator[tuple[str, bytes]]:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:", errors="replace") as archive:
        for entry in archive:
            # Only a sparse file is larger than the bytes that it takes in the tar.
            allowance.spend(entry.size if entry.issparse() else 0, entries=1)
            if entry.isfile() and (stream := archive.extractfile(entry)):
                yield entry.name, stream.read()


def _is_hidden(path: str) -> bool:
    parts = [part for part in path.split("/") if part != ".."]
    return any(part.startswith((".", "~$")) or part in ("__MACOSX", "Thumbs.db") for part in parts)
