"""Answering a student's question from the course's material."""
