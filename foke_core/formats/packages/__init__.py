"""Whole-course exports: their pages, files, rubrics and attempts. `banks` reads their questions."""
