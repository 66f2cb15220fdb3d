"""Moodle 4.5, as recorded from a running site."""
