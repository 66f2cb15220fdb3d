"""Students' questions and the tutor's cited replies."""
