"""Evidence, mastery, practice and paths."""
