"""Marking answers."""
