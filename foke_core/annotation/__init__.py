"""Finding the concepts that each question exercises."""
