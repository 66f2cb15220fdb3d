"""A concept map as a file: the JSON that `foke forest` writes, or a table with a row a concept."""
