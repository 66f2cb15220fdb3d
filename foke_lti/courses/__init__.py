"""Courses, members, access, material, the concept forest and questions."""
