"""The tutor: citations, declining, graded answers, supported claims and first words."""
