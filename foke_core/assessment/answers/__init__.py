"""Short answers: how they stand to the model answer, how marks follow, and feedback."""
