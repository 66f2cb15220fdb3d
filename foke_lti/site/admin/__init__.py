"""The pages on which an admin looks after one institution."""
