"""The opening check: placing a student in a few questions."""
