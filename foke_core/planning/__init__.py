"""Choosing what a student should do next, and saying why."""
