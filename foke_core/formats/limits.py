"""The limits that a file must keep to. docs/uploads.md states them for teachers."""

MEGABYTE = 2**20

FILE_BYTES = 100 * MEGABYTE
UNPACKED_BYTES = 300 * MEGABYTE  # all that one file expands to, inner archives included
ARCHIVE_ENTRIES = 20_000
ARCHIVE_DEPTH = 3  # an archive in an archive in an archive
MARKUP_DEPTH = 200  # elements within elements, in XML and HTML
XML_ELEMENTS = 2_000_000
LESSON_BYTES = 5 * MEGABYTE  # the text of one lesson, without its images
PAGES = 2_000
OFFICE_XML_ELEMENTS = 1_000_000  # in one Word or PowerPoint file, whose libraries load them all
PDF_MEMORY = 1024 * MEGABYTE
PDF_SECONDS = 120
TABLE_COLUMNS = 5_000
TABLE_CELLS = 6_000_000


def megabytes(size: int) -> str:
    return f"{size // MEGABYTE} MB"
