"""A stand-in LMS and a sample course, for the demo and tests. Never served in production."""
