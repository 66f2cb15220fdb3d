"""Bringing an earlier course's content into a new one, with nothing about its students."""
