"""Homework: suggested marks against people's, test verdicts, padding and speed."""
