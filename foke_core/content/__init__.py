"""The values that every other part of the engine shares: lessons, questions and rich text."""
