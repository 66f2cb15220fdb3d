"""Assignments, submissions and marks."""
