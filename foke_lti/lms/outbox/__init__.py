"""The one way out for scores and comments."""

from foke_lti.lms.outbox.api import (
    Summary,
    column_for,
    create_in_lms,
    failing,
    note_line_item,
    post,
    read_back,
    release_held,
    retry,
    retry_all,
    summary,
)

__all__ = [
    "Summary",
    "column_for",
    "create_in_lms",
    "failing",
    "note_line_item",
    "post",
    "read_back",
    "release_held",
    "retry",
    "retry_all",
    "summary",
]
