"""Whether the learner-concept embedding beats the simple rules."""
