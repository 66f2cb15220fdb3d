"""The sandbox LMS's own quizzes, assignments and files, and the APIs that give them out."""
