"""Python homework: running it behind a boundary, and explaining what went wrong."""
